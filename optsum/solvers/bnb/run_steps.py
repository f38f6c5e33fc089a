"""Subgradient steps on the relaxation over runs, deflected as in the volume algorithm."""

from typing import Any

import numpy as np

from optsum.solvers.bnb.relaxation import price
from optsum.solvers.bnb.runs import (
    FIRST,
    LAST,
    bound_each,
    keep_above,
    list_overlaps,
    list_runs,
    price_runs,
    schedule,
    take_over_ties,
)
from optsum.solvers.bnb.state import should_hurry
from optsum.solvers.bnb.table import solve_table
from optsum.solvers.bnb.tree import SearchTree, try_taken
from optsum.solvers.compiled import inlined, subroutine
from optsum.solvers.kernels.model import FlatModel

LIGHT, HEAVY, LATEST = range(
    3
)  # Of the tree's paths: schedules that fit the room, and that do not.

# The least counted work on real problems, by a random search. The bound is valid with any values.
# A pair is for the root and below it, where the parent's multipliers are nearly right already.
STEPS, MOST_STEPS = (8, 3), (25, 16)  # In a round, and one more for every four seats.
TABLE_PRICINGS, LAST_TABLE_PRICINGS = 3, 8  # The most cells of a table, by the work of a step.
# A step aims to close this share of the gap, which grows while the bound falls.
STRIDE, LONGER, SHORTER = 0.38, 1.16, 0.66
# A poor incumbent overstates that gap, and a tiny one would stall the steps.
WIDEST_GAP, NARROWEST_GAP = 0.07, 0.018  # Of the bound, and of what one item adds.
NOVELTY, SHARE_NOVELTY = 0.55, 0.2  # The latest schedule's weight in the running means.
SHRINKAGE = 0.5  # A round ends once runs hold less than this share of its items.
PRICES, PRICE_STRIDE = 3, 0.05  # Prices of length tried in a step, and the first relative change.


