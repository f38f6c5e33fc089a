"""`sweep()`: the best summary at every budget, alpha or weight."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any

from optsum.errors import InputError, UsageError, check_choice
from optsum.problem import Status
from optsum.problem.instance import Instance
from optsum.settings import CAPS, Settings
from optsum.studies.about import about
from optsum.studies.corpora.cases import Case, gather_cases
from optsum.studies.corpora.corpus import Topic
from optsum.studies.grid import AXES, Axes, GridPoint, describe, grid_points, split_axes
from optsum.studies.parallel import check_placement, map_ordered
from optsum.studies.scoring.rouge import SCORES
from optsum.studies.sweep.curves import Sweep, SweepRow
from optsum.studies.sweep.gauge import Gauge
from optsum.studies.sweep.walks import SharedPrepared, Step, instance_step, text_step, walk
from optsum.studies.table import plural
from optsum.studies.topics import OnProgress, counted, topic_settings
from optsum.text.readers import Document, Reading

log = logging.getLogger("optsum")

_UNITS = set(CAPS) - {"ratio"}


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
        documents: Strings of text, `Path`s or `Document`s, to summarize together. Or problems and
            corpora as `compare()` takes them, with paths as `Path`s: each is swept on its own.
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
        len(axes) == 1 and axes.keys() <= _UNITS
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
    count, test = plural(len(cases), "problem"), "None: each point is one search."
    result.about = about(documents, count, fixed.changed() | axes, test)
    _report_faults(result, axes)
    return result


def _cases(documents: Any, reading: Reading | None) -> list[Case]:
    if isinstance(documents, str):
        documents = [documents]
    if isinstance(documents, Iterable) and not isinstance(documents, Mapping):
        documents = [Document(each) if isinstance(each, str) else each for each in documents]
    return gather_cases(documents, reading, join_folders=True)


def _rows(
    fixed: Settings, points: list[GridPoint], score: str, case: Case, threads: int
) -> Iterator[SweepRow]:
    source = case.source
    if isinstance(source, Instance):
        step, measure = partial(instance_step, source, fixed), partial(_of_items, source)
    else:
        prepared = SharedPrepared(source.documents)
        step = partial(text_step, source, prepared, fixed)
        gauge = Gauge(prepared, source.references, score)
        measure = partial(_of_sentences, gauge, source, fixed)
    for done in walk(step, fixed, points, threads):
        measures: dict[str, Any] = {}
        if (result := done.result) is not None:
            measures = {name: getattr(result, name) for name in ("value", "gap", "seconds")}
            measures |= measure(done) | {"proved": result.status is Status.OPTIMAL}
        yield SweepRow(problem=case.name, error=done.error, **done.point, **measures)


def _of_items(instance: Instance, step: Step) -> dict[str, Any]:
    chosen, problem = list(step.selected or ()), instance.problem
    texts = tuple(instance.sentences[item] for item in chosen) if instance.sentences else ()
    return {
        "length": float(problem.lengths[0, chosen].sum()),
        "redundancy": None if problem.redundancy is None else problem.terms(chosen).redundancy,
        "selected": tuple(chosen),
        "texts": texts,
        "summary": " ".join(texts) or None,
    }


def _of_sentences(gauge: Gauge, topic: Topic, fixed: Settings, step: Step) -> dict[str, Any]:
    summary = step.summary
    assert summary is not None
    unit = next(unit for unit in (*step.point, *summary.caps) if unit in _UNITS)
    sentences = sorted(summary.sentences, key=lambda sentence: sentence.index)
    return {
        "length": summary.lengths[unit],
        "selected": tuple(sentence.index for sentence in sentences),
        "texts": tuple(sentence.shown for sentence in sentences),
        "summary": summary.text,
        **gauge.measure(summary, topic_settings(topic, fixed.replace(**step.point))),
    }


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
