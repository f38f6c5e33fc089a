"""One run of a selector: its limits, and the best that it has found and proved."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, runtime_checkable

import numpy as np

from optsum.problem import OPTIMAL_GAP, Improvement, Problem, Result, Status, relative_gap
from optsum.problem.matrices import Floats
from optsum.problem.tally import Tally
from optsum.problem.validation import as_items
from optsum.solvers.compiled import clock


@runtime_checkable
class Selector(Protocol):
    """Anything that `solve()` can run. Its fields are its settings."""

    def select(self, problem: Problem, search: "Search") -> None:
        """Offer selections to `search` until there is no better one or `search.should_stop()`."""


@dataclass(frozen=True)
class Progress:
    """What a callback is shown. `value` is None until something feasible is found."""

    selected: tuple[int, ...]
    value: float | None
    bound: float | None
    seconds: float
    evaluations: int
    nodes: int


Callback = Callable[[Progress], bool | None]


class Search:
    """A selector's link to `solve()`. Every offer is checked and scored here.

    Offers, and what a selector scores with its problem's methods, are counted in `tally`. A
    selector adds to it what it scores by other means, and draws random numbers from `rng`.
    """

    def __init__(
        self,
        problem: Problem,
        *,
        time_limit: float | None = None,
        evaluation_limit: int | None = None,
        gap: float = 0.0,
        seed: int = 0,
        callback: Callback | None = None,
    ) -> None:
        self.problem = problem
        self.time_limit = time_limit
        self.evaluation_limit = evaluation_limit
        self.gap = gap
        self.seed = seed
        self.callback = callback
        self.selected: tuple[int, ...] | None = None
        self.value = -math.inf
        self.bound = math.inf
        self.cause: str | None = None
        self.history: list[Improvement] = []
        self.tally = Tally()
        self.nodes = 0
        # A constant and a profit an item, whose sum no selection's value is above, if one is known.
        self.linear_bound: tuple[float, Floats] | None = None
        self._declared = 0
        self._started = clock()
        self._cancelled = False
        self._ceiling, self._unseen = math.inf, -math.inf

    @cached_property
    def rng(self) -> np.random.Generator:
        """This run's own random generator."""
        return np.random.default_rng(self.seed)

    @property
    def seconds(self) -> float:
        """The time used, without one-time compilation."""
        return clock() - self._started

    @property
    def seconds_left(self) -> float:
        """The time to the limit; `inf` without one."""
        return math.inf if self.time_limit is None else max(0, self.time_limit - self.seconds)

    @cached_property
    def seats(self) -> int:
        """How many gains make an evaluation: the items of average length that fit."""
        problem = self.problem
        totals = problem.lengths.sum(axis=1) - problem.lengths[:, problem.exclude].sum(axis=1)
        rows = zip(problem.budget.tolist(), totals.tolist(), strict=True)
        share = min(budget / total if total > budget else 1 for budget, total in rows)
        return max(1, round(share * (problem.size - len(problem.exclude))))

    @property
    def evaluations(self) -> int:
        """The work that was counted or, if that is more, what the selector has added here."""
        return max(self._declared, self.tally.selections + self.tally.gains // self.seats)

    @evaluations.setter
    def evaluations(self, count: int) -> None:
        self._declared += count - self.evaluations

    @property
    def gains_left(self) -> float:
        """The gains that would use up the evaluations; `inf` without a limit."""
        return self.evaluations_left * self.seats

    @property
    def evaluations_left(self) -> float:
        """The evaluations to the limit; `inf` without one."""
        limit = self.evaluation_limit
        return math.inf if limit is None else max(0, limit - self.evaluations)

    @property
    def limited(self) -> bool:
        """Whether the caller set a limit, which replaces the selector's default amount of work."""
        return self.time_limit is not None or self.evaluation_limit is not None

    @property
    def close_enough(self) -> bool:
        """Whether the caller asked for a gap, and the best selection is proved to be within it."""
        if not self.gap or self.selected is None or (bound := self._whole_bound()) is None:
            return False
        return relative_gap(self.value, bound) <= self.gap

    def should_stop(self) -> bool:
        """Report to the callback, and say whether it, a limit or the gap ends the run."""
        if self.callback is not None and not self._cancelled:
            progress = Progress(
                selected=self.selected or (),
                value=None if self.selected is None else self.value,
                bound=self._whole_bound(),
                seconds=self.seconds,
                evaluations=self.evaluations,
                nodes=self.nodes,
            )
            self._cancelled = bool(self.callback(progress))
        spent = self.seconds_left == 0 or self.evaluations_left == 0
        return self._cancelled or spent or self.close_enough

    def offer(self, selected: Iterable[int]) -> bool:
        """Keep a selection if it is feasible and the best so far; say whether it was kept."""
        chosen = as_items(selected, "selected", self.problem.size)
        self.tally.selections += chosen.tobytes() != self.tally.latest
        self.tally.latest = None
        return self.keep(chosen)

    def keep(self, selected: Iterable[int]) -> bool:
        """Like `offer`, for a selection that is not to be counted."""
        chosen = as_items(selected, "selected", self.problem.size)
        if self.problem.violation(chosen) is not None:
            return False
        value = self.problem.value(chosen)
        if value <= self.value:
            return False
        self.selected, self.value = tuple(chosen.tolist()), value
        self.history.append(Improvement(self.seconds, self.evaluations, value))
        return True

    def prove_bound(self, bound: float) -> None:
        """Record a proof that no feasible selection is worth more than `bound`."""
        self.bound = min(self.bound, float(bound))

    def prove_infeasible(self, cause: str | None = None) -> None:
        """Record a proof that no selection is feasible."""
        self.cause = cause or (
            "no selection reaches the minimum lengths within the other constraints"
            if self.problem.minimum.any()
            else "no selection holds what the included items require within the other constraints"
        )

    def allow_for_unseen(self, ceiling: float, unseen: float) -> None:
        """Record bounds on all selections, and on those that the selector will not be shown."""
        self._ceiling, self._unseen = float(ceiling), float(unseen)

    def lower_ceiling(self, ceiling: float) -> None:
        """Record another bound on all selections, whether the selector is shown them or not."""
        self._ceiling = min(self._ceiling, float(ceiling))

    def _whole_bound(self) -> float | None:
        seen = self.bound if self.cause is None else -math.inf
        bound = min(self._ceiling, max(seen, self._unseen))
        return bound if math.isfinite(bound) else None

    def result(self, solver: str) -> Result:
        """Sum up the run."""
        bound = self._whole_bound()
        if self.selected is None:
            proved = self.cause is not None and bound is None
            status = Status.INFEASIBLE if proved else Status.UNKNOWN
        elif bound is None:
            status = Status.FEASIBLE
        elif relative_gap(self.value, bound) < -OPTIMAL_GAP:
            status, bound = Status.FEASIBLE, None  # The selection in hand refutes that bound.
        else:
            bound = max(bound, self.value)
            proved = relative_gap(self.value, bound) <= OPTIMAL_GAP
            status = Status.OPTIMAL if proved else Status.FEASIBLE
        return Result(
            selected=self.selected or (),
            value=0.0 if self.selected is None else self.value,
            bound=None if status is Status.INFEASIBLE else bound,
            status=status,
            seconds=self.seconds,
            solver=solver,
            cause=self.cause if status is Status.INFEASIBLE else None,
            history=tuple(self.history),
            nodes=self.nodes,
            evaluations=self.evaluations,
            selections=self.tally.selections,
            gains=self.tally.gains,
        )
