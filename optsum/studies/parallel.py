"""An ordered, streaming map: in this process while that is quicker, and then through joblib."""

import os
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from itertools import chain, islice
from operator import length_hint
from pathlib import Path
from typing import Any, TypeVar

from optsum.errors import InputError, UsageError, check_count
from optsum.studies.cluster import map_on_cluster

Item = TypeVar("Item")
Output = TypeVar("Output")

START_SECONDS = 1.5  # About what a new process spends on imports and cached kernels.
TRIAL_SECONDS = 0.3  # Less work than this says little about the rest.
# joblib runs ahead of its reader without limit, so it is given this many items a worker at a time.
WAVE_ITEMS = 512


def map_ordered(
    function: Callable[[Item], Output],
    items: Iterable[Item],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    expected: int | None = None,
) -> Generator[Output, None, None]:
    """Yield `function(item)` for each item, in order. An exception in `function` ends the map.

    `workers` is the most local processes to use; the default is one a core. `scheduler` is the
    address of a Dask scheduler to use instead. `expected` is about how many items there are, where
    `items` has no length. The first item runs alone, so that one process compiles the kernels.
    """
    check_placement(workers, scheduler)
    left, remaining = expected or length_hint(items), iter(items)
    if scheduler is not None:
        yield from map_on_cluster(function, remaining, scheduler)
        return
    seconds = 0.0
    for done, item in enumerate(remaining):
        if _worth_sharing(done, seconds, left - done) and (count := workers or _cores()) > 1:
            count = min(count, left - done) if left > done else count
            yield from _map_on_cores(function, chain([item], remaining), count)
            return
        started = time.perf_counter()
        output = function(item)
        spent = time.perf_counter() - started
        seconds += spent if done else max(spent - START_SECONDS, 0)
        yield output


def check_placement(workers: int | None, scheduler: str | None) -> None:
    if workers is not None and scheduler is not None:
        raise UsageError("give workers or scheduler, not both")
    if workers is not None:
        check_count(workers, "workers", least=1)


def _worth_sharing(done: int, seconds: float, left: int) -> bool:
    """Whether even two processes would save more time than they take to start."""
    if left <= 0:  # A stream of unknown length: one that has lasted may well go on.
        return seconds > START_SECONDS
    return left > 1 and seconds > TRIAL_SECONDS and left * seconds / done > 2 * START_SECONDS


def _cores() -> int:
    from joblib import cpu_count

    return cpu_count()


def _map_on_cores(
    function: Callable[[Item], Output], items: Iterator[Item], count: int
) -> Iterator[Output]:
    from joblib import Parallel, delayed

    # joblib keeps its processes for the next call that has the same arguments.
    home: Any = {"initializer": _follow, "initargs": (os.getpid(), Path.cwd())}
    pool = Parallel(count, backend="loky", return_as="generator", max_nbytes=None, **home)
    while wave := list(islice(items, WAVE_ITEMS * count)):
        outputs = pool(map(delayed(function), wave))
        try:
            yield from (output for output in outputs)
        except BrokenExecutor as error:
            raise InputError("a worker process died; it may have run out of memory") from error
        finally:
            with warnings.catch_warnings(action="ignore"):  # That some outputs were not used.
                outputs.close()


def _follow(parent: int, folder: Path) -> None:
    """Work in the parent's folder, and end when the parent does, even if it is killed."""

    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    os.chdir(folder)
    threading.Thread(target=leave_with_parent, daemon=True).start()
