"""An ordered, streaming map over local cores or a Dask cluster.

Items travel in chunks sized by how long the last chunk took, and only a window of chunks is in
flight, so memory does not grow with the number of items.
"""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future
from contextlib import closing
from functools import partial
from importlib import import_module
from importlib.metadata import version
from itertools import islice
from operator import length_hint
from typing import Any, TypeVar
from urllib.parse import urlsplit

from optsum.errors import InputError, UsageError

Item = TypeVar("Item")
Output = TypeVar("Output")
Work = Callable[[], tuple[list, float]]

CHUNK_SECONDS = 0.1
MAX_CHUNK_ITEMS = 64
CONNECT_SECONDS = 30
LONG_JOB_ITEMS = 5000  # With this many items, workers start before any has been timed.
START_SECONDS = 1.5  # About what a new process spends on imports and cached kernels.


def map_ordered(
    function: Callable[[Item], Output],
    items: Iterable[Item],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    expected: int | None = None,
    warm_up: Callable[[], object] | None = None,
) -> Generator[Output, None, None]:
    """Yield `function(item)` for each item, in order. An exception in `function` ends the map.

    `workers` is the most local processes to use, this one included; the default is one a core.
    `scheduler` is the address of a Dask scheduler to use instead. `expected` is about how many
    items there are, where `items` has no length. `warm_up` runs once on each machine before work is
    shared, so that kernels are compiled by one process and the others find them in the cache.
    """
    check_placement(workers, scheduler)
    if scheduler is not None:
        runner: _Cluster | _Local = _Cluster(scheduler, warm_up)
    else:
        runner = _Local(workers, length_hint(items) if expected is None else expected, warm_up)
    pending: deque[Any] = deque()
    remaining, size = iter(items), 1
    with closing(runner):
        while (chunk := list(islice(remaining, size))) or pending:
            if chunk:
                pending.append(runner.submit(partial(_run, function, chunk)))
            while pending and (not chunk or pending[0].done() or len(pending) > runner.window):
                outputs, seconds = runner.result(pending.popleft())
                fitting = int(CHUNK_SECONDS * len(outputs) / max(seconds, 1e-9))
                size = max(1, min(fitting, 2 * len(outputs), MAX_CHUNK_ITEMS))
                yield from outputs


def check_placement(workers: int | None, scheduler: str | None) -> None:
    if workers is not None and scheduler is not None:
        raise UsageError("give workers or scheduler, not both")
    if workers is not None and (not isinstance(workers, int) or workers < 1):
        raise UsageError(f"workers must be a whole number of at least 1, not {workers!r}")


def _run(function: Callable[[Item], Output], chunk: list[Item]) -> tuple[list[Output], float]:
    start = time.perf_counter()
    return [function(item) for item in chunk], time.perf_counter() - start


