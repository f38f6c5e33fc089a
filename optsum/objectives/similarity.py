"""Cosine and normalized Google distance (NGD) between sentences, held as factors.

The formulas follow secondary accounts of Alguliev, Aliguliyev, Hajirahimova and Mehdiyev (2011).
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from optsum.problem.matrices import Factors
from optsum.text.arrays import changes, distinct, latest

DENSE_LIMIT = 2000
"""Up to this many sentences a similarity is a dense array; above it, `Factors`."""

_CROWD = 200  # The most rows that are compared for sharing one column.
_BLOCK = 250


@dataclass(frozen=True)
class Space:
    """One similarity: between sentences it is `rows @ middle @ rows.T` (no middle: identity)."""

    rows: Any
    middle: sparse.csr_array | None = None

    def against(self, point: np.ndarray) -> np.ndarray:
        """The similarity of every sentence to one more row."""
        return self.rows @ (point if self.middle is None else self.middle @ point)

    def dense(self) -> np.ndarray:
        """The whole n by n matrix."""
        product = (self.rows if self.middle is None else self.rows @ self.middle) @ self.rows.T
        return product.toarray() if sparse.issparse(product) else product


def scale_rows(matrix: Any, factors: np.ndarray) -> Any:
    """`diag(factors) @ matrix`, dense for a dense matrix and CSR for a sparse one."""
    if not sparse.issparse(matrix):
        return matrix * factors[:, None]
    scaled = sparse.csr_array(matrix, dtype=float, copy=True)
    scaled.data *= np.repeat(factors, np.diff(scaled.indptr))
    return scaled


def reciprocal(values: Any) -> np.ndarray:
    """1 / values, with 0 for 0."""
    values = np.asarray(values, dtype=float)
    return np.divide(1, values, out=np.zeros_like(values), where=values != 0)


def unit_rows(matrix: Any) -> Any:
    """Rows scaled to length 1. A row of zeros stays one."""
    return scale_rows(matrix, reciprocal(np.sqrt((matrix * matrix).sum(axis=1))))


def term_similarity(incidence: sparse.csr_array) -> sparse.csr_array:
    """exp(-NGD) between terms: 0 if they never share a sentence, 1 for a term with itself.

    NGD(k, l) = (max(log n_k, log n_l) - log n_kl) / (log n - min(log n_k, log n_l)). It is 0 / 0
    for two terms that are in every sentence; they always occur together, so it is taken as 0.
    """
    together = sparse.csr_array(incidence.T @ incidence)
    logs = np.log(np.maximum(together.diagonal(), 1))
    first, second = np.repeat(logs, np.diff(together.indptr)), logs[together.indices]
    apart = np.maximum(first, second) - np.log(together.data)
    room = np.log(incidence.shape[0]) - np.minimum(first, second)
    together.data = np.exp(-apart * reciprocal(room))
    return together


def similar_pairs(
    rows: sparse.csr_array, least: float, most: int, source: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Pairs i < j: each row with its `most` nearest of another source, at a product of `least` up.

    A column that very many rows hold counts only among neighbours, so the work grows in step with
    the rows.
    """
    size = rows.shape[0]
    source = np.arange(size) if source is None else source
    columns = sparse.csc_array(rows)
    cuts = distinct(columns.indptr, _crowd_starts(columns.indptr))
    columns = sparse.csr_array((columns.data, columns.indices, cuts), shape=(len(cuts) - 1, size))
    rows, found = columns.T.tocsr(), [np.zeros(0, dtype=np.int64)]
    for first in range(0, size, _BLOCK):
        products = (rows[first : first + _BLOCK] @ columns).tocoo()
        own, other = products.row.astype(np.int64) + first, products.col.astype(np.int64)
        near = ((products.data >= least) & (source[own] != source[other])).nonzero()[0]
        near = near[np.lexsort((-products.data[near], own[near]))]
        near = near[np.arange(len(near)) - latest(changes(own[near])) < most]
        found.append(np.minimum(own, other)[near] * size + np.maximum(own, other)[near])
    return np.divmod(distinct(*found), size)


def _crowd_starts(starts: np.ndarray) -> np.ndarray:
    """Where to cut the columns that start at these entries, so that none is over `_CROWD` long."""
    place = np.arange(starts[-1]) - starts[:-1].repeat(np.diff(starts))
    return (place % _CROWD == 0).nonzero()[0]


def blend(
    parts: Iterable[tuple[float, Space]],
    *,
    left: np.ndarray | None = None,
    right: np.ndarray | None = None,
) -> np.ndarray | Factors:
    """The weighted sum of similarities, entry (i, j) multiplied by `left[i] * right[j]`."""
    parts = list(parts)
    size = parts[0][1].rows.shape[0]
    left = np.ones(size) if left is None else left
    right = np.ones(size) if right is None else right
    if size <= DENSE_LIMIT:
        total = sum((share * space.dense() for share, space in parts), np.zeros((size, size)))
        return (total + total.T) * np.outer(left / 2, right)
    rows = sparse.hstack([sparse.csr_array(space.rows) for _, space in parts], format="csr")
    middles = [
        share * (sparse.eye_array(space.rows.shape[1]) if space.middle is None else space.middle)
        for share, space in parts
    ]
    middle = sparse.block_diag(middles, format="csr")
    if np.array_equal(left, right):
        return Factors(scale_rows(rows, left), middle)
    return Factors(scale_rows(rows, left), middle, scale_rows(rows, right))
