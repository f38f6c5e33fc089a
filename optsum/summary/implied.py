"""Entailment as conflicts: the likely pairs before the search, and a summary's own after it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from optsum.objectives.entailment import Implications
from optsum.summary.task import Task


def without_implied(implications: Implications, task: Task) -> Task:
    """The task with no sentence beside one that implies it, however far it is loosened."""
    looser = task.looser
    task = replace(
        task,
        stricter=partial(_checked, implications),
        looser=looser and (lambda: without_implied(implications, looser())),
    )
    return _with_conflicts(task, implications.likely) or task


def _checked(implications: Implications, task: Task, selected: Sequence[int]) -> Task | None:
    return _with_conflicts(task, implications.among(task.candidates.sentences(selected)))


def _with_conflicts(task: Task, pairs: np.ndarray) -> Task | None:
    if not len(pairs := pairs[~np.isin(pairs, task.pinned).all(axis=1)]):
        return None
    conflicts = np.concatenate([task.problem.conflicts, pairs])
    # A text that fits whole was included whole.
    return replace(task, problem=task.problem.replace(conflicts=conflicts, include=task.pinned))
