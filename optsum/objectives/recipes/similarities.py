"""The similarity that `saturated` and `dpp` are built on."""

import numpy as np

from optsum.errors import MismatchError, UsageError
from optsum.objectives.features import Features
from optsum.objectives.mixing import check_model_is_used, shares
from optsum.settings import Settings
from optsum.support.options import Role

MOST_SENTENCES = 4000  # The whole matrix is held, a few times over: 128 MB each.


def whole_similarity(features: Features, settings: Settings) -> np.ndarray:
    """Cosine, blended with any embeddings. NGD is left out: it is not a matrix of dot products."""
    check_model_is_used(settings, used=False)
    for name in Settings.named(Role.WEIGHT):
        if getattr(settings, name) is not None:
            raise UsageError(f"the objective {settings.objective} has no {name}")
    if len(features.text) > MOST_SENTENCES:
        raise MismatchError(
            f"the objective {settings.objective} takes at most {MOST_SENTENCES:,} sentences, and "
            f"this text has {len(features.text):,}; use coverage"
        )
    spaces = features.spaces(1, shares(settings)[1])
    return sum((share * space.dense() for share, space in spaces), np.zeros(1))
