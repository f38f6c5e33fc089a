"""Search trees, explored in slices of compiled work."""

import math

import numpy as np

from optsum.solvers.bnb.coverage_search import coverage_search
from optsum.solvers.bnb.pair_search import pair_search
from optsum.solvers.bnb.primal_dual import start_pairs
from optsum.solvers.bnb.state import adopt, hand_over, start_state
from optsum.solvers.bnb.tree import plant, replant
from optsum.solvers.kernels.model import Reduction
from optsum.solvers.search import Search

SLICE = 3_000_000  # Work between two looks at the limits.


class Explorer:
    """Looks for selections that beat both the best so far and `target`, if there is one.

    Whatever it finds or proves goes to the search. Exhausting the tree proves that nothing is
    worth more than the larger of the two.
    """

    def __init__(self, reduction: Reduction, search: Search, target: float = -math.inf) -> None:
        self.reduction, self.search, self.target = reduction, search, target
        model = reduction.model
        self._tree, self._state = plant(model), start_state(reduction)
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

    def advance(self, work_left: float) -> int:
        """Explore for one slice, or less if little work is left, and return the work done."""
        model, state, search = self.reduction.model, self._state, self.search
        adopt(state, search, self.reduction)
        if self.work and search.gap and search.selected is not None:
            # After one slice at a proof, look only for selections that would break the gap.
            self.target = max(self.target, search.value + 0.999 * search.gap * abs(search.value))
            state["cutoff"] = max(state["cutoff"], self.target - self.reduction.offset)
        work, nodes, state["evaluations"] = self.work, int(state["nodes"]), 0
        state["pause"] = work + max(1, min(SLICE, work_left))
        state["hurry"] = work + min(100 * SLICE, work_left)
        if self._pairs is None:
            coverage_search(model, self._tree, state)
        else:
            pair_search(model, self._tree, state, self._pairs)
        search.nodes += int(state["nodes"]) - nodes
        search.tally.gains += int(state["evaluations"])
        self._report()
        return self.work - work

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

    def __init__(self, reduction: Reduction, search: Search, head_start: int) -> None:
        super().__init__(reduction, search)
        self._head_start, self._cut = head_start, 0.25
        self._aim()

    @property
    def finished(self) -> bool:
        """Whether the targets have come down to the best value, which is then proved optimal."""
        return super().finished and self.target <= self.search.value

    def is_behind(self, main_work: int) -> bool:
        """Say whether it has had less than two thirds of the work since it began."""
        return self.work <= 2 * (main_work - self._head_start)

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
