"""The search for problems with pairs.

The tree splits the range of sizes first, since the pairs' bound is tight only for a known size.
"""

from typing import Any

import numpy as np

from optsum.solvers.bnb.knapsack import solve_continuous, solve_whole, undecided
from optsum.solvers.bnb.pair_duals import TOLL, charge, gather, scatter
from optsum.solvers.bnb.primal_dual import PER_ITEM, PER_LENGTH, Pairs, take_steps
from optsum.solvers.bnb.relaxation import price
from optsum.solvers.bnb.state import should_hurry
from optsum.solvers.bnb.table import TABLE_CELLS
from optsum.solvers.bnb.tree import (
    SAVED_DEPTHS,
    SearchTree,
    begin_round,
    end_round,
    save,
    try_taken,
)
from optsum.solvers.compiled import inlined, kernel, subroutine
from optsum.solvers.kernels.model import FlatModel

# The least counted work on real problems, by a random search.
RUNS = 2  # Of primal-dual steps, in a round at one size.
RANGE_RUNS = 5  # The same, in a round over a range of sizes.
CONSTRAINT_SCALE = 8  # A constraint's likely multiplier, in typical pairs.
SHRINKAGE = 0.8  # A round ends once fewer than this share of its items are undecided.
TOP_PROGRESS, PROGRESS = 6, 10  # For `end_round`, by the seat, before and after an item is fixed.


@kernel
def pair_search(model: FlatModel, tree: SearchTree, state: Any, pairs: Pairs) -> None:
    """Search until the tree is exhausted or `state.work` reaches `state.pause`."""
    node, worth = tree.node, CONSTRAINT_SCALE * pairs.duals.unit
    while state.depth >= 0 and state.work < state.pause:
        bound, split, top = -np.inf, -1, node.fixed.size[0] == 0
        if begin_round(model, tree, state, worth) and _narrow_sizes(model, tree, state):
            _restore_tolls(tree, pairs, state.depth)
            bound = _tighten(model, tree, state, pairs)
            _save_tolls(tree, pairs, state.depth)
            _save_tolls(tree, pairs, state.depth + 1)
            if top and state.fewest == state.most and state.depth > 0:
                # The next size down starts better from this one than from the range of both.
                _save_tolls(tree, pairs, state.depth - 1)
                save(tree, state, state.depth - 1)
            if state.fewest < state.most:
                split = min(max(state.size - 1, state.fewest), state.most - 1)
        seats = max(1, state.most - node.fixed.size[0])
        end_round(model, tree, state, bound, (TOP_PROGRESS if top else PROGRESS) / seats, split, 0)


@inlined
def _restore_tolls(tree: SearchTree, pairs: Pairs, depth: int) -> None:
    node, saved = tree.node, pairs.saved[min(depth, SAVED_DEPTHS - 1)]
    for place in range(node.free[0]):
        pairs.duals.items[TOLL, place] = saved[node.order[place]]
    pairs.prices[PER_ITEM] = saved[-1]


@subroutine
def _save_tolls(tree: SearchTree, pairs: Pairs, depth: int) -> None:
    node, saved = tree.node, pairs.saved[min(depth, SAVED_DEPTHS - 1)]
    for place in range(node.free[0]):
        saved[node.order[place]] = pairs.duals.items[TOLL, place]
    saved[-1] = pairs.prices[PER_ITEM]


@inlined
def _narrow_sizes(model: FlatModel, tree: SearchTree, state: Any) -> bool:
    """Cut the range of sizes to what fits, and say whether any size is left."""
    node, sack, free, rows = tree.node, tree.sack, tree.node.free[0], len(model.budget)
    for turn in range(rows):
        row = (tree.kept + 1 + turn) % rows  # The kept row comes last, and its weights stay.
        for place in range(free):
            sack.profit[place], sack.weight[place] = 1, model.lengths[row, node.order[place]]
        fit = solve_continuous(sack, free, model.budget[row] - node.fixed.used[row], 1e-6)[0]
        state.most = min(state.most, node.fixed.size[0] + int(fit))
    for place in range(free):
        sack.if_in[place] = sack.if_out[place] = np.inf
    state.fewest = max(state.fewest, node.fixed.size[0])
    return state.fewest <= state.most


