"""`Saturated` and `LogDeterminant` as compiled code.

Both are worked out item by item, and keep a row of numbers for each step. Selections mostly differ
from the one before in their last item, so most calls take one step.
"""

import math
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
from numba import carray, njit, types
from numba.core.ccallback import CFunc

from optsum.problem.functions import LogDeterminant, Saturated
from optsum.problem.matrices import Floats
from optsum.solvers.functions.line import ADDRESS, COUNT, HEADER, LENGTH, OWN, SELECTION, WORK

SATURATES, ITEMS, WIDTH, SEATS, KNOWN, MATRIX = range(6)  # Places among a function's own numbers.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "fastmath": {"reassoc", "nsz"}}


def compiled_line(function: Saturated | LogDeterminant, line: Floats) -> Floats:
    """Return a line with the function's numbers after it, and room for its steps."""
    if isinstance(function, Saturated):
        matrix, first_row, work = function.columns, function.caps, 30 + len(function.caps) // 5
    else:
        matrix, first_row, work = function.matrix, np.zeros(0), 150
    seats, (items, width) = len(line) - int(line[SELECTION]) + 1, matrix.shape
    head = isinstance(function, Saturated), items, width, seats, 0
    known = np.concatenate([line, head, matrix.ravel(), np.zeros(2 * seats), first_row])
    whole = np.zeros(len(known) + seats * width)
    whole[: len(known)] = known
    whole[[ADDRESS, WORK, OWN, LENGTH]] = _compiled().address, work, len(line), len(whole)
    return whole


@cache
def _compiled() -> CFunc:
    pointer = CFunc(_value, ((types.CPointer(types.float64),), types.float64), {}, _OPTIONS)
    with suppress(RuntimeError):  # With nowhere to write, each process compiles for itself.
        pointer.enable_caching()
    pointer.compile()
    return pointer


def _value(pointer: Any) -> float:
    line = carray(pointer, int(carray(pointer, HEADER)[LENGTH]))
    selection, count, own = line[int(line[SELECTION]) :], int(line[COUNT]), line[int(line[OWN]) :]
    items, width, seats = int(own[ITEMS]), int(own[WIDTH]), int(own[SEATS])
    taken = own[MATRIX + items * width :]
    values, rows, step = taken[seats:], taken[2 * seats :], 0
    for place in range(count):
        item = int(selection[place])
        if item >= items:
            continue
        if step >= own[KNOWN] or taken[step] != item:
            entries, taken[step], own[KNOWN] = own[MATRIX + item * width :], item, step + 1
            if own[SATURATES]:
                gain = _saturate(entries, rows[step * width :], width)
            else:
                gain = _factor(entries, taken, rows, step, width)
            values[step + 1] = values[step] + gain
        step += 1
    return values[step]


@njit(**_OPTIONS)
def _saturate(entries: Floats, rooms: Floats, width: int) -> float:
    """Write the room that an item leaves in each row after `rooms`, and return what it fills."""
    after, total = rooms[width:], 0.0
    for row in range(width):
        filled = entries[row] if entries[row] < rooms[row] else rooms[row]
        after[row] = rooms[row] - filled
        total += filled
    return total


@njit(**_OPTIONS)
def _factor(entries: Floats, taken: Floats, rows: Floats, step: int, width: int) -> float:
    """Add a row to the Cholesky factor, and return the log of its squared diagonal entry."""
    new, left = rows[step * width :], entries[int(taken[step])]
    for earlier in range(step):
        old, entry = rows[earlier * width :], entries[int(taken[earlier])]
        for column in range(earlier):
            entry -= new[column] * old[column]
        new[earlier] = entry / old[earlier]
        left -= new[earlier] ** 2
    new[step] = math.sqrt(left)
    return math.log(left)
