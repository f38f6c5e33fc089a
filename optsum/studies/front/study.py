"""From a problem or documents to their front."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal

import numpy as np
from scipy import sparse

from optsum.errors import InputError, UsageError, check_choice, check_count
from optsum.objectives.mixing import shares
from optsum.objectives.similarity import blend
from optsum.objectives.terms import Terms
from optsum.problem import Problem, Result, Status
from optsum.problem.instance import Instance
from optsum.settings import Settings
from optsum.solvers.front.chart import Chart
from optsum.solvers.front.exact import FrontSearch
from optsum.solvers.front.tradeoff import Tradeoff
from optsum.solvers.solving import check_limits
from optsum.studies.about import about
from optsum.studies.front.rows import Front, Wording
from optsum.studies.table import plural
from optsum.summary import Prepared
from optsum.summary.finishing import tightened, with_count
from optsum.summary.task import Task
from optsum.support.options import AMOUNT, SWITCH
from optsum.text.sources import Sources

UNUSED = ("solver", "evaluations", "cover")
_OWN_AXES = "redundancy is the objective's own term; benefit is the rest of the objective"
_SIMILARITY_AXES = "benefit is the objective; redundancy sums the similarity of every chosen pair"
_LIMITS = {"time_limit", "gap", "seed"}


def front(
    source: Problem | Instance | Sources,
    *,
    length: bool = False,
    points: int | None = None,
    method: Literal["exact", "nsga2", "both"] = "exact",
    effort: float = 5,
    **settings: Any,
) -> Front:
    """Find the selections that no other beats in both benefit and redundancy, one for each point.

    Benefit is the objective without its redundancy term. Where the objective of documents has no
    such term, redundancy is the sum of the cosines of the chosen sentences' pairs.

    Args:
        source: A problem, or documents as for `summarize()`.
        length: Make length, in the first cap's unit, a third axis.
        points: Return at most this many, spread over the front.
        method: "nsga2" is the evolutionary method, which proves nothing. With "both", its front is
            the `rival` of the exact one.
        effort: The work to stop at, counted in units of about a second.
        settings: Those of `summarize()`. `time_limit` replaces `effort`, and the search stops once
            `gap` is proved.
    """
    SWITCH(length, "length")
    AMOUNT(effort, "effort")
    check_choice(method, "method", ("exact", "nsga2", "both"))
    if points is not None:
        check_count(points, "points", least=1)
    given = Settings().replace(**settings)
    check_limits(given.time_limit, None, given.seed, given.gap)
    is_posed = isinstance(source, Problem | Instance)
    for name in given.changed().keys() - _LIMITS:
        if is_posed or name in UNUSED:
            raise UsageError(f"the front of {'a problem' if is_posed else 'a text'} has no {name}")

    def charted(by: str, tradeoff: Tradeoff) -> Chart:
        tradeoff = replace(tradeoff, by_length=bool(length))
        if by != "nsga2":
            return FrontSearch(tradeoff, effort, given.time_limit).run(given.gap or 0, points or 0)
        from optsum.solvers.front.nsga import evolve

        return evolve(tradeoff, effort, given.time_limit, given.seed)

    wording: Wording | None
    named: Sequence[Any]
    if isinstance(source, Problem | Instance):
        instance = Instance(source) if isinstance(source, Problem) else source
        chart = _with_points(charted(method, _split(instance.problem)))
        wording = partial(_listed, instance.sentences) if instance.sentences else None
        named, count, axes = [], plural(instance.problem.size, "item"), _OWN_AXES
    else:
        task, chart = _text_chart(Prepared(source).task(given), partial(charted, method))
        wording = partial(_summarized, task)
        named, count = task.text.documents, plural(len(task.text), "sentence")
        axes = _OWN_AXES if _has_redundancy(task) else _SIMILARITY_AXES
    result = Front(chart, points, wording)
    if method == "both":
        result.rival = Front(_with_points(charted("nsga2", chart.tradeoff)), points, wording)
    own = {"length": length, "points": points, "method": method, "effort": effort}
    told = about(named, count, {k: v for k, v in own.items() if v} | given.changed(), result.title)
    told["Proof"] = told.pop("Test")
    result.about = told | {"Axes": axes}
    return result


def _text_chart(task: Task, charted: Callable[[Tradeoff], Chart]) -> tuple[Task, Chart]:
    """Chart a task, adjusted as for one summary until every point's text keeps every promise."""
    if task.why_empty:
        raise InputError(task.why_empty)
    if len(task.problem.include) > len(task.pinned) and task.looser is not None:
        task = task.looser()  # A text that fits whole has shorter summaries too.
    task = with_count(task, 1, np.inf)
    while True:
        chart = charted(text_tradeoff(task))
        if not chart.points and task.looser is not None:
            task = with_count(task.looser(), 1, np.inf)
            continue
        changes = (tightened(task, point.selected) for point in _with_points(chart).points)
        if (changed := next(filter(None, changes), None)) is None:
            return task, chart
        task = changed


def _split(problem: Problem) -> Tradeoff:
    if problem.redundancy is None:
        return Tradeoff(problem, sparse.csc_array((problem.size, problem.size)))
    return Tradeoff(problem.replace(redundancy=None), problem.redundancy)


def _has_redundancy(task: Task) -> bool:
    """The pairs of the default objective are costs of reading, and so count against the benefit."""
    return task.terms.redundancy is not None and not task.terms.for_reading


def text_tradeoff(task: Task) -> Tradeoff:
    """The axes of a text's front."""
    if _has_redundancy(task):
        return _split(task.problem)
    # By NGD any two sentences overlap, so it comes in only if it is asked for.
    alpha = 1 if task.settings.alpha is None else task.settings.alpha
    similarity = blend(task.features.spaces(alpha, shares(task.settings)[1]))
    return Tradeoff(
        task.problem, Terms(redundancy=similarity).widened(task.problem.size).redundancy
    )


def _with_points(chart: Chart) -> Chart:
    if not chart.points:
        proved = chart.is_complete()
        raise InputError(
            "no selection meets the constraints"
            if proved
            else "no selection that meets the constraints was found within the limits"
        )
    return chart


def _listed(sentences: Sequence[str], selected: Sequence[int]) -> tuple[str, tuple[str, ...]]:
    chosen = tuple(sentences[item] for item in selected)
    return " ".join(chosen), chosen


def _summarized(task: Task, selected: Sequence[int]) -> tuple[str, tuple[str, ...]]:
    unproved = Result(
        selected=tuple(selected), value=0, bound=None, status=Status.FEASIBLE, seconds=0, solver=""
    )
    summary = task.summary(unproved)
    return summary.text, tuple(
        ": ".join(filter(None, [each.speaker, each.shown])) for each in summary.sentences
    )
