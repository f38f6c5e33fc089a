"""Greedy selection by gain per cost."""

from dataclasses import dataclass

import numpy as np

from optsum.errors import UsageError
from optsum.problem import Problem
from optsum.problem.matrices import Floats, Indices
from optsum.solvers.compiled import inlined, kernel, subroutine
from optsum.solvers.kernels.model import FlatModel, Reduction, reduce
from optsum.solvers.kernels.selection import (
    Selection,
    add_with_needs,
    costs,
    empty_selection,
    gain,
    has_room,
    helps_minimum,
    meet_demands,
    meets_minimum,
    partner,
    stage,
)
from optsum.solvers.search import Search


@dataclass(frozen=True, kw_only=True)
class Greedy:
    """Add the item with the highest `gain / cost ** exponent` until nothing fits or helps.

    An item comes with those it requires. Gains are updated lazily, unless dense pairs hold a
    reward or a function is not submodular: any gain may then rise.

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
        lazy = bool(model.pairs.min(initial=0) >= 0) and not reduction.oracle.may_rise
        passes = []
        for exponent in self.exponents:
            selection = empty_selection(model)
            heap, scores = np.arange(size), np.zeros(size)
            search.tally.gains += _greedy_selection(
                model, selection, cost, float(exponent), lazy, heap, scores
            )
            reduction.oracle.check()
            passes.append(selection)
            if search.should_stop():
                break
        for selection in sorted(passes, key=lambda each: -each.value[0]):
            if search.offer(reduction.expand(selection.chosen)):
                break


@kernel
def _greedy_selection(
    model: FlatModel,
    selection: Selection,
    cost: Floats,
    exponent: float,
    lazy: bool,
    heap: Indices,
    scores: Floats,
) -> int:
    meet_demands(model, selection)
    return fill(model, selection, cost, exponent, lazy, heap, scores)


@subroutine
def fill(
    model: FlatModel,
    selection: Selection,
    cost: Floats,
    exponent: float,
    lazy: bool,
    heap: Indices,
    scores: Floats,
) -> int:
    """Extend a selection from the items in `heap`, and return the number of gains computed."""
    count, evaluations, stale = len(heap), 0, True
    places, rules = selection.heap_place, model.rules
    while count:
        if stale:
            listed, count = count, 0
            for place in range(listed):
                item = heap[count] = heap[place]
                scores[item], places[item] = _score(model, selection, item, cost, exponent), count
                count += has_room(model, selection, item)
            for place in range(count // 2 - 1, -1, -1):
                _sink(heap, places, scores, place, count)
            evaluations += count
            stale = False
            continue
        item, before = heap[0], selection.size[0]
        scores[item] = _score(model, selection, item, cost, exponent)
        evaluations += 1
        if scores[item] > -np.inf:
            _sink(heap, places, scores, 0, count)
            if heap[0] != item:
                continue
            # Where pairs are rewards, a first item that adds nothing opens the way to them.
            opening = not lazy and before == 0
            if scores[item] > 0 or opening or helps_minimum(model, selection, item):
                stale = add_with_needs(model, selection, item) and not lazy
            elif meets_minimum(model, selection):
                break
        count -= 1
        heap[0], places[heap[count]] = heap[count], 0
        _sink(heap, places, scores, 0, count)
        # A score may rise only for a new member's partner, or an item that needs it.
        for place in range(before, selection.size[0]):
            member = selection.members[place]
            for link in range(rules.link_start[member], rules.link_start[member + 1]):
                rule = rules.link_rule[link]
                paired = rule < len(rules.cost)
                other = partner(model, rule, member) if paired else rules.item[rules.start[rule]]
                if places[other] < count and heap[places[other]] == other:
                    score = _score(model, selection, other, cost, exponent)
                    scores[other] = max(scores[other], score)
                    _lift(heap, places, scores, places[other])
                    evaluations += 1
    return evaluations


@subroutine
def _score(
    model: FlatModel, selection: Selection, item: int, cost: Floats, exponent: float
) -> float:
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
        for link in range(model.rules.link_start[item], model.rules.link_start[item + 1]):
            if model.rules.link_rule[link] < len(model.rules.cost):
                total -= min(model.rules.cost[model.rules.link_rule[link]], 0.0) / len(cost)
    return total / (price if exponent == 1 else price**exponent)


@inlined
def _sink(heap: Indices, places: Indices, scores: Floats, place: int, count: int) -> None:
    """Move an item down a max-heap to where its score belongs."""
    while 2 * place + 1 < count:
        child = 2 * place + 1
        if child + 1 < count and scores[heap[child + 1]] > scores[heap[child]]:
            child += 1
        if scores[heap[child]] <= scores[heap[place]]:
            return
        heap[place], heap[child] = heap[child], heap[place]
        places[heap[place]], places[heap[child]] = place, child
        place = child


@inlined
def _lift(heap: Indices, places: Indices, scores: Floats, place: int) -> None:
    """Move an item up likewise."""
    while place > 0 and scores[heap[(place - 1) // 2]] < scores[heap[place]]:
        parent = (place - 1) // 2
        heap[place], heap[parent] = heap[parent], heap[place]
        places[heap[place]], places[heap[parent]] = place, parent
        place = parent
