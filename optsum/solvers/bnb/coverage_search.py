"""The search for problems without dense pairs, and the primal-dual steps on its items."""

from typing import Any

import numpy as np

from optsum.solvers.bnb.knapsack import solve_continuous, solve_whole, undecided
from optsum.solvers.bnb.relaxation import load, move_share, price, step_multipliers
from optsum.solvers.bnb.run_steps import tighten_by_runs
from optsum.solvers.bnb.state import should_hurry
from optsum.solvers.bnb.tree import SearchTree, begin_round, end_round, try_taken
from optsum.solvers.compiled import inlined, kernel
from optsum.solvers.kernels.model import FlatModel

# The least counted work on real problems, by a random search. The bound is valid with any values.
# A pair is for the root and below it, where the parent's multipliers are nearly right already.
SHARE_STEP = 5.3
RULE_SCALE, RUN_RULE_SCALE = 0.27, 0.58  # A rule's likely multiplier, in what one item adds.
STEPS, MOST_STEPS = (9, 4), 39  # In a round, and one more for every four seats.
STEPS_A_BOUND = 13
TABLE_PRICINGS = 3, 100  # The most cells of a table, by the work of pricing the items once.
SHRINKAGE = 0.3, 0.83  # A round ends once less than this share is undecided: at once, or later.
# For `end_round`. A branch decides only one seat, so the seats share them, up to `MOST_SHARING`.
PROGRESS, RUN_PROGRESS, MOST_SHARING = (0.78, 5.4), (2.7, 7.8), 50
# With more open seats than a search can prove, this share of the excess is taken at each branch.
PROVABLE_SEATS, DIVE = 25, 0.3


@kernel
def coverage_search(model: FlatModel, tree: SearchTree, state: Any) -> None:
    """Search until the tree is exhausted or `state.work` reaches `state.pause`.

    Runs start from the multipliers that one round on the items finds.
    """
    while state.depth >= 0 and state.work < state.pause:
        bound, seats, below = -np.inf, 1, int(state.nodes > 0)
        by_runs = state.chained > 0 and state.rounds > 0
        if begin_round(
            model, tree, state, (RUN_RULE_SCALE if by_runs else RULE_SCALE) * state.worth
        ):
            seats = max(1, state.size - tree.node.fixed.size[0])
            if by_runs:
                bound = tighten_by_runs(model, tree, state, seats, below)
            else:
                bound = _tighten(model, tree, state, seats, below)
        progress = (RUN_PROGRESS[below] if by_runs else PROGRESS[below]) / min(seats, MOST_SHARING)
        end_round(model, tree, state, bound, progress, -1, int(DIVE * (seats - PROVABLE_SEATS)))


@inlined
def _tighten(model: FlatModel, tree: SearchTree, state: Any, seats: int, below: int) -> float:
    """Return the lowest bound seen in some primal-dual steps, and round their shares."""
    relaxed, sack, fixed, free = tree.relaxed, tree.sack, tree.node.fixed, tree.node.free[0]
    least = model.minimum[tree.kept] - fixed.used[tree.kept]
    room = model.budget[tree.kept] - fixed.used[tree.kept]
    pricing = np.intp(relaxed.start[2 * free]) // 2 + 5 * free + 50
    for place in range(free):
        floor = 1e-3 * state.worth + 0.06 * abs(relaxed.own[place])  # Limits a lone item's step.
        relaxed.ease[place] = SHARE_STEP / (floor + load(relaxed, place))
    lowest, per_length, last = np.inf, 0.0, min(MOST_STEPS, STEPS[below] + seats // 4)
    for step in range(last + 1):
        constant = fixed.value[0] + price(relaxed, state.rows, sack, free, state.cutoff)
        state.work += pricing
        state.evaluations += free
        # Multipliers at 0 give a useful bound only if they are few.
        useful = step > 0 or below > 0 or state.rows < free
        if step == last or (step % STEPS_A_BOUND == 0 and useful):
            bound, state.per_length = solve_continuous(sack, free, room, constant)
            lowest, filled = min(lowest, bound), 0
            per_length = per_length if step else state.per_length
            if lowest > state.cutoff:
                cells = TABLE_PRICINGS[below] * pricing
                bound, filled = solve_whole(sack, free, least, room, constant, state.cutoff, cells)
                lowest = min(lowest, bound)
            state.work += 20 * free + filled // 4 + 200
            if lowest > state.cutoff and filled:
                try_taken(model, tree, state, False)
            if lowest <= state.cutoff:
                return lowest
            shrunk = undecided(sack, free, state.cutoff) < SHRINKAGE[int(step > 0)] * free
            if shrunk or step == last or should_hurry(state, lowest):
                break
        per_length = _step_shares(tree, state, room, 0.01 * room / seats, per_length)
        state.work += step_multipliers(relaxed, state.rows, free)
    for place in range(free):
        # Branch on a weighty item that is more in than out: both sides then lose.
        share, cost = relaxed.share[place], per_length * sack.weight[place]
        sack.taken[place] = share > 0.6
        tree.doubt[place] = share * (1.5 - share) * (abs(sack.profit[place]) + 0.3 * cost)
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