@inlined
def _tighten(model: FlatModel, tree: SearchTree, state: Any, pairs: Pairs) -> float:
    """Return the lowest bound before and between a few runs of steps."""
    node, sack, free = tree.node, tree.sack, tree.node.free[0]
    fewest, most = state.fewest - node.fixed.size[0], state.most - node.fixed.size[0]
    room = model.budget[tree.kept] - node.fixed.used[tree.kept]
    gather(pairs.duals, model.pairs, node.order, free)
    state.work += 4 * free * free
    lowest = np.inf
    for run in range(1 + (RANGE_RUNS if fewest < most else RUNS)):
        if run:
            take_steps(tree, state, pairs, fewest, most, room)
        lowest = min(lowest, _bound(model, tree, state, pairs, fewest, most, room))
        if lowest <= state.cutoff:
            return lowest
        if undecided(sack, free, state.cutoff) < SHRINKAGE * free or should_hurry(state, lowest):
            break
    try_taken(model, tree, state, True)
    count = 0
    for place in range(free):
        tree.items[count] = place
        count += (sack.if_in[place] > state.cutoff) & (sack.if_out[place] > state.cutoff)
    scatter(pairs.duals, node.order, free, tree.items, count)
    _rate_doubt(tree, pairs)
    state.work += 2 * count * count + 3000
    return lowest


@inlined
def _rate_doubt(tree: SearchTree, pairs: Pairs) -> None:
    """Branching helps most where an open share meets large residues with other open shares."""
    duals, free, openness = pairs.duals, tree.node.free[0], tree.scores
    shares = tree.relaxed.share
    for place in range(free):
        openness[place] = min(shares[place], 1 - shares[place])
    for place in range(free):
        exposure, costs = duals.unit, duals.costs[place * free :]
        costs[place] = 2 * duals.tolls[place]
        for other in range(free):
            residue = costs[other] - duals.tolls[place] - duals.tolls[other]
            exposure += abs(residue) * openness[other]
        tree.doubt[place] = (shares[place] * (1.4 - shares[place]) + 1e-6) * exposure


@inlined
def _bound(
    model: FlatModel,
    tree: SearchTree,
    state: Any,
    pairs: Pairs,
    fewest: int,
    most: int,
    room: float,
) -> float:
    """Return the knapsack bound for the current multipliers, and adopt its prices.

    A price p for a seat is charged to each item and refunded for `most` seats, or for `fewest` if
    p is negative. That cannot lower the worth of a selection whose size is in the range.
    """
    sack, fixed, free, unit = tree.sack, tree.node.fixed, tree.node.free[0], pairs.duals.unit
    constant = fixed.value[0] + price(tree.relaxed, state.rows, sack, free, -np.inf)
    if most > 1:
        constant += charge(pairs.duals, free, fewest, most, sack.profit)
    # The bound is convex in that price: step out until its slope turns, then meet the tangents.
    seat, stride = unit * pairs.prices[PER_ITEM], unit
    low = high = low_slope = high_slope = paid = per_length = 0.0
    lowest, best_seat = np.inf, seat
    for attempt in range(6):
        seat = best_seat if attempt == 5 else seat
        for place in range(free):
            sack.profit[place] -= seat - paid
        paid, seats = seat, most if seat > 0 else fewest
        bound, per_length = solve_continuous(sack, free, room, constant + seat * seats)
        count = 0.0
        for place in range(free):
            count += sack.taken[place]
        slope = (seats if seat else min(max(count, fewest), most)) - count
        state.work += 25 * free
        if bound < lowest:
            lowest, best_seat = bound, seat
        if lowest <= state.cutoff or abs(slope) < 1e-9:
            break
        if slope < 0:
            low, low_slope = bound - slope * seat, slope
        else:
            high, high_slope = bound - slope * seat, slope
        stride *= 3
        if low_slope and high_slope:
            seat = (low - high) / (high_slope - low_slope)
        else:
            seat += stride if slope < 0 else -stride
    pairs.prices[PER_LENGTH], pairs.prices[PER_ITEM] = per_length / unit, paid / unit
    state.work += free * free
    if lowest > state.cutoff:
        least = model.minimum[tree.kept] - fixed.used[tree.kept]
        constant += paid * (most if paid > 0 else fewest)
        whole, filled = solve_whole(sack, free, least, room, constant, state.cutoff, TABLE_CELLS)
        lowest = min(lowest, whole)
        state.work += filled // 3
    return lowest
