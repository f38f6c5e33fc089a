"""A depth-first search for selections beyond some corners of a staircase.

A node is bounded in three directions: benefit less a price for redundancy, benefit alone, and the
negative of redundancy. In each, a selection is worth at most its value so far plus the best
knapsack of present gains, as gains only fall; where pairs are rewards, an item is granted them in
advance. The node is dropped unless all three bounds lie beyond one and the same corner.
"""

from typing import Any, NamedTuple

import numpy as np

from optsum.problem.matrices import Floats, Indices
from optsum.solvers.bnb.node import Node, decide, drop, is_free, propagate, rebuild
from optsum.solvers.bnb.table import add_row
from optsum.solvers.compiled import inlined, kernel, subroutine
from optsum.solvers.functions.line import WORK
from optsum.solvers.functions.oracle import worth
from optsum.solvers.kernels.model import FlatModel
from optsum.solvers.kernels.selection import MET, Selection, gain, lacking, meets_minimum, partner

LEVELLING = 0.7  # Below 1, as a sentence is levelled against both its neighbours at once.
FIRST, NEXT, FREE, DRAWN, SIZE = range(5)
WEIGHTED, BENEFIT, SAVING = range(3)
UNOPENED, FINISHED, TOO_DEEP = -2, -1, -3
STATE = np.dtype(
    [*((name, int) for name in ("depth", "nodes", "gains", "work", "pause")), ("price", float)]
)


class Overlaps(NamedTuple):
    """The redundancy among open items, of each with the forced ones, and among those.

    `grants[direction, item, room]` is half of the most that its dense rewards could bring an item.
    """

    pairs: Floats
    linear: Floats
    constant: float
    offset: float
    function: Floats
    bounded: bool
    grants: Floats
    steps: Indices
    kept: int
    scale: float


class Path(NamedTuple):
    """Each open node's candidates, best last, from `frames[depth, FIRST]` up to `NEXT`.

    The child that takes the candidate at a place may add only those before it, and has `bounds`.
    """

    node: Node
    frames: Indices
    items: Indices
    bounds: Floats
    profits: Floats
    rates: Floats
    tables: Floats
    here: Floats


@kernel
def corner_search(
    model: FlatModel, overlaps: Overlaps, path: Path, state: Any, corners: Floats, sought: Floats
) -> bool:
    """Take each candidate in turn; return True at a feasible selection beyond a sought corner."""
    node = path.node
    while state.work < state.pause:
        if state.depth == UNOPENED:
            state.depth, first, end = -1, 0, len(model.relevance)
        elif state.depth < 0:
            break
        else:
            frame = path.frames[state.depth]
            first, end = frame[FIRST], frame[NEXT] - 1
            if end < first:
                state.depth -= 1
                continue
            frame[NEXT], node.free[0], node.free[1] = end, frame[FREE], frame[DRAWN]
            frame[FREE] -= 1
            state.work += 20 + 3 * len(corners)
            if not _is_beyond(corners, path.bounds[end], state.price):
                drop(node, path.items[end])
                continue
            rebuild(model, node.fixed, node.fixed.members, frame[SIZE])
            if not decide(model, node, path.items[end], True):
                continue
        if propagate(model, node):
            _open(model, overlaps, path, state, corners, first, end)
            if _is_beyond(sought, path.here, state.price) and _is_feasible(model, node):
                return True
    return False


@inlined
def _is_beyond(corners: Floats, bounds: Floats, price: float) -> bool:
    for corner in range(len(corners)):
        benefit, redundancy = corners[corner, 0], corners[corner, 1]
        weighted = benefit - price * redundancy if price else benefit
        if bounds[WEIGHTED] > weighted and bounds[BENEFIT] > benefit:  # noqa: SIM102
            if -bounds[SAVING] < redundancy:
                return True
    return False


@inlined
def _is_feasible(model: FlatModel, node: Node) -> bool:
    feasible = meets_minimum(model, node.fixed)
    for rule in range(len(model.rules.cost), len(model.rules.start) - 1):
        feasible = feasible and lacking(model, node.fixed, rule) == MET
    return feasible


