"""What `bnb` does with a function: tabu search, then a tree that is bounded by gains."""

import math
from collections.abc import Callable

import numpy as np

from optsum.problem import Problem
from optsum.problem.functions import Saturated, unwrapped
from optsum.solvers.front.corners import CornerSearch
from optsum.solvers.functions.claims import check_submodular
from optsum.solvers.greedy import Greedy
from optsum.solvers.search import Search
from optsum.solvers.tabu import Tabu

SLICE = 2_000_000  # Work between two looks at the limits: 400 calls of a Python function.
ROUNDING = 1e-10  # Values closer than this share count as equal.
# Depth first, the bound stays that of the root. Proving wider gaps first leaves one at a cut-off.
GAPS = 0.2, 0.1, 0.05, 0.02
TABU_STEPS, TABU_SHARE = 200, 0.02  # Of the work, whose units are larger in tabu search.


def search_function(problem: Problem, search: Search, work_left: Callable[[float], float]) -> None:
    """Search until the proof is complete, or `work_left` of the work done is 0.

    Unless the function is submodular there is no bound, and only trying everything is a proof.
    """
    tree = CornerSearch(problem)
    reduction, size = tree.reduction, len(tree.reduction.items)
    Greedy().run(reduction, search)
    check_submodular(search)
    if problem.gains_may_rise and _selections(
        size, search.seats
    ) * reduction.oracle.work > work_left(0):
        Tabu().select(problem, search)
        return
    Tabu().run(reduction, search, min(TABU_STEPS, size), TABU_SHARE * work_left(0))
    inner = unwrapped(problem.function)
    if isinstance(inner, Saturated) and problem.coverage is None and not problem.has_pairs:
        search.prove_bound(inner.caps.sum() + problem.relevance.clip(0).sum())
    wider = [gap for gap in GAPS if gap > search.gap and problem.submodular]
    for gap in (*wider, max(search.gap, ROUNDING)):
        is_proved = _above(search.value, gap) >= search.bound
        if not (is_proved or _prove_within(gap, tree, search, work_left)):
            return
    if search.selected is None:
        search.prove_infeasible()
    search.should_stop()  # Shows the callback the proof.


def _prove_within(
    gap: float, tree: CornerSearch, search: Search, work_left: Callable[[float], float]
) -> bool:
    tree.begin(0.0, math.inf)
    while tree.running:
        cutoff, best = (_above(search.value, each) for each in (gap, ROUNDING))
        corners, sought = np.array([[[cutoff, math.inf]], [[best, math.inf]]])
        work, gains, nodes = max(1, min(SLICE, work_left(tree.work))), tree.gains, tree.nodes
        found = tree.advance(corners, sought, int(work))
        search.tally.gains += tree.gains - gains
        search.nodes += tree.nodes - nodes
        if found is not None:
            search.offer(found)
        if math.isfinite(bound := max(tree.bound, search.value if gap == ROUNDING else cutoff)):
            search.prove_bound(max(bound, search.value))
        if not tree.finished and (search.should_stop() or work_left(tree.work) <= 0):
            break
    return tree.finished


def _selections(size: int, seats: int) -> int:
    """Roughly count the selections that fit, or at least show that they are past counting."""
    return sum(math.comb(size, count) for count in range(min(seats, 40) + 1))


def _above(value: float, gap: float) -> float:
    return value + gap * abs(value) if math.isfinite(value) else value
