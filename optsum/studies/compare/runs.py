"""One selector's run on one problem, timed fairly, with any failure kept as its result."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

from optsum.errors import UsageError
from optsum.problem import Problem, Result, Status
from optsum.solvers.solving import SELECTORS, selector_name, solve

LATE_SECONDS = 0.25  # A run that passes its limit by this, and by half as well, has overrun.


class Job(NamedTuple):
    problem: Problem
    selector: Any
    seed: int = 0
    time_limit: float | None = None
    evaluations: int | None = None
    gap: float | None = None


@dataclass(frozen=True)
class SolverRun:
    """`outcome` says how the run ended. One "failed" or "unsuited" has an `error` instead."""

    outcome: str
    result: Result | None = None
    error: str | None = None

    @property
    def value(self) -> float | None:
        """The value of the selection, if a feasible one was found."""
        if self.result is None or self.result.status in (Status.INFEASIBLE, Status.UNKNOWN):
            return None
        return self.result.value


def run(job: Job) -> SolverRun:
    limits = job._asdict()
    problem, selector = limits.pop("problem"), limits.pop("selector")
    try:
        if (name := selector_name(selector)) in SELECTORS:
            _rehearse(name, problem.coverage is not None, problem.redundancy is not None)
        result = solve(problem, selector, **limits)
    except UsageError as error:
        return SolverRun("unsuited", error=str(error))
    except Exception as error:  # One selector's fault must not cost the others their rows.
        return SolverRun("failed", error=f"{type(error).__name__}: {error}")
    return SolverRun(_outcome(result, job), result)


def _outcome(result: Result, job: Job) -> str:
    limit = np.inf if job.time_limit is None else job.time_limit
    if result.seconds > max(1.5 * limit, limit + LATE_SECONDS):
        return "overran"
    if result.status is Status.UNKNOWN:
        return "nothing found"
    if result.status is not Status.FEASIBLE:
        return str(result.status)
    if result.evaluations >= (job.evaluations or np.inf):
        return "evaluation limit"
    # Back ends stop a little early, to leave time for handing their answer over.
    return "time limit" if result.seconds >= 0.9 * limit else "finished"


@cache
def _rehearse(name: str, covers: bool, repeats: bool) -> None:
    """Solve a toy of the same kind once in each process, so that no timed run pays for imports."""
    import_module("optsum.solvers.tabu")  # Other selectors call it in only on hard problems.
    overlap = np.ones((4, 4))
    terms = {"coverage": overlap if covers else None, "redundancy": overlap if repeats else None}
    toy = Problem([2, 3, 4, 5], 9, relevance=[3, 4, 5, 6], **terms)  # type: ignore[arg-type]
    solve(toy, name, evaluations=2000)
