"""Matrices that are dense, sparse or held as factors, and the few operations they share."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from optsum.errors import InputError

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Matrix: TypeAlias = Any  # A float64 ndarray, a scipy csc_array or Factors.

BLOCK_ENTRIES = 4_000_000  # The most that is made dense at once.
LARGEST = 1e90  # Sums of products of three factors then stay finite.


class Factors:
    """The matrix `left @ middle @ right.T`, which is never formed whole.

    `middle` defaults to the identity and `right` to `left`, so `Factors(embeddings)` holds all
    the dot products of the embeddings. Each part is dense or scipy.sparse.
    """

    def __init__(self, left: Any, middle: Any = None, right: Any = None) -> None:
        self.left = as_matrix(left, "left", sparse.csr_array)
        self.middle = None if middle is None else as_matrix(middle, "middle", sparse.csr_array)
        self.right = self.left if right is None else as_matrix(right, "right", sparse.csr_array)
        inner = (self.left.shape[1], self.right.shape[1])
        needed = (inner[0], inner[0]) if self.middle is None else self.middle.shape
        if inner != needed:
            raise InputError(f"left and right must have {needed} columns, not {inner}")
        self.shape = (self.left.shape[0], self.right.shape[0])

    def __repr__(self) -> str:
        return f"Factors(shape={self.shape})"

    def __matmul__(self, vectors: Floats) -> Floats:
        inner = self.right.T @ vectors
        return self.left @ (inner if self.middle is None else self.middle @ inner)

    def __abs__(self) -> "Factors":
        """Factors whose entries are at least as large as these in magnitude."""
        middle = None if self.middle is None else abs(self.middle)
        return Factors(abs(self.left), middle, abs(self.right))

    @property
    def T(self) -> "Factors":
        """The transpose."""
        return Factors(self.right, None if self.middle is None else self.middle.T, self.left)

    @property
    def parts(self) -> list[Matrix]:
        """The factors in use."""
        return [part for part in (self.left, self.middle, self.right) if part is not None]

    def block(self, rows: Indices | None, columns: Indices) -> Floats:
        """Return the given columns, dense, in the given rows or in all."""
        left = self.left if rows is None else self.left[rows]
        result = np.empty((left.shape[0], len(columns)))
        width = max(1, BLOCK_ENTRIES // max(1, self.left.shape[1]))
        for first in range(0, len(columns), width):
            inner = self.right[columns[first : first + width]].T
            if self.middle is not None:
                inner = self.middle @ inner
            result[:, first : first + width] = left @ np.ascontiguousarray(dense(inner))
        return result

    def toarray(self) -> Floats:
        """Return the whole matrix."""
        return self.block(None, np.arange(self.shape[1]))


def as_floats(values: Any, name: str, *, finite: bool = True) -> Floats:
    """Return `values` as a float array, or raise an error that names the argument."""
    try:
        if np.iscomplexobj(values):
            raise TypeError("complex numbers have no order")
        array = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be an array of real numbers: {error}") from None
    largest = max(array.max(initial=0), -array.min(initial=0))
    if largest != largest or (finite and largest == np.inf):
        raise InputError(f"{name} holds NaN or infinity" if finite else f"{name} holds NaN")
    if finite and largest > LARGEST:
        raise InputError(f"{name} holds a number beyond ±{LARGEST:g}; scale it down")
    return array


def as_matrix(values: Any, name: str, layout: Any = sparse.csc_array) -> Matrix:
    """Return `values` as a finite matrix, sparse in `layout` if it came sparse."""
    if isinstance(values, Factors):
        return values
    matrix: Matrix = values if sparse.issparse(values) else as_floats(values, name)
    if matrix.ndim != 2:
        raise InputError(f"{name} must be a matrix, not of shape {matrix.shape}")
    if sparse.issparse(matrix):
        as_floats(matrix.data if matrix.format in ("csc", "csr") else matrix.tocoo().data, name)
        if not isinstance(matrix, layout) or matrix.dtype != np.float64:
            matrix = layout(matrix, dtype=np.float64)
        if not matrix.has_canonical_format:
            matrix = matrix.copy()
            matrix.sum_duplicates()
    return matrix


def dense(matrix: Matrix) -> Floats:
    """Return any matrix as an ndarray."""
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()


def block(matrix: Matrix, rows: Indices | None, columns: Indices) -> Floats:
    """Return a dense copy of the given columns, in the given rows or in all."""
    if isinstance(matrix, Factors):
        return matrix.block(rows, columns)
    if isinstance(matrix, np.ndarray):
        return (matrix if rows is None else matrix.take(rows, axis=0)).take(columns, axis=1)
    return (matrix[:, columns] if rows is None else matrix[:, columns][rows]).toarray()


def column_entries(matrix: Matrix, columns: Indices) -> tuple[Indices, Indices, Floats]:
    """Return the entries of the given columns, column by column: (place, row, value).

    A place is a position in `columns`. Zeros may be left out.
    """
    if not sparse.issparse(matrix):
        values = block(matrix, None, columns).T
        places, rows = np.nonzero(values)
        return places, rows, values[values != 0]
    starts, ends = matrix.indptr[columns], matrix.indptr[1:][columns]
    sizes = ends - starts
    places = np.arange(len(columns)).repeat(sizes)
    entries = (ends - sizes.cumsum())[places] + np.arange(len(places))
    return places, matrix.indices[entries], matrix.data[entries]


def column_runs(matrix: Matrix, columns: Indices) -> tuple[Any, Any, Any, Floats]:
    """Return (firsts, ends, rows, values) for kernels, without gathering a sparse matrix.

    The entries of `columns[p]` are those from `firsts[p]` up to `ends[p]`.
    """
    if sparse.issparse(matrix):
        edges, rows = matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32)
        return edges[columns], edges[columns + 1], rows, np.require(matrix.data, None, ["C", "W"])
    values = matrix.T[columns] if isinstance(matrix, np.ndarray) else matrix.block(None, columns).T
    edges = np.arange(len(columns) + 1, dtype=np.uint32) * np.uint32(matrix.shape[0])
    rows = np.tile(np.arange(matrix.shape[0], dtype=np.uint32), len(columns))
    return edges[:-1], edges[1:], rows, values.ravel()


def column_batches(matrix: Matrix, columns: Indices) -> list[Indices]:
    """Split `columns` into runs whose entries fit in a bounded amount of memory."""
    if sparse.issparse(matrix):
        return [columns]
    width = max(1, BLOCK_ENTRIES // max(1, matrix.shape[0]))
    return [columns[first : first + width] for first in range(0, len(columns), width)]


def row_maxima(matrix: Matrix, columns: Indices) -> Floats:
    """Return each row's largest entry among the given columns, and at least 0."""
    maxima = np.zeros(matrix.shape[0])
    if not sparse.issparse(matrix):
        for batch in column_batches(matrix, columns):
            np.maximum(maxima, block(matrix, None, batch).T.copy().max(axis=0), out=maxima)
    elif len(columns):
        np.maximum.at(maxima, *column_entries(matrix, columns)[1:])
    return maxima


