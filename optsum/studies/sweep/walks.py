"""One problem solved at every point of a grid, each search starting from an earlier selection."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from optsum.problem import Result, Status
from optsum.problem.instance import Instance
from optsum.settings import Settings
from optsum.solvers import solve
from optsum.studies.corpora.corpus import Topic
from optsum.studies.grid import BUDGETS, GridPoint
from optsum.studies.topics import summarize_topic
from optsum.summary import Prepared, Summary
from optsum.summary.task import Task
from optsum.support.options import Role
from optsum.text.document import Document

LANES = 4  # Searches that may run at once. It is fixed, so that no result depends on the cores.
SLOW_SECONDS = 0.02  # Quicker searches are mostly Python, in which threads only hinder each other.


class Step(NamedTuple):
    """A point's result, with its summary if there is text; or why there is neither."""

    point: GridPoint
    result: Result | None = None
    summary: Summary | None = None
    error: str | None = None

    @property
    def selected(self) -> Sequence[int] | None:
        return self.result.selected if self.result else None


Stepper = Callable[[GridPoint, Sequence[int] | None], Step]


def walk(
    step: Stepper, fixed: Settings, points: Sequence[GridPoint], threads: int
) -> Iterator[Step]:
    """Yield a step for each point, in order."""
    # Compiled search releases the interpreter. Other selectors, and tokenizers, may not be shared,
    # and searches against the clock would take time from each other.
    shared = fixed.solver == "bnb" and fixed.time_limit is None and fixed.tokenizer is None
    lanes = LANES if shared else 1
    before = None
    for now in _staggered(step, points, lanes, min(threads, lanes)):
        before = step(now.point, before.selected) if before and _lost_ground(before, now) else now
        yield before


def _staggered(
    step: Stepper, points: Sequence[GridPoint], lanes: int, threads: int
) -> Iterator[Step]:
    """Each point starts from the selection of the one `lanes` before it."""
    pending: deque[Callable[[], Step]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        for point in points:
            done = pending.popleft()() if len(pending) == lanes else None
            job = partial(step, point, done and done.selected)
            slow = done and done.result and done.result.seconds > SLOW_SECONDS
            pending.append(pool.submit(job).result if slow and threads > 1 else job)
            if done is not None:
                yield done
        yield from (finish() for finish in pending)
    finally:
        pool.shutdown(cancel_futures=True)


def _lost_ground(before: Step, now: Step) -> bool:
    """Whether an unproved search did worse than the one before, which had less room."""
    if not (before.result and now.result) or now.result.status is Status.OPTIMAL:
        return False
    changes = (name for name, value in now.point.items() if value != before.point[name])
    roomier = all(name in BUDGETS and now.point[name] > before.point[name] for name in changes)
    return roomier and now.result.value < before.result.value


def instance_step(
    instance: Instance, fixed: Settings, point: GridPoint, start: Sequence[int] | None
) -> Step:
    problem = instance.problem.replace(budget=[*point.values(), *instance.problem.budget[1:]])
    limits = {name: getattr(fixed, name) for name in Settings.named(Role.SEARCH)}
    result = solve(problem, start=start, **limits)
    if result.status in (Status.INFEASIBLE, Status.UNKNOWN):
        return Step(point, error=str(result))
    return Step(point, result)


def text_step(
    topic: Topic, prepared: Prepared, fixed: Settings, point: GridPoint, start: Sequence[int] | None
) -> Step:
    summary = summarize_topic(topic, fixed.replace(**point), prepared, start)
    if isinstance(summary, str):
        return Step(point, error=summary)
    return Step(point, summary.result, summary)


class SharedPrepared(Prepared):
    """Threads take turns to pose their problems, and solve them side by side."""

    def __init__(self, documents: Sequence[Document]) -> None:
        super().__init__(documents)
        self._turn = threading.Lock()

    def task(self, settings: Settings) -> Task:
        with self._turn:
            return super().task(settings)
