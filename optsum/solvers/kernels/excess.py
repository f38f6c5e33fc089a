"""`column_excess` for sparse factors, compiled: a pass over all columns never stores one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from optsum.problem import matrices
from optsum.problem.matrices import Factors, Floats, Indices, Matrix
from optsum.solvers.compiled import kernel

WIDTH = 16  # Columns worked out side by side. More would not stay in the cache.


class Rows(NamedTuple):
    """A sparse matrix by rows."""

    start: NDArray[np.uint32]
    column: NDArray[np.uint32]
    value: Floats


def column_excess(matrix: Matrix, floors: Floats) -> Callable[[Indices], Floats]:
    """Return `matrices.column_excess` as a function of the columns."""
    if not isinstance(matrix, Factors) or not sparse.issparse(matrix.left):
        return partial(matrices.column_excess, matrix, floors)
    terms = matrix.left.shape[1]
    middle = sparse.eye_array(terms) if matrix.middle is None else matrix.middle
    parts = _rows(matrix.left), _rows(middle.T), _rows(matrix.right)
    inner, entries = np.empty((terms, WIDTH)), np.empty(WIDTH)

    def excess(columns: Indices) -> Floats:
        totals = np.zeros(len(columns) + WIDTH)
        for first in range(0, len(columns), WIDTH):
            some = columns[first : first + WIDTH]
            _add_excess(*parts, floors, some, inner, entries, totals[first:])
        return totals[: len(columns)]

    return excess


def _rows(matrix: Matrix) -> Rows:
    rows = sparse.csr_array(matrix)
    return Rows(rows.indptr.astype(np.uint32), rows.indices.astype(np.uint32), rows.data.copy())


@kernel
def _add_excess(
    left: Rows,
    middle: Rows,
    right: Rows,
    floors: Floats,
    columns: Indices,
    inner: Floats,
    entries: Floats,
    totals: Floats,
) -> None:
    """Form `inner`, the columns of `middle @ right.T`, and then their `entries` row by row."""
    for term in range(len(inner)):
        for lane in range(WIDTH):
            inner[term, lane] = 0
    for lane in range(len(columns)):
        for entry in range(right.start[columns[lane]], right.start[columns[lane] + 1]):
            term, weight = right.column[entry], right.value[entry]
            for link in range(middle.start[term], middle.start[term + 1]):
                inner[middle.column[link], lane] += weight * middle.value[link]
    for row in range(len(floors)):
        for lane in range(WIDTH):
            entries[lane] = -floors[row]
        for entry in range(left.start[row], left.start[row + 1]):
            term, weight = left.column[entry], left.value[entry]
            for lane in range(WIDTH):
                entries[lane] += weight * inner[term, lane]
        for lane in range(WIDTH):
            totals[lane] += max(entries[lane], 0.0)
