"""Numba's compiler, without the steps that kernels do not need."""

import builtins
from collections.abc import Callable
from typing import Any, ClassVar

from llvmlite import binding
from numba.core import codegen, compiler, ir, typed_passes, types, untyped_passes
from numba.core.compiler_machinery import FunctionPass, PassManager, register_pass
from numba.core.typing import signature
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from optsum.solvers.jit.lowering import Lowering


def _min(*numbers: float) -> Any:
    """Stands in for `min`, of which numba would compile a copy for each mix of arguments."""


def _max(*numbers: float) -> Any:
    """Stands in for `max` likewise."""


def _define(extreme: Callable[..., Any], comparison: str) -> Callable[..., Any]:
    """Make a stand-in compile to a comparison and a choice, in place."""

    @infer_global(extreme)
    class _Typing(AbstractTemplate):
        def generic(self, kinds: Any, named: Any) -> Any:
            common = self.context.unify_types(*map(types.unliteral, kinds))
            return signature(common, *[common] * len(kinds))

    @lower_builtin(extreme, types.VarArg(types.Number))
    def _lower(context: Any, builder: Any, called: Any, numbers: Any) -> Any:
        kind, best = called.return_type, numbers[0]
        if isinstance(kind, types.Float):
            compare = builder.fcmp_ordered
        else:
            compare = builder.icmp_signed if kind.signed else builder.icmp_unsigned
        for number in numbers[1:]:
            best = builder.select(compare(comparison, number, best), number, best)
        return best

    return extreme


_STAND_INS = {"min": _define(_min, "<"), "max": _define(_max, ">")}


@register_pass(mutates_CFG=False, analysis_only=False)
class _UseStandIns(FunctionPass):
    _name = "optsum_stand_ins"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for statement in block.find_insts(ir.Assign):
                name = statement.value.name if isinstance(statement.value, ir.Global) else None
                if name in _STAND_INS and statement.value.value is getattr(builtins, name):
                    statement.value.value = _STAND_INS[name]
        return True


_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    _UseStandIns,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.IRLegalization,
    Lowering,
    typed_passes.NoPythonBackend,
)


class _KernelLibrary(codegen.JITCodeLibrary):
    """Code that is optimized once, as a whole. Numba would do so thrice, to prune counting."""

    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == binding.Linkage.linkonce_odr:
                function.linkage = "internal"
        options = binding.create_pipeline_tuning_options(speed_level=2)
        # Most loops are short, so unrolled copies would only be more to compile.
        options.loop_unrolling, options.loop_interleaving = False, True
        options.loop_vectorization, options.slp_vectorization = True, False
        builder = binding.create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)

    def add_linking_library(self, library: Any) -> None:
        library._ensure_finalized()
        for each in (library, *getattr(library, "callees", ())):  # A caller comes first.
            super().add_linking_library(each)


class _SubroutineLibrary(_KernelLibrary):
    """Code that is optimized and made native only as a part of the kernel that links it."""

    callees: tuple[Any, ...] = ()

    def finalize(self) -> None:
        self.callees, self._finalized = tuple(dict.fromkeys(self._linking_libraries)), True


class _Remembering:
    """A typing context that resolves an operator or a built-in once for each mix of arguments."""

    _signatures: ClassVar[dict[Any, Any]] = {}

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_function_type(self, function: Any, kinds: Any, named: Any) -> Any:
        if named or isinstance(function, types.Dispatcher):
            return self._context.resolve_function_type(function, kinds, named)
        if (key := (function, *kinds)) not in self._signatures:
            self._signatures[key] = self._context.resolve_function_type(function, kinds, named)
        return self._signatures[key]


class KernelCompiler(compiler.CompilerBase):
    """Compiles loops over arrays and numbers: no closures, `with` blocks or array expressions."""

    library: Any = _KernelLibrary

    def define_pipelines(self) -> list[PassManager]:
        manager = PassManager("nopython")
        for step in _PASSES:
            manager.add_pass(step)
        manager.finalize()
        return [manager]

    def compile_extra(self, func: Callable[..., Any]) -> Any:
        self.state.typingctx = _Remembering(self.state.typingctx)
        self.state.library = self.library(self.state.targetctx.codegen(), func.__name__)
        self.state.library.enable_object_caching()
        return super().compile_extra(func)


class SubroutineCompiler(KernelCompiler):
    """Compiles a subroutine. Numba's own pipeline would optimize it again at every call level."""

    library = _SubroutineLibrary

    def compile_extra(self, func: Callable[..., Any]) -> Any:
        self.state.flags.no_compile = True
        result = super().compile_extra(func)
        key = object().__sizeof__  # Callers look code up by its entry point: any unique built-in.
        result.target_context.insert_user_function(key, result.fndesc, [result.library])
        return result._replace(entry_point=key)
