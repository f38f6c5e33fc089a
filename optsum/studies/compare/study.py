"""`compare()`: selectors by settings by problems by seeds, at equal time or equal evaluations."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import is_dataclass
from itertools import islice, product
from typing import Any

from optsum.errors import InputError, UsageError, check_choice, check_count, spoils_every_input
from optsum.problem.instance import Instance
from optsum.settings import Settings
from optsum.solvers.search import Selector
from optsum.solvers.solving import SELECTORS, as_selector
from optsum.studies.about import about
from optsum.studies.compare.comparison import Comparison
from optsum.studies.compare.entrants import crossed_settings, labelled_selectors
from optsum.studies.compare.measures import Posed
from optsum.studies.compare.rows import RunRow
from optsum.studies.compare.runs import Job, run
from optsum.studies.corpora.cases import Case, gather_cases, with_texts
from optsum.studies.corpora.corpus import Topic, document_groups
from optsum.studies.grid import GridPoint, describe
from optsum.studies.parallel import map_ordered
from optsum.studies.scoring.rouge import SCORES
from optsum.studies.table import plural
from optsum.studies.topics import OnProgress, counted, topic_settings
from optsum.summary import Prepared
from optsum.support.options import Role
from optsum.text.readers import Reading

log = logging.getLogger("optsum")

DEFAULT_SECONDS = 0.5
SAFETY_SECONDS = 10.0  # An evaluation of ilp or cpsat is a whole node, so a count is no real limit.
_TEST = (
    "Two-sided sign-flip test, Holm-adjusted over the pairs, with unadjusted t intervals. "
    "A draw is a problem with all its seeds and settings, and problems that share a document are "
    "one. With a single problem a draw is a seed, if seeds change either search. Ranks get "
    "Friedman's test and Nemenyi's critical difference at 5%."
)


def compare(
    problems: Any,
    *,
    solvers: Iterable[Any] | Mapping[str, Any] | None = None,
    seeds: int = 3,
    score: str = "rouge2_recall",
    reading: Reading | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: OnProgress | None = None,
    **settings: Any,
) -> Comparison:
    """Run every selector on every problem with several seeds, all under the same limit.

    Args:
        problems: Documents; paths of documents, instance files or corpora; `Problem`s; topics; or
            lists of documents. One, a list, or a dict by name.
        solvers: Names, such as "pso" or "pso:particles=20/50", or selector objects; a list, or a
            dict by label. Default: all the built-in ones.
        seeds: How many seeds to run, counting up from `seed`.
        score: The ROUGE score to report where there are references.
        reading: The encoding of the files, and the field that holds the documents.
        workers: The most processes to use. Default: one a core.
        scheduler: The address of a Dask scheduler to run on instead.
        progress: Called with the number of runs done and the number in all.
        settings: Those of `summarize()`. `time_limit` (default: 0.5) or `evaluations` is the limit
            of each run. The others pose problems from text; an instance is solved as it is.
            `objective`, `alpha`, a weight or a cap may be a list: every combination is run.
    """
    given, points = crossed_settings(settings)
    if given.cover is not None or "cover" in points[0]:
        raise UsageError("cover is a series of problems, not one; give a cap such as words")
    check_count(seeds, "seeds", least=1)
    check_choice(score, "score", SCORES)
    if solvers is None:
        solvers = list(SELECTORS) if given.solver == "bnb" else ["bnb", given.solver]
    selectors, seconds = labelled_selectors(solvers), given.time_limit
    if seconds is None:
        seconds = DEFAULT_SECONDS if given.evaluations is None else SAFETY_SECONDS
    entries = list(product(selectors, range(given.seed, given.seed + seeds)))
    cases = gather_cases(with_texts(problems), reading)
    _note_unused(cases, [*given.changed(), *points[0]])
    posed: deque[Posed] = deque()

    def jobs() -> Iterator[Job]:
        for case in _posed(cases, given, points):
            posed.append(case)
            yield Job(case.problem, as_selector("bnb"))  # The referee, for its bound.
            for name, seed in entries:
                yield Job(
                    case.problem, selectors[name], seed, seconds, given.evaluations, given.gap
                )

    cells = sum(1 if isinstance(case.source, Instance) else len(points) for case in cases)
    total = cells * (1 + len(entries))
    rows: list[RunRow] = []
    with closing(
        map_ordered(run, jobs(), workers=workers, scheduler=scheduler, expected=total)
    ) as finished:
        runs = counted(finished, total, progress)
        for referee in runs:
            own = dict(zip(entries, islice(runs, len(entries)), strict=True))
            rows += posed.popleft().rows(referee, own, score)
    if not rows:
        raise InputError("no problem could be posed")
    texts = [
        case.source if isinstance(case.source, Topic) else Topic(case.name, []) for case in cases
    ]
    groups = dict(zip((case.name for case in cases), document_groups(texts), strict=True))
    comparison = Comparison(rows, groups, score, seconds, given.evaluations)
    crossed = {name: list(dict.fromkeys(point[name] for point in points)) for name in points[0]}
    count = plural(len(comparison.problems), "problem")
    limits = {"time_limit": seconds, "seeds": seeds}
    comparison.about = about(problems, count, given.changed() | crossed | limits, _TEST) | {
        "Selectors": "\n".join(f"{name}: {_described(each)}" for name, each in selectors.items())
    }
    _report_faults(comparison)
    return comparison


def _posed(
    cases: Sequence[Case], settings: Settings, points: Sequence[GridPoint]
) -> Iterator[Posed]:
    for case in cases:
        if isinstance(case.source, Instance):
            yield Posed(case, case.source.problem, {})
            continue
        prepared = Prepared(case.source.documents)
        for point in points:
            try:
                task = prepared.task(topic_settings(case.source, settings.replace(**point)))
            except (InputError, UsageError) as error:
                if spoils_every_input(error) or len(cases) == len(points) == 1:
                    raise
                name = f"{case.name} at {describe(point)}" if point else case.name
                log.error("%s is left out: %s", name, error)
            else:
                yield Posed(case, task.problem, point, task)


def _note_unused(cases: Sequence[Case], given: Iterable[str]) -> None:
    unused = set(given) - set(Settings.named(Role.SEARCH))
    if unused and any(isinstance(case.source, Instance) for case in cases):
        log.warning("instances are solved as they are, without %s", ", ".join(sorted(unused)))


def _described(selector: Selector) -> str:
    return repr(selector) if is_dataclass(selector) else type(selector).__name__


def _report_faults(comparison: Comparison) -> None:
    for (name, outcome, error), runs in comparison.runs.grouped(
        "solver", "outcome", "error"
    ).items():
        if outcome == "failed":
            log.error("%s failed in %d of its runs: %s", name, len(runs), error)
        elif outcome == "unsuited":
            log.warning("%s sits out %d of its runs: %s", name, len(runs), error)
