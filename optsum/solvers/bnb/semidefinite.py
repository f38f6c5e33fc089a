"""A convex bound for relevance less dense penalties: the doubly nonnegative relaxation.

With z = (1, x, slack of the budget), the objective is linear in Y = z z'. That matrix is positive
semidefinite, has no negative entry, repeats x on its diagonal, and has Y a = 0 for the budget's row
a. ADMM alternates between the first and last of those conditions and the other two. This sees that
among many short items some must overlap, which no linear bound does.
"""

import numpy as np

from optsum.problem.matrices import Floats, Indices
from optsum.solvers.kernels.model import FlatModel, Reduction
from optsum.solvers.presolve import tightest_row
from optsum.solvers.search import Search

MOST_ITEMS = 300  # A step takes an eigendecomposition, and a hundred steps are needed.
PENALTY, DUAL_STEP = 3.0, 0.9  # Of ADMM, for costs whose mean size is 1.
SLACK_UNITS = 4  # The slack counts in this many parts of the room, to be near 1 in size.
STEPS_A_BOUND = 10
SETTLED = 0.002  # The steps end once a bound closes less than this share of the gap before it.


def applies(model: FlatModel) -> bool:
    """Say whether the objective is relevance less penalties, among few enough items."""
    return 0 < len(model.pairs) <= MOST_ITEMS and not model.cover_rows and model.pairs.min() >= 0


class Semidefinite:
    """Lowers the search's bound, a few steps at a time. Keeps one budget and the binary rules."""

    def __init__(self, reduction: Reduction, search: Search) -> None:
        self.reduction, self.search, self.work = reduction, search, 0
        model, self._items = reduction.model, np.arange(1, len(reduction.items) + 1)
        costs = np.pad(model.pairs / -2, 1)
        self._spread(costs, model.relevance / 3)
        self._scale = float(np.abs(costs).mean())
        self._costs = costs / self._scale
        row = tightest_row(model.lengths, model.budget)
        room = min(model.budget[row], model.lengths[row].sum())
        normal = np.concatenate([[-1], model.lengths[row] / (room or 1), [1 / SLACK_UNITS]])
        self._normal = normal / np.linalg.norm(normal)
        self._point, self._dual = np.zeros((2, *costs.shape))
        self._apart, self._needing, self._needed = _binary_rules(model)
        self._bound, self.settled = np.inf, False

    def advance(self) -> int:
        """Take some steps, report the bound, and return the work done."""
        for _ in range(STEPS_A_BOUND):
            wished = self._point + self._dual / PENALTY
            square = self._nearest_semidefinite(wished)
            self._dual += DUAL_STEP * PENALTY * (self._point - square)
            self._point = self._nearest_entrywise(square + (self._costs - self._dual) / PENALTY)
            self._dual += DUAL_STEP * PENALTY * (self._point - square)
        # What the projection took away has no positive product with any feasible Y.
        bound = self.reduction.offset + self._most(self._costs - PENALTY * (wished - square))
        self.search.prove_bound(bound)
        self.settled = abs(self._bound - bound) <= SETTLED * (bound - self.search.value)
        size, self._bound = len(wished), bound
        self.work += (work := STEPS_A_BOUND * (50 * size**2 + size**3 // 4 + 100_000))
        return work

    def _nearest_semidefinite(self, matrix: Floats) -> Floats:
        normal = self._normal
        along = matrix @ normal
        flat = matrix - np.outer(along, normal) - np.outer(normal, along - normal @ along * normal)
        values, vectors = np.linalg.eigh(flat)
        root = vectors[:, values > 0] * np.sqrt(values[values > 0])
        return root @ root.T

    def _nearest_entrywise(self, matrix: Floats) -> Floats:
        copies = 3 + 2 * np.bincount(self._needing - 1, minlength=len(self._items))
        shares = np.clip(self._gathered(matrix) / copies, 0, 1)
        matrix = self._cleared(matrix)
        self._spread(matrix, shares)
        needing, needed = self._needing, self._needed
        matrix[needing, needed] = matrix[needed, needing] = shares[needing - 1]
        matrix[0, 0] = 1
        return matrix

    def _most(self, worth: Floats) -> float:
        """Bound the product of a matrix with any Y, entry by entry."""
        free = self._cleared(worth)
        free[-1] *= SLACK_UNITS
        free[:, -1] *= SLACK_UNITS
        total = worth[0, 0] + self._gathered(worth).clip(0).sum() + free.sum()
        return self._scale * float(total + 1e-10 * np.abs(worth).sum())

    def _gathered(self, matrix: Floats) -> Floats:
        """Add up the entries that equal each x[i]; "i only with j" makes Y[i, j] one of them."""
        tied = np.bincount(self._needing - 1, matrix[self._needing, self._needed], len(self._items))
        return 2 * (matrix[0, 1:-1] + tied) + matrix.diagonal()[1:-1]

    def _cleared(self, matrix: Floats) -> Floats:
        """Return the positive entries that no equation fixes."""
        matrix = matrix.clip(0)
        self._spread(matrix, 0.0)
        for one, other in (self._apart, (self._needing, self._needed), (0, 0)):
            matrix[one, other] = matrix[other, one] = 0
        return matrix

    def _spread(self, matrix: Floats, values: Floats | float) -> None:
        matrix[0, 1:-1] = matrix[1:-1, 0] = matrix[self._items, self._items] = values


def _binary_rules(model: FlatModel) -> tuple[Indices, Indices, Indices]:
    """Return the conflicts as two rows, and both ends of the requirements, one for each pair."""
    rules = model.rules
    first = rules.start[:-1][np.diff(rules.start) == 2]
    ends = np.array([rules.item[first], rules.item[first + 1]], dtype=np.intp) + 1
    leading, following = rules.sign[first] > 0, rules.sign[first + 1] > 0
    needs = ends[:, leading & ~following]
    once = np.unique(np.sort(needs, axis=0), axis=1, return_index=True)[1]
    return ends[:, leading & following], needs[0, once], needs[1, once]