class _Local:
    """Runs tasks in this process, and shares them with helper processes once that pays.

    The first task always runs here and alone, as it may compile kernels. This process goes on
    working while helpers start, and afterwards.
    """

    def __init__(self, workers: int | None, expected: int, warm_up: Callable | None) -> None:
        self.warm_up = warm_up
        self.workers = workers
        self.helpers = 0
        self.window = 1
        self.pool: Any = None
        self.ready: Future = Future()
        self.shared: list[Future] = []
        self.expected = expected
        self.items_here = 0
        self.seconds_here = self.last_seconds = 0.0
        if expected >= LONG_JOB_ITEMS:
            self._start_helpers(expected)

    def submit(self, task: Work) -> Future:
        if self.pool is None and self.workers != 1 and (wanted := self._helpers_that_pay()):
            self._start_helpers(wanted)
        self.shared = [future for future in self.shared if not future.done()]
        worth_sharing = self.ready.done() or self.last_seconds > START_SECONDS
        # A deep queue keeps helpers fed, but slow tasks left in it would make a long tail.
        depth = 2 if self.last_seconds > START_SECONDS else 3
        future: Future = Future()
        try:
            if self.items_here and worth_sharing and len(self.shared) < depth * self.helpers:
                future = self.pool.submit(task)
                self.shared.append(future)
            else:
                future.set_result(self._run_here(task))
        except Exception as error:  # Raised in its turn, after the outputs before it.
            future.set_exception(error)
        return future

    def result(self, future: Future) -> tuple[list, float]:
        try:
            return future.result()
        except BrokenExecutor as error:
            raise InputError("a worker process died; it may have run out of memory") from error

    def close(self) -> None:
        if self.pool is not None:
            self.pool.shutdown(kill_workers=True)

    def _run_here(self, task: Work) -> tuple[list, float]:
        outputs, seconds = task()
        self.last_seconds = seconds if self.items_here else max(0.0, seconds - START_SECONDS)
        self.seconds_here += self.last_seconds
        self.items_here += len(outputs)
        return outputs, seconds

    def _helpers_that_pay(self) -> int:
        """How many helpers the remaining work would keep busy for twice their start-up."""
        if self.seconds_here < 3 * CHUNK_SECONDS:  # Too early to tell.
            return 0
        left = self.expected - self.items_here
        if left <= 0:  # A stream of unknown length: one that has lasted may well go on.
            return LONG_JOB_ITEMS * (self.seconds_here > START_SECONDS)
        seconds_left = left * self.seconds_here / self.items_here
        return min(left - 1, int(seconds_left / (2 * START_SECONDS)))

    def _start_helpers(self, most: int) -> None:
        if self.workers == 1:
            return
        from joblib.externals import loky

        self.workers = self.workers or loky.cpu_count()
        self.helpers = min(self.workers - 1, most)
        if self.helpers:
            self.window = 16 * (self.helpers + 1)
            self.pool = loky.ProcessPoolExecutor(
                self.helpers,
                initializer=_prepare_helper,
                initargs=(os.getpid(),),
                env={f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")},
            )
            self.ready = self.pool.submit(os.getpid)
            if self.warm_up is not None:
                self.warm_up()


def _prepare_helper(parent: int) -> None:
    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()
    import_module("optsum.summary")


class _Cluster:
    """Runs tasks on Dask workers. The scheduler reruns those of a worker that dies."""

    def __init__(self, address: str, warm_up: Callable | None) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise UsageError("a scheduler needs Dask: pip install 'optsum[dask]'") from None
        if not address.strip():
            raise UsageError("scheduler must be an address, such as tcp://127.0.0.1:8786")
        self.address = address
        try:
            self.client = Client(address, set_as_default=False, timeout=CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
        try:
            self.client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            self.close()
            raise InputError(f"the Dask scheduler at {address} has no workers") from None
        for worker, found in self.client.run(version, "optsum", on_error="return").items():
            if isinstance(found, str | ImportError) and found != version("optsum"):
                self.close()
                raise InputError(f"the Dask worker {worker} lacks optsum {version('optsum')}")
        self.window = 1
        self.counted = -float("inf")
        if warm_up is not None:
            # Any fault here comes up again in the work itself, which reports it.
            hosts = {urlsplit(worker).hostname: worker for worker in self.client.nthreads()}
            self.client.run(warm_up, workers=list(hosts.values()), on_error="ignore")

    def submit(self, task: Work) -> Any:
        if time.monotonic() > self.counted + 1:  # Workers come and go.
            self.window = 8 * max(1, sum(self.client.nthreads().values()))
            self.counted = time.monotonic()
        return self.client.submit(task, pure=False)

    def result(self, future: Any) -> tuple[list, float]:
        from distributed import CancelledError, KilledWorker

        try:
            return future.result()
        except (CancelledError, KilledWorker) as error:
            raise InputError(f"the Dask cluster at {self.address} gave up: {error}") from None

    def close(self) -> None:
        self.client.close()
