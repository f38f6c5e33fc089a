"""A selection that items enter and leave, with the worth of every flip kept up to date."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from optsum.problem.matrices import Floats, Indices
from optsum.solvers.compiled import inlined, subroutine
from optsum.solvers.kernels.model import CONFLICTS, NEEDS, Model


class Flips(NamedTuple):
    """`worth[i]` is the value with item i less the value without it, and `clash[i]` is the same
    difference in broken links. `totals` holds the selection's value, its broken links, and the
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


def empty_flips(model: Model) -> Flips:
    """Allocate the empty selection."""
    size = len(model.relevance)
    start, items, values = np.zeros(1), np.zeros(0, dtype=np.intp), np.zeros(0)
    if model.cover_rows:
        entries = (model.cover_value, model.cover_row, model.cover_start)
        by_row = sparse.csc_array(entries, shape=(model.cover_rows, size)).tocsr()
        start, items, values = by_row.indptr, by_row.indices, by_row.data
    items = items.astype(np.intp)
    needs = np.append(0, np.cumsum(model.link_kind == NEEDS))[model.link_start]
    return Flips(
        chosen=np.zeros(size, dtype=np.bool_),
        worth=model.relevance + np.bincount(items, values, size),
        clash=np.diff(needs).astype(float),
        used=np.zeros(len(model.budget)),
        totals=np.zeros(3),
        top=np.zeros((model.cover_rows, 2)),
        row_start=start.astype(np.intp),
        row_item=items,
        row_value=values,
    )


@subroutine
def flip(model: Model, flips: Flips, item: int) -> None:
    """Add an item that is out, or remove one that is in, whatever that breaks."""
    sign = -1.0 if flips.chosen[item] else 1.0
    flips.totals[0] += sign * flips.worth[item]
    flips.totals[1] += sign * flips.clash[item]
    for row in range(len(flips.used)):
        flips.used[row] += sign * model.lengths[row, item]
    for other in range(len(model.pairs)):
        flips.worth[other] -= sign * model.pairs[item, other]
    for link in range(model.link_start[item], model.link_start[item + 1]):
        flips.clash[model.link_other[link]] += sign * link_clash(model, link)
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


@inlined
def link_clash(model: Model, link: int) -> float:
    """Return the change in broken links that comes only from both ends being chosen."""
    return 1.0 if model.link_kind[link] == CONFLICTS else -1.0


@inlined
def add_released(model: Model, flips: Flips, item: int, worths: Floats) -> None:
    """Add to `worths` what each item that is out would gain if this chosen one left."""
    for other in range(len(model.pairs)):
        worths[other] += model.pairs[item, other]
    for entry in range(model.cover_start[item], model.cover_start[item + 1]):
        row = model.cover_row[entry]
        first, second = flips.top[row, 0], flips.top[row, 1]
        if model.cover_value[entry] > second:
            flips.totals[2] += flips.row_start[row + 1] - flips.row_start[row]
            for held in range(flips.row_start[row], flips.row_start[row + 1]):
                worths[flips.row_item[held]] += max(min(flips.row_value[held], first) - second, 0.0)
