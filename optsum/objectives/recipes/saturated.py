"""Cover every sentence, but only up to a share of its total similarity (Lin and Bilmes 2011)."""

import numpy as np

from optsum.objectives.features import Features
from optsum.objectives.mixing import relevance_scores
from optsum.objectives.recipes.similarities import whole_similarity
from optsum.objectives.terms import Terms
from optsum.problem.functions import OfFirst, Saturated
from optsum.settings import Settings

SATURATION = 400  # A sentence is fully covered by this many words of average similarity to it.


def saturated(features: Features, settings: Settings) -> Terms:
    """Each sentence counts by its relevance.

    Similarity ignores length, so a sentence covers in proportion to its words: otherwise the best
    summary is a heap of scraps.
    """
    words = features.text.words
    columns = np.maximum(whole_similarity(features, settings), 0) * (words / words.mean())[:, None]
    columns *= relevance_scores(features, settings) ** 2
    caps = min(1, SATURATION / words.sum()) * columns.sum(axis=0)
    return Terms(function=OfFirst(Saturated(columns, caps), len(words)), submodular=True)
