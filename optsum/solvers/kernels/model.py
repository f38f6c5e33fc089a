"""A problem as flat arrays over its open items, which is all that selectors need to see."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from optsum.problem import Problem, matrices
from optsum.problem.matrices import Floats, Indices, Matrix
from optsum.solvers.compiled import kernel
from optsum.solvers.functions.oracle import Oracle
from optsum.solvers.kernels.rules import Pairs, Rules, open_rules
from optsum.solvers.presolve import decided_items, has_dense_pairs

_NO_PAIRS: Pairs = np.zeros(0, dtype=np.intp), np.zeros(0, dtype=np.intp), np.zeros(0)


class FlatModel(NamedTuple):
    """Maximize relevance plus coverage minus pairs, with nothing forced or excluded.

    Item i covers row `cover_row[e]` by `cover_value[e]` for e from `cover_start[i]` up to
    `cover_start[i + 1]`; if it has an entry for every row, they are in order. `pairs` is dense with
    a zero diagonal, or 0 by 0 if there is no such term or it is sparse, and so among the `rules`.
    """

    lengths: Floats
    minimum: Floats
    budget: Floats
    relevance: Floats
    pairs: Floats
    cover_start: NDArray[np.uint32]
    cover_row: NDArray[np.uint32]
    cover_value: Floats
    cover_rows: int
    rules: Rules
    function: Floats  # The line of an `Oracle`; empty if the problem has no function.


@dataclass(frozen=True)
class Reduction:
    """A problem's `model`, with the way back: model item i is problem item `items[i]`.

    A selection of the model is worth `offset` more in the problem. MCMR's relevance is folded
    into the pairs, and sparse coverage rows that only one item holds into its relevance.
    """

    model: FlatModel
    items: Indices
    forced: Indices
    offset: float
    oracle: Oracle

    def expand(self, chosen: NDArray[np.bool_] | Indices) -> Indices:
        """Turn a mask or a list of model items into a selection for the problem."""
        return np.sort(np.concatenate([self.forced, self.items[chosen]]))

    def mask(self, selected: tuple[int, ...]) -> NDArray[np.bool_]:
        """Turn a selection for the problem into a mask of model items."""
        return np.isin(self.items, selected)


def reduce(problem: Problem) -> Reduction:
    """Take the forced and the barred items out of a problem."""
    forced, items = decided_items(problem)
    place = np.full(problem.size, -1)
    place[items] = np.arange(len(items))
    relevance, pairs, listed = problem.relevance[items], np.zeros((0, 0)), _NO_PAIRS
    if has_dense_pairs(problem):
        relevance, pairs = _dense_pairs(problem, forced, items)
    elif problem.redundancy is not None:
        listed = _sparse_pairs(problem.redundancy, forced, place, relevance)
    least, most = problem.limits
    used = problem.lengths[:, forced].sum(axis=1) if len(forced) else 0
    cover_start, cover_row, cover_value, cover_rows = _shared_rows(
        problem, forced, items, relevance
    )
    oracle = Oracle(problem, forced, items)
    model = FlatModel(
        lengths=problem.lengths.take(items, axis=1),
        minimum=least - used,
        budget=most - used,
        relevance=relevance,
        pairs=pairs,
        cover_start=cover_start,
        cover_row=cover_row,
        cover_value=cover_value,
        cover_rows=cover_rows,
        rules=open_rules(problem, forced, place, len(items), listed),
        function=oracle.line,
    )
    offset = problem.value(forced) if len(forced) or len(oracle.line) else 0.0
    return Reduction(model, items, forced, offset, oracle)


def terms(model: FlatModel) -> tuple[Floats, Floats, Floats, Floats]:
    """Return the objective's numbers: relevance, coverage, dense pairs and sparse pairs."""
    return model.relevance, model.cover_value, model.pairs, model.rules.cost


def with_terms(
    model: FlatModel, relevance: Floats, cover_value: Floats, pairs: Floats, listed: Floats
) -> FlatModel:
    """Return the model with other `terms`. No sparse pair may change its sign."""
    rules = model.rules._replace(cost=listed)
    return model._replace(relevance=relevance, cover_value=cover_value, pairs=pairs, rules=rules)


