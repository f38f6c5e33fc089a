"""The `bnb` selector: which searches run on a problem, in what order and for how long."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from optsum.problem import Problem, Result
from optsum.solvers import solve
from optsum.solvers.bnb import direct
from optsum.solvers.bnb.explorer import Explorer, Probe
from optsum.solvers.checks import check_real
from optsum.solvers.greedy import Greedy
from optsum.solvers.kernels.model import Reduction, reduce, without_vast_penalties
from optsum.solvers.search import Search
from optsum.solvers.tabu import Tabu

SECOND = 1e9  # In units of work, roughly.
EVALUATION = 20  # At least, in units of work.
DIRECT_WORK = 0.15 * SECOND
TABU_AFTER = 0.1 * SECOND  # It comes again each time the work doubles.
PROBE_AFTER = 0.5 * SECOND
VAST = 1e4  # A penalty this many times the largest gain would cost the sums too many digits.


@dataclass(frozen=True, kw_only=True)
class BranchAndBound:
    """Search depth first under a Lagrangian bound, until the best selection is proved optimal.

    It always returns its best selection with a valid bound.

    Attributes:
        effort: The work to stop at when no limit is given, in units of about a second. It is
            counted, not timed, so the same problem gives the same result on every run.
    """

    effort: float = 2.0

    def __post_init__(self) -> None:
        check_real(self, "effort", 1e-9, math.inf)

    def select(self, problem: Problem, search: Search) -> None:
        """Search until the proof is complete or a limit is reached."""
        if problem.function is not None:
            from optsum.solvers.functions.proof import search_function

            search_function(problem, search, partial(self._work_left, search))
            return
        reduction = reduce(problem)
        if direct.applies(reduction.model):
            work = min(DIRECT_WORK, 400 * reduction.model.pairs.size, self._work_left(search) / 4)
            if direct.search_directly(reduction, search, work):
                search.should_stop()  # Shows the callback the proof.
                return
        if len(reduction.model.pairs):
            _improve(reduction, search, steps=200, work=2e7)
        for capped, target in _cappings(reduction, search):
            if not self._explore(capped, search, target) or search.value >= target:
                return

    def _work_left(self, search: Search, done: float = 0) -> float:
        if not search.limited:
            return self.effort * SECOND - done
        return min(search.seconds_left * SECOND / 2, search.gains_left * EVALUATION)

    def _explore(self, reduction: Reduction, search: Search, target: float) -> bool:
        """Search in slices, between which limits and Ctrl-C are seen; say if the tree ran out."""
        main, probe = Explorer(reduction, search, target), None
        work, next_tabu = 0, TABU_AFTER
        while True:
            left = self._work_left(search, work)
            if probe is None and search.value > target and work > min(PROBE_AFTER, left):
                probe = Probe(reduction, search, main.work)
            explorer = probe if probe and probe.is_behind(main.work) else main
            work += explorer.advance(left)
            if search.should_stop() or self._work_left(search, work) <= 0:
                return False
            if explorer.finished:
                return True
            if work >= next_tabu:
                _improve(reduction, search, steps=math.inf, work=next_tabu / 20)
                next_tabu *= 2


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


def _improve(reduction: Reduction, search: Search, *, steps: float, work: float) -> None:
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
