"""What can be learned from references: each learner's examples, and how it fits them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from optsum.objectives import fitting
from optsum.objectives.features import Features
from optsum.objectives.models import ConceptModel, TrainedModel
from optsum.objectives.scorers.indicators import INDICATORS
from optsum.objectives.scorers.vectors import evenly_spaced
from optsum.objectives.sentence_models import RelevanceModel
from optsum.studies.train import classifiers, evolution, regressions, sequences
from optsum.studies.train.examples import Sentences, all_sentences, sampled_sentences
from optsum.studies.train.vocabulary import fit_vocabulary
from optsum.text.analysis import Text, analyze

MOST_VOCABULARY_TOPICS = 3000


class Learner(NamedTuple):
    """`example` gives None for a topic that teaches nothing."""

    example: Callable[[Features, Sequence[str]], Any]
    fit: Callable[[Sequence[Any]], TrainedModel]


class ConceptExample(NamedTuple):
    """A topic to learn concept weights from."""

    signals: fitting.Example
    text: Callable[[], Text]
    """Analyzes the documents again, which is quick: a `Text` is many times their size."""
    query: str | None
    references: Sequence[str]


def concept_example(features: Features, references: Sequence[str]) -> ConceptExample | None:
    """A topic for `fit_concepts`."""
    if (signals := fitting.example(features, references)) is None:
        return None
    text = features.text
    again = partial(analyze, text.documents, language=text.language, split=text.split)
    return ConceptExample(signals, again, features.query, references)


def fit_concepts(examples: Sequence[ConceptExample]) -> ConceptModel:
    """Coefficients that are drawn towards the default's, then offsets for what they get wrong."""
    coefficients = fitting.fit([each.signals for each in examples])
    sample = (examples[at] for at in evenly_spaced(len(examples), MOST_VOCABULARY_TOPICS))
    topics = ((Features(each.text(), each.query), each.references) for each in sample)
    return ConceptModel(coefficients, *fit_vocabulary(topics, coefficients))


def _fit_sentences(
    fit: Callable[[Sequence[Sentences]], RelevanceModel], examples: Sequence[Sentences]
) -> RelevanceModel:
    asked = any(each.inputs[:, INDICATORS.index("query")].any() for each in examples)
    return replace(fit(examples), reads_query=asked)


LEARNERS = {
    "concepts": Learner(concept_example, fit_concepts),
    **{
        fit.__name__: Learner(sampled_sentences, partial(_fit_sentences, fit))
        for fit in (regressions.regression, regressions.svm, regressions.trees)
    },
    **{
        fit.__name__: Learner(all_sentences, partial(_fit_sentences, fit))
        for fit in (
            classifiers.bayes,
            sequences.hmm,
            sequences.crf,
            evolution.ga,
            classifiers.network,
            classifiers.pnn,
            classifiers.gmm,
        )
    },
}
