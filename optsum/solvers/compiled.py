"""Compiling kernels with numba, once, and keeping that time off the solvers' clocks.

Kernels allocate nothing: callers hand them their working arrays. They then need no reference
counting, and a search can pause between calls with all its state intact.
"""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# With any other version, kernels go through plain `njit`: as sound, but slower.
TESTED_VERSIONS = ("0.68.",)
# Sums may be reordered, so that loops vectorize; infinities keep their meaning.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "fastmath": {"reassoc", "nsz"}}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, on first use, and cache it on disk."""
    if numba.__version__.startswith(TESTED_VERSIONS):
        from optsum.solvers.jit.dispatchers import cached

        return cast(Function, cached(function, nogil=True, **_OPTIONS))
    dispatcher: Any = numba.njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # With nowhere to write, each process compiles for itself.
        dispatcher.enable_caching()
    return cast(Function, dispatcher)


def subroutine(function: Function) -> Function:
    """Compile a function that only compiled code may call."""
    return _internal(function, forceinline=False)


def inlined(function: Function) -> Function:
    """Compile a small subroutine into its callers."""
    return _internal(function, forceinline=True)


def uncompiled(function: Function) -> Function:
    """Return a subroutine as Python can call it."""
    return getattr(function, "py_func", function)


def clock() -> float:
    """Return seconds on a clock that stands still while this thread compiles or loads kernels."""
    return time.perf_counter() - _compiling.seconds


def _internal(function: Function, *, forceinline: bool) -> Function:
    if numba.__version__.startswith(TESTED_VERSIONS):
        from optsum.solvers.jit.dispatchers import linked

        return cast(Function, linked(function, forceinline=forceinline, **_OPTIONS))
    return register_jitable(**_OPTIONS)(function)


class _Stopwatch(threading.local, event.Listener):
    """Adds up the time for which a thread holds, or waits for, numba's compiler."""

    seconds, depth, started = 0.0, 0, 0.0

    def on_start(self, event: Any) -> None:
        if self.depth == 0:
            self.started = time.perf_counter()
        self.depth += 1

    def on_end(self, event: Any) -> None:
        self.depth -= 1
        if self.depth == 0:
            self.seconds += time.perf_counter() - self.started


_compiling = _Stopwatch()
event.register("numba:compiler_lock", _compiling)
