"""Running a general solver so that neither its tolerances nor rounding void what it proves."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

import highspy
import numpy as np

from optsum.problem import OPTIMAL_GAP, Problem, relative_gap
from optsum.problem.matrices import Floats
from optsum.solvers.greedy import Greedy
from optsum.solvers.kernels.model import terms, with_terms, without_vast_penalties
from optsum.solvers.linear.coverage import Cuts
from optsum.solvers.linear.formulation import formulate, power_of_two, reduce_within_limits
from optsum.solvers.search import Search
from optsum.solvers.tabu import Tabu

DEFAULT_SECONDS = 30.0
WARM_STARTS = ("tabu", "greedy")
TABU_WORK = 1000, 10_000_000  # Steps and work.
TOLERANCE = 1e-6  # What a floating-point back end may overlook, in the program's units.

Answer = TypeVar("Answer")


class Outcome(NamedTuple):
    """What a back end says of the program. A finished run with no point proves it infeasible."""

    finished: bool = False
    point: Floats | None = None
    bound: float = math.inf
    nodes: int = 0


class Proof:
    """A problem posed as a program that may overrate a selection but never underrates one.

    So the back end's bound always holds. If its optimum turns out to be overrated or infeasible,
    that selection is cut off and the back end runs again.

    Attributes:
        seconds: The time inside back ends, without building the program and handing it over.
    """

    def __init__(
        self, problem: Problem, search: Search, linearization: str, *, whole: bool
    ) -> None:
        self.search, self.reduction = search, reduce_within_limits(problem, linearization)
        self.linearization, self.whole = linearization, whole
        self.seconds = 0.0
        self.found: SimpleQueue[Floats] = SimpleQueue()
        self._forbidden = False

    @property
    def seconds_left(self) -> float:
        """The time to the caller's limit or, without one, to the default."""
        search = self.search
        return search.seconds_left if search.limited else max(0, DEFAULT_SECONDS - search.seconds)

    @property
    def allowed_gap(self) -> float:
        """How far above its best the back end's bound may end, in the program's units."""
        return max(self.search.value, 0) * max(OPTIMAL_GAP, self.search.gap) / 2 / self.unit

    def run(self, backend: Callable[["Proof"], Outcome], warm_start: str) -> None:
        """Find a warm start, and call the back end until the proof is complete."""
        search = self.search
        search.offer(self.reduction.forced)
        if len(self.reduction.items) == 0:
            self._prove(-math.inf)
            return
        Greedy().run(self.reduction, search)
        if warm_start == "tabu":
            Tabu().run(self.reduction, search, *TABU_WORK)
        if self.should_stop():
            return
        self._formulate()
        while not self.should_stop():
            outcome = backend(self)
            search.nodes += outcome.nodes
            search.evaluations += outcome.nodes
            if outcome.point is not None:
                self._offer(outcome.point)
                self._prove(outcome.bound)
            elif not outcome.finished:
                self._prove(outcome.bound)
            elif self._forbidden or search.selected is None:
                self._prove(-math.inf)
            if not outcome.finished or outcome.point is None or self._is_proved():
                return
            chosen = self._selection(outcome.point)
            if self.cuts is None or not self.cuts.add(chosen):
                self.program.forbid(chosen)
                self._forbidden = True

    def should_stop(self) -> bool:
        """Say whether the callback, the caller's limit or the default one ends the run."""
        return self.search.should_stop() or self.seconds_left == 0

    def start(self) -> Floats | None:
        """Return every variable's value for the best selection so far."""
        selected = self.search.selected
        if selected is None or self._forbidden:
            return None
        return self.program.complete(self.reduction.mask(selected).astype(float))

    def supervise(self, solve: Callable[[], Answer], stop: Callable[[], Any]) -> Answer:
        """Run a back end in a thread, while this one sees to `found`, the limits and Ctrl-C."""
        with self.timed(), ThreadPoolExecutor(1) as pool:
            future = pool.submit(solve)
            try:
                while not wait([future], 0.02).done:
                    self._collect()
                    if self.should_stop():
                        break
            finally:
                while not future.done():  # A back end that is still starting misses the call.
                    stop()
                    wait([future], 0.02)
        self._collect()
        return future.result()

    @contextmanager
    def timed(self) -> Iterator[None]:
        """Count the time of a block as the back end's own."""
        started = self.search.seconds
        yield
        self.seconds += self.search.seconds - started

    def _formulate(self) -> None:
        model = self.reduction.model
        value = math.nan if self.search.selected is None else self.search.value
        model = without_vast_penalties(model, value - self.reduction.offset)
        largest = max(np.abs(term).max(initial=0) for term in terms(model))
        # The unit follows the value, so that tolerances are relative, unless that would overflow.
        typical = max(abs(value), largest / 2**12) if value and value == value else largest
        self.unit = power_of_two(typical) / (2**31 if self.whole else 2**12)
        model = with_terms(model, *(term / self.unit for term in terms(model)))
        self.program, self.cuts = formulate(
            replace(self.reduction, model=model), self.linearization, whole=self.whole, lazy=True
        )
        if self.cuts is not None:
            with self.timed():
                self._cut_at_the_root(self.cuts)

    def _cut_at_the_root(self, cuts: Cuts) -> None:
        """Add cuts until the linear relaxation breaks none."""
        program, relaxation = self.program, highspy.Highs()
        relaxation.silent()
        count, known = len(program.objective), 0
        relaxation.addVars(count, program.lower, program.upper)
        relaxation.changeColsCost(count, np.arange(count), -program.objective)
        start = self.start()
        inner = np.zeros(program.size) if start is None else start[: program.size]
        cuts.add(inner)
        cuts.add(np.full(program.size, max(inner.sum(), 1) / program.size))
        while known < len(program.caps) and not self.should_stop():
            new, caps = program.matrix()[known:], program.caps[known:]
            floors = np.full(len(caps), -np.inf)
            relaxation.addRows(len(caps), floors, caps, new.nnz, new.indptr, new.indices, new.data)
            known = len(program.caps)
            relaxation.setOptionValue("time_limit", relaxation.getRunTime() + self.seconds_left)
            relaxation.run()
            if relaxation.getModelStatus() == highspy.HighsModelStatus.kOptimal:
                point = np.array(relaxation.getSolution().col_value)
                cuts.add(point[: program.size], -point[cuts.columns])

    def _selection(self, point: Floats) -> Floats:
        return (np.asarray(point[: self.program.size]) > 0.5).astype(float)

    def _collect(self) -> None:
        while not self.found.empty():
            self._offer(self.found.get())

    def _offer(self, point: Floats) -> None:
        self.search.offer(self.reduction.expand(self._selection(point) > 0))

    def _prove(self, bound: float) -> None:
        """Record a bound on the program. The selections cut off from it have all been offered."""
        search = self.search
        if bound == -math.inf and search.selected is None:
            search.prove_infeasible()
        elif bound == -math.inf:
            search.prove_bound(search.value)
        else:
            slack = 0 if self.whole else TOLERANCE * self.unit
            bound = self.reduction.offset + bound * self.unit
            # No relative gap leaves room for a tolerance around a value of 0.
            bound = 0 if search.value == 0 and bound <= slack else bound + slack
            search.prove_bound(max(bound, search.value) if self._forbidden else bound)

    def _is_proved(self) -> bool:
        search = self.search
        return (
            search.selected is not None and relative_gap(search.value, search.bound) <= OPTIMAL_GAP
        )
