"""Passing a named tuple to a subroutine by its address.

Numba would copy every field of every array in it, hundreds of words a call, and spell them all out
in the code that it compiles. A reference reads like the tuple, and lives no longer than the kernel
call that made it.
"""

from functools import cache
from typing import Any

from numba.core import cgutils, types
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_cast, lower_getattr_generic, models, register_model


class Reference(types.Type):
    """The address of a named tuple of the type `target`."""

    def __init__(self, target: Any) -> None:
        self.target = target
        super().__init__(f"&{target.instance_class.__name__}")

    @property
    def key(self) -> Any:
        return self.target

    @property
    def mangling_args(self) -> tuple[str, tuple[int]]:
        return self.name, (self.target._code,)

    def can_convert_from(self, typingctx: Any, other: Any) -> Any:
        return Conversion.safe if other == self.target else None

    def field(self, name: str) -> Any:
        """Return a field's type. A tuple inside is reached by reference too."""
        kind = self.target[self.target.fields.index(name)]
        return Reference(kind) if isinstance(kind, types.BaseNamedTuple) else kind


@register_model(Reference)
class _Address(models.OpaqueModel):
    pass


@infer_getattr
class _Fields(AttributeTemplate):
    key = Reference

    def generic_resolve(self, reference: Reference, name: str) -> Any:  # type: ignore[override]
        return reference.field(name) if name in reference.target.fields else None


@lower_cast(types.BaseNamedTuple, Reference)
def _refer(context: Any, builder: Any, kind: Any, reference: Reference, value: Any) -> Any:
    return builder.bitcast(cgutils.alloca_once_value(builder, value), cgutils.voidptr_t)


@lower_getattr_generic(Reference)
def _read(context: Any, builder: Any, reference: Reference, address: Any, name: str) -> Any:
    kind = reference.field(name)
    offset = context.get_constant(types.intp, _offsets(context, reference.target)[name])
    address = builder.gep(address, [offset], inbounds=True)
    if isinstance(kind, Reference):
        return address
    return builder.load(builder.bitcast(address, context.get_value_type(kind).as_pointer()))


@cache
def _offsets(context: Any, target: Any) -> dict[str, int]:
    offsets, end = {}, 0
    for name, kind in zip(target.fields, map(context.get_value_type, target), strict=True):
        offsets[name] = end + -end % context.get_abi_alignment(kind)
        end = offsets[name] + context.get_abi_sizeof(kind)
    return offsets