def without_vast_penalties(model: FlatModel, value: float) -> FlatModel:
    """Cap each penalty at one that is enough to sink a selection below a known value.

    The optimum stays the same, and sums that hold a penalty no longer drown the other terms.
    """
    relevance, covers, pairs, listed = terms(model)
    costs = -relevance, pairs, listed
    if max(cost.max(initial=0) for cost in costs) <= abs(value):
        return model
    enough = 2 * (covers.sum() - sum(cost.clip(None, 0).sum() for cost in costs) + abs(value))
    if not enough > 0:
        return model
    capped = pairs.clip(None, enough), listed.clip(None, enough)
    return with_terms(model, relevance.clip(-enough), covers, *capped)


def _sparse_pairs(matrix: Matrix, forced: Indices, place: Indices, relevance: Floats) -> Pairs:
    """Return each pair of open items once, and add pairs with forced items to `relevance`."""
    if len(forced):
        _, rows, values = matrices.column_entries(matrix, forced)
        relevance -= np.bincount(place[rows] + 1, values, len(relevance) + 1)[1:]
    first, second = place[matrix.indices], place.repeat(matrix.indptr[1:] - matrix.indptr[:-1])
    kept = ((first >= 0) & (first < second) & (matrix.data != 0)).nonzero()[0]
    return first[kept], second[kept], matrix.data[kept]


def _dense_pairs(problem: Problem, forced: Indices, items: Indices) -> tuple[Floats, Floats]:
    def costs(columns: Indices) -> Floats:
        if problem.redundancy is None:
            block = np.zeros((len(items), len(columns)))
        else:
            block = matrices.block(problem.redundancy, items, columns)
        if problem.pairwise_relevance:
            block -= problem.relevance[items, None] + problem.relevance[columns]
        return block

    relevance = np.zeros(len(items)) if problem.pairwise_relevance else problem.relevance[items]
    if len(forced):
        relevance -= costs(forced).sum(axis=1)
    pairs = costs(items)
    pairs = pairs + pairs.T  # Symmetry was checked only up to rounding.
    pairs /= 2
    np.fill_diagonal(pairs, 0)
    return relevance, np.ascontiguousarray(pairs) if pairs.any() else np.zeros((0, 0))


def _shared_rows(
    problem: Problem, forced: Indices, items: Indices, relevance: Floats
) -> tuple[NDArray[np.uint32], NDArray[np.uint32], Floats, int]:
    """Return the coverage that the forced items leave, adding unshared rows to `relevance`."""
    start = np.zeros(len(items) + 1, dtype=np.uint32)
    if problem.coverage is None:
        return start, np.zeros(0, dtype=np.uint32), np.zeros(0), 0
    firsts, ends, rows, values = matrices.column_runs(problem.coverage, items)
    floors = matrices.row_maxima(problem.coverage, forced)
    if not sparse.issparse(problem.coverage) and 2 * np.count_nonzero(values > 0) > len(values):
        # Whole columns, zeros and all, are quicker to read than lists of their entries.
        columns = values.reshape(len(items), len(floors))
        np.maximum(np.subtract(columns, floors, out=columns), 0, out=columns)
        start[1:] = ends
        return start, rows, values, len(floors)
    holders, room = np.zeros((2, len(floors)), dtype=np.uint32), (ends - firsts).sum()
    shared = start, np.empty(room + 1, dtype=np.uint32), np.empty(room + 1)
    count = _fold_coverage(firsts, ends, rows, values, floors, holders, relevance, *shared)
    return start, shared[1][: start[-1]], shared[2][: start[-1]], count


@kernel
def _fold_coverage(
    firsts: NDArray[np.uint32],
    ends: NDArray[np.uint32],
    rows: NDArray[np.uint32],
    values: Floats,
    floors: Floats,
    holders: NDArray[np.uint32],
    relevance: Floats,
    start: NDArray[np.uint32],
    kept_rows: NDArray[np.uint32],
    kept_values: Floats,
) -> int:
    """Keep what entries have over their floors, in rows that several items hold; count those."""
    counts, numbers = holders[0], holders[1]
    for item in range(len(relevance)):
        for entry in range(firsts[item], ends[item]):
            counts[rows[entry]] += values[entry] > floors[rows[entry]]
    shared = 0
    for row in range(len(floors)):
        numbers[row] = shared
        shared += counts[row] > 1
    kept = np.uintp(0)
    for item in range(len(relevance)):
        own = 0.0
        for entry in range(firsts[item], ends[item]):
            row = rows[entry]
            excess = values[entry] - floors[row]
            kept_rows[kept], kept_values[kept] = numbers[row], excess
            kept += np.uintp((excess > 0) & (counts[row] > 1))
            own += excess if (excess > 0) & (counts[row] == 1) else 0.0
        relevance[item] += own
        start[item + 1] = kept
    return shared
