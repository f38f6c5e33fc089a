"""Cover as much weight of unigrams and bigrams as possible (Gillick and Favre 2009)."""

from dataclasses import replace

import numpy as np

from optsum.objectives.discounts import discounts
from optsum.objectives.features import Features
from optsum.objectives.mixing import ANSWER_WEIGHT, mix, term_weights
from optsum.objectives.terms import Terms
from optsum.settings import Settings

LIKELY_ANSWER = 0.5  # Of the reward for holding a whole short query.
_FEW = 3  # More sentences than this with the keywords share their reward.
_ANSWER_WORDS = 20  # A shorter answer is worth no less than one of this length.


def coverage(features: Features, settings: Settings) -> Terms:
    """Coverage alone, until a query, scores or embeddings bring in relevance."""
    scored = settings.relevance is not None or settings.embeddings is not None
    if features.focus and not scored:
        weights = term_weights(settings, ANSWER_WEIGHT, 1, 0)
        terms = mix(features, settings, weights, scores=_answers)
    else:
        terms = mix(features, settings, term_weights(settings, scored, 1, 0))
    if terms.coverage is None or settings.redundancy_weight is not None:
        return terms  # The caller has said what counts.
    if scored and terms.relevance is not None:
        terms = replace(terms, redundancy=discounts(features, terms.relevance))
    return replace(terms, for_reading=True)


def _answers(features: Features, _: Settings) -> np.ndarray:
    """For holding the query's keywords, or else for the fitted chance of holding its answer."""
    from optsum.objectives.answers.model import answer_chances

    assert features.focus
    scores = features.focus.answers
    scores = scores * min(1, _FEW / (scores > scores.max() / 2).sum())
    if (chances := answer_chances(features)) is not None:
        scores = np.maximum(scores, LIKELY_ANSWER * chances / max(chances.max(), 1 / (2 * _FEW)))
    return scores * np.maximum(_ANSWER_WORDS / np.maximum(features.text.words, 1), 1) ** (
        scores > 0.9
    )
