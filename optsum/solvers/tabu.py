"""Tabu search over additions, removals and swaps (Glover 1989)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from optsum.problem import Problem
from optsum.problem.matrices import Floats, Indices
from optsum.solvers.checks import check_whole
from optsum.solvers.compiled import inlined, kernel, subroutine
from optsum.solvers.functions.oracle import worth
from optsum.solvers.greedy import Greedy
from optsum.solvers.kernels.flips import Flips, add_released, empty_flips, flip, shift_clashes
from optsum.solvers.kernels.model import FlatModel, Reduction, reduce
from optsum.solvers.search import Search

SCAN = 50_000  # About the most moves scored for one step; long selections try some members.
# Work is the moves scored, plus half of the coverage entries visited.
SLICE = 1_000_000  # Work between two looks at the limits.
DEFAULT_WORK = 400_000_000
UNIT = 3  # About the nanoseconds of a unit of work, by which a function's calls are weighed.
BEST, PENALTY, STEP, IDLE = range(4)


@dataclass(frozen=True, kw_only=True)
class Tabu:
    """From the greedy selection, keep taking the best move that does not undo a recent one.

    The walk may break constraints, at a penalty that rises while it does and falls while it does
    not.

    Attributes:
        steps: The moves to make when no limit is given; fewer on very large problems.
        patience: After this many steps without a new best, restart from part of the best.
    """

    steps: int = 15_000
    patience: int = 200

    def __post_init__(self) -> None:
        check_whole(self, "steps", 1, 10**12)
        check_whole(self, "patience", 1, 10**12)

    def select(self, problem: Problem, search: Search) -> None:
        """Walk until a limit is reached."""
        reduction = reduce(problem)
        Greedy().run(reduction, search)
        if search.limited:
            self.run(reduction, search, np.inf, np.inf)
        else:
            self.run(reduction, search, self.steps, DEFAULT_WORK)

    def run(self, reduction: Reduction, search: Search, steps: float, work: float) -> None:
        """Walk from the search's best selection, for at most these steps and this work."""
        model, size = reduction.model, len(reduction.items)
        flips, walk = empty_flips(model), _start(reduction, search)
        dearness = 1 + reduction.oracle.work // UNIT
        work += search.tally.gains * dearness
        while size and walk.state[STEP] < steps:
            if search.tally.gains * dearness + flips.totals[2] / 2 >= work or search.should_stop():
                break
            best, quota = walk.state[BEST], int(min(SLICE / dearness, search.gains_left))
            draws = search.rng.random((int(min(steps - walk.state[STEP], 200)), 3))
            search.tally.gains += _tabu_search(model, flips, walk, draws, self.patience, quota)
            reduction.oracle.check()
            if walk.state[BEST] > best:
                search.offer(reduction.expand(walk.best))


class Walk(NamedTuple):
    """Item i may not flip before step `frozen[i]`. Row r's breaches count in `units[r]`."""

    best: NDArray[np.bool_]
    state: Floats
    frozen: Floats
    units: Floats
    members: Indices
    staying: Indices
    scores: Floats
    breaches: Floats


def _start(reduction: Reduction, search: Search) -> Walk:
    model, size = reduction.model, len(reduction.items)
    best, value = reduction.mask(search.selected or ()), search.value - reduction.offset
    penalty = abs(value) / best.sum() if value and best.any() else 1.0
    totals = model.lengths.sum(axis=1)
    return Walk(
        best=best,
        state=np.array([value, penalty, 0, 0]),
        frozen=np.zeros(size),
        units=np.count_nonzero(model.lengths, axis=1) / np.where(totals > 0, totals, 1),
        members=np.empty(size + 1, dtype=np.intp),
        staying=np.empty(size, dtype=np.intp),
        scores=np.empty(size),
        breaches=np.empty(size),
    )


