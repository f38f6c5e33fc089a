"""A selection that grows one item at a time, with its value kept up to date."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from optsum.problem.matrices import Floats, Indices
from optsum.solvers.compiled import inlined, subroutine
from optsum.solvers.kernels.model import CONFLICTS, NEEDS, Model


class Selection(NamedTuple):
    """The items `members[:size[0]]`, worth `value[0]`.

    `linear` is each item's relevance less its pairs with the members.
    """

    chosen: NDArray[np.bool_]
    members: Indices
    size: Indices
    value: Floats
    used: Floats
    linear: Floats
    covered: Floats


def empty_selection(model: Model) -> Selection:
    """Allocate a selection with nothing in it."""
    rows, size = model.lengths.shape
    return Selection(
        chosen=np.zeros(size, dtype=np.bool_),
        members=np.zeros(size, dtype=np.intp),
        size=np.zeros(1, dtype=np.intp),
        value=np.zeros(1),
        used=np.zeros(rows),
        linear=model.relevance.copy(),
        covered=np.zeros(model.cover_rows),
    )


@subroutine
def clear(model: Model, selection: Selection) -> None:
    """Remove every item."""
    for place in range(selection.size[0]):
        item = selection.members[place]
        selection.chosen[item] = False
        for entry in range(model.cover_start[item], model.cover_start[item + 1]):
            selection.covered[model.cover_row[entry]] = 0
    for item in range(len(model.pairs)):
        selection.linear[item] = model.relevance[item]
    for row in range(len(selection.used)):
        selection.used[row] = 0
    selection.size[0] = 0
    selection.value[0] = 0


@inlined
def gain(model: Model, selection: Selection, item: int) -> float:
    """Return what an item that is not chosen would add."""
    total, first, end = selection.linear[item], model.cover_start[item], model.cover_start[item + 1]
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
def add(model: Model, selection: Selection, item: int) -> None:
    """Add an item that is not chosen, whether or not it fits."""
    total = selection.linear[item]
    for entry in range(model.cover_start[item], model.cover_start[item + 1]):
        row = model.cover_row[entry]
        if model.cover_value[entry] > selection.covered[row]:
            total += model.cover_value[entry] - selection.covered[row]
            selection.covered[row] = model.cover_value[entry]
    for other in range(len(model.pairs)):
        selection.linear[other] -= model.pairs[item, other]
    for row in range(len(selection.used)):
        selection.used[row] += model.lengths[row, item]
    selection.chosen[item] = True
    selection.members[selection.size[0]] = item
    selection.size[0] += 1
    selection.value[0] += total


@inlined
def has_room(model: Model, selection: Selection, item: int) -> bool:
    """Say whether an item alone fits what is left of every budget."""
    for row in range(len(selection.used)):
        if selection.used[row] + model.lengths[row, item] > model.budget[row]:
            return False
    return True


@subroutine
def stage(model: Model, selection: Selection, item: int) -> int:
    """List an item and all that it still needs after the members, and return where the list ends.

    The list is empty if the item is chosen already, or would break a budget or a conflict.
    """
    first = end = selection.size[0]
    if selection.chosen[item]:
        return first
    members, chosen = selection.members, selection.chosen
    members[end], chosen[item] = item, True
    end += 1
    place, allowed = first, True
    while place < end and allowed:
        for link in range(model.link_start[members[place]], model.link_start[members[place] + 1]):
            other = model.link_other[link]
            if model.link_kind[link] == CONFLICTS and chosen[other]:
                allowed = False
            elif model.link_kind[link] == NEEDS and not chosen[other]:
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


@inlined
def add_with_needs(model: Model, selection: Selection, item: int) -> bool:
    """Add an item and all that it needs, if that breaks no budget or conflict; say if it did."""
    first, end = selection.size[0], stage(model, selection, item)
    for place in range(first, end):
        add(model, selection, selection.members[place])
    return end > first


@inlined
def meets_minimum(model: Model, selection: Selection) -> bool:
    """Say whether every length row has reached its minimum."""
    met = True
    for row in range(len(selection.used)):
        met &= selection.used[row] >= model.minimum[row]
    return met


@inlined
def helps_minimum(model: Model, selection: Selection, item: int) -> bool:
    """Say whether an item has length in a row that is still under its minimum."""
    helps = False
    for row in range(len(selection.used)):
        helps |= selection.used[row] < model.minimum[row] and model.lengths[row, item] > 0
    return helps


def costs(model: Model) -> Floats:
    """Return one positive cost an item: its shares of the budgets that can run out, added up."""
    binding = model.lengths.sum(axis=1) > model.budget
    shares = (model.lengths[binding] / model.budget[binding, None]).sum(axis=0)
    return np.maximum(shares, 1e-9) if binding.any() else np.ones(len(shares))
