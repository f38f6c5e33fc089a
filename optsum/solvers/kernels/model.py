"""A problem as flat arrays over its open items, which is all that selectors need to see."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from optsum.problem import Problem, matrices
from optsum.problem.matrices import Floats, Indices
from optsum.solvers.compiled import kernel
from optsum.solvers.presolve import decided_items

# How an item is linked to another.
CONFLICTS, NEEDS, NEEDED_BY = 0, 1, 2


class Model(NamedTuple):
    """Maximize relevance plus coverage minus pairs, with nothing forced or excluded.

    Item i covers row `cover_row[e]` by `cover_value[e]` for e from `cover_start[i]` up to
    `cover_start[i + 1]`; if it has an entry for every row, they are in order. Its links are listed
    likewise; `link_pair` numbers the conflicts and then the requirements. `pairs` is dense with a
    zero diagonal, or 0 by 0 if there is no such term.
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
    link_start: Indices
    link_other: Indices
    link_kind: Indices
    link_pair: Indices


@dataclass(frozen=True)
class Reduction:
    """A problem's `model`, with the way back: model item i is problem item `items[i]`.

    A selection of the model is worth `offset` more in the problem. MCMR's relevance is folded
    into the pairs, and sparse coverage rows that only one item holds into its relevance.
    """

    model: Model
    items: Indices
    forced: Indices
    offset: float
    conflicts: Indices
    requires: Indices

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
    conflicts, requires = (
        place[pairs][(place[pairs] >= 0).all(axis=1)]
        for pairs in (problem.conflicts, problem.requires)
    )
    relevance, pairs = _linear_and_pair_terms(problem, forced, items)
    used = problem.lengths[:, forced].sum(axis=1)
    least, most = problem.limits
    model = Model(
        problem.lengths.take(items, axis=1),
        least - used,
        most - used,
        relevance,
        pairs,
        *_shared_rows(problem, forced, items, relevance),
        *_links(len(items), conflicts, requires),
    )
    offset = problem.value(forced) if len(forced) else 0.0
    return Reduction(model, items, forced, offset, conflicts, requires)


def without_vast_penalties(model: Model, value: float) -> Model:
    """Cap each penalty at one that is enough to sink a selection below a known value.

    The optimum stays the same, and sums that hold a penalty no longer drown the other terms.
    """
    if max(model.pairs.max(initial=0), -model.relevance.min(initial=0)) <= abs(value):
        return model
    gains = model.relevance.clip(0).sum() + model.cover_value.sum()
    enough = 2 * (gains - model.pairs.clip(None, 0).sum() + abs(value))
    if not enough > 0:
        return model
    return model._replace(
        relevance=model.relevance.clip(-enough), pairs=model.pairs.clip(None, enough)
    )


def _linear_and_pair_terms(
    problem: Problem, forced: Indices, items: Indices
) -> tuple[Floats, Floats]:
    def costs(columns: Indices) -> Floats:
        if problem.redundancy is None:
            block = np.zeros((len(items), len(columns)))
        else:
            block = matrices.block(problem.redundancy, items, columns)
        if problem.pairwise_relevance:
            block -= problem.relevance[items, None] + problem.relevance[columns]
        return block

    relevance = np.zeros(len(items)) if problem.pairwise_relevance else problem.relevance[items]
    if not problem.has_pairs:
        return relevance, np.zeros((0, 0))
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


def _links(
    size: int, conflicts: Indices, requires: Indices
) -> tuple[Indices, Indices, Indices, Indices]:
    ends = np.concatenate([conflicts, requires]).ravel()
    kinds = np.full(len(ends), CONFLICTS)
    kinds[conflicts.size :: 2], kinds[conflicts.size + 1 :: 2] = NEEDS, NEEDED_BY
    order = np.argsort(ends, kind="stable")
    start = np.searchsorted(ends[order], np.arange(size + 1))
    return start, ends[order ^ 1], kinds[order], order // 2
