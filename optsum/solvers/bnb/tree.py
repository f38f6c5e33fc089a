"""Depth-first search in rounds: relax a node, tighten its bound, then fix, branch or go back."""

from typing import Any, NamedTuple

import numpy as np

from optsum.problem.matrices import Floats, Indices
from optsum.solvers.bnb.knapsack import Knapsack, empty_knapsack
from optsum.solvers.bnb.node import Node, decide, drop, is_free, line_up, propagate, rebuild, root
from optsum.solvers.bnb.relaxation import Relaxation, empty_relaxation, relax
from optsum.solvers.bnb.runs import LONGEST, Runs, empty_runs
from optsum.solvers.bnb.state import is_close, record
from optsum.solvers.compiled import inlined, subroutine
from optsum.solvers.greedy import fill
from optsum.solvers.kernels.model import FlatModel
from optsum.solvers.kernels.selection import (
    Selection,
    add_with_needs,
    costs,
    empty_selection,
    meet_demands,
    meets_minimum,
    mend,
)
from optsum.solvers.presolve import tightest_row

SAVED_DEPTHS = 32  # Deeper nodes share one set of multipliers.
STAY_BELOW = 0.8  # A round that leaves less than this share of its items free has paid off.
ITEM, FREE, FIXED, FEWEST, MOST = range(5)


class SearchTree(NamedTuple):
    """The current node, the branches still to try, and working arrays.

    Branch d is the node that had `branches[d, FREE]` items free and `branches[d, FIXED]` fixed,
    without `branches[d, ITEM]` (unless that is -1), and with a size from FEWEST to MOST.
    `bounds[d]` is its bound, and `bounds[depth]` the current node's. `multipliers[d]` and
    `shares[d]` are where its relaxation starts from. Each of the `paths` is a count and then so
    many runs.
    """

    node: Node
    branches: Indices
    bounds: Floats
    multipliers: Floats
    shares: Floats
    relaxed: Relaxation
    sack: Knapsack
    runs: Runs
    paths: Indices
    doubt: Floats
    trial: Selection
    best: Indices
    cost: Floats
    items: Indices
    scores: Floats
    kept: int


def plant(model: FlatModel, chained: bool) -> SearchTree:
    """Return the tree at its root. The knapsack keeps the tightest length row."""
    size, relaxed = len(model.relevance), empty_relaxation(model)
    multipliers = np.empty((SAVED_DEPTHS, len(relaxed.origin)))
    shares = np.empty((SAVED_DEPTHS, size))
    multipliers[0] = shares[0] = 0
    pieces = size * (LONGEST if chained else 1) + 1
    return SearchTree(
        node=root(model),
        branches=np.empty((2 * size + 1, 5), dtype=np.intp),
        bounds=np.full(2 * size + 2, np.inf),
        multipliers=multipliers,
        shares=shares,
        relaxed=relaxed,
        sack=empty_knapsack(size, pieces),
        runs=empty_runs(size, pieces, relaxed),
        paths=np.empty((3, size + 1), dtype=np.intp),
        doubt=np.empty(size),
        trial=empty_selection(model, ranked=False),
        best=np.empty(size, dtype=np.intp),
        cost=costs(model),
        items=np.empty(size, dtype=np.intp),
        scores=np.empty(size),
        kept=tightest_row(model.lengths, model.budget),
    )


def replant(model: FlatModel, tree: SearchTree, state: Any, bound: float) -> SearchTree:
    """Return the tree at its root again, with a known bound. It keeps its multipliers."""
    state["depth"], state["fewest"], state["most"] = 0, 0, len(model.relevance)
    tree.bounds[0] = bound
    return tree._replace(node=root(model))


@subroutine
def begin_round(model: FlatModel, tree: SearchTree, state: Any, worth: float) -> bool:
    """`relax` the current node, from its saved multipliers. Returns False if it is finished."""
    node, relaxed, sack = tree.node, tree.relaxed, tree.sack
    depth = min(state.depth, SAVED_DEPTHS - 1)
    for place in range(state.given):
        decide(model, node, tree.items[place], True)
    state.given = 0
    if tree.bounds[state.depth] <= state.cutoff or not propagate(model, node):
        return False
    free = node.free[0] = node.free[0] if node.fixed.size[0] < state.most else 0
    line_up(node, tree.items)
    for place in range(free):
        sack.weight[place] = model.lengths[tree.kept, node.order[place]]
        sack.if_in[place] = sack.if_out[place] = np.inf
        sack.taken[place], relaxed.share[place] = 0, tree.shares[depth, node.order[place]]
    if free == 0 or state.work == 0:
        try_taken(model, tree, state, True)
    state.rows = relax(model, node, tree.kept, worth, relaxed)
    for row in range(state.rows):
        above = max(tree.multipliers[depth, relaxed.origin[row]] - relaxed.floor[row], 0.0)
        relaxed.multiplier[row] = min(above, relaxed.ceiling[row])
    entries = (2 * len(model.cover_row) + 8 * len(model.rules.item)) // (len(tree.cost) + 1)
    state.work += 2 * relaxed.start[2 * free] + 8 * state.rows + (60 + entries) * free + 500
    return free > 0 and state.rows >= 0