@subroutine
def _open(
    model: FlatModel,
    overlaps: Overlaps,
    path: Path,
    state: Any,
    corners: Floats,
    first: int,
    end: int,
) -> None:
    """Push a node with those of `items[first:end]` that are still useful."""
    node, fixed, here, start = path.node, path.node.fixed, path.here, end + 1
    if start + node.free[0] > len(path.items):
        state.depth = TOO_DEEP
        return
    left = (model.budget[overlaps.kept] - fixed.used[overlaps.kept]) * overlaps.scale
    room = int(min(left * (1 + 1e-12), path.tables.shape[1] - 1))
    asked = _ask(overlaps, fixed, -1)
    here[BENEFIT], here[SAVING] = overlaps.offset + fixed.value[0] + asked, -overlaps.constant
    for place in range(fixed.size[0]):
        here[SAVING] -= _overlap(overlaps, fixed.members, place, fixed.members[place])
    here[WEIGHTED] = here[BENEFIT] + state.price * here[SAVING]
    top = start
    for place in range(first, end):
        item = path.items[place]
        if is_free(node, item):
            more = _ask(overlaps, fixed, item) - asked if overlaps.bounded else np.inf
            _rate(model, overlaps, path, item, more, room, state.price)
            path.items[top] = item
            top += 1
    for place in range(start, top if overlaps.bounded else start):
        _level(model, overlaps, path, path.items[place])
    for place in range(start, top):
        item, slot = path.items[place], place
        path.rates[item] = path.profits[item, WEIGHTED] / (overlaps.steps[item] + 1 + room / 30)
        while slot > start and path.rates[path.items[slot - 1]] > path.rates[item]:
            path.items[slot], slot = path.items[slot - 1], slot - 1
        path.items[slot] = item
    entries = len(model.cover_row) // (len(model.relevance) + 1)
    state.work += 300 + fixed.size[0] * (5 * entries + len(model.pairs)) + 5 * (end - first)
    state.work += (top - start) * (100 + entries + room // 2 + 3 * len(corners))
    if len(overlaps.function):
        state.work += int(overlaps.function[WORK]) * (1 + (top - start if overlaps.bounded else 0))
    state.nodes += 1
    state.gains += top - start
    for direction in range(3):
        _bound_children(overlaps, path, direction, start, top, room)
    drawn, listed, top = node.free[0], top, start
    for place in range(start, listed):
        item = path.items[place]
        if _is_beyond(corners, path.profits[item], state.price):
            path.items[top] = item
            for direction in range(3):
                path.bounds[top, direction] = path.bounds[place, direction]
            top += 1
        else:
            drop(node, item)
    state.depth += 1
    frame = path.frames[state.depth]
    frame[FIRST], frame[NEXT], frame[SIZE] = start, top, fixed.size[0]
    frame[FREE], frame[DRAWN] = node.free[0], drawn


@inlined
def _ask(overlaps: Overlaps, fixed: Selection, item: int) -> float:
    line = overlaps.function
    return worth(line, fixed.members, fixed.size[0], item) if len(line) else 0.0


@inlined
def _overlap(overlaps: Overlaps, members: Indices, count: int, item: int) -> float:
    total = overlaps.linear[item]
    for place in range(count if len(overlaps.pairs) else 0):
        total += overlaps.pairs[members[place], item]
    return total


@inlined
def _rate(
    model: FlatModel,
    overlaps: Overlaps,
    path: Path,
    item: int,
    more: float,
    room: int,
    price: float,
) -> None:
    """Work out the most that an item could add in each direction, and its rank."""
    node, rules, profits = path.node, model.rules, path.profits[item]
    benefit = more + gain(model, node.fixed, item)
    for link in range(rules.link_start[item], rules.link_start[item + 1]):
        pair = rules.link_rule[link]
        if pair < len(rules.cost) and is_free(node, partner(model, pair, item)):
            benefit += max(-rules.cost[pair], 0.0) / 2
    saving = -_overlap(overlaps, node.fixed.members, node.fixed.size[0], item)
    profits[WEIGHTED], profits[BENEFIT], profits[SAVING] = benefit + price * saving, benefit, saving
    for direction in range(3):
        profits[direction] += overlaps.grants[direction, item, max(room - overlaps.steps[item], 0)]
    path.rates[item] = profits[WEIGHTED] / (overlaps.steps[item] + 1)


@inlined
def _level(model: FlatModel, overlaps: Overlaps, path: Path, item: int) -> None:
    """Move sparse rewards from the stronger item of a pair towards the weaker, which loses them.

    What one takes the other gives, and neither gives more than its half, so the bound still holds.
    """
    rules, steps = model.rules, overlaps.steps
    for link in range(rules.link_start[item], rules.link_start[item + 1]):
        pair = rules.link_rule[link]
        if pair < len(rules.cost) and rules.cost[pair] < 0:
            other, half = partner(model, pair, item), -rules.cost[pair] / 2
            if is_free(path.node, other):
                weight = LEVELLING / (1 / (steps[item] + 1) + 1 / (steps[other] + 1))
                moved = min(max((path.rates[other] - path.rates[item]) * weight, -half), half)
                path.profits[item, WEIGHTED] += moved
                path.profits[item, BENEFIT] += moved


@inlined
def _bound_children(
    overlaps: Overlaps, path: Path, direction: int, start: int, end: int, room: int
) -> None:
    """Bound each child, and turn each item's profit into a bound on all selections with it."""
    before, after = path.tables[0], path.tables[1]
    for column in range(room + 1):
        before[column] = path.here[direction]
    for place in range(start, end):
        item = path.items[place]
        profit, steps = path.profits[item, direction], min(overlaps.steps[item], room)
        path.bounds[place, direction] = profit + before[room - steps]
        if profit > 0:
            add_row(before, before, after, room + 1, steps, profit)
            before, after = after, before
    for place in range(start, end):
        item = path.items[place]
        path.profits[item, direction] += before[max(room - overlaps.steps[item], 0)]
