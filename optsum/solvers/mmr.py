"""Maximal marginal relevance (Carbonell and Goldstein 1998)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from optsum.problem import Problem, matrices
from optsum.problem.matrices import Floats, Indices
from optsum.solvers.checks import check_real
from optsum.solvers.compiled import kernel
from optsum.solvers.kernels.model import FlatModel, Reduction, reduce
from optsum.solvers.kernels.selection import (
    Selection,
    add_with_needs,
    empty_selection,
    has_room,
    meet_demands,
)
from optsum.solvers.search import Search


@dataclass(frozen=True, kw_only=True)
class Mmr:
    """Fill the budget by `trade_off * relevance - (1 - trade_off) * largest similarity so far`.

    Relevance is an item's relevance plus its coverage alone. Similarity is the redundancy or,
    without one, the cosine of the coverage columns, against relevance scaled to at most 1. With a
    function, it is the share of an item's gain that the other takes away.

    Attributes:
        trade_off: From 0, for diversity alone after the first item, to 1, for relevance alone.
    """

    trade_off: float = 0.7

    def __post_init__(self) -> None:
        check_real(self, "trade_off", 0, 1)

    def select(self, problem: Problem, search: Search) -> None:
        """Add items until none fits."""
        reduction = reduce(problem)
        model, items = reduction.model, reduction.items
        relevance, similarity = _relevance(problem, items), _similarity(problem, reduction)
        selection, candidates = empty_selection(model), np.ones(len(items), dtype=bool)
        closest, added = np.full(len(items), -np.inf), reduction.forced
        scores = relevance
        while candidates.any():
            for item in added:
                closest = np.maximum(closest, similarity(item))
                scores = self.trade_off * relevance - (1 - self.trade_off) * closest
            search.tally.gains += int(candidates.sum())
            before = selection.size[0]
            _add_most_marginal(model, selection, scores, candidates)
            reduction.oracle.check()
            added = items[selection.members[before : selection.size[0]]]
            if search.should_stop():
                break
        search.offer(reduction.expand(selection.chosen))


def _relevance(problem: Problem, items: Indices) -> Floats:
    relevance = problem.relevance[items]
    if problem.function is not None:
        relevance = problem.gains([])[items]
    elif problem.coverage is not None:
        nothing = np.zeros(problem.coverage.shape[0])
        relevance = relevance + matrices.column_excess(problem.coverage, nothing, items)
    if problem.redundancy is None and relevance.any():
        return relevance / np.abs(relevance).max()
    return relevance


def _similarity(problem: Problem, reduction: Reduction) -> Callable[[Indices], Floats]:
    """Return a function from an item to its similarity with every open item."""
    items = reduction.items
    if problem.redundancy is not None:
        return lambda item: matrices.block(problem.redundancy, items, np.array([item]))[:, 0]
    if problem.function is not None:
        alone = problem.gains([])[items]
        scale = np.where(alone > 0, alone, np.inf)
        return lambda item: (alone - problem.gains(np.array([item]))[items]) / scale
    if problem.coverage is None:
        return lambda item: np.zeros(len(items))
    columns = np.append(items, reduction.forced)
    places, rows, values = matrices.column_entries(problem.coverage, columns)
    places, rows, values = places[values > 0], rows[values > 0], values[values > 0]
    values = values / values.max(initial=0)
    values /= np.sqrt(np.bincount(places, values**2))[places]
    units = sparse.csc_array((values, (rows, columns[places])), problem.coverage.shape)
    return lambda item: (matrices.row_maxima(units, np.array([item])) @ units)[items]


@kernel
def _add_most_marginal(
    model: FlatModel, selection: Selection, scores: Floats, candidates: NDArray[np.bool_]
) -> None:
    """Add the best candidate that the constraints allow, and strike those that they do not."""
    if selection.size[0] == 0 and len(model.rules.demands) and meet_demands(model, selection):
        return
    while True:
        best = -1
        for item in range(len(scores)):
            candidates[item] &= not selection.chosen[item] and has_room(model, selection, item)
            if candidates[item] and (best < 0 or scores[item] > scores[best]):
                best = item
        if best < 0 or add_with_needs(model, selection, best):
            return
        candidates[best] = False
