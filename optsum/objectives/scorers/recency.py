"""How recent each sentence's document is."""

import numpy as np

from optsum.objectives.features import Features

_DAY = 86_400


def recency(features: Features) -> np.ndarray:
    """1 for the newest document, halving with each day or half of the dates' range, if longer.

    The setting `dates` overrides the documents' own. Unless all have one, it is 1 throughout.
    """
    if (times := features.times) is None:
        return np.ones(len(features.text))
    age = times.max() - times
    return 0.5 ** (age / max(age.max() / 2, _DAY))[features.text.document]
