"""The knapsack that is left when every other part of a problem has been priced."""

from typing import NamedTuple

import numpy as np

from optsum.problem.matrices import Floats, Indices
from optsum.solvers.compiled import inlined, subroutine

TABLE_CELLS = 1 << 17
TABLE_WIDTH = 1024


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
    table: Floats


def empty_knapsack(size: int) -> Knapsack:
    """Allocate room for `size` items."""
    return Knapsack(
        profit=np.empty(size),
        weight=np.empty(size),
        taken=np.empty(size),
        if_in=np.empty(size),
        if_out=np.empty(size),
        ratios=np.empty(size),
        weights=np.empty(size),
        core=np.empty(size, dtype=np.intp),
        table=np.empty(TABLE_CELLS),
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
    """Bound the same with whole items that weigh from `least` to `room`, by dynamic programming.

    Items whose other choice cannot beat `cutoff` are settled first. Fractional or large weights
    are scaled and rounded down, which only admits more sets. Returns the bound and the cells
    filled; the bound is infinite if that would be more than `most_cells`.
    """
    size, whole, total = 0, True, 0.0
    for place in range(count):
        if sack.if_out[place] <= cutoff:
            constant += sack.profit[place]
            least -= sack.weight[place]
            room -= sack.weight[place]
        elif sack.if_in[place] > cutoff:
            sack.core[size] = place
            size += 1
            total += sack.weight[place]
            whole &= sack.weight[place] == np.floor(sack.weight[place])
    if room < 0 or least > total:
        return -np.inf, 0
    room = min(room, total)
    if 0 < room < 1e-300:  # Its scale would overflow.
        return np.inf, 0
    scale = 1.0 if (whole and room < TABLE_WIDTH) or room == 0 else (TABLE_WIDTH - 0.5) / room
    width = int(room * scale) + 1
    if (size + 1) * width > most_cells:
        return np.inf, 0
    # Row i, column c: the best of the first i items, weighing from c - slack to c.
    slack = width - 1 - least if whole and scale == 1 else np.inf
    for column in range(width):
        sack.table[column] = 0.0 if column <= slack else -np.inf
    for row in range(size):
        place = sack.core[row]
        steps = int(min(sack.weight[place] * scale, width))
        before, after = sack.table[row * width :], sack.table[(row + 1) * width :]
        add_row(before, after, width, steps, sack.profit[place])
    last = size * width
    column = width - 1
    bound = constant + sack.table[last + column]
    for place in range(count):
        sack.taken[place] = sack.if_out[place] <= cutoff
    for row in range(size - 1, -1, -1):
        place = sack.core[row]
        steps = int(min(sack.weight[place] * scale, width))
        rest = sack.table[last + width - 1 - steps] if steps < width else -np.inf
        sack.if_in[place] = min(sack.if_in[place], constant + sack.profit[place] + rest)
        if sack.table[(row + 1) * width + column] > sack.table[row * width + column]:
            sack.taken[place] = 1.0
            column -= steps
    return bound, last


@inlined
def add_row(before: Floats, after: Floats, width: int, steps: int, profit: float) -> None:
    """Fill a table's row from the one before. Slices that start at 0 let this vectorize."""
    without, beyond = before[steps:], after[steps:]
    for column in range(steps):
        after[column] = before[column]
    for column in range(width - steps):
        taking = before[column] + profit
        beyond[column] = taking if taking > without[column] else without[column]


@inlined
def undecided(sack: Knapsack, count: int, cutoff: float) -> int:
    """Count the items that could beat `cutoff` both when taken and when left."""
    total = 0
    for place in range(count):
        total += (sack.if_in[place] > cutoff) & (sack.if_out[place] > cutoff)
    return total
