"""The three terms of an objective over one text."""

from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from optsum.objectives.similarity import scale_rows
from optsum.problem import Problem
from optsum.problem.functions import SetFunction
from optsum.problem.matrices import Factors
from optsum.text.arrays import distinct


@dataclass(frozen=True)
class Terms:
    """An objective over one text, for any budget. The first fields are those of `Problem`."""

    relevance: np.ndarray | None = None
    coverage: Any = None
    redundancy: Any = None
    pairwise_relevance: bool = False
    function: SetFunction | None = None
    submodular: bool = False
    for_reading: bool = False
    """No sentence lowers the value, and the costs of reading may be set against it."""

    @property
    def penalizes(self) -> bool:
        """Whether one more sentence can lower the value."""
        return self.function is not None or (self.redundancy is not None and not self.for_reading)

    @cached_property
    def worth(self) -> np.ndarray:
        """What each sentence is worth on its own."""
        covered = 0 if self.coverage is None else column_sums(self.coverage)
        return np.asarray(covered + (0 if self.relevance is None else self.relevance))

    def scaled(self, shares: np.ndarray) -> "Terms":
        """The terms with each sentence earning only this share of its relevance and coverage."""
        relevance = None if self.relevance is None else self.relevance * shares
        coverage = None if self.coverage is None else _scale_columns(self.coverage, shares)
        return replace(self, relevance=relevance, coverage=coverage)

    def plus(self, *, relevance: Any = 0, redundancy: sparse.csc_array) -> "Terms":
        """The terms with more relevance, and more pairs beside any sparse ones that they have."""
        return replace(
            self,
            relevance=relevance if self.relevance is None else self.relevance + relevance,
            redundancy=redundancy if self.redundancy is None else self.redundancy + redundancy,
        )

    def widened(self, size: int) -> "Terms":
        """The terms with more items after the sentences, which are worth nothing."""
        return replace(
            self,
            relevance=None if self.relevance is None else _padded(self.relevance, size),
            coverage=None if self.coverage is None else _padded(self.coverage, None, size),
            redundancy=None if self.redundancy is None else _padded(self.redundancy, size, size),
        )

    def problem(self, lengths: np.ndarray, budget: np.ndarray, **constraints: Any) -> Problem:
        """The problem of maximizing these terms under the constraints."""
        return Problem(
            lengths,
            budget,
            relevance=self.relevance,
            coverage=self.coverage,
            redundancy=self.redundancy,
            pairwise_relevance=self.pairwise_relevance,
            function=self.function,
            submodular=self.submodular,
            **constraints,
        )


def pair_matrix(first: np.ndarray, second: np.ndarray, values: Any, size: int) -> sparse.csc_array:
    """The symmetric matrix that has each value for its pair. Those of one pair add up."""
    given = np.concatenate([first * size + second, second * size + first])
    cells = distinct(given)
    starts = cells.searchsorted(np.arange(size + 1) * size)
    summed = np.bincount(cells.searchsorted(given), np.append(values, values)).astype(float)
    return sparse.csc_array((summed, cells % size, starts), shape=(size, size))


def column_sums(matrix: Any, row_weights: np.ndarray | None = None) -> np.ndarray:
    """The sum of each column, or its weighted sum, for a matrix of any form."""
    if not isinstance(matrix, sparse.csc_array):
        return matrix.T @ (np.ones(matrix.shape[0]) if row_weights is None else row_weights)
    # scipy takes longer to transpose a small matrix than this takes in all.
    values = matrix.data if row_weights is None else matrix.data * row_weights[matrix.indices]
    columns = np.arange(matrix.shape[1]).repeat(np.diff(matrix.indptr))
    return np.bincount(columns, values, matrix.shape[1]).astype(float)


def _scale_columns(matrix: Any, shares: np.ndarray) -> Any:
    if isinstance(matrix, Factors):
        return Factors(matrix.left, matrix.middle, scale_rows(matrix.right, shares))
    if isinstance(matrix, sparse.csc_array):
        scaled = copy(matrix)  # Shares the indices, which a constructor would check again.
        scaled.data = matrix.data * shares.repeat(np.diff(matrix.indptr))
        return scaled
    return scale_rows(matrix.T, shares).T


def _padded(array: Any, *sizes: int | None) -> Any:
    """An array or matrix of any form, filled up with zeros. None leaves an axis as it is."""
    shape = tuple(size or old for size, old in zip(sizes, array.shape, strict=True))
    if shape == array.shape:
        return array
    if isinstance(array, Factors):
        left, right = _padded(array.left, shape[0], None), _padded(array.right, shape[1], None)
        symmetric = array.right is array.left and sizes[0]
        return Factors(left, array.middle, None if symmetric else right)
    if sparse.issparse(array):
        array = array.copy()
        array.resize(shape)
        return array
    return np.pad(array, [(0, new - old) for new, old in zip(shape, array.shape, strict=True)])
