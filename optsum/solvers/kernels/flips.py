"""A selection that items enter and leave, with the worth of every flip kept up to date."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from optsum.problem.matrices import Floats, Indices
from optsum.solvers.compiled import inlined, kernel, subroutine
from optsum.solvers.kernels.model import FlatModel
from optsum.solvers.kernels.selection import partner


class Flips(NamedTuple):
    """`worth[i]` is the value with item i less the value without it, and `clash[i]` is the same
    difference in broken rules. `totals` holds the selection's value, its broken rules, and the
    number of coverage entries visited so far.

    A coverage row lists its holders from `row_start`; `top` holds its two best chosen values.
    """

    chosen: NDArray[np.bool_]
    worth: Floats
    clash: Floats
    used: Floats
    totals: Floats
    top: Floats
    row_start: Indices
    row_item: Indices
    row_value: Floats


def empty_flips(model: FlatModel) -> Flips:
    """Allocate the empty selection."""
    size = len(model.relevance)
    start, items, values = np.zeros(1), np.zeros(0, dtype=np.intp), np.zeros(0)
    if model.cover_rows:
        entries = (model.cover_value, model.cover_row, model.cover_start)
        by_row = sparse.csc_array(entries, shape=(model.cover_rows, size)).tocsr()
        start, items, values = by_row.indptr, by_row.indices, by_row.data
    items = items.astype(np.intp)
    clash, chosen = np.zeros(size), np.zeros(size, dtype=np.bool_)
    _start_clashes(model, chosen, clash)
    return Flips(
        chosen=chosen,
        worth=model.relevance + np.bincount(items, values, size),
        clash=clash,
        used=np.zeros(len(model.budget)),
        totals=np.array([0.0, len(model.rules.demands), 0.0]),
        top=np.zeros((model.cover_rows, 2)),
        row_start=start.astype(np.intp),
        row_item=items,
        row_value=values,
    )


@subroutine
def flip(model: FlatModel, flips: Flips, item: int) -> None:
    """Add an item that is out, or remove one that is in, whatever that breaks."""
    sign = -1.0 if flips.chosen[item] else 1.0
    flips.totals[0] += sign * flips.worth[item]
    flips.totals[1] += sign * flips.clash[item]
    for row in range(len(flips.used)):
        flips.used[row] += sign * model.lengths[row, item]
    for other in range(len(model.pairs)):
        flips.worth[other] -= sign * model.pairs[item, other]
    _add_pairs(model, item, -sign, flips.worth)
    shift_clashes(model, flips, item, flips.clash)
    flips.chosen[item] = sign > 0
    for entry in range(model.cover_start[item], model.cover_start[item + 1]):
        row = model.cover_row[entry]
        if model.cover_value[entry] < flips.top[row, 1]:
            continue
        first = second = 0.0
        flips.totals[2] += 2 * (flips.row_start[row + 1] - flips.row_start[row])
        for held in range(flips.row_start[row], flips.row_start[row + 1]):
            if flips.chosen[flips.row_item[held]]:
                second = max(second, min(first, flips.row_value[held]))
                first = max(first, flips.row_value[held])
        for held in range(flips.row_start[row], flips.row_start[row + 1]):
            other, value = flips.row_item[held], flips.row_value[held]
            if other != item:
                # A chosen item earns what it has over the runner-up; any other, over the best.
                inside = flips.chosen[other]
                before = flips.top[row, 1] if inside else flips.top[row, 0]
                after = second if inside else first
                flips.worth[other] += max(value - after, 0.0) - max(value - before, 0.0)
        flips.top[row, 0], flips.top[row, 1] = first, second


@subroutine
def shift_clashes(model: FlatModel, flips: Flips, item: int, clashes: Floats) -> None:
    """Add to `clashes` the change in each item's that flipping this one would bring."""
    rules, chosen = model.rules, flips.chosen
    for factor in (-1.0, 1.0):
        for link in range(rules.link_start[item], rules.link_start[item + 1]):
            if rules.link_rule[link] >= len(rules.cost):
                _add_clashes(model, chosen, rules.link_rule[link], factor, clashes)
        chosen[item] = not chosen[item]


@kernel
def _start_clashes(model: FlatModel, chosen: NDArray[np.bool_], clashes: Floats) -> None:
    for rule in range(len(model.rules.cost), len(model.rules.start) - 1):
        _add_clashes(model, chosen, rule, 1.0, clashes)


@inlined
def _add_clashes(
    model: FlatModel, chosen: NDArray[np.bool_], rule: int, factor: float, clashes: Floats
) -> None:
    """An item decides whether a rule is broken if no other item keeps it."""
    rules, keepers = model.rules, 0
    for term in range(rules.start[rule], rules.start[rule + 1]):
        keepers += chosen[rules.item[term]] == (rules.sign[term] < 0)
    for term in range(rules.start[rule], rules.start[rule + 1]):
        if keepers == (chosen[rules.item[term]] == (rules.sign[term] < 0)):
            clashes[rules.item[term]] += factor * rules.sign[term]


@inlined
def _add_pairs(model: FlatModel, item: int, factor: float, worths: Floats) -> None:
    """Add a multiple of each sparse pair of an item to its partner's worth."""
    for link in range(model.rules.link_start[item], model.rules.link_start[item + 1]):
        pair = model.rules.link_rule[link]
        if pair < len(model.rules.cost):
            worths[partner(model, pair, item)] += factor * model.rules.cost[pair]


@inlined
def add_released(model: FlatModel, flips: Flips, item: int, worths: Floats) -> None:
    """Add to `worths` what each item that is out would gain if this chosen one left."""
    for other in range(len(model.pairs)):
        worths[other] += model.pairs[item, other]
    _add_pairs(model, item, 1.0, worths)
    for entry in range(model.cover_start[item], model.cover_start[item + 1]):
        row = model.cover_row[entry]
        first, second = flips.top[row, 0], flips.top[row, 1]
        if model.cover_value[entry] > second:
            flips.totals[2] += flips.row_start[row + 1] - flips.row_start[row]
            for held in range(flips.row_start[row], flips.row_start[row + 1]):
                worths[flips.row_item[held]] += max(min(flips.row_value[held], first) - second, 0.0)
