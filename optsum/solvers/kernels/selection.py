"""A selection that grows one item at a time, with its value kept up to date."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from optsum.problem.matrices import Floats, Indices
from optsum.solvers.compiled import inlined, subroutine
from optsum.solvers.functions.oracle import worth
from optsum.solvers.kernels.model import FlatModel

MET, HOPELESS = -1, -2  # What a rule may lack, other than an item.


class Selection(NamedTuple):
    """The items `members[:size[0]]`, worth `value[0]`, of which `value[1]` is a function's.

    `linear` is each item's relevance less its pairs with the members. Where a rule leaves a choice,
    the item of most `merit` is taken. `heap_place` is working room for the greedy selection.
    """

    chosen: NDArray[np.bool_]
    members: Indices
    size: Indices
    value: Floats
    used: Floats
    linear: Floats
    covered: Floats
    merit: Floats
    heap_place: Indices


def empty_selection(model: FlatModel, *, ranked: bool = True) -> Selection:
    """Allocate a selection with nothing in it. Unless `ranked`, its merits are left at 0."""
    rows, size = model.lengths.shape
    return Selection(
        chosen=np.zeros(size, dtype=np.bool_),
        members=np.zeros(size, dtype=np.intp),
        size=np.zeros(1, dtype=np.intp),
        value=np.zeros(2),
        used=np.zeros(rows),
        linear=model.relevance.copy(),
        covered=np.zeros(model.cover_rows),
        merit=_merits(model) if ranked and model.rules.has_choices else np.zeros(size),
        heap_place=np.zeros(size, dtype=np.intp),
    )


def covers_alone(model: FlatModel) -> Floats:
    """Return what each item covers by itself."""
    alone, covering = np.zeros(len(model.relevance)), np.flatnonzero(np.diff(model.cover_start))
    alone[covering] = np.add.reduceat(model.cover_value, model.cover_start[covering])
    return alone


def _merits(model: FlatModel) -> Floats:
    """Rank by gain a cost, and items that gain nothing by how little they cost."""
    alone, cost = model.relevance + covers_alone(model), costs(model)
    return np.where(alone > 0, alone / cost, -cost)


@inlined
def partner(model: FlatModel, pair: int, item: int) -> int:
    """Return the other item of a sparse pair."""
    first, second = model.rules.item[2 * pair], model.rules.item[2 * pair + 1]
    return second if first == item else first


@subroutine
def clear(model: FlatModel, selection: Selection) -> None:
    """Remove every item."""
    for place in range(selection.size[0]):
        item = selection.members[place]
        selection.chosen[item] = False
        for entry in range(model.cover_start[item], model.cover_start[item + 1]):
            selection.covered[model.cover_row[entry]] = 0
        for link in range(model.rules.link_start[item], model.rules.link_start[item + 1]):
            if model.rules.link_rule[link] < len(model.rules.cost):
                other = partner(model, model.rules.link_rule[link], item)
                selection.linear[other] = model.relevance[other]
    for item in range(len(model.pairs)):
        selection.linear[item] = model.relevance[item]
    for row in range(len(selection.used)):
        selection.used[row] = 0
    selection.size[0] = 0
    selection.value[0] = selection.value[1] = 0


@inlined
def _function_gain(model: FlatModel, selection: Selection, item: int) -> float:
    return worth(model.function, selection.members, selection.size[0], item) - selection.value[1]


@inlined
def gain(model: FlatModel, selection: Selection, item: int) -> float:
    """Return what an item that is not chosen would add."""
    total, first, end = selection.linear[item], model.cover_start[item], model.cover_start[item + 1]
    if len(model.function):
        total += _function_gain(model, selection, item)
    if end - first == model.cover_rows:  # A whole column needs no look-ups, and so vectorizes.
        column = model.cover_value[first:]
        for row in range(model.cover_rows):
            excess = column[row] - selection.covered[row]
            total += excess if excess > 0 else 0.0
        return total
    for entry in range(first, end):
        excess = model.cover_value[entry] - selection.covered[model.cover_row[entry]]
        total += excess if excess > 0 else 0.0
    return total


@subroutine
def add(model: FlatModel, selection: Selection, item: int) -> None:
    """Add an item that is not chosen, whether or not it fits."""
    total = selection.linear[item]
    if len(model.function):
        more = _function_gain(model, selection, item)
        total += more
        selection.value[1] += more
    for entry in range(model.cover_start[item], model.cover_start[item + 1]):
        row = model.cover_row[entry]
        if model.cover_value[entry] > selection.covered[row]:
            total += model.cover_value[entry] - selection.covered[row]
            selection.covered[row] = model.cover_value[entry]
    for other in range(len(model.pairs)):
        selection.linear[other] -= model.pairs[item, other]
    for link in range(model.rules.link_start[item], model.rules.link_start[item + 1]):
        pair = model.rules.link_rule[link]
        if pair < len(model.rules.cost):
            selection.linear[partner(model, pair, item)] -= model.rules.cost[pair]
    for row in range(len(selection.used)):
        selection.used[row] += model.lengths[row, item]
    selection.chosen[item] = True
    selection.members[selection.size[0]] = item
    selection.size[0] += 1
    selection.value[0] += total


@inlined
def has_room(model: FlatModel, selection: Selection, item: int) -> bool:
    """Say whether an item alone fits what is left of every budget."""
    for row in range(len(selection.used)):
        if selection.used[row] + model.lengths[row, item] > model.budget[row]:
            return False
    return True


@subroutine
def lacking(model: FlatModel, selection: Selection, rule: int) -> int:
    """Return the item of most merit that fits and would mend a rule; or MET, or HOPELESS."""
    best = HOPELESS
    for term in range(model.rules.start[rule], model.rules.start[rule + 1]):
        item, wanted = model.rules.item[term], model.rules.sign[term] < 0
        if selection.chosen[item] == wanted:
            return MET
        better = wanted and (best < 0 or selection.merit[item] > selection.merit[best])
        if better and has_room(model, selection, item):
            best = item
    return best


@subroutine
def stage(model: FlatModel, selection: Selection, item: int) -> int:
    """List an item and all that it still needs after the members, and return where the list ends.

    The list is empty if the item is chosen already, or would break a budget or a conflict.
    """
    first = end = selection.size[0]
    if selection.chosen[item]:
        return first
    members, chosen, rules = selection.members, selection.chosen, model.rules
    members[end], chosen[item] = item, True
    end += 1
    place, allowed = first, True
    while place < end and allowed:
        member = members[place]
        for link in range(rules.link_start[member], rules.link_start[member + 1]):
            if rules.link_sign[link] > 0 and rules.link_rule[link] >= len(rules.cost):
                other = lacking(model, selection, rules.link_rule[link])
                allowed &= other != HOPELESS
                if other >= 0:
                    members[end], chosen[other] = other, True
                    end += 1
        place += 1
    for place in range(first, end):
        chosen[members[place]] = False
    for row in range(len(selection.used)):
        used = selection.used[row]
        for place in range(first, end):
            used += model.lengths[row, members[place]]
        allowed &= used <= model.budget[row]
    return end if allowed else first


@subroutine
def add_with_needs(model: FlatModel, selection: Selection, item: int) -> bool:
    """Add an item and all that it needs, if that breaks no budget or conflict; say if it did."""
    first, end = selection.size[0], stage(model, selection, item)
    for place in range(first, end):
        add(model, selection, selection.members[place])
    return end > first


@subroutine
def mend(model: FlatModel, selection: Selection, rule: int) -> bool:
    """Add what a rule lacks, with all that it needs in turn; say whether the rule now holds."""
    best = lacking(model, selection, rule)
    if best < 0 or add_with_needs(model, selection, best):
        return best != HOPELESS
    mended = False
    for term in range(model.rules.start[rule], model.rules.start[rule + 1]):
        mended = mended or add_with_needs(model, selection, model.rules.item[term])
    return mended


@inlined
def meet_demands(model: FlatModel, selection: Selection) -> bool:
    """Mend the rules that an empty selection breaks, and say whether that worked."""
    met = True
    for place in range(len(model.rules.demands)):
        met &= mend(model, selection, model.rules.demands[place])
    return met


@inlined
def meets_minimum(model: FlatModel, selection: Selection) -> bool:
    """Say whether every length row has reached its minimum."""
    met = True
    for row in range(len(selection.used)):
        met &= selection.used[row] >= model.minimum[row]
    return met


@inlined
def helps_minimum(model: FlatModel, selection: Selection, item: int) -> bool:
    """Say whether an item has length in a row that is still under its minimum."""
    helps = False
    for row in range(len(selection.used)):
        helps |= selection.used[row] < model.minimum[row] and model.lengths[row, item] > 0
    return helps


def costs(model: FlatModel) -> Floats:
    """Return one positive cost an item: its shares of the budgets that can run out, added up."""
    binding = model.lengths.sum(axis=1) > model.budget
    shares = (model.lengths[binding] / model.budget[binding, None]).sum(axis=0)
    return np.maximum(shares, 1e-9) if binding.any() else np.ones(len(shares))
