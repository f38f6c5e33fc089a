"""A search without multipliers, for problems in which an item's gain can only fall.

A selection is then worth at most its value so far plus the present gains of the items still to
come, and one table of knapsacks bounds all of a node's children. The bound is weak but so cheap
that it usually wins while selections are short and penalties mild.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from optsum.problem.matrices import Floats, Indices
from optsum.solvers.bnb.node import rebuild
from optsum.solvers.bnb.state import adopt, hand_over, record, start_state
from optsum.solvers.bnb.table import add_row
from optsum.solvers.compiled import inlined, kernel
from optsum.solvers.kernels.model import FlatModel, Reduction
from optsum.solvers.kernels.rules import Rules, with_only
from optsum.solvers.kernels.selection import (
    Selection,
    add_with_needs,
    empty_selection,
    gain,
    has_room,
)
from optsum.solvers.presolve import tightest_row
from optsum.solvers.search import Search

WIDTH = 256  # Of a table. Longer or fractional lengths are scaled and rounded down.
LISTS = 16  # The stack has room for this many lists of all the items.
FIRST, NEXT, SIZE, ROOM = range(4)


class Stack(NamedTuple):
    """Each open node's candidates, best last, from `frames[depth, FIRST]` up to `NEXT`.

    Row p of `table` holds the most that its node's candidates before place p gain in each room.
    """

    frames: Indices
    values: Floats
    items: Indices
    table: Floats
    steps: Indices
    best: Indices
    kept: int
    scale: float


def applies(model: FlatModel) -> bool:
    """Say whether pairs are only penalties, and no minimum calls for items that gain nothing.

    Coverage is left to the multipliers, which bound it far better.
    """
    paired = len(model.pairs) and not model.cover_rows and not len(model.rules.demands)
    return bool(paired and model.minimum.max() <= 0 and model.pairs.min() >= 0)


def search_directly(reduction: Reduction, search: Search, work: float) -> bool:
    """Look for the optimum with at most this much work, and say whether it is proved.

    Rules that leave a choice are ignored at first. If the best selection breaks one, the search is
    made again for each of its options, with that one required.
    """
    model, rules = reduction.model, reduction.model.rules
    stack, choices = _empty_stack(model), rules.has_choices
    pending = [np.diff(rules.start)[rules.owners] <= 2 if choices else None]
    while pending:
        terms, state = pending.pop(), start_state(reduction)
        part = model if terms is None else model._replace(rules=with_only(rules, terms))
        adopt(state, search, reduction)
        state["pause"] = work
        _direct_search(part, empty_selection(part, ranked=False), stack, state)
        work -= state["work"] + 4 * model.pairs.size  # Starting reads every pair.
        search.nodes += int(state["nodes"])
        search.tally.gains += int(state["evaluations"])
        refused = hand_over(state, stack.best, search, reduction)
        if state["depth"] >= 0:
            return False
        if refused:
            if terms is None or not (ways := _mended(rules, terms, stack.best[: state["size"]])):
                return False
            pending += ways
    search.prove_bound(search.value)
    return True


def _mended(rules: Rules, terms: NDArray[np.bool_], members: Indices) -> list[NDArray[np.bool_]]:
    """Take a rule that the members break, and add its item to the terms with each option."""
    owners = rules.owners
    keeping = np.isin(rules.item, members) == (rules.sign < 0)
    broken = np.flatnonzero(np.bincount(owners, keeping)[owners] == 0)
    if not len(broken):
        return []
    item, *options = np.flatnonzero(owners == owners[broken[0]])
    return [terms | np.isin(np.arange(len(terms)), [item, option]) for option in options]


def _empty_stack(model: FlatModel) -> Stack:
    size, kept = len(model.relevance), tightest_row(model.lengths, model.budget)
    lengths, room = model.lengths[kept], min(model.budget[kept], model.lengths[kept].sum())
    exact = room < WIDTH and not (lengths % 1).any()
    scale = 1.0 if exact else (WIDTH - 0.5) / max(room, 1e-300)
    places, width = LISTS * (size + 1), int(room * scale) + 1
    stack = Stack(
        frames=np.empty((size + 2, 4), dtype=np.intp),
        values=np.empty(size + 2),
        items=np.empty(places, dtype=np.intp),
        table=np.empty((places, width)),
        steps=(lengths * scale).astype(np.intp),
        best=np.empty(size, dtype=np.intp),
        kept=kept,
        scale=scale,
    )
    # Short items are marked down, since each brings a penalty with every other.
    rates = model.relevance / (lengths + room / 30 + 1e-200)
    stack.items[:size] = np.argsort(rates, kind="stable")
    return stack


@kernel
def _direct_search(model: FlatModel, selection: Selection, stack: Stack, state: Any) -> None:
    """Take each candidate in turn, with those before it as the candidates of the child."""
    frames, items, table = stack.frames, stack.items, stack.table
    size = len(model.relevance)
    record(state, stack.best, selection.members, 0, 0.0)
    state.depth = -1
    _open(model, selection, stack, state, 0, size, size + 1)
    while state.depth >= 0 and state.work < state.pause:
        frame, value = frames[state.depth], stack.values[state.depth]
        place, room = frame[NEXT] - 1, frame[ROOM]
        if place < frame[FIRST] or value + table[place + 1, room] <= state.cutoff:
            state.depth -= 1
            continue
        frame[NEXT], item = place, items[place]
        if selection.size[0] != frame[SIZE]:
            rebuild(model, selection, selection.members, frame[SIZE])
            state.work += frame[SIZE] * (30 + size // 4)
        rest = table[place, max(room - stack.steps[item], 0)]
        state.work += 20
        if value + gain(model, selection, item) + rest > state.cutoff:
            if place + 2 + (place - frame[FIRST]) >= len(items):
                return
            if add_with_needs(model, selection, item):
                record(state, stack.best, selection.members, selection.size[0], selection.value[0])
                # The places from this one on have been tried, so the child may overwrite them.
                _open(model, selection, stack, state, frame[FIRST], place, place + 1)


@inlined
def _open(
    model: FlatModel,
    selection: Selection,
    stack: Stack,
    state: Any,
    first: int,
    end: int,
    start: int,
) -> None:
    """Push a node, from place `start`, with those of `items[first:end]` that are still useful."""
    table, width, value, top = stack.table, stack.table.shape[1], selection.value[0], start
    left = (model.budget[stack.kept] - selection.used[stack.kept]) * stack.scale
    room = int(min(left * (1 + 1e-12), width - 1))
    for column in range(room + 1):
        table[start, column] = 0
    for place in range(first, end):
        item = stack.items[place]
        if selection.chosen[item] or not has_room(model, selection, item):
            continue
        profit, steps = gain(model, selection, item), min(stack.steps[item], room)
        rest = table[end, room - steps] if state.depth >= 0 else np.inf
        if profit > 0 and value + profit + rest > state.cutoff:
            stack.items[top] = item
            add_row(table[top], table[top], table[top + 1], room + 1, steps, profit)
            top += 1
    state.depth += 1
    frame, stack.values[state.depth] = stack.frames[state.depth], value
    frame[FIRST], frame[NEXT], frame[SIZE], frame[ROOM] = start, top, selection.size[0], room
    state.nodes += 1
    state.evaluations += end - first
    state.work += 5 * (end - first) + (top - start) * (10 + room // 6) + len(model.pairs) // 4 + 50
