"""A spot check of the claim that a function is submodular."""

import numpy as np

from optsum.errors import InputError
from optsum.problem import OPTIMAL_GAP
from optsum.problem.functions import SetFunction, evaluate
from optsum.solvers.presolve import decided_items
from optsum.solvers.search import Search

ROUNDS, PROBES = 20, 24  # Pairs of nested selections, and the items whose gains each compares.


def check_submodular(search: Search) -> None:
    """Raise if an item is seen to add more to a selection than to a part of that selection."""
    problem = search.problem
    if (function := problem.function) is None or not problem.submodular:
        return
    forced, free = (items.tolist() for items in decided_items(problem))
    rng = np.random.default_rng(0)
    for _ in range(ROUNDS if len(free) > 1 else 0):
        if search.seconds_left == 0:
            return
        order = rng.permutation(free).tolist()
        many = int(rng.integers(1, min(search.seats + 2, len(free))))
        few = int(many * rng.random() ** 2)
        part, whole = sorted(forced + order[:few]), sorted(forced + order[:many])
        _compare(function, part, whole, order[many : many + PROBES])


def _compare(function: SetFunction, part: list[int], whole: list[int], items: list[int]) -> None:
    bases = [evaluate(function, base) for base in (part, whole)]
    for item in items:
        values = [evaluate(function, sorted([*base, item])) for base in (part, whole)]
        early, late = np.subtract(values, bases)
        if late - early > OPTIMAL_GAP * np.abs(values + bases).max():
            raise InputError(
                f"function is declared submodular, but item {item} adds {early:.6g} to {part} "
                f"and more, {late:.6g}, to {whole}"
            )
