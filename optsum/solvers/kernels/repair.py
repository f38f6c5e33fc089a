"""Making a population's members feasible and scoring them, for `pso`, `ga`, `de` and `anneal`."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from optsum.problem import Problem
from optsum.problem.matrices import Floats, Indices
from optsum.solvers.compiled import kernel, subroutine
from optsum.solvers.functions.oracle import PYTHON_WORK
from optsum.solvers.greedy import fill
from optsum.solvers.kernels.model import FlatModel, Reduction, reduce
from optsum.solvers.kernels.selection import (
    Selection,
    add_with_needs,
    clear,
    costs,
    covers_alone,
    empty_selection,
    gain,
    has_room,
    helps_minimum,
    meet_demands,
    meets_minimum,
)
from optsum.solvers.search import Search

REPAIRS = ("gain", "random")
DEFAULT_WORK = 100_000_000  # Bits and gains; ends a default run early on large problems.
UNIT = 15  # About the nanoseconds of a unit of work, by which a function's calls are weighed.
POLISH_STEPS = 200
MOST_SCANNED = 300  # A member with more items is repaired faster from a heap.
FIRST_PROPOSALS = 8  # A random member holds this many times the items that fit.
NOISE = 0.3  # The repair sees each cost raised by up to this share.
EXPONENTS = np.linspace(0.5, 1, 4)  # Each member's repair takes one, for gain / cost ** exponent.


class Bench(NamedTuple):
    """Working arrays. Each member reads `order` and `noise` from a place of its own.

    `alone` is what each item covers by itself, and `opening` its worth as a first pick. Row k of
    `prices` is `cost ** EXPONENTS[k]`. The last three serve the member that is being repaired.
    """

    rewards: bool
    may_rise: bool
    alone: Floats
    opening: Floats
    prices: Floats
    order: Indices
    noise: Floats
    wanted: Indices
    price: Floats
    covers: Floats


class Workshop:
    """Cuts each member down to a feasible selection, and offers the best to the search.

    The "gain" repair keeps a member's own items in order of gain per cost, with a little noise,
    and the "random" repair keeps them in random order. Either adds an item only because another
    requires it or, at random, to reach a minimum length.
    """

    def __init__(self, problem: Problem, search: Search, repair: str) -> None:
        self.search, self.reduction = search, reduce(problem)
        self.size = len(self.reduction.items)
        model = self.reduction.model
        self._by_gain, self._selection = repair == "gain", empty_selection(model)
        self._bench = _bench(problem, self.reduction, search.rng)
        self._bits = 0
        self._room = _room(model)

    def share(self, times: Any) -> Any:
        """Return the share of all items that is so many times those that fit; at most a half."""
        return np.minimum(times * self._room / self.size, 0.5)

    def random_members(self, count: int) -> NDArray[np.bool_]:
        """Draw members that hold several times as many items as fit."""
        return self.search.rng.random((count, self.size)) < self.share(FIRST_PROPOSALS)

    def repair(self, members: NDArray[np.bool_]) -> Floats:
        """Repair members in place and return their values: -inf where that failed."""
        search = self.search
        if self.reduction.oracle.work < PYTHON_WORK or search.time_limit is None:
            return self._repair_all(members)
        # A Python function may be slow, so look at the clock before each member.
        values = np.full(len(members), -np.inf)
        for place in range(len(members)):
            if search.seconds_left or search.selected is None:
                values[place] = self._repair_all(members[place : place + 1])[0]
        return values

    def _repair_all(self, members: NDArray[np.bool_]) -> Floats:
        search, reduction = self.search, self.reduction
        search.rng.shuffle(self._bench.order)
        values, draws = np.full(len(members), -np.inf), search.rng.random((len(members), 2))
        quota = int(min(search.gains_left, 2**62))
        arguments = members, draws, self._by_gain, quota, search.seats, values
        repaired, gains = _repair(reduction.model, self._selection, self._bench, *arguments)
        reduction.oracle.check()
        search.tally.selections += repaired
        search.tally.gains += gains
        self._bits += members.size
        best = values.argmax()
        if improves(reduction.offset + float(values[best]), search.value):
            search.keep(reduction.expand(members[best]))
        return values

    def should_stop(self, rounds_left: int) -> bool:
        """Say whether a limit ends the run or, without one, the default amount of work."""
        work = self._bits + self.search.tally.gains * (1 + self.reduction.oracle.work // UNIT)
        spent = rounds_left <= 0 or work >= DEFAULT_WORK
        return self.search.should_stop() or (spent and not self.search.limited)

    def polish(self) -> None:
        """Improve the best selection by a short tabu search, within the limits."""
        from optsum.solvers.tabu import Tabu

        Tabu().run(self.reduction, self.search, POLISH_STEPS, DEFAULT_WORK)


def improves(value: float, best: float) -> bool:
    """Say whether a value beats the best by more than the order of a sum could explain."""
    return value > best and not math.isclose(value, best, rel_tol=1e-12)


def _bench(problem: Problem, reduction: Reduction, rng: np.random.Generator) -> Bench:
    model, may_rise = reduction.model, problem.gains_may_rise
    size, alone = len(model.relevance), covers_alone(model)
    if problem.function is not None:
        alone = problem.gains(reduction.forced)[reduction.items] - model.relevance
    opening = model.relevance + alone
    if len(model.pairs) and not opening.any():
        opening = -model.pairs.mean(axis=1)  # MCMR scores any lone item 0.
    return Bench(
        rewards=bool(min(model.pairs.min(initial=0), model.rules.cost.min(initial=0)) < 0),
        may_rise=may_rise,
        alone=alone,
        opening=opening,
        prices=costs(model) ** EXPONENTS[:, None],
        order=np.arange(size),
        noise=1 + NOISE * rng.random(size),
        wanted=np.zeros(size, dtype=np.intp),
        price=np.zeros(size),
        covers=np.zeros(size),
    )


def _room(model: FlatModel) -> float:
    """Return how many items of average length fit; at least 1, and at most half of all."""
    totals = model.lengths.sum(axis=1)
    binding = totals > np.maximum(model.budget, 0)
    share = np.min(model.budget[binding] / totals[binding], initial=0.5)
    return max(1.0, float(share) * len(model.relevance))


@kernel
def _repair(
    model: FlatModel,
    selection: Selection,
    bench: Bench,
    members: NDArray[np.bool_],
    draws: Floats,
    by_gain: bool,
    quota: int,
    seats: int,
    values: Floats,
) -> tuple[int, int]:
    """Repair and score members until the quota is spent, each counting as `seats` gains.

    Returns the members done and the gains computed.
    """
    size, gains = len(bench.order), 0
    for member in range(len(members)):
        clear(model, selection)
        first, count = int(draws[member, 0] * size), 0
        exponent = int(draws[member, 1] * len(bench.prices))
        for place in range(first - size, first):
            item = bench.order[place]
            selection.merit[item] = members[member, item] + bench.noise[item - first]
            if members[member, item]:
                bench.wanted[count], bench.covers[item] = item, bench.alone[item]
                bench.price[item] = bench.prices[exponent, item] * bench.noise[item - first]
                count += 1
        met = meet_demands(model, selection)
        if by_gain and count > MOST_SCANNED:
            rising = bench.may_rise or (bench.rewards and len(model.pairs) > 0)
            lazy, heap = not rising, bench.wanted[:count]
            gains += fill(model, selection, bench.price, 1.0, lazy, heap, bench.covers)
        elif by_gain:
            gains += _keep_by_gain(model, selection, bench, count)
        else:
            for place in range(count):
                add_with_needs(model, selection, bench.wanted[place])
        for place in range(first - size, first):
            if meets_minimum(model, selection):
                break
            if helps_minimum(model, selection, bench.order[place]):
                add_with_needs(model, selection, bench.order[place])
        if met and meets_minimum(model, selection):
            values[member] = selection.value[0]
        for item in range(size):
            members[member, item] = selection.chosen[item]
        if gains + (member + 1) * seats >= quota:
            return member + 1, gains
    return len(members), gains


@subroutine
def _keep_by_gain(model: FlatModel, selection: Selection, bench: Bench, count: int) -> int:
    """Add wanted items by weighted gain while they fit and help; return the gains computed.

    What an item would cover can only fall, so `covers` is brought up to date for the leader alone.
    So it is for a function, unless its gains may rise.
    """
    gains, fresh = count, -1
    stale = model.cover_rows + len(model.function) > 0 and not bench.may_rise
    while count:
        first, best, top = selection.size[0] == 0, bench.wanted[0], -np.inf
        for place in range(count):
            item = bench.wanted[place]
            if bench.may_rise and not first:
                bench.covers[item] = gain(model, selection, item) - selection.linear[item]
                gains += 1
            worth = bench.opening[item] if first else selection.linear[item] + bench.covers[item]
            if worth > top * bench.price[item]:
                best, top = item, worth / bench.price[item]
        if stale and not first and best != fresh:
            bench.covers[best], fresh = gain(model, selection, best) - selection.linear[best], best
            gains += 1
            continue
        # Where pairs are rewards, a first item that adds nothing opens the way to them.
        if (
            top > 0
            or (first and (bench.rewards or bench.may_rise))
            or helps_minimum(model, selection, best)
        ):
            add_with_needs(model, selection, best)
        elif meets_minimum(model, selection):
            break
        listed, count = count, 0
        for place in range(listed):
            item = bench.wanted[count] = bench.wanted[place]
            count += item != best and has_room(model, selection, item)
    return gains
