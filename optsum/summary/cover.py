"""The shortest selection that reaches a share of all the coverage there is."""

import logging
import math
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from optsum.errors import UsageError
from optsum.problem import Problem, Result, Status
from optsum.solvers.search import Callback, Progress

Solve = Callable[[Problem, Iterable[int] | None, Callback | None], Result]

logger = logging.getLogger("optsum")


def shortest_cover(
    problem: Problem,
    share: float,
    solve: Solve,
    callback: Callback | None = None,
    time_limit: float | None = None,
) -> tuple[Problem, Result]:
    """Bisect on the first length row. Returns the coverage problem at that length, and its result.

    The result is "optimal" only if every shorter budget was proved to fall short. `time_limit` is
    for all the steps together.
    """
    if problem.coverage is None:
        raise UsageError("cover needs a coverage term: use the objective coverage or facility")
    problem = problem.replace(relevance=None, redundancy=None, pairwise_relevance=False)
    whole = problem.value(np.setdiff1d(np.arange(problem.size), problem.exclude))
    target = share * whole * (1 - 1e-9)

    allowed = math.inf if time_limit is None else time_limit
    patience, evaluations = math.inf, 0

    def spent(progress: Progress, part: float = 1) -> bool:
        nonlocal evaluations
        evaluations = progress.evaluations
        stopped = callback is not None and callback(progress)
        late = progress.seconds >= part * (allowed - seconds)
        return bool(stopped or late or evaluations >= patience)

    def decided(progress: Progress) -> bool:
        short = progress.bound is not None and progress.bound < target
        return spent(progress, 1 / 4) or short or (progress.value or 0) >= target

    def within(length: float) -> Problem:
        return problem.replace(budget=[length, *problem.budget[1:]])

    def length_of(result: Result) -> int:
        return math.ceil(problem.lengths[0, list(result.selected)].sum())

    best = solve(problem, None, lambda progress: (progress.value or 0) >= target)
    if not best.selected or not whole:
        return problem, best
    if best.value < target:
        logger.warning("the summary covers %.1f%%: no more fits", 100 * best.value / whole)
        target = best.value * (1 - 1e-9)
    too_short, proved, seconds = int(problem.minimum[0]) - 1, True, best.seconds
    while length_of(best) - too_short > 1:
        middle = (too_short + length_of(best)) // 2
        result = solve(within(middle), None, decided)
        seconds += result.seconds
        if result.value >= target:
            best = result
        else:
            too_short = middle
            refuted = result.bound is not None and result.bound < target
            proved = refuted or result.status in (Status.OPTIMAL, Status.INFEASIBLE)
            if not proved and patience == math.inf:
                # The steps to come are closer still, so they only look for summaries.
                patience = evaluations / 10
    shortest = within(length_of(best))
    final = solve(shortest, best.selected, spent)
    status = final.status if proved else Status.FEASIBLE
    return shortest, replace(final, status=status, seconds=seconds + final.seconds)
