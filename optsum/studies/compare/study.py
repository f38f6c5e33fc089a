"""`compare()`: selectors by problems by seeds, at equal time or equal evaluations."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import islice, product
from typing import Any

from optsum.config import parse_selector
from optsum.errors import InputError, UsageError, check_choice, check_count
from optsum.problem.instance import Instance
from optsum.settings import Settings
from optsum.solvers.search import Selector
from optsum.solvers.solving import SELECTORS, as_selector, selector_name
from optsum.studies.compare.comparison import Comparison, RunRow
from optsum.studies.compare.measures import Posed
from optsum.studies.compare.runs import Job, run
from optsum.studies.corpora.cases import Case, gather_cases
from optsum.studies.corpora.corpus import Topic, document_groups
from optsum.studies.parallel import map_ordered
from optsum.studies.scoring.rouge import SCORES
from optsum.studies.topics import OnProgress, counted, topic_settings
from optsum.summary import Prepared
from optsum.text.readers import Reading

log = logging.getLogger("optsum")

DEFAULT_SECONDS = 0.5
SAFETY_SECONDS = 10.0  # An evaluation of ilp or cpsat is a whole node, so a count is no real limit.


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
        problems: Paths of documents, instance files or corpora; `Problem`s; topics; or lists of
            documents. One, a list, or a dict by name.
        solvers: Names, such as "pso" or "pso:particles=50", or selector objects; a list, or a dict
            by label. Default: all the built-in ones.
        seeds: How many seeds to run, counting up from `seed`.
        score: The ROUGE score to report where there are references.
        reading: The encoding of the files, and the field that holds the documents.
        workers: The most processes to use. Default: one a core.
        scheduler: The address of a Dask scheduler to run on instead.
        progress: Called with the number of runs done and the number in all.
        settings: Those of `summarize()`. `time_limit` (default: 0.5) or `evaluations` is the limit
            of each run. The others pose problems from text; an instance is solved as it is.
    """
    given = Settings().replace(**settings)
    if given.cover is not None:
        raise UsageError("cover is a series of problems, not one; give a cap such as words")
    check_count(seeds, "seeds", least=1)
    check_choice(score, "score", SCORES)
    if solvers is None:
        solvers = list(SELECTORS) if given.solver == "bnb" else ["bnb", given.solver]
    selectors, seconds = _selectors(solvers), given.time_limit
    if seconds is None:
        seconds = DEFAULT_SECONDS if given.evaluations is None else SAFETY_SECONDS
    entries = list(product(selectors, range(given.seed, given.seed + seeds)))
    cases = gather_cases(problems, reading)
    _note_unused(cases, given)
    posed: deque[Posed] = deque()

    def jobs() -> Iterator[Job]:
        for case in _posed(cases, given):
            posed.append(case)
            yield Job(case.problem, as_selector("bnb"))  # The referee, for its bound.
            for name, seed in entries:
                yield Job(case.problem, selectors[name], seed, seconds, given.evaluations)

    total = len(cases) * (1 + len(entries))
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
    for (name, error), failed in comparison.runs.grouped("solver", "error").items():
        if error is not None:
            log.error("%s failed in %d of its runs: %s", name, len(failed), error)
    return comparison


def _posed(cases: Sequence[Case], settings: Settings) -> Iterator[Posed]:
    for case in cases:
        if isinstance(case.source, Instance):
            yield Posed(case, case.source.problem)
            continue
        try:
            task = Prepared(case.source.documents).task(topic_settings(case.source, settings))
        except InputError as error:
            if len(cases) == 1:
                raise
            log.error("%s is left out: %s", case.name, error)
        else:
            yield Posed(case, task.problem, task)


def _note_unused(cases: Sequence[Case], settings: Settings) -> None:
    unused = settings.changed().keys() - {"solver", "time_limit", "evaluations", "seed"}
    if unused and any(isinstance(case.source, Instance) for case in cases):
        log.warning("instances are solved as they are, without %s", ", ".join(sorted(unused)))


def _selectors(given: Any) -> dict[str, Selector]:
    """Each selector under a label of its own."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        given = [given]
    pairs = given.items() if isinstance(given, Mapping) else ((None, each) for each in given)
    selectors: dict[str, Selector] = {}
    for label, item in pairs:
        selector = as_selector(parse_selector(item) if isinstance(item, str) else item)
        label = str(label or (item if isinstance(item, str) else selector_name(item)))
        if label in selectors:
            raise UsageError(f"two solvers are named {label!r}")
        selectors[label] = selector
    if not selectors:
        raise UsageError("solvers must name at least one selector")
    return selectors
