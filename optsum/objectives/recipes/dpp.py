"""The most probable selection of a determinantal point process (Kulesza and Taskar 2011)."""

import numpy as np

from optsum.objectives.features import Features
from optsum.objectives.mixing import relevance_scores
from optsum.objectives.recipes.similarities import whole_similarity
from optsum.objectives.terms import Terms
from optsum.problem.functions import LogDeterminant, OfFirst
from optsum.settings import Settings

QUALITY = 0.5  # The log of the squared quality of the most relevant sentence, at average length.
OWN = 0.01  # The share of a sentence that no other has, which keeps the kernel positive definite.


def dpp(features: Features, settings: Settings) -> Terms:
    """The log determinant of `quality[i] * similarity[i, j] * quality[j]` over the chosen.

    The qualities factor out of the determinant, and so are a relevance term.
    """
    kernel = (1 - OWN) * whole_similarity(features, settings)
    np.fill_diagonal(kernel, 1)
    words = features.text.words
    relevance = QUALITY * words / words.mean() * relevance_scores(features, settings)
    return Terms(
        relevance=relevance, function=OfFirst(LogDeterminant(kernel), len(words)), submodular=True
    )
