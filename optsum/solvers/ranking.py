"""The k best distinct selections, by Lawler's partition of whatever is not yet listed."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from optsum.errors import check_count
from optsum.problem import OPTIMAL_GAP, Problem, Result, Status, relative_gap
from optsum.solvers.search import Search, Selector
from optsum.solvers.solving import check_limits, solve


def solve_best(
    problem: Problem,
    count: int,
    solver: str | Selector = "bnb",
    *,
    time_limit: float | None = None,
    evaluations: int | None = None,
    gap: float | None = None,
    seed: int = 0,
) -> list[Result]:
    """Return up to `count` different selections, best first.

    A result's bound holds for every selection that is not listed before it, so "optimal" proves
    its rank. If nothing feasible is found, the list holds the one result that says so. The limits
    are for the whole call; the other arguments are those of `solve()`.
    """
    check_count(count, "count", least=1)
    check_limits(time_limit, evaluations, seed, gap)
    whole = Search(problem, time_limit=time_limit, evaluation_limit=evaluations)
    first = solve(problem, solver, gap=gap, seed=seed, **_share(whole, count))
    whole.evaluations = first.evaluations
    parts, listed = [(problem, first)], []
    while found := [part for part in parts if part[1].status in (Status.OPTIMAL, Status.FEASIBLE)]:
        region, result = best = max(found, key=lambda part: part[1].value)
        listed.append(result)
        if len(listed) == count:
            break
        parts.remove(best)
        pieces = list(_without(problem, region, result.selected))
        for done, piece in enumerate(pieces):
            to_come = len(pieces) * (count - len(listed)) - done
            limits = _share(whole, to_come)
            parts.append((piece, solve(piece, solver, gap=gap, seed=seed, **limits)))
            whole.evaluations += parts[-1][1].evaluations
    unlisted = [result.bound for _, result in parts if result.status is not Status.INFEASIBLE]
    listed.sort(key=lambda result: -result.value)
    return [_bounded(result, unlisted) for result in listed] or [first]


def _share(whole: Search, solves: int) -> dict:
    """Return the limits for one of several solves that are still to come."""
    limits: dict[str, float] = {}
    if whole.time_limit is not None:
        limits["time_limit"] = whole.seconds_left / solves
    if whole.evaluation_limit is not None:
        limits["evaluations"] = max(1, int(whole.evaluations_left) // solves)
    return limits


def _without(problem: Problem, region: Problem, selected: tuple[int, ...]) -> Iterator[Problem]:
    """Split a region of a problem, less one selection, into regions that do not overlap."""
    free = np.setdiff1d(np.array(selected, dtype=np.intp), region.include)
    for place, item in enumerate(free):
        include = np.concatenate([region.include, free[:place]])
        yield region.replace(include=include, exclude=np.append(region.exclude, item))
    # What remains holds the whole selection and, by one more length row, something else.
    others = ~np.isin(np.arange(problem.size), selected)
    yield region.replace(
        include=selected,
        lengths=np.vstack([problem.lengths, others]),
        budget=np.append(problem.budget, np.inf),
        minimum=np.append(problem.minimum, 1),
    )


def _bounded(result: Result, unlisted: list[float | None]) -> Result:
    known = [bound for bound in unlisted if bound is not None]
    if len(known) < len(unlisted):
        return replace(result, bound=None, status=Status.FEASIBLE)
    bound = max([result.value, *known])
    proved = relative_gap(result.value, bound) <= OPTIMAL_GAP
    return replace(result, bound=bound, status=Status.OPTIMAL if proved else Status.FEASIBLE)
