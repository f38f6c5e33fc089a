"""Solving a task, and adjusting its problem until the text keeps every promise."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from optsum.errors import InputError
from optsum.problem import Problem, Result, Status
from optsum.solvers.search import Callback
from optsum.summary.cover import shortest_cover
from optsum.summary.result import Summary
from optsum.summary.task import Task


def finish(
    task: Task,
    *,
    start: Iterable[int] | None = None,
    callback: Callback | None = None,
    may_be_empty: bool = False,
) -> Summary:
    """Solve until there is a summary, and its joined text is within every cap."""
    while True:
        task, result = _solved(task, start, callback)
        if result.status in (Status.INFEASIBLE, Status.UNKNOWN):
            task = _loosened(task, result)
        elif not (may_be_empty or task.why_empty or task.candidates.sentences(result.selected)):
            task = with_count(task, 1, np.inf)
        elif (tighter := tightened(task, result.selected)) is not None:
            task = tighter
        else:
            return task.summary(result)


def _solved(
    task: Task, start: Iterable[int] | None, callback: Callback | None
) -> tuple[Task, Result]:
    share, limit = task.settings.cover, task.settings.time_limit
    if share is None:
        return task, task.solve(start=start, callback=callback)

    def step(problem: Problem, start: Iterable[int] | None, callback: Callback | None) -> Result:
        return replace(task, problem=problem).solve(start=start, callback=callback)

    problem, result = shortest_cover(task.problem, share, step, callback, limit)
    return replace(task, problem=problem), result


def _loosened(task: Task, failure: Result) -> Task:
    if task.looser is not None:
        return task.looser()
    if failure.status is Status.UNKNOWN:
        raise InputError(f"{failure.solver} found no summary within the limits on its search")
    raise InputError(f"no summary meets the caps, minimum and shares: {failure.cause}")


def with_count(task: Task, least: int, most: float) -> Task:
    """The task with one more row, on the number of sentences."""
    old = task.problem
    problem = old.replace(
        lengths=np.vstack([old.lengths, task.ruler.row("sentences")[0]]),
        budget=np.append(old.budget, most),
        minimum=np.append(old.minimum, least),
    )
    return replace(task, problem=problem)


def tightened(task: Task, selected: Sequence[int]) -> Task | None:
    """A task that rules this selection out, if it breaks a late rule, a minimum or a cap."""
    if task.stricter and (stricter := task.stricter(task, selected)):
        return stricter
    least, lengths = task.settings.minimum_words, task.problem.lengths[:, list(selected)]
    # Words can merge across full-width punctuation, which takes no space.
    if least and task.ruler.measure("words", task.arrange(selected)) < least:
        row, minimum = [*task.caps, "words"].index("words"), task.problem.minimum.copy()
        minimum[row] = lengths[row].sum() + 1
        return replace(task, problem=task.problem.replace(minimum=minimum))
    if task.caps.keys() <= {"words", "sentences"}:  # Joining never adds to these.
        return None
    order = task.arrange(selected)
    count = len(task.candidates.sentences(order))
    for row, (unit, cap) in enumerate(task.caps.items()):
        if (excess := task.ruler.measure(unit, order) - cap) > 0:
            if len(order) == 1:
                raise InputError(f"the count of {unit} for one sentence does not stay the same")
            # A text that seemed to fit whole was included whole.
            problem = task.problem.replace(include=task.pinned)
            budget = problem.budget.copy()
            budget[row] = lengths[row].sum() - max(excess // 2, 1)
            if budget[row] < lengths[row].max() and count > 1:
                return with_count(replace(task, problem=problem), 1, count - 1)
            return replace(task, problem=problem.replace(budget=budget))
    return None
