"""Compiling kernels with numba, once, and keeping that time off the solvers' clocks.

Kernels allocate nothing: callers hand them their working arrays. Without reference counting they
compile and run faster, and a search can pause between calls with all its state intact.
"""

import hashlib
import inspect
import logging
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import caching, codegen, compiler, types
from numba.core.dispatcher import Dispatcher

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered, so that loops vectorize; infinities keep their meaning.
_OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "fastmath": {"reassoc", "nsz"},
    "no_cfunc_wrapper": True,
}
_compiling = threading.local()


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, on first use, and cache it on disk."""
    dispatcher: Any = njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = _KernelCache(function)
    compile_for = dispatcher._compile_for_args

    def compile_off_the_clock(*arguments: Any) -> Any:
        started = time.perf_counter()
        try:
            return compile_for(*arguments)
        finally:
            _compiling.seconds = _seconds_compiling() + time.perf_counter() - started

    dispatcher._compile_for_args = compile_off_the_clock
    return cast(Function, dispatcher)


def subroutine(function: Function) -> Function:
    """Compile a function that only compiled code may call."""
    return _internal(function, forceinline=False)


def inlined(function: Function) -> Function:
    """Compile a small subroutine into its callers, which saves passing it their arrays."""
    return _internal(function, forceinline=True)


def uncompiled(function: Function) -> Function:
    """Return a subroutine as Python can call it."""
    return cast(Any, function).py_func


def clock() -> float:
    """Return seconds on a clock that stands still while this thread compiles or loads kernels."""
    return time.perf_counter() - _seconds_compiling()


def _internal(function: Function, *, forceinline: bool) -> Function:
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": forceinline}
    dispatcher: Any = njit(pipeline_class=_LinkOnly, **options)(function)
    template_for = dispatcher.get_call_template
    # Numba would compile one more copy for each constant and kind of integer that a caller passes.
    dispatcher.get_call_template = lambda kinds, named: template_for(
        [
            types.intp if isinstance(kind, types.Integer) else types.unliteral(kind)
            for kind in kinds
        ],
        named,
    )
    return cast(Function, dispatcher)


class _UnoptimizedLibrary(codegen.JITCodeLibrary):
    """Code that is optimized and made native only as a part of the kernel that links it."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _LinkOnly(compiler.Compiler):
    """Compiles a subroutine. Numba's own pipeline would optimize it again at every call level."""

    def compile_extra(self, func: Callable[..., Any]) -> Any:
        self.state.flags.no_compile = True
        self.state.library = _UnoptimizedLibrary(self.state.targetctx.codegen(), func.__name__)
        result = super().compile_extra(func)
        key = object().__sizeof__  # Callers look code up by its entry point: any unique built-in.
        result.target_context.insert_user_function(key, result.fndesc, [result.library])
        return result._replace(entry_point=key)


def _seconds_compiling() -> float:
    return getattr(_compiling, "seconds", 0.0)


@cache
def _fingerprint(module_name: str) -> bytes:
    """Hash a module and those whose compiled functions it imports; numba checks only the first."""
    module = sys.modules[module_name]
    callees = {item.__module__ for item in vars(module).values() if isinstance(item, Dispatcher)}
    digest = hashlib.sha256(Path(inspect.getfile(module)).read_bytes())
    for name in sorted(callees - {module_name}):
        digest.update(_fingerprint(name))
    return digest.digest()


class _ReadOnlyLocator(caching.InTreeCacheLocator):
    """The last resort when no folder is writable: the package's own, for reading alone."""

    def ensure_cache_path(self) -> None:
        pass


class _KernelCache(caching.FunctionCache):
    """Numba's disk cache, which also notices changed callees and announces a compilation."""

    class _impl_class(caching.CompileResultCacheImpl):
        _locator_classes = [*caching.CompileResultCacheImpl._locator_classes, _ReadOnlyLocator]  # noqa: RUF012

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = self._cache_file._source_stamp = _fingerprint(function.__module__)
        # Numba passes over a folder that it cannot write to, even one that `optsum warm` filled.
        installed = str(Path(inspect.getfile(function)).parent / "__pycache__")
        self._installed = caching.IndexDataCacheFile(installed, self._impl.filename_base, stamp)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba would first import every implementation it has, which loaded code never uses.
        with self._guard_against_spurious_io_errors():
            key = self._index_key(sig, target_context.codegen())
            if (data := self._cache_file.load(key) or self._installed.load(key)) is not None:
                return self._impl.rebuild(target_context, data)
        logging.getLogger("optsum").info(
            "compiling %s for this machine (once; `optsum warm` does it ahead of time)",
            self._py_func.__name__.strip("_").replace("_", " "),
        )
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # With nowhere to write, each process compiles for itself.
            super().save_overload(sig, data)