@kernel
def _tabu_search(
    model: FlatModel, flips: Flips, walk: Walk, draws: Floats, patience: int, quota: int
) -> int:
    """Take a step for each row of random draws, and return the number of moves scored."""
    state, size, evaluations = walk.state, len(flips.chosen), 0
    visited = flips.totals[2]
    for step in range(len(draws)):
        if state[STEP] == 0 or state[IDLE] >= patience:
            _restart(model, flips, walk, draws[step, 2])
        walk.members[0], count = -1, 1
        for item in range(size):
            if flips.chosen[item]:
                walk.members[count] = item
                count += 1
        tried = min(count, max(8, SCAN // size))
        leaving, entering, top = -1, -1, -np.inf
        for turn in range(tried):
            place = 1 + (int(draws[step, 2] * count) + turn) % (count - 1) if turn else 0
            member = walk.members[place]
            item, score = _best_move(model, flips, walk, member)
            evaluations += size
            if score > top:
                leaving, entering, top = member, item, score
        state[STEP] += 1
        state[IDLE] += 1
        for item in (leaving, entering):
            if item >= 0:
                flip(model, flips, item)
                if flips.chosen[item]:
                    walk.frozen[item] = state[STEP] + draws[step, 0] * (1 + min(count / 3, 6))
                else:
                    walk.frozen[item] = state[STEP] + 1 + draws[step, 1] * min(size / 3, 15)
        feasible = flips.totals[1] == 0
        for row in range(len(flips.used)):
            feasible &= model.minimum[row] <= flips.used[row] <= model.budget[row]
        state[PENALTY] = min(max(state[PENALTY] * (0.9 if feasible else 1.15), 1e-200), 1e200)
        value = flips.totals[0] + _ask(model, flips, walk, -1, False)
        if feasible and value > _to_beat(walk):
            state[BEST], state[IDLE] = value, 0
            for item in range(size):
                walk.best[item] = flips.chosen[item]
        if evaluations + (flips.totals[2] - visited) / 2 >= quota:
            break
    return evaluations


@subroutine
def _ask(model: FlatModel, flips: Flips, walk: Walk, leaving: int, gains: bool) -> float:
    """Return any function's value without `leaving`; if asked, add its `gains` to the scores."""
    if len(model.function) == 0:
        return 0.0
    count = 0
    for item in range(len(flips.chosen)):
        if flips.chosen[item] and item != leaving:
            walk.staying[count] = item
            count += 1
    value = worth(model.function, walk.staying, count, -1)
    for item in range(len(flips.chosen) if gains else 0):
        if not flips.chosen[item]:
            walk.scores[item] += worth(model.function, walk.staying, count, item) - value
    return value


@inlined
def _to_beat(walk: Walk) -> float:
    """The best value, plus more than rounding could add to it on the way round a loop."""
    return walk.state[BEST] * (1 + 1e-11 if walk.state[BEST] > 0 else 1 - 1e-11)


@inlined
def _restart(model: FlatModel, flips: Flips, walk: Walk, draw: float) -> None:
    """Go back to the best selection, and after the first time bar some or all of its members."""
    far, members = draw > 0.6, 1 + walk.best.sum()
    share = 0.0 if walk.state[STEP] == 0 else 40 / members if far else min(0.4, 6 / members)
    for item in range(len(flips.chosen)):
        draw = draw * 997.0 % 1.0 if walk.best[item] else draw
        barred = walk.best[item] and draw < share
        walk.frozen[item] = walk.state[STEP] + (100 if far else 30) * barred
        if flips.chosen[item] != (walk.best[item] and not barred):
            flip(model, flips, item)
    walk.state[IDLE] = 0


@subroutine
def _best_move(model: FlatModel, flips: Flips, walk: Walk, leaving: int) -> tuple[int, float]:
    """Return the best item to bring in as `leaving` goes, and the score. Either may be -1: none.

    A feasible new best outranks every other move, and is allowed even if it undoes a recent one.
    """
    scores, breaches, size = walk.scores, walk.breaches, len(flips.chosen)
    value, broken = flips.totals[0], flips.totals[1]
    for item in range(size):
        scores[item], breaches[item] = flips.worth[item], flips.clash[item]
    if leaving >= 0:
        value, broken = value - flips.worth[leaving], broken - flips.clash[leaving]
        add_released(model, flips, leaving, scores)
        shift_clashes(model, flips, leaving, breaches)
    value, alone = value + _ask(model, flips, walk, leaving, True), broken
    for row in range(len(flips.used)):
        used = flips.used[row] - (model.lengths[row, leaving] if leaving >= 0 else 0.0)
        over, under, unit = used - model.budget[row], model.minimum[row] - used, walk.units[row]
        alone += unit * max(over, under, 0.0)
        for item in range(size):
            length = model.lengths[row, item]
            breach = over + length if over + length > under - length else under - length
            breaches[item] += unit * breach if breach > 0 else 0.0
    best, penalty, now = _to_beat(walk), walk.state[PENALTY], walk.state[STEP]
    allowed = leaving < 0 or walk.frozen[leaving] <= now
    entering, top = -1, value - penalty * alone if leaving >= 0 and allowed else -np.inf
    for item in range(size):
        score = value + scores[item] - penalty * (broken + breaches[item])
        record = (broken + breaches[item] == 0) & (score > best)
        open_ = ~flips.chosen[item] & (record | allowed & (walk.frozen[item] <= now))
        scores[item] = (np.inf if record else score) if open_ else -np.inf
    for item in range(size):
        if scores[item] > top:
            entering, top = item, scores[item]
    return entering, top
