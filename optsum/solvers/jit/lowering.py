"""Shorter code for what kernels do most, which LLVM then has less of to read and simplify."""

from typing import Any

from numba.core import lowering, typed_passes, types
from numba.core.compiler_machinery import register_pass


class _Lower(lowering.Lower):
    """Reads and writes an array's numbers directly. Nothing is counted, so nothing is released."""

    def lower_block(self, block: Any) -> None:
        self.pre_block(block)
        for statement in block.body:  # Numba would word an error message ahead for each.
            self.loc = statement.loc
            self.lower_inst(statement)
        self.post_block(block)

    def delvar(self, name: str) -> None:
        pass

    def lower_getitem(self, resty: Any, expr: Any, value: Any, index: Any, signature: Any) -> Any:
        if (address := self._address(value, index)) is None:
            return super().lower_getitem(resty, expr, value, index, signature)
        kind = self.typeof(value.name).dtype
        number = self.context.unpack_value(self.builder, kind, address)
        return self.context.cast(self.builder, number, kind, resty)

    def lower_setitem(self, target: Any, index: Any, value: Any, signature: Any) -> Any:
        if (address := self._address(target, index)) is None:
            return super().lower_setitem(target, index, value, signature)
        kind = self.typeof(target.name).dtype
        return self.context.pack_value(self.builder, kind, self._cast_var(value, kind), address)

    def _address(self, array: Any, index: Any) -> Any:
        """Return where one number of a contiguous array lies, or None for any other indexing."""
        kind, builder, indexing = self.typeof(array.name), self.builder, self.typeof(index.name)
        several = isinstance(indexing, types.BaseTuple)
        axes = list(indexing) if several else [indexing]
        if not (
            isinstance(kind, types.Array)
            and isinstance(kind.dtype, types.Number | types.Boolean)
            and (kind.layout, kind.ndim, kind.aligned) == ("C", len(axes), True)
            and all(isinstance(axis, types.Integer) for axis in axes)
            and not self.context.enable_boundscheck
        ):
            return None
        model, fields = self.context.data_model_manager[kind], self.loadvar(array.name)
        given, offset = self.loadvar(index.name), None
        for number, axis in enumerate(axes):
            place = builder.extract_value(given, number) if several else given
            place = self.context.cast(builder, place, axis, types.intp)
            extent = builder.extract_value(fields, [model.get_field_position("shape"), number])
            if axis.signed:
                behind = builder.icmp_signed("<", place, place.type(0))
                place = builder.select(behind, builder.add(place, extent), place)
            offset = place if offset is None else builder.add(builder.mul(offset, extent), place)
        return builder.gep(model.get(builder, fields, "data"), [offset], inbounds=True)


@register_pass(mutates_CFG=True, analysis_only=False)
class Lowering(typed_passes.NativeLowering):
    """Numba's step from typed code to LLVM's, with the above."""

    _name = "optsum_lowering"
    lowering_class = _Lower
