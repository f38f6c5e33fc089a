"""An ordered, streaming map over a Dask cluster.

It uses Dask's own client, since joblib's Dask back end never reports a task that Dask gave up on.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from itertools import islice
from typing import Any

from optsum.errors import InputError, UsageError

CONNECT_SECONDS = 30
CHUNK_SECONDS = 0.1  # Dask spends some milliseconds on each task.
MAX_CHUNK_ITEMS = 64
CHUNKS_A_THREAD = 8  # In flight at once, so that memory does not grow with the number of items.


def map_on_cluster(function: Callable, items: Iterator[Any], address: str) -> Iterator[Any]:
    """The scheduler reruns the work of a worker that dies."""
    try:
        from distributed import CancelledError, Client, KilledWorker
    except ImportError:
        raise UsageError("a scheduler needs Dask: pip install 'optsum[dask]'") from None
    if not address.strip():
        raise UsageError("scheduler must be an address, such as tcp://127.0.0.1:8786")
    try:
        client = Client(address, set_as_default=False, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    try:
        _check_workers(client, address)
        yield from _in_chunks(client, function, items)
    except (CancelledError, KilledWorker) as error:
        raise InputError(f"the Dask cluster at {address} gave up: {error}") from None
    finally:
        client.close()


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError:
        raise InputError(f"the Dask scheduler at {address} has no workers") from None
    for worker, found in client.run(version, "optsum", on_error="return").items():
        if isinstance(found, str | ImportError) and found != version("optsum"):
            raise InputError(f"the Dask worker {worker} lacks optsum {version('optsum')}")


def _in_chunks(client: Any, function: Callable, items: Iterator[Any]) -> Iterator[Any]:
    """Each chunk is sized by how long the last one took."""
    pending: deque[Any] = deque()
    size = window = 1
    while True:
        while len(pending) < window and (chunk := list(islice(items, size))):
            pending.append(client.submit(partial(_timed, function, chunk), pure=False))
        if not pending:
            return
        outputs, seconds = pending.popleft().result()
        fitting = int(CHUNK_SECONDS * len(outputs) / max(seconds, 1e-9))
        size = max(1, min(fitting, 2 * len(outputs), MAX_CHUNK_ITEMS))
        window = CHUNKS_A_THREAD * max(1, sum(client.nthreads().values()))  # Workers come and go.
        yield from outputs


def _timed(function: Callable, chunk: list[Any]) -> tuple[list[Any], float]:
    start = time.perf_counter()
    return list(map(function, chunk)), time.perf_counter() - start
