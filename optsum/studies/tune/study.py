"""`tune()`: search budget, alpha and weights against references, and check on unseen folds."""

import logging
from collections.abc import Sequence
from functools import partial
from statistics import median
from typing import Any

import numpy as np

from optsum.errors import InputError, UsageError, check_choice, check_count
from optsum.settings import Settings
from optsum.studies.about import about
from optsum.studies.corpora.corpus import Corpus, Topic, document_groups, read_referenced
from optsum.studies.folds import deal_folds
from optsum.studies.grid import BUDGETS, Axes, grid_points, split_axes
from optsum.studies.parallel import map_ordered
from optsum.studies.scoring.rouge import SCORES, Rouge
from optsum.studies.table import plural
from optsum.studies.topics import OnProgress, counted, summarize_topic
from optsum.studies.tune.tuning import Tuning
from optsum.summary import Prepared
from optsum.text.lengths import count_words
from optsum.text.readers import Reading

log = logging.getLogger("optsum")

LENGTH_FACTORS = (0.6, 0.8, 1.0, 1.3, 1.7)  # Times the median length of a reference.
ALPHAS = [0.0, 0.5, 1.0]
RELEVANCE_WEIGHTS = [0.0, 0.5, 2.0]
REDUNDANCY_WEIGHTS = [0.25, 0.5, 1.0]
_TEST = (
    "Each fold is scored with the settings that did best on the others. Two-sided sign-flip test, "
    "paired over topics, with Student's t intervals. Topics that share a document are one draw."
)


def tune(
    corpus: Corpus,
    *,
    folds: int = 5,
    score: str | None = None,
    reading: Reading | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: OnProgress | None = None,
    **settings: Any,
) -> Tuning:
    """Find the settings that score best on a corpus, and what they gain on topics not seen.

    Args:
        corpus: A JSON Lines file, a tree of folders, or a list of topics, all with references.
        folds: The number of folds. Topics that share a document stay in one fold.
        score: What to maximize. Default: "rouge2_f1" if the budget varies, else "rouge2_recall".
        reading: The encoding of the files, and the field that holds the documents.
        workers: The most processes to use. Default: one a core.
        scheduler: The address of a Dask scheduler to run on instead.
        progress: Called with the number of topics done and the number in all.
        settings: Those of `summarize()`. A cap, `cover`, `alpha` or a weight may be a list to
            search. With no list, the budget, alpha and one weight are searched, unless given.
    """
    fixed, axes = split_axes(settings)
    check_count(folds, "folds", least=2)
    topics = read_referenced(corpus, reading)
    groups = document_groups(topics)
    if len(set(groups)) < 2:
        raise InputError("tuning needs at least two topics that share no document")
    axes = axes or _usual_axes(fixed, topics)
    score = _checked_score(score, axes)
    lengths = {name: values for name, values in axes.items() if name in BUDGETS}
    alone = grid_points(lengths) if lengths and lengths != axes else []
    points = [{}, *alone, *grid_points(axes)]  # The plainer come first, and so win a tie.
    scored = map_ordered(
        partial(_score_topic, [fixed.replace(**point) for point in points], score),
        topics,
        workers=workers,
        scheduler=scheduler,
    )
    outcomes = list(counted(scored, len(topics), progress))
    _report_faults(outcomes, topics)
    scores = np.array([[0 if isinstance(each, str) else each for each in row] for row in outcomes])
    tuning = Tuning(fixed, points, scores, groups, deal_folds(groups, folds, fixed.seed), score)
    tuning.about = about(corpus, plural(len(topics), "topic"), fixed.changed() | axes, _TEST)
    return tuning


def _usual_axes(fixed: Settings, topics: Sequence[Topic]) -> Axes:
    axes: Axes = {"alpha": ALPHAS}
    if fixed.objective in ("pairwise", "mcmr"):
        axes["redundancy_weight"] = REDUNDANCY_WEIGHTS
    elif fixed.objective in ("coverage", "facility"):
        axes["relevance_weight"] = RELEVANCE_WEIGHTS
    if all(getattr(fixed, name) is None for name in BUDGETS):
        usual = median(count_words(text) for topic in topics for text in topic.references)
        least = max(fixed.minimum_words or 0, 5)
        axes["words"] = sorted({max(5 * round(usual * each / 5), least) for each in LENGTH_FACTORS})
    if free := {name: values for name, values in axes.items() if getattr(fixed, name) is None}:
        return free
    raise UsageError("nothing to tune: give several values for a cap, alpha or a weight")


def _checked_score(score: str | None, axes: Axes) -> str:
    varies = not axes.keys().isdisjoint(BUDGETS)
    if score is None:
        return "rouge2_f1" if varies else "rouge2_recall"
    check_choice(score, "score", SCORES)
    if varies and not score.endswith("_f1"):
        raise UsageError(
            f"{score} follows the length alone, so tune a budget on {score.split('_')[0]}_f1"
        )
    return score


def _score_topic(candidates: Sequence[Settings], score: str, topic: Topic) -> list[float | str]:
    """The score of each candidate, or why it has no summary."""
    prepared, rouge = Prepared(topic.documents), None
    outcomes: list[float | str] = []
    for settings in candidates:
        # No start is carried over: it could break a tie otherwise than a later run would.
        summary = summarize_topic(topic, settings, prepared)
        if isinstance(summary, str):
            outcomes.append(summary)
        else:
            rouge = rouge or Rouge(topic.references, language=summary.language)
            outcomes.append(rouge.named(summary.text, score))
    return outcomes


def _report_faults(outcomes: Sequence[Sequence[float | str]], topics: Sequence[Topic]) -> None:
    faults = [
        f"{topic.id!r}: {outcome}"
        for topic, row in zip(topics, outcomes, strict=True)
        for outcome in row
        if isinstance(outcome, str)
    ]
    if len(faults) == (total := sum(map(len, outcomes))):
        raise InputError(f"no topic has a summary; the first is {faults[0]}")
    if faults:
        log.warning(
            "%d of %d summaries failed and score 0; the first is %s", len(faults), total, faults[0]
        )
