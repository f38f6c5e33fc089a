"""Greedy selection by gain per cost."""

from dataclasses import dataclass

import numpy as np

from optsum.errors import UsageError
from optsum.problem import Problem
from optsum.problem.matrices import Floats, Indices
from optsum.solvers.compiled import inlined, kernel, subroutine
from optsum.solvers.kernels.model import Model, Reduction, reduce
from optsum.solvers.kernels.selection import (
    Selection,
    add_with_needs,
    costs,
    empty_selection,
    gain,
    has_room,
    helps_minimum,
    meets_minimum,
    stage,
)
from optsum.solvers.search import Search


@dataclass(frozen=True, kw_only=True)
class Greedy:
    """Add the item with the highest `gain / cost ** exponent` until nothing fits or helps.

    An item comes with those it requires. Gains are updated lazily when they can only fall, that
    is, when no pair is a reward. An evaluation is one gain.

    Attributes:
        exponents: One pass is made for each, and the best is kept.
    """

    exponents: tuple[float, ...] = (1.0, 0.5, 0.0)

    def __post_init__(self) -> None:
        if not self.exponents or not all(0 <= exponent <= 10 for exponent in self.exponents):
            raise UsageError("exponents must be one or more numbers from 0 to 10")

    def select(self, problem: Problem, search: Search) -> None:
        """Make one pass for each exponent."""
        self.run(reduce(problem), search)

    def run(self, reduction: Reduction, search: Search) -> None:
        """Like `select`, for a problem that is reduced already."""
        model = reduction.model
        size, cost = len(model.relevance), costs(model)
        lazy = bool(model.pairs.min(initial=0) >= 0)
        passes = []
        for exponent in self.exponents:
            selection = empty_selection(model)
            heap, scores = np.arange(size), np.zeros(size)
            search.evaluations += _greedy_selection(
                model, selection, cost, float(exponent), lazy, heap, scores
            )
            passes.append(selection)
            if search.should_stop():
                break
        for selection in sorted(passes, key=lambda each: -each.value[0]):
            if search.offer(reduction.expand(selection.chosen)):
                break


@kernel
def _greedy_selection(
    model: Model,
    selection: Selection,
    cost: Floats,
    exponent: float,
    lazy: bool,
    heap: Indices,
    scores: Floats,
) -> int:
    return fill(model, selection, cost, exponent, lazy, heap, scores)


@subroutine
def fill(
    model: Model,
    selection: Selection,
    cost: Floats,
    exponent: float,
    lazy: bool,
    heap: Indices,
    scores: Floats,
) -> int:
    """Extend a selection from the items in `heap`, and return the number of gains computed."""
    count, evaluations, stale = len(heap), 0, True
    while count:
        if stale:
            listed, count = count, 0
            for place in range(listed):
                item = heap[count] = heap[place]
                if has_room(model, selection, item):
                    scores[item] = _score(model, selection, item, cost, exponent)
                    count += 1
            for place in range(count // 2 - 1, -1, -1):
                _sink(heap, scores, place, count)
            evaluations += count
            stale = False
            continue
        item = heap[0]
        scores[item] = _score(model, selection, item, cost, exponent)
        evaluations += 1
        if scores[item] > -np.inf:
            _sink(heap, scores, 0, count)
            if heap[0] != item:
                continue
            # Where pairs are rewards, a first item that adds nothing opens the way to them.
            opening = not lazy and selection.size[0] == 0
            if scores[item] > 0 or opening or helps_minimum(model, selection, item):
                stale = add_with_needs(model, selection, item) and not lazy
            elif meets_minimum(model, selection):
                break
        count -= 1
        heap[0] = heap[count]
        _sink(heap, scores, 0, count)
    return evaluations


@subroutine
def _score(model: Model, selection: Selection, item: int, cost: Floats, exponent: float) -> float:
    if not has_room(model, selection, item):
        return -np.inf
    total = price = 0.0
    for place in range(selection.size[0], stage(model, selection, item)):
        total += gain(model, selection, selection.members[place])
        price += cost[selection.members[place]]
    if price == 0:
        return -np.inf
    if selection.size[0] == 0 and total == 0:
        # MCMR scores any lone item 0, so judge it by its mean pair.
        for other in range(len(model.pairs)):
            total -= model.pairs[item, other] / len(model.pairs)
    return total / price**exponent


@inlined
def _sink(heap: Indices, scores: Floats, place: int, count: int) -> None:
    """Move an item down a max-heap to where its score belongs."""
    while 2 * place + 1 < count:
        child = 2 * place + 1
        if child + 1 < count and scores[heap[child + 1]] > scores[heap[child]]:
            child += 1
        if scores[heap[child]] <= scores[heap[place]]:
            return
        heap[place], heap[child] = heap[child], heap[place]
        place = child
