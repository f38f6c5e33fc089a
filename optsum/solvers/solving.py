"""`solve()`, the one door to every selector."""

import math
from collections.abc import Iterable
from importlib import import_module
from numbers import Real

import numpy as np
from scipy import sparse

from optsum.errors import UsageError, check_choice, check_count
from optsum.problem import Problem, Result
from optsum.problem.functions import LogDeterminant
from optsum.problem.matrices import Factors
from optsum.solvers.kernels.excess import column_excess
from optsum.solvers.presolve import decided_items, plain_infeasibility
from optsum.solvers.search import Callback, Search, Selector
from optsum.solvers.shortlist import narrow

# Each selector lives in the module of its name, which is imported only when it is asked for.
SELECTORS = {
    "bnb": "BranchAndBound",
    "ilp": "Ilp",
    "cpsat": "CpSat",
    "pso": "Pso",
    "ga": "Ga",
    "de": "De",
    "anneal": "Anneal",
    "tabu": "Tabu",
    "greedy": "Greedy",
    "mmr": "Mmr",
}
_COMPILED = ("bnb", "greedy", "tabu", "mmr", "pso", "ga", "de", "anneal")


def solve(
    problem: Problem,
    solver: str | Selector = "bnb",
    *,
    time_limit: float | None = None,
    evaluations: int | None = None,
    gap: float | None = None,
    seed: int = 0,
    start: Iterable[int] | None = None,
    callback: Callback | None = None,
) -> Result:
    """Run a selector, and return its best selection, checked and scored afresh.

    Args:
        problem: What to solve.
        solver: A selector's name, its settings object, or any object with a `select` method.
        time_limit: Seconds, without one-time compilation. Replaces the default limit on work.
        evaluations: A limit on work, in whole selections scored. Replaces the default limit too.
        gap: Stop once the selection is proved to be within this share of the optimum.
        seed: Seeds the run's own random generator.
        start: A known selection to beat. It is ignored if it is not feasible.
        callback: Called with a `Progress` now and then. It stops the run by returning True.
    """
    check_limits(time_limit, evaluations, seed, gap)
    if not isinstance(problem, Problem):
        raise UsageError(f"problem must be a Problem, not {type(problem).__name__}")
    selector = as_selector(solver)
    name = selector_name(selector)
    caller = problem.tally  # Of a selector that has called this one.
    problem = problem if caller is None else problem.counted(None)
    search = Search(
        problem,
        time_limit=time_limit,
        evaluation_limit=evaluations,
        gap=gap or 0.0,
        seed=seed,
        callback=callback,
    )
    if (cause := plain_infeasibility(problem)) is not None:
        search.prove_infeasible(cause)
    else:
        if start is not None:
            search.keep(start)
        if name not in _COMPILED:
            selector.select(problem.counted(search.tally), search)
        else:
            selector.select(
                narrow(problem, search) if problem.function is None else problem, search
            )
        _settle_short_selection(problem, search)
    if caller is not None:
        caller.selections += search.tally.selections
        caller.gains += search.tally.gains
    return search.result(name)


def as_selector(solver: str | Selector) -> Selector:
    """Return the selector that a name stands for, or an object once it is seen to be one."""
    if isinstance(solver, str):
        return selector_class(solver)()
    if isinstance(solver, type) or not isinstance(solver, Selector):
        raise UsageError("solver must be a name or an object with a select method")
    return solver


def selector_class(name: str) -> type[Selector]:
    """Return the settings class of the selector with this name."""
    check_choice(name, "solver", SELECTORS)
    return getattr(import_module(f"optsum.solvers.{name}"), SELECTORS[name])


def selector_name(selector: Selector) -> str:
    """Return the name that a selector is chosen by, or its class's name if it has none."""
    kind = type(selector).__name__
    return next((name for name, known in SELECTORS.items() if known == kind), kind)


def warm() -> None:
    """Compile every kernel now, by solving a small problem of each kind."""
    plain, overlap = Problem([2, 3, 4, 5], 9, relevance=[3, 4, 5, 6]), np.ones((4, 4))
    for name in _COMPILED:
        solve(plain.replace(coverage=overlap), name)
        for sign in (1, -1):
            solve(plain.replace(redundancy=sign * overlap), name)
    solve(plain.replace(function=LogDeterminant(np.eye(4)), submodular=True))
    column_excess(Factors(sparse.eye_array(4)), np.zeros(4))(np.arange(4))


def check_limits(
    time_limit: float | None, evaluations: int | None, seed: int, gap: float | None = None
) -> None:
    """Raise unless the limits and the seed are ones that `solve()` takes."""
    if time_limit is not None and not (isinstance(time_limit, Real) and time_limit >= 0):
        raise UsageError(f"time_limit must be a number of seconds, 0 or more, not {time_limit!r}")
    if gap is not None and not (isinstance(gap, Real) and 0 <= gap < 1):
        raise UsageError(f"gap must be a share from 0 to below 1, such as 0.01, not {gap!r}")
    if evaluations is not None:
        check_count(evaluations, "evaluations", least=1)
    check_count(seed, "seed", least=0)


def _settle_short_selection(problem: Problem, search: Search) -> None:
    """Fall back on the forced items alone, and break MCMR's tie among lone items by relevance."""
    if search.value < 0 or search.selected is None or problem.function is not None:
        search.keep(decided_items(problem)[0])
    if problem.pairwise_relevance and search.selected is not None and len(search.selected) < 2:
        free = decided_items(problem)[1]
        for item in free[np.argsort(-problem.relevance[free], kind="stable")].tolist():
            if problem.violation([item]) is None:
                if math.isclose(problem.value([item]), search.value):
                    search.selected = (item,)
                return
