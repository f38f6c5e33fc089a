"""Numba's disk cache, keyed on all that a kernel depends on. Numba checks only its own file."""

import hashlib
import inspect
import logging
import pickle
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numpy as np
from numba.core import caching, config
from numba.core.dispatcher import Dispatcher

_SETTINGS = ("OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "BOUNDSCHECK", "DEBUGINFO_DEFAULT")


class _ReadOnlyLocator(caching.InTreeCacheLocator):
    """The last resort when no folder is writable: the package's own, for reading alone."""

    def ensure_cache_path(self) -> None:
        pass


class _Index(caching.IndexDataCacheFile):
    """Numba unpickles an index before it checks the stamp, and it may name classes now gone."""

    def _load_index(self) -> Any:
        with suppress(AttributeError, ImportError, EOFError, pickle.UnpicklingError):
            return super()._load_index()
        return {}


class KernelCache(caching.FunctionCache):
    """Notices changed callees, constants, fields and flags, and announces a compilation."""

    class _impl_class(caching.CompileResultCacheImpl):
        _locator_classes = [*caching.CompileResultCacheImpl._locator_classes, _ReadOnlyLocator]  # noqa: RUF012

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        stamp = _compiler(), _fingerprint(self._py_func)
        self._cache_file = _Index(self._cache_path, self._impl.filename_base, stamp)
        # Numba passes over a folder that it cannot write to, even one that `optsum warm` filled.
        folder = str(Path(inspect.getfile(self._py_func)).parent / "__pycache__")
        installed = _Index(folder, self._impl.filename_base, stamp)
        # Numba would first import every implementation it has, which loaded code never uses.
        with self._guard_against_spurious_io_errors():
            key = self._index_key(sig, target_context.codegen())
            if (data := self._cache_file.load(key) or installed.load(key)) is not None:
                return self._impl.rebuild(target_context, data)
        logging.getLogger("optsum").info(
            "compiling %s for this machine (once; `optsum warm` does it ahead of time)",
            self._py_func.__name__.strip("_").replace("_", " "),
        )
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # With nowhere to write, each process compiles for itself.
            super().save_overload(sig, data)

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        # As text: a stored type would load as today's class, whatever its fields were then.
        return " ".join(_layout(sig)), codegen.magic_tuple()


def _layout(kinds: Any) -> Iterator[str]:
    for kind in kinds:
        if hasattr(kind, "instance_class"):  # A named tuple.
            yield from (repr(kind.fields), *_layout(kind))
        else:
            yield kind.name


@cache
def _compiler() -> bytes:
    """Hash the code that chooses the flags and the passes, and the settings that it obeys."""
    folder = Path(__file__).parent
    files = [folder.parent / "compiled.py", *sorted(folder.glob("*.py"))]
    settings = [llvmlite.__version__, *(getattr(config, name) for name in _SETTINGS)]
    return hashlib.sha256(b"".join(map(Path.read_bytes, files)) + repr(settings).encode()).digest()


@cache
def _fingerprint(function: Callable[..., Any]) -> bytes:
    """Hash a function's code, the constants that it names and likewise all that it calls."""
    code = function.__code__
    parts = code.co_code, code.co_consts, code.co_names, function.__defaults__
    digest = hashlib.sha256(repr(parts).encode())
    for name in code.co_names:
        value = function.__globals__.get(name)
        if isinstance(value, Dispatcher):
            digest.update(
                _fingerprint(value.py_func) + bytes(value.targetoptions.get("forceinline", 0))
            )
        elif isinstance(value, np.ndarray):
            digest.update(pickle.dumps(value))
        elif isinstance(value, int | float | str | tuple | np.generic):
            digest.update(repr(value).encode())
    return digest.digest()
