"""A problem with its redundancy taken out of the objective, to be an axis of its own."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from optsum.problem import Problem
from optsum.problem.matrices import Factors, Matrix


class Point(NamedTuple):
    """A feasible selection and its place on the axes. `length` is that of the first length row."""

    selected: tuple[int, ...]
    benefit: float
    redundancy: float
    length: float


@dataclass(frozen=True)
class Tradeoff:
    """Maximize the value of `problem`; minimize `redundancy` over pairs and, if asked, length."""

    problem: Problem
    redundancy: Matrix
    by_length: bool = False

    @cached_property
    def penalty(self) -> Problem:
        """The problem of least redundancy, whose values are the negatives of that axis."""
        unpaid = dict.fromkeys(("relevance", "coverage", "function"))
        return self.problem.replace(**unpaid, redundancy=self.redundancy, pairwise_relevance=False)

    def point(self, selected: Iterable[int]) -> Point:
        """Place a selection on the axes."""
        items = np.array(sorted(selected), dtype=np.intp)
        benefit, redundancy = self.problem.value(items), self.penalty.terms(items).redundancy
        length = float(self.problem.lengths[0, items].sum())
        return Point(tuple(items.tolist()), benefit, redundancy, length)

    def weighted(self, price: float) -> Problem:
        """The problem of the most benefit, less this price for each unit of redundancy."""
        if price == 0:
            return self.problem
        return self.problem.replace(
            redundancy=_sum(price, self.redundancy, self.problem.redundancy)
        )


def _sum(factor: float, matrix: Matrix, other: Matrix | None) -> Matrix:
    """Return `factor * matrix + other`, without forming factors. `other` is not held as factors."""
    if not isinstance(matrix, Factors):
        return factor * matrix if other is None else factor * matrix + other
    left, right = factor * matrix.left, matrix.right
    if other is None:
        return Factors(left, matrix.middle, right)
    identity = sparse.eye_array(matrix.shape[0])
    middle = sparse.eye_array(left.shape[1]) if matrix.middle is None else matrix.middle
    left, right = (sparse.hstack([sparse.csr_array(part), identity]) for part in (left, right))
    return Factors(left, sparse.block_diag([middle, other]), right)
