"""`train()`: learn from a corpus's references, and test the result on unseen documents."""

import logging
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from optsum.errors import InputError, UsageError, check_choice, check_count
from optsum.objectives.models import TrainedModel
from optsum.settings import Settings
from optsum.studies.corpora.corpus import Corpus, Topic, document_groups, read_referenced
from optsum.studies.folds import deal_folds
from optsum.studies.parallel import map_ordered
from optsum.studies.scoring.rouge import SCORES, Rouge
from optsum.studies.table import plural
from optsum.studies.topics import (
    OnProgress,
    counted,
    summarize_topic,
    topic_settings,
)
from optsum.studies.train.learners import LEARNERS
from optsum.studies.train.training import Training
from optsum.summary import Prepared
from optsum.text.readers import Reading

log = logging.getLogger("optsum")


def train(
    corpus: Corpus,
    *,
    learner: str = "concepts",
    folds: int = 5,
    score: str = "rouge2_recall",
    reading: Reading | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: OnProgress | None = None,
    **settings: Any,
) -> Training:
    """Learn what a corpus's references keep, and cross-validate that against the default.

    Args:
        corpus: A JSON Lines file, a tree of folders, or a list of topics, all with references.
        learner: "concepts" for concept weights. For relevance, "regression", "svm", "trees",
            "bayes", "hmm", "crf", "ga", "network", "pnn" or "gmm".
        folds: The parts that the corpus is cut into. Each is summarized by a model of the others.
        score: The score to test, such as "rouge2_recall" or "lsum_f1".
        reading: The encoding of the files, and the field that holds the documents.
        workers: The most processes to use. Default: one a core.
        scheduler: The address of a Dask scheduler to run on instead.
        progress: Called with the number of steps done and the number in all.
        settings: Those of `summarize()`, for the summaries with and without the model.
    """
    chosen = Settings().replace(**settings)
    check_choice(learner, "learner", LEARNERS)
    check_choice(score, "score", SCORES)
    check_count(folds, "folds", least=2)
    if chosen.model is not None:
        raise UsageError("train makes a model, and takes none")
    topics = read_referenced(corpus, reading)
    groups = document_groups(topics)
    if len(set(groups)) < 2:
        raise InputError("training needs two topics or more that share no document")
    fold_of = deal_folds(groups, int(folds), chosen.seed)
    folds = int(fold_of.max()) + 1

    def spread(function: Any, jobs: Sequence[Any], before: int) -> list[Any]:
        outputs = map_ordered(function, jobs, workers=workers, scheduler=scheduler)
        report = progress and (lambda done, total: progress(before + done, total))
        return list(counted(outputs, 2 * len(topics), report))

    examples = spread(partial(_example, learner, chosen), topics, 0)
    models = [_fit(learner, compress(examples, fold_of != fold)) for fold in range(folds)]
    jobs = [(topic, models[fold]) for topic, fold in zip(topics, fold_of, strict=True)]
    tested = partial(_scores, score, chosen)
    outcomes = spread(tested, jobs, len(topics))
    model = _fit(learner, examples)
    title = f"{SCORES[score]} on {plural(len(topics), 'unseen topic')}, in {folds} folds"
    return Training(model, _with_failures_as_zero(outcomes), groups, title)


def _example(learner: str, settings: Settings, topic: Topic) -> Any:
    own = topic_settings(topic, settings)
    try:
        return LEARNERS[learner].example(Prepared(topic.documents).features(own), topic.references)
    except InputError as error:
        raise InputError(f"topic {topic.id!r}: {error}") from None


def _fit(learner: str, examples: Iterable[Any]) -> TrainedModel:
    useful = [example for example in examples if example is not None]
    if not useful:
        raise InputError("too few references share a pair of words with their documents")
    return LEARNERS[learner].fit(useful)


def _scores(score: str, settings: Settings, job: tuple[Topic, TrainedModel]) -> list[float] | str:
    """A topic's score without the model and with it, or why it has no summary."""
    topic, model = job
    prepared = Prepared(topic.documents)
    language = prepared.text(topic_settings(topic, settings)).language
    rouge, scores = Rouge(topic.references, language=language), []
    for each in (settings, settings.replace(model=model)):
        if isinstance(summary := summarize_topic(topic, each, prepared), str):
            return f"{topic.id!r}: {summary}"
        scores.append(rouge.named(summary.text, score))
    return scores


def _with_failures_as_zero(outcomes: Sequence[list[float] | str]) -> np.ndarray:
    failures = [outcome for outcome in outcomes if isinstance(outcome, str)]
    if len(failures) == len(outcomes):
        raise InputError(f"no topic has a summary; the first is {failures[0]}")
    if failures:
        count = plural(len(failures), "topic")
        log.warning("both systems score 0 on %s with no summary, such as %s", count, failures[0])
    return np.array([[0, 0] if isinstance(outcome, str) else outcome for outcome in outcomes])
