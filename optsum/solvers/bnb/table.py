"""The knapsack with whole pieces, by dynamic programming. A piece is an item or a run of them."""

from typing import NamedTuple

import numpy as np

from optsum.problem.matrices import Floats, Indices
from optsum.solvers.compiled import inlined, subroutine

TABLE_CELLS = 1 << 18  # Two megabytes, which stay in the processor's cache.
# The columns of a table whose weights are rounded. With fewer it bounds no better than a price.
FEWEST_COLUMNS, MOST_COLUMNS = 256, 1024


class Table(NamedTuple):
    """Piece k may be taken with any set of the first `earlier[k]` pieces, and no other before it.

    `if_in` bounds the sets that hold a piece, and `chosen` lists the best set, latest first.
    """

    weight: Floats
    profit: Floats
    earlier: Indices
    if_in: Floats
    chosen: Indices
    cells: Floats


def empty_table(pieces: int) -> Table:
    """Allocate room for so many pieces."""
    return Table(
        weight=np.empty(pieces),
        profit=np.empty(pieces),
        earlier=np.empty(pieces, dtype=np.intp),
        if_in=np.empty(pieces),
        chosen=np.empty(pieces, dtype=np.intp),
        cells=np.empty(TABLE_CELLS),
    )


@subroutine
def solve_table(
    table: Table, size: int, least: float, room: float, most_cells: int
) -> tuple[float, int, int]:
    """Bound the profit of pieces that weigh from `least` to `room`.

    Fractional or large weights are scaled and rounded down, which only admits more sets. Returns
    the bound, the number of pieces chosen, and the cells filled; the bound is infinite if those
    would be more than `most_cells`.
    """
    total, fractions, widest = 0.0, 0, min(most_cells, TABLE_CELLS) // (size + 1)
    for piece in range(size):
        total += table.weight[piece]
        fractions += table.weight[piece] != np.floor(table.weight[piece])
    if room < 0 or least > total:
        return -np.inf, 0, 0
    room = min(room, total)
    exact = fractions == 0 and room < widest
    if not exact and (widest < FEWEST_COLUMNS or 0 < room < 1e-300):  # Its scale would overflow.
        return np.inf, 0, 0
    scale = 1.0 if exact or room == 0 else (min(widest, MOST_COLUMNS) - 0.5) / room
    width, cells = int(room * scale) + 1, table.cells
    # Row k, column c: the best of the first k pieces, weighing from c - slack to c.
    slack = width - 1 - least if exact else np.inf
    for column in range(width):
        cells[column] = 0.0 if column <= slack else -np.inf
    for piece in range(size):
        steps, row = int(min(table.weight[piece] * scale, width)), cells[piece * width :]
        base = cells[table.earlier[piece] * width :]
        add_row(row, base, row[width:], width, steps, table.profit[piece])
    column, last, count, rest = width - 1, (size + 1) * width - 1, 0, size
    for piece in range(size - 1, -1, -1):
        steps = int(min(table.weight[piece] * scale, width))
        others = cells[last - steps] if steps < width else -np.inf
        table.if_in[piece] = table.profit[piece] + others
        if piece < rest and cells[(piece + 1) * width + column] > cells[piece * width + column]:
            table.chosen[count] = piece
            count, column, rest = count + 1, column - steps, table.earlier[piece]
    return cells[last], count, last + 1


@inlined
def add_row(
    before: Floats, base: Floats, after: Floats, width: int, steps: int, profit: float
) -> None:
    """Fill a row with the better of `before`, and a piece added to `base`.

    Slices that start at 0 let this vectorize.
    """
    without, beyond = before[steps:], after[steps:]
    for column in range(steps):
        after[column] = before[column]
    for column in range(width - steps):
        beyond[column] = max(without[column], base[column] + profit)
