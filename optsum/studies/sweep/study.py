"""`sweep()`: the best summary at every budget, alpha or weight."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from optsum.errors import InputError, UsageError, check_choice
from optsum.objectives.terms import concept_coverage
from optsum.problem import Status
from optsum.problem.instance import Instance
from optsum.problem.matrices import column_entries, row_maxima
from optsum.settings import Settings
from optsum.studies.corpora.cases import Case, gather_cases
from optsum.studies.grid import AXES, Axes, Point, describe, grid_points, split_axes
from optsum.studies.parallel import check_placement, map_ordered
from optsum.studies.scoring.rouge import SCORES, Rouge
from optsum.studies.sweep.curves import Sweep, SweepRow
from optsum.studies.sweep.walks import walk
from optsum.studies.topics import OnProgress, counted
from optsum.summary import Summary
from optsum.summary.task import Task
from optsum.text.readers import Document, Reading

log = logging.getLogger("optsum")

_UNITS = ("words", "characters", "tokens", "sentences")


def sweep(
    documents: Any,
    *,
    score: str = "rouge2_f1",
    reading: Reading | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: OnProgress | None = None,
    **settings: Any,
) -> Sweep:
    """Summarize at every point of a grid, such as `words=range(50, 401, 25)`.

    Args:
        documents: A string or a list of them, as for `summarize()`. Or whatever `compare()` takes,
            with paths as `pathlib.Path`: each of those problems is swept on its own.
        score: The ROUGE score to report where there are references.
        reading: The encoding of the files, and the field that holds the documents.
        workers: The most cores to use. Default: one a core.
        scheduler: The address of a Dask scheduler to run on instead.
        progress: Called with the number of summaries done and the number in all.
        settings: Those of `summarize()`. A cap, `cover`, `alpha` or a weight may be a list, and
            every combination is tried. For an instance, a cap replaces its first budget.
    """
    fixed, axes = split_axes(settings)
    if not axes:
        raise UsageError(f"nothing to sweep: give several values for one of {', '.join(AXES)}")
    check_choice(score, "score", SCORES)
    cases = _cases(documents, reading)
    if any(isinstance(case.source, Instance) for case in cases) and not (
        len(axes) == 1 and axes.keys() <= set(_UNITS)
    ):
        raise UsageError("of an instance only the budget can be swept: give it as words")
    points = grid_points(axes)
    check_placement(workers, scheduler)
    measured = partial(_rows, fixed, points, score)
    rows: Iterable[SweepRow]
    if len(cases) == 1 and scheduler is None:
        rows = measured(cases[0], workers or os.cpu_count() or 1)
    else:
        by_case = map_ordered(
            lambda case: list(measured(case, 1)), cases, workers=workers, scheduler=scheduler
        )
        rows = chain.from_iterable(by_case)
    result = Sweep(list(counted(rows, len(cases) * len(points), progress)), axes, score)
    _report_faults(result, axes)
    return result


def _cases(documents: Any, reading: Reading | None) -> list[Case]:
    if isinstance(documents, str):
        documents = [documents]
    elif isinstance(documents, Iterator | np.ndarray):
        documents = list(documents)
    if isinstance(documents, Sequence) and all(isinstance(each, str) for each in documents):
        documents = [Document(text) for text in documents] or [Document("")]
    return gather_cases(documents, reading, join_folders=True)


def _rows(
    fixed: Settings, points: list[Point], score: str, case: Case, threads: int
) -> Iterator[SweepRow]:
    gauge = _Gauge(getattr(case.source, "references", ()), score)
    for point, result, summary, error in walk(case.source, fixed, points, threads):
        measures: dict[str, Any] = {}
        if result is not None:
            measures = {
                name: getattr(result, name) for name in ("value", "gap", "seconds", "selected")
            }
            measures["proved"] = result.status is Status.OPTIMAL
            if isinstance(case.source, Instance):
                measures |= _of_items(case.source, list(result.selected))
            elif summary is not None:
                measures |= _of_sentences(summary, point) | gauge.measure(summary)
        yield SweepRow(problem=case.name, error=error, **point, **measures)


def _of_items(instance: Instance, chosen: list[int]) -> dict[str, Any]:
    texts = tuple(instance.sentences[item] for item in chosen) if instance.sentences else ()
    length = float(instance.problem.lengths[0, chosen].sum())
    return {"length": length, "texts": texts, "summary": " ".join(texts) or None}


def _of_sentences(summary: Summary, point: Point) -> dict[str, Any]:
    ruler = summary.task.ruler
    unit = next(unit for unit in (*point, *summary.caps) if unit in _UNITS)
    return {
        "length": ruler.measure(unit, [each.index for each in summary.sentences]),
        "texts": tuple(map(ruler.piece, summary.result.selected)),
        "summary": summary.text,
    }


class _Gauge:
    """Measures one topic's summaries on scales that no swept setting changes."""

    def __init__(self, references: Sequence[str], score: str) -> None:
        self.references, self.score = references, score
        self.concepts: Any = None
        self.rouge: Rouge | None = None

    def measure(self, summary: Summary) -> dict[str, float | None]:
        if self.concepts is None:
            self._calibrate(summary.task)
        _, rows, weights = column_entries(self.concepts, np.array(summary.result.selected))
        once, said = weights[np.unique(rows, return_index=True)[1]].sum(), weights.sum()
        return {
            "coverage": min(float(once / self.whole), 1.0) if self.whole else None,
            "redundancy": max(float(1 - once / said), 0.0) if said else None,
            "rouge": self.rouge.named(summary.text, self.score) if self.rouge else None,
        }

    def _calibrate(self, task: Task) -> None:
        self.concepts = task.terms.coverage
        if self.concepts is None or task.settings.objective != "coverage":
            self.concepts = concept_coverage(task.features, task.settings.replace(model=None), 1)
        eligible = np.delete(np.arange(task.problem.size), list(task.reasons))
        self.whole = row_maxima(self.concepts, eligible).sum()
        if self.references:
            self.rouge = Rouge(self.references, language=task.text.language)


def _report_faults(result: Sweep, axes: Axes) -> None:
    failed = [row for row in result if row.error is not None]
    if len(failed) == len(result):
        raise InputError(str(failed[-1].error))
    if failed:
        first = failed[0]
        log.warning(
            "%d of %d points have no summary; the first is %s at %s: %s",
            *(len(failed), len(result), first.problem, describe(first.point), first.error),
        )
    if len(axes.get("alpha", ())) > 1:
        groups = result.grouped("problem", *(axes.keys() - {"alpha"})).values()
        if all(len({row.value for row in rows}) == 1 for rows in groups):
            log.warning("alpha changes nothing here: give a redundancy weight or another objective")
