"""What sentence learners learn from: each sentence's indicators, and how references treat it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from optsum.objectives.features import Features
from optsum.objectives.scorers.indicators import INDICATORS, indicators
from optsum.objectives.scorers.vectors import evenly_spaced
from optsum.studies.scoring.rouge import Rouge
from optsum.text.scan import split_terms

SENTENCES_A_TOPIC = 300
MOST_SENTENCES = 30_000  # For the learners that would be slow on more.
MOST_KEPT = 0.3  # Of a topic's words, however long its references are.


class Sentences(NamedTuple):
    """One topic's sentences in order, or several topics' end to end."""

    inputs: np.ndarray
    targets: np.ndarray
    """Relevance is paid by the word, so this is ROUGE-2 precision, over the topic's mean."""
    weights: np.ndarray
    """Each one's share of its topic's words."""
    kept: np.ndarray
    """True for those with the highest targets, until they are as long as a reference."""
    position: np.ndarray

    def take(self, rows: np.ndarray) -> "Sentences":
        return Sentences(*(part[rows] for part in self))

    def sample(self, most: int) -> "Sentences":
        return self.take(evenly_spaced(len(self.targets), most))


def pooled(examples: Sequence[Sentences]) -> Sentences:
    return Sentences(*map(np.concatenate, zip(*examples, strict=True)))


def by_indicator(values: np.ndarray) -> dict[str, float]:
    return dict(zip(INDICATORS, values.tolist(), strict=True))


def sampled_sentences(features: Features, references: Sequence[str]) -> Sentences | None:
    """Some of a topic's prose, for a regression."""
    eligible = (features.prose & (features.text.words > 0)).nonzero()[0]
    return _example(features, references, eligible[evenly_spaced(len(eligible), SENTENCES_A_TOPIC)])


def all_sentences(features: Features, references: Sequence[str]) -> Sentences | None:
    """A whole topic, for a classifier: a sample would miss the few that are kept."""
    return _example(features, references, np.arange(len(features.text)))


def _example(features: Features, references: Sequence[str], rows: np.ndarray) -> Sentences | None:
    text = features.text
    rouge = Rouge(references, language=text.language)
    matches = np.array([rouge.score(text.unwrapped(row)).precision for row in rows])
    matches = matches * features.prose[rows]
    if not matches.any():
        return None
    words = text.words[rows]
    weights = words / words.sum()
    room = min(np.mean([len(split_terms(each)) for each in references]), MOST_KEPT * words.sum())
    # Precision alone would keep every "Yes, it is."
    ranked = np.argsort(-matches * np.sqrt(words), stable=True)
    kept = np.zeros(len(rows), dtype=bool)
    kept[ranked] = (words[ranked].cumsum() - words[ranked] < room) & (matches[ranked] > 0)
    inputs = np.column_stack(list(indicators(features).values()))[rows]
    return Sentences(inputs, matches / (matches @ weights), weights, kept, features.position[rows])