@subroutine
def end_round(
    model: FlatModel,
    tree: SearchTree,
    state: Any,
    bound: float,
    progress: float,
    split: int,
    more: int,
) -> None:
    """Fix what the round proved. Stay if it paid off; otherwise branch, or go back if it is lost.

    A round pays off if it closes the share `progress` of the gap, or decides many items. The
    branch is on sizes up to `split` or, if that is -1, on the item in most doubt. Up to `more`
    further branches follow at once, on the surest items, so that a long selection is soon whole.
    """
    node, sack, free, before = tree.node, tree.sack, tree.node.free[0], tree.bounds[state.depth]
    bound = tree.bounds[state.depth] = min(bound, before)
    alive, item, doubt = bound > state.cutoff, -1, -np.inf
    for depth in range(state.depth, state.depth + 2 * alive):
        save(tree, state, depth)
    for place in range(free):
        tree.items[place] = node.order[place]
    for place in range(free if alive else 0):
        if min(sack.if_in[place], sack.if_out[place]) <= state.cutoff:
            taken = sack.if_in[place] > state.cutoff
            alive &= decide(model, node, tree.items[place], taken)
            alive &= taken or sack.if_out[place] > state.cutoff
        elif item < 0 or tree.doubt[place] > doubt:
            item, doubt = tree.items[place], tree.doubt[place]
    alive = alive and propagate(model, node)
    state.rounds += 1
    if is_close(state, tree.bounds[0]):
        state.pause = 0
    if alive:
        closing = before - bound >= progress * (before - state.cutoff)
        if split < 0 and (closing or node.free[0] < STAY_BELOW * free or not is_free(node, item)):
            return
        alive = _branch(model, tree, state, item, split)
        for _ in range(more if split < 0 else 0):
            item = _surest(tree, free)
            if not alive or item < 0:
                break
            _copy_start(tree, state)
            alive = _branch(model, tree, state, item, -1)
    state.nodes += 1
    if not alive:
        _go_back(model, tree, state)


@subroutine
def _branch(model: FlatModel, tree: SearchTree, state: Any, item: int, split: int) -> bool:
    """Go down to the sizes above `split` or, if that is -1, take an item; say if that can be."""
    node, branch = tree.node, tree.branches[state.depth]
    branch[ITEM], branch[FREE], branch[FIXED] = item, node.free[0], node.fixed.size[0]
    branch[FEWEST], branch[MOST] = state.fewest, state.most
    state.depth += 1
    tree.bounds[state.depth] = tree.bounds[state.depth - 1]
    if split >= 0:
        branch[ITEM], branch[MOST], state.fewest = -1, split, split + 1
        return True
    return decide(model, node, item, True) and propagate(model, node)


@inlined
def _surest(tree: SearchTree, count: int) -> int:
    """Return the free one of `items[:count]` with the largest share above a half, or -1."""
    best, top = -1, 0.5
    for place in range(count):
        if tree.relaxed.share[place] > top and is_free(tree.node, tree.items[place]):
            best, top = tree.items[place], tree.relaxed.share[place]
    return best


@inlined
def _copy_start(tree: SearchTree, state: Any) -> None:
    """Let the next depth start from this one's multipliers and shares."""
    if state.depth + 1 < SAVED_DEPTHS:
        for row in range(tree.multipliers.shape[1]):
            tree.multipliers[state.depth + 1, row] = tree.multipliers[state.depth, row]
        for item in range(tree.shares.shape[1]):
            tree.shares[state.depth + 1, item] = tree.shares[state.depth, item]


@inlined
def _go_back(model: FlatModel, tree: SearchTree, state: Any) -> None:
    state.depth -= 1
    state.dead_ends += 1
    if state.depth >= 0:
        node, branch = tree.node, tree.branches[state.depth]
        node.free[0], state.fewest, state.most = branch[FREE], branch[FEWEST], branch[MOST]
        node.free[1] = node.free[0]
        rebuild(model, node.fixed, node.fixed.members, branch[FIXED])
        if branch[ITEM] >= 0:
            drop(node, branch[ITEM])


@subroutine
def save(tree: SearchTree, state: Any, depth: int) -> None:
    """Keep the current multipliers and shares, for the next round at a depth."""
    relaxed, depth = tree.relaxed, min(depth, SAVED_DEPTHS - 1)
    for row in range(state.rows):
        tree.multipliers[depth, relaxed.origin[row]] = relaxed.floor[row] + relaxed.multiplier[row]
    for place in range(tree.node.free[0]):
        tree.shares[depth, tree.node.order[place]] = relaxed.share[place]


@subroutine
def try_taken(model: FlatModel, tree: SearchTree, state: Any, complete: bool) -> None:
    """Make a selection from the knapsack's items, and if asked, complete it greedily."""
    node, trial = tree.node, tree.trial
    rebuild(model, trial, node.fixed.members, node.fixed.size[0])
    for place in range(node.free[0]):
        trial.merit[node.order[place]] = tree.sack.taken[place] + tree.relaxed.share[place]
    count, rules, met = 0, model.rules, meet_demands(model, trial)
    for place in range(node.fixed.size[0]):
        item = trial.members[place]
        for link in range(rules.link_start[item], rules.link_start[item + 1]):
            if rules.link_sign[link] > 0 and rules.link_rule[link] >= len(rules.cost):
                met &= mend(model, trial, rules.link_rule[link])
    for place in range(node.free[0]):
        if tree.sack.taken[place] == 1:
            add_with_needs(model, trial, node.order[place])
        elif tree.sack.if_in[place] > state.cutoff:
            tree.items[count] = node.order[place]
            count += 1
    gains = 2 * trial.size[0]
    if complete:
        gains += fill(model, trial, tree.cost, 1.0, True, tree.items[:count], tree.scores)
    state.work += gains * (30 + len(model.cover_row) // (len(tree.cost) + 1)) + 3 * count
    if met and meets_minimum(model, trial):
        record(state, tree.best, trial.members, trial.size[0], trial.value[0])
