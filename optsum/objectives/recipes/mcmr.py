"""Maximum coverage and minimum redundancy (Alguliev, Aliguliyev, Hajirahimova, Mehdiyev 2011)."""

from optsum.objectives.features import Features
from optsum.objectives.mixing import (
    ANSWER_WEIGHT,
    check_model_is_used,
    concept_coverage,
    likeness,
    shares,
    term_weights,
)
from optsum.objectives.scorers import score
from optsum.objectives.similarity import blend
from optsum.objectives.terms import Terms
from optsum.settings import Settings


def mcmr(features: Features, settings: Settings) -> Terms:
    """The sum over chosen pairs of sim(D, i) + sim(D, j) - sim(i, j), D being the collection."""
    check_model_is_used(settings, settings.coverage_weight is not None)
    relevance_weight, coverage_weight, redundancy_weight = term_weights(settings, 1, 0, 1)
    relevance = likeness(features, settings)
    if settings.relevance is not None:
        relevance = score(settings.relevance, features) * (relevance.max() or 1)
    elif features.focus:
        relevance += ANSWER_WEIGHT * relevance.max() * features.focus.answers
    spaces = features.spaces(*shares(settings))
    return Terms(
        relevance=relevance_weight * features.emphasis.sentences * relevance,
        coverage=concept_coverage(features, settings, coverage_weight) if coverage_weight else None,
        redundancy=blend((redundancy_weight * share, space) for share, space in spaces),
        pairwise_relevance=True,
    )
