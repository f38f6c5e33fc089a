"""Setting up the search of `branching`, and running it in slices."""

import numpy as np

from optsum.problem import Problem, matrices
from optsum.problem.matrices import Floats, Indices, Matrix
from optsum.solvers.bnb.node import root
from optsum.solvers.front.branching import (
    BENEFIT,
    FINISHED,
    FIRST,
    NEXT,
    SAVING,
    STATE,
    TOO_DEEP,
    UNOPENED,
    WEIGHTED,
    Overlaps,
    Path,
    corner_search,
)
from optsum.solvers.kernels.model import reduce
from optsum.solvers.presolve import tightest_row

CALL = 200_000  # The work that Python does around each call.
WIDTH = 256  # Of a knapsack's table. Longer or fractional lengths are scaled and rounded down.
LISTS = 128  # The stack has room for this many lists of all the items.


class CornerSearch:
    """Searches one problem again and again, with different prices and lengths.

    Without a redundancy, a corner is simply a value to beat.
    """

    def __init__(self, problem: Problem, redundancy: Matrix | None = None) -> None:
        self.reduction = reduction = reduce(problem)
        model, items, forced = reduction.model, reduction.items, reduction.forced
        pairs, linear, constant = np.zeros((0, 0)), np.zeros(len(items)), 0.0
        if redundancy is not None:
            usable, size = np.append(items, forced), len(items)
            whole = matrices.block(redundancy, usable, usable)
            whole = (whole + whole.T) / 2
            np.fill_diagonal(whole, 0)
            pairs, linear = whole[:size, :size].copy(), whole[:size, size:].sum(axis=1)
            constant = float(whole[size:, size:].sum() / 2)
        kept = tightest_row(model.lengths, model.budget)
        lengths, room = model.lengths[kept], min(model.budget[kept], model.lengths[kept].sum())
        exact = room < WIDTH and not (lengths % 1).any()
        scale = 1.0 if exact else (WIDTH - 0.5) / max(room, 1e-300)
        self._overlaps = Overlaps(
            pairs=pairs,
            linear=linear,
            constant=constant,
            offset=reduction.offset,
            function=model.function,
            bounded=not problem.gains_may_rise,
            grants=np.zeros((3, len(items), int(room * scale) + 1)),
            steps=(lengths * scale).astype(np.intp),
            kept=kept,
            scale=scale,
        )
        self._forced_length = problem.lengths[0, forced].sum()
        self._rewards = -model.pairs if len(model.pairs) else np.zeros((1, 1))
        self._grant(BENEFIT, self._rewards)
        self._grant(SAVING, -pairs)
        self._state = np.zeros(1, STATE)[0]

    @property
    def work(self) -> int:
        """The work of all searches so far, in units of about a nanosecond."""
        return int(self._state["work"])

    @property
    def nodes(self) -> int:
        """The nodes opened so far."""
        return int(self._state["nodes"])

    @property
    def gains(self) -> int:
        """The gains worked out so far."""
        return int(self._state["gains"])

    @property
    def bound(self) -> float:
        """The most benefit among the selections that are still to be searched."""
        if self._state["depth"] < FINISHED:
            return np.inf
        frames, bounds = self._path.frames[: self._state["depth"] + 1], self._path.bounds
        waiting = (bounds[frame[FIRST] : frame[NEXT], BENEFIT] for frame in frames)
        return max((each.max(initial=-np.inf) for each in waiting), default=-np.inf)

    @property
    def running(self) -> bool:
        """Whether there is more to search."""
        return self._state["depth"] not in (FINISHED, TOO_DEEP)

    @property
    def finished(self) -> bool:
        """Whether it is proved that nothing lies beyond the corners that were last given."""
        return bool(self._state["depth"] == FINISHED)

    def begin(self, price: float, length: float) -> None:
        """Start at the root, among the selections within a length."""
        model, size = self.reduction.model, len(self.reduction.items)
        budget = model.budget.copy()
        budget[0] = min(budget[0], max(length - self._forced_length, 0))
        self._model, places = (
            model._replace(budget=budget, function=np.zeros(0)),
            LISTS * (size + 1),
        )
        self._path = Path(
            node=root(model),
            frames=np.empty((size + 2, 5), dtype=np.intp),
            items=np.arange(places),
            bounds=np.empty((places, 3)),
            profits=np.empty((size, 3)),
            rates=np.empty(size),
            tables=np.empty((2, self._overlaps.grants.shape[2])),
            here=np.empty(3),
        )
        if self._overlaps.grants[BENEFIT:].any():
            charges = price * self._overlaps.pairs if price else 0
            self._grant(WEIGHTED, self._rewards - charges)
            self._state["work"] += 100 * size * size
        self._state["depth"], self._state["price"] = UNOPENED, price
        self._state["work"] += CALL

    def advance(self, corners: Floats, sought: Floats, work: int) -> Indices | None:
        """Search on for some work, or until a selection beyond one of `sought` can be returned."""
        state, fixed = self._state, self._path.node.fixed
        state["work"] += CALL
        state["pause"] = self.work + work
        found = corner_search(self._model, self._overlaps, self._path, state, corners, sought)
        self.reduction.oracle.check()
        return self.reduction.expand(fixed.members[: fixed.size[0]]) if found else None

    def _grant(self, direction: int, rewards: Floats) -> None:
        """Fill in each item's continuous knapsack of rewards, for every room."""
        grants, steps = self._overlaps.grants[direction], self._overlaps.steps + 1e-9
        grants[:] = 0
        for item in np.flatnonzero((rewards > 0).any(axis=1)):
            partners = np.flatnonzero(rewards[item] > 0)
            partners = partners[np.argsort(-rewards[item, partners] / steps[partners])]
            filled, paid = steps[partners].cumsum(), rewards[item, partners].cumsum()
            rooms = np.arange(grants.shape[1]) + 1e-9 * len(steps)
            grants[item] = np.interp(rooms, np.append(0, filled), np.append(0, paid)) / 2
