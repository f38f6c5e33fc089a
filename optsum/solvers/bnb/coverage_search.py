"""The search for problems without pairs."""

from typing import Any

import numpy as np

from optsum.solvers.bnb.knapsack import TABLE_CELLS, solve_continuous, solve_whole, undecided
from optsum.solvers.bnb.relaxation import load, move_share, price, step_multipliers
from optsum.solvers.bnb.tree import SearchTree, begin_round, end_round, try_taken
from optsum.solvers.compiled import inlined, kernel
from optsum.solvers.kernels.model import FlatModel

# Found by a search for the least work on real problems.
SHARE_STEP = 4.2
CONSTRAINT_SCALE = 0.27
STEPS_A_BOUND = 6
SHRINKAGE = 0.85  # A round ends once fewer than this share of its items are undecided.
# For `end_round`, at the root and below. A branch decides only one seat, so the seats share them.
ROOT_PROGRESS, PROGRESS = 0.65, 4.5


@kernel
def coverage_search(model: FlatModel, tree: SearchTree, state: Any) -> None:
    """Search until the tree is exhausted or `state.work` reaches `state.pause`."""
    while state.depth >= 0 and state.work < state.pause:
        bound, seats = -np.inf, 1
        if begin_round(model, tree, state, CONSTRAINT_SCALE * state.worth):
            seats = max(1, state.size - tree.node.fixed.size[0])
            bound = _tighten(model, tree, state, seats)
        progress = PROGRESS if state.nodes else ROOT_PROGRESS
        end_round(model, tree, state, bound, progress / seats, -1)


@inlined
def _tighten(model: FlatModel, tree: SearchTree, state: Any, seats: int) -> float:
    """Return the lowest bound seen in a run of primal-dual steps, and round its shares."""
    relaxed, sack, fixed, free = tree.relaxed, tree.sack, tree.node.fixed, tree.node.free[0]
    least = model.minimum[tree.kept] - fixed.used[tree.kept]
    room = model.budget[tree.kept] - fixed.used[tree.kept]
    pricing = np.intp(relaxed.start[2 * free]) + 10 * free + 200
    cells = TABLE_CELLS if state.nodes else min(TABLE_CELLS, pricing // 4)
    for place in range(free):
        floor = 1e-3 * state.worth + 0.03 * abs(relaxed.own[place])
        relaxed.ease[place] = SHARE_STEP / (floor + load(relaxed, place))
    lowest, per_length, last = np.inf, 0.0, min(39, 4 + seats // 4)
    for step in range(last + 1):
        constant = fixed.value[0] + price(relaxed, state.rows, sack, free, state.cutoff)
        state.work += pricing
        state.evaluations += free
        if step % STEPS_A_BOUND == 0 or step == last:
            bound, ratio = solve_continuous(sack, free, room, constant)
            lowest, per_length, filled = min(lowest, bound), per_length if step else ratio, 0
            if lowest > state.cutoff:
                bound, filled = solve_whole(sack, free, least, room, constant, state.cutoff, cells)
                lowest = min(lowest, bound)
            state.work += 15 * free + filled // 3
            if lowest > state.cutoff and filled:
                try_taken(model, tree, state, False)
            if lowest <= state.cutoff:
                return lowest
            shrunk = step > 0 and undecided(sack, free, state.cutoff) < SHRINKAGE * free
            if shrunk or state.work > state.hurry:
                break
        per_length = _step_shares(tree, state, room, 1e-3 * room / seats, per_length)
        state.work += step_multipliers(relaxed, state.rows, free)
    for place in range(free):
        share = relaxed.share[place]
        sack.taken[place] = share > 0.6
        tree.doubt[place] = share * (1.6 - share) * abs(sack.profit[place])
    try_taken(model, tree, state, True)
    return lowest


@inlined
def _step_shares(
    tree: SearchTree, state: Any, room: float, slack: float, per_length: float
) -> float:
    """Move the shares by their profits, at the price of length that makes them fill `room`.

    That price is found by Newton's method, kept within a bracket, and is returned.
    """
    relaxed, weight, free = tree.relaxed, tree.sack.weight, tree.node.free[0]
    wished, ease, low, high = tree.scores, relaxed.ease, 0.0, np.inf
    for place in range(free):
        moved = relaxed.share[place] + ease[place] * tree.sack.profit[place]
        wished[place] = moved if tree.sack.if_in[place] > state.cutoff else 0.0
    for _ in range(8):
        excess, slope = -room, 0.0
        for place in range(free):
            share = wished[place] - per_length * ease[place] * weight[place]
            excess += (0.0 if share < 0 else share if share < 1 else 1.0) * weight[place]
            slope += ease[place] * weight[place] ** 2 if (share > 0) & (share < 1) else 0.0
        state.work += free
        if abs(excess) <= slack or (per_length == 0 and excess < 0):
            break
        low, high = (per_length, high) if excess > 0 else (low, per_length)
        per_length = per_length + excess / slope if slope else -1.0
        if not low < per_length < high:
            nudge = 1e-3 * state.worth / relaxed.unit[tree.kept]
            per_length = (low + high) / 2 if high < np.inf else 2 * low + nudge
    for place in range(free):
        move_share(relaxed, place, wished[place] - per_length * ease[place] * weight[place])
    return per_length
