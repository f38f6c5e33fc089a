"""Relevance minus redundancy, both scaled by sentence length (McDonald 2007)."""

from optsum.objectives.features import Features
from optsum.objectives.mixing import check_model_is_used, mix, term_weights
from optsum.objectives.terms import Terms
from optsum.settings import Settings


def pairwise(features: Features, settings: Settings) -> Terms:
    check_model_is_used(settings, settings.coverage_weight is not None)
    return mix(features, settings, term_weights(settings, 1, 0, 0.5))