def column_excess(matrix: Matrix, floors: Floats, columns: Indices) -> Floats:
    """Return, for each given column, the total by which its entries exceed their rows' floors."""
    if sparse.issparse(matrix):
        places, rows, values = column_entries(matrix, columns)
        excess = np.maximum(values - floors[rows], 0)
        return np.bincount(places, excess, len(columns)).astype(np.float64)
    totals = [np.zeros(0)]
    for batch in column_batches(matrix, columns):
        values = block(matrix, None, batch)
        values -= floors[:, None]
        totals.append(np.maximum(values, 0, out=values).sum(axis=0))
    return np.concatenate(totals)


def column_ceilings(matrix: Matrix) -> Floats:
    """Return at least the total of each column's positive entries, without forming the matrix."""
    ones = np.ones(matrix.shape[0])
    totals = matrix.T @ ones
    return totals if is_nonnegative(matrix) else (abs(matrix).T @ ones + totals) / 2


def row_floors(matrix: Matrix) -> Floats:
    """Return, for each row, a number that neither 0 nor any of its entries is below."""
    if is_nonnegative(matrix):
        return np.zeros(matrix.shape[0])
    if not isinstance(matrix, Factors):
        return np.minimum(dense(matrix.min(axis=1)).ravel(), 0)
    if matrix.middle is None:  # By the Cauchy-Schwarz inequality.
        left, right = (np.sqrt((part * part).sum(axis=1)) for part in (matrix.left, matrix.right))
        return -left * right.max()
    largest = dense(abs(matrix.right).max(axis=0)).ravel()
    return -(abs(matrix.left) @ (abs(matrix.middle) @ largest))


def is_nonnegative(matrix: Matrix) -> bool:
    """Say whether no entry is negative. For factors, whether no part has a negative entry."""
    if isinstance(matrix, Factors):
        return all(is_nonnegative(part) for part in matrix.parts)
    return bool((matrix.data if sparse.issparse(matrix) else matrix).min(initial=0) >= 0)


def is_symmetric(matrix: Matrix) -> bool:
    """Say whether a square matrix equals its transpose, up to single-precision rounding."""
    if matrix.shape[0] == 0:
        return True
    if isinstance(matrix, Factors):
        # A product with one generic vector exposes any asymmetry without forming the matrix.
        probe = np.random.default_rng(0).random(matrix.shape[0])
        one, other = matrix @ probe, matrix.T @ probe
    elif sparse.issparse(matrix) and _same_places(matrix, by_row := matrix.tocsr()):
        one, other = np.append(matrix.data, 0), np.append(by_row.data, 0)
    else:
        one, other = matrix, matrix.T
    return bool(abs(one - other).max() <= 1e-6 * max(one.max(), -one.min()))


def _same_places(one: Matrix, other: Matrix) -> bool:
    return np.array_equal(one.indptr, other.indptr) and np.array_equal(one.indices, other.indices)
