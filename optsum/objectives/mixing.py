"""How a recipe weights and mixes the three terms."""

from collections.abc import Callable
from typing import Any

import numpy as np

from optsum.errors import UsageError
from optsum.objectives.features import Features
from optsum.objectives.salience import concept_weights
from optsum.objectives.scorers import rescale, score
from optsum.objectives.scorers.basic import position
from optsum.objectives.similarity import blend
from optsum.objectives.terms import Terms
from optsum.problem.matrices import Factors
from optsum.settings import TERM_WEIGHTS, Settings

ANSWER_WEIGHT = 2
"""How much more a sentence that holds a whole short query earns than the best of the others."""


def term_weights(settings: Settings, *defaults: float) -> list[float]:
    """The weights of relevance, coverage and redundancy: the user's where given."""
    given = (getattr(settings, name) for name in TERM_WEIGHTS)
    weights = [own if each is None else each for each, own in zip(given, defaults, strict=True)]
    if not any(weights):
        raise UsageError("the relevance, coverage and redundancy weights are all 0")
    return weights


def shares(settings: Settings) -> tuple[float, float]:
    """Alpha and the share of embeddings, with their defaults filled in."""
    alpha = 0.5 if settings.alpha is None else settings.alpha
    if settings.embeddings is None:
        return alpha, 0
    return alpha, 0.5 if settings.embedding_share is None else settings.embedding_share


def likeness(features: Features, settings: Settings) -> np.ndarray:
    """Similarity to the whole collection and, counting twice as much, to any query."""
    central = features.centrality(*shares(settings))
    asked = features.query_similarity(*shares(settings))
    return (central + 2 * asked * central.max() / asked.max()) / 3 if asked.any() else central


def relevance_scores(features: Features, settings: Settings) -> np.ndarray:
    """From 0 to 1: the relevance asked for, or else `likeness` with a bonus for coming early."""
    if settings.relevance is not None:
        return rescale(score(settings.relevance, features) * features.emphasis.sentences)
    scores = rescale(likeness(features, settings)) + position(features) / 2
    scores *= features.emphasis.sentences
    return rescale(scores + ANSWER_WEIGHT * features.focus.answers if features.focus else scores)


def check_model_is_used(settings: Settings, used: bool) -> None:
    """Refuse concept weights that would have no effect."""
    if settings.model is not None and not used:
        raise UsageError(
            f"the model weighs concepts, which the objective {settings.objective} does not cover"
        )


def concept_coverage(features: Features, settings: Settings, weight: float) -> Any:
    """Unigrams and bigrams as the rows of the coverage term (Gillick and Favre 2009)."""
    model: Any = settings.model
    weights = concept_weights(features) if model is None else model.weights(features)
    return features.concepts.coverage(weight * features.emphasis.raised(weights))


def mix(
    features: Features,
    settings: Settings,
    weights: list[float],
    cover: Callable[[Features, Settings, float], Any] = concept_coverage,
    scores: Callable[[Features, Settings], np.ndarray] = relevance_scores,
) -> Terms:
    """Weighted terms on one scale, so that equal weights count about equally.

    Relevance is paid by the word, so short sentences have no advantage. The most relevant sentence
    earns as much a word as the best ones do from coverage, and an exact copy loses all of it again.
    """
    relevance_weight, coverage_weight, redundancy_weight = weights
    coverage = cover(features, settings, coverage_weight) if coverage_weight else None
    if not (relevance_weight or redundancy_weight):
        return Terms(coverage=coverage)
    words = np.maximum(features.text.words, 1)
    pay = 1.0 if coverage is None else _word_value(coverage, words) / coverage_weight
    relevance = redundancy = None
    if relevance_weight:
        relevance = relevance_weight * pay * words * scores(features, settings)
    if redundancy_weight:
        root = np.sqrt(redundancy_weight * pay * words)
        redundancy = blend(features.spaces(*shares(settings)), left=root, right=root)
    return Terms(relevance, coverage, redundancy)


def _word_value(coverage: Any, words: np.ndarray) -> float:
    """What a word earns from coverage in the ten sentences that earn most, each on its own."""
    if isinstance(coverage, Factors):
        alone = coverage.right @ (coverage.left.sum(axis=0) @ coverage.middle)
    else:
        alone = coverage.sum(axis=0)
    best = np.argsort(-alone)[:10]
    return float(alone[best].sum() / words[best].sum()) or 1.0
