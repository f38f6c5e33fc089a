"""What the constraints decide before any search: items forced in, items ruled out."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from optsum.problem import Problem
from optsum.problem.matrices import Floats, Indices


def decided_items(problem: Problem) -> tuple[Indices, Indices]:
    """Return the items that every feasible selection holds, and those that are still open."""
    forced = np.zeros(problem.size, dtype=bool)
    forced[problem.include] = True
    _spread(forced, problem.requires)
    room = problem.limits[1] - problem.lengths[:, forced].sum(axis=1)
    barred = (problem.lengths > room[:, None]).any(axis=0) & ~forced
    barred[problem.exclude] = True
    barred[problem.conflicts[:, ::-1][forced[problem.conflicts]]] = True
    _spread(barred, problem.requires[:, ::-1])
    return np.flatnonzero(forced), np.flatnonzero(~forced & ~barred)


def tightest_row(lengths: Floats, rooms: Floats) -> int:
    """Return the length row that admits the fewest items."""
    return int(np.argmax(lengths.sum(axis=1) / (rooms + 1e-200)))


def plain_infeasibility(problem: Problem) -> str | None:
    """Return why the problem is infeasible, if that shows without a search."""
    if len(problem.include) == 0 and not problem.minimum.any():
        return None
    forced, free = decided_items(problem)
    if (broken := problem.replace(minimum=None).violation(forced)) is not None:
        return f"the included items and those they require break a constraint: {broken}"
    reach = problem.lengths[:, np.concatenate([forced, free])].sum(axis=1)
    for row, (least, most) in enumerate(zip(*problem.limits, strict=True)):
        minimum = f"the minimum of {problem.minimum[row]:g} in row {row}"
        if least > most:
            return f"{minimum} is over the budget of {problem.budget[row]:g}"
        if least > reach[row]:
            return f"{minimum} is more than the {reach[row]:g} that the usable items add up to"
    return None


def _spread(marked: NDArray[np.bool_], arrows: Indices) -> None:
    """Mark every item that arrows lead to from a marked one."""
    pending = arrows[marked[arrows[:, 0]] & ~marked[arrows[:, 1]], 1].tolist()
    if not pending:
        return
    targets = defaultdict(list)
    for source, target in arrows.tolist():
        targets[source].append(target)
    while pending:
        if not marked[item := pending.pop()]:
            marked[item] = True
            pending += targets[item]