@inlined
def tighten_by_runs(
    model: FlatModel, tree: SearchTree, state: Any, seats: int, below: int
) -> float:
    """Return the lowest bound seen in some steps, with the shares as a mean of their schedules."""
    relaxed, sack, runs, table = tree.relaxed, tree.sack, tree.runs, tree.sack.table
    fixed, free, rows = tree.node.fixed, tree.node.free[0], state.rows
    least = model.minimum[tree.kept] - fixed.used[tree.kept]
    room = model.budget[tree.kept] - fixed.used[tree.kept]
    take_over_ties(runs, relaxed, rows, tree.node, sack.weight, room)
    count = list_runs(runs, table, sack.weight, free)
    overlaps, entries = list_overlaps(runs, relaxed, rows, free), np.intp(relaxed.start[2 * free])
    pricing = entries // 2 + overlaps + runs.offset[free] + 15 * free + 2 * rows + 300
    state.work += 2 * count + 2 * entries + 10 * free + 2 * rows
    lowest, stride, last = np.inf, STRIDE, min(MOST_STEPS[below], STEPS[below] + seats // 4) - 1
    for step in range(last + 1):
        constant = fixed.value[0] + price(relaxed, rows, sack, free, -np.inf)
        price_runs(runs, table, count, relaxed, overlaps, sack.profit, free)
        state.work += pricing + 2 * count
        state.evaluations += free
        best, heaviness, count = _price_length(tree, state, count, room, state.cutoff - constant)
        bound, filled = constant + best, 0
        if bound > state.cutoff:
            cells = pricing * (LAST_TABLE_PRICINGS if step == last else TABLE_PRICINGS)
            best, chosen, filled = solve_table(table, count, least, room, cells)
            bound = min(bound, constant + best)
            state.work += filled // 5 + count * (15 if filled else 1)
            if filled:
                heaviness, tree.paths[LIGHT, 0] = 0.0, chosen
                for turn in range(chosen):
                    tree.paths[LIGHT, turn + 1] = table.chosen[turn]
        stride *= LONGER if bound < lowest else SHORTER
        lowest = min(lowest, bound)
        if lowest > state.cutoff:
            _follow_paths(tree, rows, heaviness)
            try_taken(model, tree, state, step == last and not filled)
        if lowest <= state.cutoff:
            return lowest
        gap = min(bound - state.cutoff, WIDEST_GAP * (abs(bound) + state.worth))
        fall = stride * max(gap, NARROWEST_GAP * state.worth)
        _step_multipliers(tree, rows, fall, NOVELTY if step else 1.0)
        if filled:
            count = keep_above(runs, table, count, state.cutoff - constant)
        if _mark_unheld(tree, count, state.cutoff) < SHRINKAGE * free or should_hurry(
            state, lowest
        ):
            break
    for place in range(free):
        # Branch on a long item that is a little more in than out: both sides then lose.
        share, size = relaxed.share[place], sack.weight[place] + 1.7 * relaxed.unit[tree.kept]
        tree.doubt[place] = share * (1.27 - share) * size
    return lowest


@inlined
def _price_length(
    tree: SearchTree, state: Any, count: int, room: float, cutoff: float
) -> tuple[float, float, int]:
    """Look for the price of length that gives the lowest bound, and drop runs that cannot win.

    The bound is convex in that price: step out until its slope turns, then meet the tangents.
    Returns the bound, the heavy schedule's part in a mix that fills the room, and the runs left.
    """
    runs, table, paths = tree.runs, tree.sack.table, tree.paths
    rate, stride, lowest = state.per_length, PRICE_STRIDE, np.inf
    light_profit = light = heavy_profit = heavy = 0.0
    paths[LIGHT, 0] = paths[HEAVY, 0] = 0
    for attempt in range(PRICES):
        profit, weight = schedule(runs, table, count, rate, paths[LATEST])
        paid = rate * room if rate else 0.0
        state.work += 2 * count + 30
        if profit - rate * weight + paid < lowest:
            lowest, state.per_length = profit - rate * weight + paid, rate
        if lowest <= cutoff:
            break
        if attempt == 0:
            bound_each(runs, table, count, rate)
            state.work += 5 * count
            count = keep_above(runs, table, count, cutoff - paid)
        side = HEAVY if weight > room else LIGHT
        paths[side, 0] = paths[LATEST, 0]
        for turn in range(1, paths[LATEST, 0] + 1):
            run = paths[LATEST, turn]
            paths[side, turn] = run if attempt else runs.numbers[run]
        if side == HEAVY:
            heavy_profit, heavy = profit, weight
        else:
            light_profit, light = profit, weight
        if heavy:
            meeting = max((heavy_profit - light_profit) / (heavy - light), 0.0)
            rate = meeting if light or rate == 0 else min(meeting, rate * (1 + stride))
        elif rate:
            rate *= 1 - stride
        else:
            break
        stride *= 3
    return lowest, (room - light) / (heavy - light) if heavy else 0.0, count


@inlined
def _follow_paths(tree: SearchTree, rows: int, heaviness: float) -> None:
    """Mix the two schedules into the rows' slack and the shares; the light one is `taken`."""
    relaxed = tree.relaxed
    for place in range(tree.node.free[0]):
        tree.sack.taken[place] = 0.0
        relaxed.share[place] *= 1 - SHARE_NOVELTY
    for row in range(rows):
        relaxed.slack[row], tree.runs.latest[row, 0] = relaxed.limit[row], -1
    _count_path(tree, HEAVY, heaviness)
    _count_path(tree, LIGHT, 1 - heaviness)


@subroutine
def _count_path(tree: SearchTree, side: int, part: float) -> None:
    relaxed, runs = tree.relaxed, tree.runs
    for turn in range(1, tree.paths[side, 0] + 1):
        run = tree.paths[side, turn]
        stamp = 2 * run + side  # A run counts once in a row.
        for place in range(runs.ends[run, FIRST], runs.ends[run, LAST] + 1):
            relaxed.share[place] += SHARE_NOVELTY * part
            tree.sack.taken[place] = side == LIGHT
            for entry in range(relaxed.start[2 * place], relaxed.start[2 * place + 1]):
                row = relaxed.row[entry]
                if relaxed.value[entry] >= relaxed.multiplier[row]:
                    relaxed.slack[row] -= part * (runs.latest[row, 0] != stamp)
                    runs.latest[row, 0] = stamp
            for entry in range(relaxed.start[2 * place + 1], relaxed.start[2 * place + 2]):
                relaxed.slack[relaxed.row[entry]] -= part * relaxed.value[entry]


@inlined
def _step_multipliers(tree: SearchTree, rows: int, fall: float, novelty: float) -> None:
    """Move along a running mean of the slacks, as far as would lower a linear bound by `fall`."""
    relaxed, squares = tree.relaxed, 1e-300
    mean, multiplier = relaxed.crowd, relaxed.multiplier
    for row in range(rows):
        slope = relaxed.slack[row]
        slope = mean[row] = slope if novelty == 1 else mean[row] + novelty * (slope - mean[row])
        movable = multiplier[row] > 0 if slope > 0 else multiplier[row] < relaxed.ceiling[row]
        squares += relaxed.scale[row] * slope * slope if movable else 0.0
    stride = min(fall / squares, 1.0)
    for row in range(rows):
        moved = multiplier[row] - stride * relaxed.scale[row] * mean[row]
        multiplier[row] = min(max(moved, 0.0), relaxed.ceiling[row])


@inlined
def _mark_unheld(tree: SearchTree, count: int, cutoff: float) -> int:
    """Mark the items that no run holds any more, and count the others."""
    ends, first, held = tree.runs.ends, tree.node.free[0], 0
    for place in range(tree.node.free[0] - 1, -1, -1):
        while count > 0 and ends[count - 1, LAST] >= place:
            count -= 1
            first = min(first, ends[count, FIRST])
        held += first <= place
        if first > place:
            tree.sack.if_in[place] = cutoff
    return held
