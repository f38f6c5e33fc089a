"""`evaluate()`: score configurations, other tools and two yardsticks on a corpus."""

import logging
from collections.abc import Callable, Mapping
from itertools import starmap
from typing import Any

from optsum.errors import UsageError, check_choice
from optsum.settings import Settings
from optsum.studies.about import about
from optsum.studies.corpora.corpus import Corpus, document_groups, read_referenced
from optsum.studies.evaluate.evaluation import Evaluation
from optsum.studies.evaluate.judge import MAIN_SYSTEM, YARDSTICKS, TopicJudge
from optsum.studies.evaluate.outside import Summaries, line_up
from optsum.studies.grid import describe
from optsum.studies.parallel import map_ordered
from optsum.studies.scoring.rouge import SCORES
from optsum.studies.table import plural
from optsum.studies.topics import OnProgress, counted
from optsum.text.readers import Reading

log = logging.getLogger("optsum")

_TEST = (
    "Two-sided sign-flip test against the baseline, paired over topics and not adjusted for the "
    "number of systems, with Student's t intervals. Topics that share a document are one draw."
)


def evaluate(
    corpus: Corpus,
    *,
    systems: Mapping[str, Mapping[str, Any] | Callable[..., Any]] | None = None,
    summaries: Mapping[str, Summaries] | None = None,
    yardsticks: bool = True,
    score: str = "rouge2_recall",
    baseline: str = MAIN_SYSTEM,
    reading: Reading | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: OnProgress | None = None,
    **settings: Any,
) -> Evaluation:
    """Summarize every topic of a corpus, and score the summaries against its references.

    Args:
        corpus: A JSON Lines file, a tree of folders, or a list of topics.
        systems: More systems by name. Each is its changes to `settings`, or a function from a
            topic's texts to a summary, which may also name `query`, `language` or a cap's unit.
        summaries: Other tools' summaries, by name: a path, a mapping by topic id, or a list.
        yardsticks: Add the systems "lead" and "oracle", under the caps of `settings`.
        score: The score to test, such as "rouge2_recall", "lsum_f1" or "su4_precision".
        baseline: The system that the others are tested against.
        reading: The encoding of the files, and the field that holds the documents.
        workers: The most processes to use. Default: one a core.
        scheduler: The address of a Dask scheduler to run on instead.
        progress: Called with the number of topics done and the number in all.
        settings: Those of `summarize()`, for the system named "optsum".
    """
    main = Settings().replace(**settings)
    systems, summaries = _by_name("systems", systems), _by_name("summaries", summaries)
    names = [MAIN_SYSTEM, *systems, *summaries, *(YARDSTICKS if yardsticks else ())]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise UsageError(f"two systems are named {repeated[0]!r}")
    check_choice(score, "score", SCORES)
    check_choice(baseline, "baseline", names)
    configurations = {MAIN_SYSTEM: main}
    functions = {name: system for name, system in systems.items() if callable(system)}
    for name, changes in systems.items():
        if name not in functions:
            configurations[name] = main.replace(**_by_name(f"system {name!r}", changes))

    topics = read_referenced(corpus, reading)
    ids = [topic.id for topic in topics]
    texts = {name: line_up(name, given, ids) for name, given in summaries.items()}
    jobs = [(topic, {name: texts[name][at] for name in texts}) for at, topic in enumerate(topics)]

    judge = TopicJudge(configurations, functions, yardsticks, score)
    scored = map_ordered(judge, jobs, workers=workers, scheduler=scheduler)
    rows = [row for topic_rows in counted(scored, len(topics), progress) for row in topic_rows]
    evaluation = Evaluation(rows, document_groups(topics), score, baseline)
    evaluation.about = about(corpus, plural(len(topics), "topic"), main.changed(), _TEST)
    evaluation.about["Systems"] = "; ".join(
        [MAIN_SYSTEM, *starmap(_system_text, systems.items()), *names[1 + len(systems) :]]
    )
    _report_faults(evaluation)
    return evaluation


def _system_text(name: str, system: Any) -> str:
    text = "a function" if callable(system) else describe(dict(system or {}))
    return name if text == name else f"{name} ({text})"


def _by_name(name: str, given: Any) -> Mapping[str, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise UsageError(f"{name} must be a dict by name, not {type(given).__name__}")
    return given or {}


def _report_faults(evaluation: Evaluation) -> None:
    total = len(evaluation.groups)
    for row in evaluation:
        if row.failed:
            first = next(
                each for each in evaluation.topics if each.system == row.system and each.error
            )
            log.error(
                "%s scores 0 on the %d of %d topics that it failed on; the first is %r: %s",
                *(row.system, row.failed, total, first.topic, first.error),
            )
        if row.over_budget:
            log.warning(
                "%s is over the cap on %d of %d topics, which raises its recall",
                *(row.system, row.over_budget, total),
            )
