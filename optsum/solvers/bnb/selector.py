"""The `bnb` selector: which searches run on a problem, in what order and for how long."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from optsum.problem import Problem, Result
from optsum.problem.matrices import Floats, Indices
from optsum.solvers import solve
from optsum.solvers.bnb import direct, semidefinite
from optsum.solvers.bnb.effort import SECOND, Effort
from optsum.solvers.bnb.explorer import FREED, Explorer, Improver, Probe
from optsum.solvers.ceilings import linear, ruled_size_ceiling, with_filler
from optsum.solvers.checks import check_real
from optsum.solvers.greedy import Greedy
from optsum.solvers.kernels.model import Reduction, reduce, without_vast_penalties
from optsum.solvers.search import Search

DIRECT_WORK = 0.15 * SECOND  # If it has no proof by then, it seldom gets one.
IMPROVE_AFTER = 0.06 * SECOND  # Most proofs are over long before.
PROBE_AFTER = 0.15 * SECOND
LINEAR_WORK = 0.05 * SECOND  # On a bound that is loose in any case.
VAST = 1e4  # A penalty this many times the largest gain would cost the sums too many digits.


@dataclass(frozen=True, kw_only=True)
class BranchAndBound:
    """Search depth first under a Lagrangian bound, until the best selection is proved optimal.

    It always returns its best selection with a valid bound.

    Attributes:
        effort: The work to stop at when no limit is given, in units of about a second. It is
            counted, not timed, so the same problem gives the same result on every run. By
            default the search stops once more work buys next to nothing, and at 2.
    """

    effort: float | None = None

    def __post_init__(self) -> None:
        if self.effort is not None:
            check_real(self, "effort", 1e-9, math.inf)

    def select(self, problem: Problem, search: Search) -> None:
        """Search until the proof is complete or a limit is reached."""
        effort = Effort(search, self.effort)
        if problem.function is not None:
            from optsum.solvers.functions.proof import search_function

            search_function(problem, search, effort.left_after)
            return
        if len(dropped := _dropped(search.problem, problem)):
            _bound_the_dropped(search, dropped, effort)
        _prove(reduce(problem), search, effort)


def _dropped(whole: Problem, shortlist: Problem) -> Indices:
    """Return the items that a shortlist leaves out."""
    if shortlist.exclude is whole.exclude:
        return whole.exclude[:0]
    return np.setdiff1d(shortlist.exclude, whole.exclude)


def _bound_the_dropped(search: Search, dropped: Indices, effort: Effort) -> None:
    """Lower the bound on all selections, by searches on simpler problems that keep the rules."""
    whole = search.problem

    def bound(problem: Problem, work: float) -> float:
        inner, work = Search(problem), min(work, effort.left_after() / 3)
        _prove(reduce(problem), inner, Effort(inner, max(work, 1) / SECOND))
        search.nodes += inner.nodes
        return inner.bound

    def most_profit(profits: Floats) -> float:
        return bound(linear(whole, profits), LINEAR_WORK)

    if (relaxed := with_filler(whole, dropped)) is not None:
        search.lower_ceiling(bound(relaxed[0], math.inf) + relaxed[1])
    if search.linear_bound is not None:
        search.lower_ceiling(search.linear_bound[0] + most_profit(search.linear_bound[1]))
    search.lower_ceiling(ruled_size_ceiling(whole, most_profit))


def _prove(reduction: Reduction, search: Search, effort: Effort) -> None:
    if direct.applies(reduction.model):
        work = min(DIRECT_WORK, 400 * reduction.model.pairs.size, effort.left_after() / 4)
        if direct.search_directly(reduction, search, work):
            search.should_stop()  # Shows the callback the proof.
            return
    if len(reduction.model.pairs):
        _walk(reduction, search, steps=200, work=2e7)
    for capped, target in _cappings(reduction, search):
        if not _explore(capped, search, target, effort) or search.value >= target:
            return


def _explore(reduction: Reduction, search: Search, target: float, effort: Effort) -> bool:
    """Search in slices, between which limits and Ctrl-C are seen; say if the tree ran out.

    A search that runs long is joined by a second tree, and for dense penalties by a convex bound.
    Each newcomer gets two thirds of the further work.
    """
    main, second, joined_at = Explorer(reduction, search, target), None, 0
    dense, next_walk, convex = len(reduction.model.pairs) > 0, IMPROVE_AFTER, None
    suits_convex = target == -math.inf and semidefinite.applies(reduction.model)
    while True:
        if suits_convex and convex is None and effort.done > IMPROVE_AFTER:
            convex = semidefinite.Semidefinite(reduction, search)
        if second is None and search.value > target:
            second, joined_at = _second_tree(main, effort), main.work
        explorer = second if second and second.work <= 2 * (main.work - joined_at) else main
        converging = convex is not None and not convex.settled
        if convex and converging and convex.work < 2 * (effort.done - IMPROVE_AFTER) / 3:
            effort.done += convex.advance()
        else:
            effort.done += explorer.advance(effort.left_after())
        if effort.is_spent(judging=second is not None and not converging):
            return False
        if explorer.finished:
            return True
        if dense and effort.done >= next_walk:
            _walk(reduction, search, steps=math.inf, work=next_walk / 20)
            next_walk *= 2


def _second_tree(main: Explorer, effort: Effort) -> Explorer | None:
    """Return, once it is time, a tree that improves a long selection or bounds a short one."""
    seats = len(main.search.selected or ()) - len(main.reduction.forced)
    if seats > 2 * FREED and not len(main.reduction.model.pairs):
        return Improver(main) if main.has_dived and main.work > IMPROVE_AFTER else None
    due = main.has_branched and main.work > min(PROBE_AFTER, effort.left_after())
    return Probe(main) if due else None


def _cappings(reduction: Reduction, search: Search) -> Iterator[tuple[Reduction, float]]:
    """Yield the problem with vast penalties capped, and the value above which it is the same.

    The first nearly always serves. The later ones are for an optimum that pays such a penalty.
    """
    model = reduction.model
    costs = model.pairs, model.rules.cost, -model.relevance
    vastest = max(cost.max(initial=0) for cost in costs)
    scale = max(model.cover_value.max(initial=0), *(-cost.min(initial=0) for cost in costs))
    floor = -VAST * float(scale or min(cost[cost > 0].min(initial=math.inf) for cost in costs))
    while vastest > -floor:
        value = max(floor, search.value - reduction.offset)
        capped = replace(reduction, model=without_vast_penalties(model, value))
        yield capped, reduction.offset + floor
        floor *= VAST
    yield reduction, -math.inf


def _walk(reduction: Reduction, search: Search, *, steps: float, work: float) -> None:
    from optsum.solvers.tabu import Tabu  # Most summaries are proved without it.

    if search.selected is None:
        Greedy(exponents=(1.0,)).run(reduction, search)
    Tabu().run(reduction, search, steps, work)


def certify(problem: Problem, result: Result, *, effort: float = 0.1) -> Result:
    """Return any selector's result with a bound and a gap, from the top of the search tree.

    The selection stays as it is; the status becomes "optimal" if the bound proves it so.
    """
    proof = solve(problem, BranchAndBound(effort=effort), start=result.selected)
    search = Search(problem)
    if result.status in ("optimal", "feasible"):
        search.offer(result.selected)
    if proof.cause is not None:
        search.prove_infeasible(proof.cause)
    for bound in (result.bound, proof.bound):
        if bound is not None:
            search.prove_bound(bound)
    proved = search.result(result.solver)
    return replace(result, bound=proved.bound, status=proved.status, cause=proved.cause)
