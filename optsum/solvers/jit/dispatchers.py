"""The two kinds of compiled function: kernels, and the subroutines that are linked into them."""

import gc
from collections.abc import Callable
from typing import Any

from numba import njit
from numba.core import types

from optsum.solvers.jit.cache import KernelCache
from optsum.solvers.jit.pipeline import KernelCompiler, SubroutineCompiler
from optsum.solvers.jit.references import Reference

_BARE: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True}


def cached(function: Callable[..., Any], **options: Any) -> Any:
    """Return a kernel that Python can call."""
    dispatcher: Any = njit(pipeline_class=KernelCompiler, **_BARE, **options)(function)
    dispatcher._cache = KernelCache(function)
    dispatcher._compilation_chain_init_hook = lambda: None  # Would import every numba extension.
    compile_for = dispatcher._compile_for_args

    def compile_without_collecting(*arguments: Any) -> Any:
        collecting = gc.isenabled()
        gc.disable()  # Compiling makes millions of objects, and few of them are garbage.
        try:
            return compile_for(*arguments)
        finally:
            if not gc.get_freeze_count():
                gc.freeze()  # With the next line, marks them as old, which spares a pass over all.
                gc.unfreeze()
            if collecting:
                gc.enable()

    dispatcher._compile_for_args = compile_without_collecting
    return dispatcher


def linked(function: Callable[..., Any], **options: Any) -> Any:
    """Return a subroutine."""
    options |= _BARE | {"no_cpython_wrapper": True}
    dispatcher: Any = njit(pipeline_class=SubroutineCompiler, **options)(function)
    template_for = dispatcher.get_call_template
    dispatcher.get_call_template = lambda kinds, named: template_for(
        [_as_passed(kind) for kind in kinds], named
    )
    return dispatcher


def _as_passed(kind: Any) -> Any:
    """Numba would compile one more copy for each constant and each kind of integer."""
    if isinstance(kind, types.BaseNamedTuple):
        return Reference(kind)
    return types.intp if isinstance(kind, types.Integer) else types.unliteral(kind)
