"""What a summary should hold before all else: an opening, and the text's main outcome."""

import numpy as np

from optsum.objectives.features import Features
from optsum.text import characters as c
from optsum.text.characters import has
from optsum.text.rules.mentions import mentions
from optsum.text.rules.outcomes import outcomes
from optsum.text.rules.outline import summing_up

_OPENS_WITHIN = 6  # Sentences of running text.
_FULL_SENTENCE = 20  # Words. A shorter one gets no credit for being short.


def merit(features: Features, worth: np.ndarray) -> np.ndarray:
    """Between a sentence's worth and its worth a word."""
    return worth / np.sqrt(np.maximum(features.text.words, _FULL_SENTENCE)) * features.prose


def opening(features: Features, merits: np.ndarray) -> int | None:
    """The early sentence that best says what the text is about, if any has merit."""
    place = features.sentences_before
    length = np.bincount(features.text.document, features.text.words)
    # A stub beside full articles is seldom what they are about.
    merits = merits * np.minimum(2 * length / length.mean(), 1)[features.text.document]
    merits = merits * (place < _OPENS_WITHIN) / (1 + place) ** 0.7
    return int(merits.argmax()) if merits.any() else None


def main_outcomes(features: Features, merits: np.ndarray) -> list[list[int]]:
    """Of aims, of results and of decisions, the best statement in each document that has one."""
    found, words = outcomes(features.text), mentions(features.text)
    merits = merits * (1 + summing_up(features.text))
    figures = words.holding(has(words.initial, c.DIGIT))
    kinds = (found.aim * merits, found.result * merits, found.decision * merits * (1 + figures))
    return [_best_of_each_document(features, kind) for kind in kinds]


def _best_of_each_document(features: Features, merits: np.ndarray) -> list[int]:
    places = merits.nonzero()[0]
    rising = places[merits[places].argsort()]
    documents = features.text.document[rising].tolist()
    return list(dict(zip(documents, rising.tolist(), strict=True)).values())
