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
_CLOSE_COSINE = 0.04  # So much further from the query, a sentence earns 1/e as much.
_ANSWER_WORDS = 20  # A shorter answer is worth no less than one of this length.


def coverage(features: Features, settings: Settings) -> Terms:
    """Coverage alone, until a query, scores or embeddings bring in relevance."""
    scored = settings.relevance is not None or settings.embeddings is not None
    if settings.relevance is None and (features.focus or _query_vector(features) is not None):
        weights = term_weights(settings, ANSWER_WEIGHT, 1, 0)
        terms = mix(features, settings, weights, scores=_answers)
    else:
        terms = mix(features, settings, term_weights(settings, scored, 1, 0))
    if terms.coverage is None or settings.redundancy_weight is not None:
        return terms  # The caller has said what counts.
    if scored and terms.relevance is not None:
        terms = replace(terms, redundancy=discounts(features, terms.relevance))
    return replace(terms, for_reading=True)


def _query_vector(features: Features) -> np.ndarray | None:
    return features.embedded[1] if features.query and features.embeddings is not None else None


def _answers(features: Features, _: Settings) -> np.ndarray:
    """For the query's keywords or its meaning, or for the fitted chance of holding its answer."""
    from optsum.objectives.answers.model import estimate
    from optsum.objectives.answers.opinions import Judge, with_opinion

    text, scores = features.text, np.zeros(len(features.text))
    found = estimate(text, features.query or "")
    if (asked := _query_vector(features)) is not None:
        cosines = features.embedded[0] @ asked
        found = with_opinion(text, found, cosines, Judge.EMBEDDINGS)
        scores = np.exp((cosines - cosines.max()) / _CLOSE_COSINE)
    elif features.focus:
        scores = features.focus.answers
    scores = scores * min(1, _FEW / max((scores > scores.max() / 2).sum(), 1))
    if found is not None:
        shares = np.exp(found.logs)
        scores = np.maximum(scores, LIKELY_ANSWER * shares * min(1, 2 * _FEW / shares.sum()))
    lengthened = np.maximum(_ANSWER_WORDS / np.maximum(text.words, 1), 1)
    return np.where(scores > 0.9, scores * lengthened, scores)
