"""Search trees, explored in slices of compiled work."""

import math

import numpy as np

from optsum.solvers.bnb.coverage_search import coverage_search
from optsum.solvers.bnb.pair_search import pair_search
from optsum.solvers.bnb.primal_dual import start_pairs
from optsum.solvers.bnb.runs import is_chained
from optsum.solvers.bnb.state import adopt, hand_over, start_state
from optsum.solvers.bnb.tree import plant, replant
from optsum.solvers.kernels.model import Reduction
from optsum.solvers.search import Search

SLICE = 3_000_000  # Work between two looks at the limits.
LONGEST_ROUND = 300_000_000
# A neighbourhood frees this many seats, and gets this much work an entry of the model. More seats
# are seldom searched to any depth in that time.
FREED, NEIGHBOURHOOD_WORK = 24, 100


class Explorer:
    """Looks for selections that beat both the best so far and `target`, if there is one.

    Whatever it finds or proves goes to the search. Exhausting the tree proves that nothing is
    worth more than the larger of the two.
    """

    def __init__(self, reduction: Reduction, search: Search, target: float = -math.inf) -> None:
        self.reduction, self.search, self.target = reduction, search, target
        model = reduction.model
        chained = is_chained(model)
        self._tree, self._state = plant(model, chained), start_state(reduction)
        self._state["chained"], self._state["gap"] = chained, 0.999 * search.gap
        self._state["cutoff"] = max(self._state["cutoff"], target - reduction.offset)
        self._pairs = None
        if len(model.pairs):
            self._tree.shares[0] = best = reduction.mask(search.selected or ())
            self._pairs = start_pairs(model, best)

    @property
    def work(self) -> int:
        """The work done so far, in units of about a nanosecond."""
        return int(self._state["work"])

    @property
    def finished(self) -> bool:
        """Whether no node is left."""
        return bool(self._state["depth"] < 0)

    @property
    def has_branched(self) -> bool:
        """Whether the root's own rounds are over."""
        return bool(self._state["nodes"])

    @property
    def has_dived(self) -> bool:
        """Whether the tree has been down to whole selections."""
        return bool(self._state["dead_ends"])

    def advance(self, work_left: float) -> int:
        """Explore for one slice, or less if little work is left, and return the work done."""
        model, state, search = self.reduction.model, self._state, self.search
        adopt(state, search, self.reduction)
        if self.work >= SLICE and search.gap and search.selected is not None:
            # After one slice at a proof, look only for selections that would break the gap.
            self.target = max(self.target, search.value + state["gap"] * abs(search.value))
            state["cutoff"] = max(state["cutoff"], self.target - self.reduction.offset)
        work, nodes, state["evaluations"] = self.work, int(state["nodes"]), 0
        state["pause"] = work + max(1, min(SLICE, work_left))
        state["hurry"] = work + min(LONGEST_ROUND, work_left)
        if self._pairs is None:
            coverage_search(model, self._tree, state)
        else:
            pair_search(model, self._tree, state, self._pairs)
        search.nodes += int(state["nodes"]) - nodes
        search.tally.gains += int(state["evaluations"])
        self._report()
        return self.work - work

    def _start_from(self, other: "Explorer") -> None:
        """Take the multipliers of another tree's oldest open branch. Dense pairs keep their own."""
        if self._pairs is None:
            tree, source = self._tree, other._tree
            tree.multipliers[0], tree.shares[0] = source.multipliers[0], source.shares[0]
            self._state["per_length"], self._state["rounds"] = other._state["per_length"], 1

    def _report(self) -> None:
        reduction, state, search = self.reduction, self._state, self.search
        refused = hand_over(state, self._tree.best, search, reduction)
        best = reduction.offset + state["value"] if refused else search.value
        bounds = self._tree.bounds[: state["depth"] + 1]
        highest = reduction.offset + bounds[bounds > state["cutoff"]].max(initial=-np.inf)
        if (bound := max(best, self.target, highest)) == -np.inf:
            search.prove_infeasible()
        else:
            search.prove_bound(bound)


class Probe(Explorer):
    """Lowers the bound of a search that may not finish.

    Depth first, the bound stays at that of the oldest open branch. So this second tree proves,
    again and again, that nothing reaches a target somewhat under the current bound.
    """

    def __init__(self, main: Explorer) -> None:
        super().__init__(main.reduction, main.search)
        self._start_from(main)
        self._head_start, self._cut = main.work, 0.25
        self._aim()

    @property
    def finished(self) -> bool:
        """Whether the targets have come down to the best value, which is then proved optimal."""
        return super().finished and self.target <= self.search.value

    def advance(self, work_left: float) -> int:
        """Take a new target if the last is proved or too hard, and explore for one slice."""
        # Trees grow exponentially as the target falls: let each about double the work.
        growth = math.log1p((self.work - self._aimed_at) / (self._aimed_at + self._head_start / 10))
        if self._state["depth"] < 0 or growth > 1.6:
            self._cut = min(0.5, max(0.02, self._cut * 0.6 / max(growth, 0.4)))
            self._aim()
        return super().advance(work_left)

    def _aim(self) -> None:
        model, offset, bound = self.reduction.model, self.reduction.offset, self.search.bound
        self.target, self._aimed_at = bound - self._cut * (bound - self.search.value), self.work
        self._tree = replant(model, self._tree, self._state, bound - offset)
        self._state["cutoff"] = self.target - offset


class Improver(Explorer):
    """Looks for better selections that keep most of the best one, and proves nothing.

    Depth first, the early choices of a long selection are never looked at again. This frees one
    stretch of the best selection after another, and searches what is left for a short while.
    """

    def __init__(self, main: Explorer) -> None:
        super().__init__(main.reduction, main.search)
        self._main, self._first = main, 0
        self._state["nodes"] = self._state["work"] = 1  # Its rounds are those below the root.

    @property
    def finished(self) -> bool:
        """Never: there is always another stretch."""
        return False

    def advance(self, work_left: float) -> int:
        """Search one neighbourhood."""
        tree, state, search = self._tree, self._state, self.search
        members = np.flatnonzero(self.reduction.mask(search.selected or ()))
        kept = np.roll(members, -self._first)[FREED:]
        self._first += int(search.rng.integers(FREED // 2, FREED + 1))
        tree.items[: len(kept)], state["given"] = kept, len(kept)
        self._start_from(self._main)
        self._tree = replant(self.reduction.model, tree, state, np.inf)
        return super().advance(min(work_left, NEIGHBOURHOOD_WORK * len(tree.relaxed.row)))

    def _report(self) -> None:
        hand_over(self._state, self._tree.best, self.search, self.reduction)
