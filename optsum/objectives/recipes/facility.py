"""Represent every sentence by its most similar chosen one (Takamura and Okumura 2009)."""

from typing import Any

import numpy as np

from optsum.objectives.features import Features
from optsum.objectives.mixing import (
    check_model_is_used,
    mix,
    relevance_scores,
    shares,
    term_weights,
)
from optsum.objectives.similarity import blend
from optsum.objectives.terms import Terms
from optsum.settings import Settings

_FULL_LENGTH = 1.5  # Times the mean length.


def facility(features: Features, settings: Settings) -> Terms:
    check_model_is_used(settings, used=False)
    return mix(features, settings, term_weights(settings, 0, 1, 0), _sentence_coverage)


def _sentence_coverage(features: Features, settings: Settings, weight: float) -> Any:
    """One row a sentence, which counts by the square of its relevance.

    Similarity ignores length, so a short sentence is made to stand for others less well: otherwise
    the best summary is a heap of scraps.
    """
    demand = weight * relevance_scores(features, settings) ** 2
    words = features.text.words
    fullness = np.sqrt(np.minimum(words / (_FULL_LENGTH * words.mean()), 1))
    rows = blend(features.spaces(*shares(settings)), left=demand, right=fullness)
    return np.maximum(rows, 0) if isinstance(rows, np.ndarray) else rows
