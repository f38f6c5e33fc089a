"""The knapsack that is left when every other part of a problem has been priced."""

from typing import NamedTuple

import numpy as np

from optsum.problem.matrices import Floats, Indices
from optsum.solvers.bnb.table import Table, empty_table, solve_table
from optsum.solvers.compiled import inlined, subroutine


class Knapsack(NamedTuple):
    """Items by place, with the share of each that the last solution took.

    `if_in` and `if_out` are the lowest bounds seen so far on taking an item and on leaving it.
    """

    profit: Floats
    weight: Floats
    taken: Floats
    if_in: Floats
    if_out: Floats
    ratios: Floats
    weights: Floats
    core: Indices
    table: Table


def empty_knapsack(size: int, pieces: int) -> Knapsack:
    """Allocate room for `size` items, and so many pieces in the table."""
    return Knapsack(
        profit=np.empty(size),
        weight=np.empty(size),
        taken=np.empty(size),
        if_in=np.empty(size),
        if_out=np.empty(size),
        ratios=np.empty(size),
        weights=np.empty(size),
        core=np.empty(size, dtype=np.intp),
        table=empty_table(pieces),
    )


@subroutine
def critical_value(values: Floats, weights: Floats, count: int, room: float) -> float:
    """Return the value at which the weights, taken in falling order of value, pass `room`.

    It is 0 if they never do. Both arrays are overwritten.
    """
    while count:
        pivot = values[count // 2]
        above = level = 0.0
        for place in range(count):
            above += weights[place] if values[place] > pivot else 0.0
            level += weights[place] if values[place] >= pivot else 0.0
        if above <= room < level:
            return pivot
        side = 1.0 if above > room else -1.0
        room -= 0.0 if above > room else level
        listed, count = count, 0
        for place in range(listed):
            value = values[count] = values[place]
            weights[count] = weights[place]
            count += side * value > side * pivot
    return 0.0


@inlined
def solve_continuous(
    sack: Knapsack, count: int, room: float, constant: float
) -> tuple[float, float]:
    """Bound `constant` plus the profit that fits in `room`, if items could be split.

    For any price p >= 0 of a unit of room, no fitting set earns more than
    `p * room + sum(max(0, profit - p * weight))`; the critical ratio is the best such price.
    Returns the bound and that price.
    """
    useful = 0
    for place in range(count):
        sack.ratios[useful] = sack.profit[place] / sack.weight[place]
        sack.weights[useful] = sack.weight[place]
        useful += (sack.profit[place] > 0) & (sack.weight[place] > 0)
    price = critical_value(sack.ratios, sack.weights, useful, room)
    bound = constant + (price * room if price else 0.0)
    for place in range(count):
        margin = sack.profit[place] - price * sack.weight[place]
        sack.taken[place] = margin > 1e-12 * sack.profit[place] and margin > 0
        bound += max(margin, 0.0)
        room -= sack.taken[place] * sack.weight[place]
    for place in range(count):
        margin = sack.profit[place] - price * sack.weight[place]
        sack.if_in[place] = min(sack.if_in[place], bound + min(margin, 0.0))
        sack.if_out[place] = min(sack.if_out[place], bound - max(margin, 0.0))
        if abs(margin) <= 1e-12 * sack.profit[place] and price and room > 0:
            sack.taken[place] = min(1.0, room / sack.weight[place])
            room -= sack.weight[place]
    return bound, price


@inlined
def solve_whole(
    sack: Knapsack,
    count: int,
    least: float,
    room: float,
    constant: float,
    cutoff: float,
    most_cells: int,
) -> tuple[float, int]:
    """Bound the same with whole items that weigh from `least` to `room`; see `solve_table`.

    Items whose other choice cannot beat `cutoff` are settled first.
    """
    table, size = sack.table, 0
    for place in range(count):
        if sack.if_out[place] <= cutoff:
            constant += sack.profit[place]
            least -= sack.weight[place]
            room -= sack.weight[place]
        elif sack.if_in[place] > cutoff:
            table.weight[size], table.profit[size] = sack.weight[place], sack.profit[place]
            sack.core[size], table.earlier[size] = place, size
            size += 1
    best, chosen, filled = solve_table(table, size, least, room, most_cells)
    if filled:
        for place in range(count):
            sack.taken[place] = sack.if_out[place] <= cutoff
        for piece in range(size):
            place = sack.core[piece]
            sack.if_in[place] = min(sack.if_in[place], constant + table.if_in[piece])
        for turn in range(chosen):
            sack.taken[sack.core[table.chosen[turn]]] = 1.0
    return constant + best, filled


@inlined
def undecided(sack: Knapsack, count: int, cutoff: float) -> int:
    """Count the items that could beat `cutoff` both when taken and when left."""
    total = 0
    for place in range(count):
        total += (sack.if_in[place] > cutoff) & (sack.if_out[place] > cutoff)
    return total
