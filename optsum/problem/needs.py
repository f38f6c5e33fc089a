"""Rows that allow an item only with at least one of some others."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from optsum.problem.matrices import Indices


@dataclass(frozen=True, eq=False)
class Needs:
    """Row r allows `items[r]` only with one of `options[starts[r]:starts[r + 1]]`.

    This is `requires_any` as arrays. From a scipy CSR matrix that marks each row's options, it is
    `Needs(items, matrix.indptr, matrix.indices)`. Iterating gives `(item, options)` pairs.
    """

    items: Indices
    starts: Indices
    options: Indices

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[tuple[int, list[int]]]:
        for row, item in enumerate(self.items.tolist()):
            yield item, self.options_of(row)

    @cached_property
    def rows(self) -> Indices:
        """The row of each option."""
        return np.arange(len(self)).repeat(self.starts[1:] - self.starts[:-1])

    def options_of(self, row: int) -> list[int]:
        """Return one row's options."""
        return self.options[self.starts[row] : self.starts[row + 1]].tolist()

    def lacking(self, present: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Mark the rows that have none of their options among the marked items."""
        return np.bincount(self.rows[present[self.options]], minlength=len(self)) == 0


NO_NEEDS = Needs(np.zeros(0, np.intp), np.zeros(1, np.intp), np.zeros(0, np.intp))
