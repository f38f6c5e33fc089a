"""What the constraints decide before any search: items forced in, items ruled out."""

from collections import defaultdict
from copy import copy

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from optsum.problem import Problem
from optsum.problem.matrices import Floats, Indices, Matrix
from optsum.problem.needs import NO_NEEDS

# Passes that bar an item for want of what it needs. The search sees to any that these leave.
BARRING_PASSES = 30
# With more partners an item than this, the bound on dense pairs is the stronger.
MOST_PARTNERS = 8
MOST_PAIRED = 2000  # The most open items whose pairs are held dense.


def decided_items(problem: Problem) -> tuple[Indices, Indices]:
    """Return items that every feasible selection holds, and those that are still open."""
    forced = np.zeros(problem.size, dtype=bool)
    room = problem.limits[1]
    if len(problem.include):
        forced[problem.include] = True
        _spread(forced, problem.requires)
        room = room - problem.lengths @ forced
    usable = (problem.lengths <= room[:, None]).all(axis=0) | forced
    usable[problem.exclude] = False
    if len(problem.include) and len(problem.conflicts):
        usable[problem.conflicts[:, ::-1][forced[problem.conflicts]]] = False
    if len(problem.requires) or len(problem.requires_any):
        _bar_the_unsupported(problem, usable)
    return forced.nonzero()[0], (usable > forced).nonzero()[0]


def has_dense_pairs(problem: Problem) -> bool:
    """Say whether the selectors hold the pair term as a dense matrix."""
    matrix: Matrix = problem.redundancy
    if problem.pairwise_relevance or not sparse.issparse(matrix):
        return problem.has_pairs
    return problem.size <= MOST_PAIRED and matrix.nnz > MOST_PARTNERS * problem.size


def tightest_row(lengths: Floats, rooms: Floats) -> int:
    """Return the length row that admits the fewest items."""
    return int(np.argmax(lengths.sum(axis=1) / (rooms + 1e-200)))


def plain_infeasibility(problem: Problem) -> str | None:
    """Return why the problem is infeasible, if that shows without a search."""
    if len(problem.include) == 0 and not problem.minimum.any():
        return None
    forced, free = decided_items(problem)
    usable = np.zeros(problem.size, dtype=bool)
    usable[forced] = usable[free] = True
    # What the forced items lack may yet come from others, if those are usable.
    alone = copy(problem)
    vars(alone).update(minimum=0 * problem.minimum, requires_any=NO_NEEDS)
    if (broken := alone.violation(forced)) is not None:
        return f"the included items and those they require break a constraint: {broken}"
    if len(needs := problem.requires_any):
        for row in (usable[needs.items] & needs.lacking(usable)).nonzero()[0].tolist():
            if (item := needs.items[row]) in forced:
                return f"item {item} must be chosen, but none of {needs.options_of(row)} can be"
    reach = problem.lengths @ usable
    for row, (least, most) in enumerate(zip(*problem.limits, strict=True)):
        minimum = f"the minimum of {problem.minimum[row]:g} in row {row}"
        if least > most:
            return f"{minimum} is over the budget of {problem.budget[row]:g}"
        if least > reach[row]:
            return f"{minimum} is more than the {reach[row]:g} that the usable items add up to"
    return None


def _bar_the_unsupported(problem: Problem, usable: NDArray[np.bool_]) -> None:
    needs, (items, needed) = problem.requires_any, problem.requires.T
    for _ in range(BARRING_PASSES):
        before = np.count_nonzero(usable)
        usable[items[~usable[needed]]] = False
        if len(needs):
            usable[needs.items[needs.lacking(usable)]] = False
        if np.count_nonzero(usable) == before:
            return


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
