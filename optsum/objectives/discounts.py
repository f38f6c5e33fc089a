"""Relevance that two near copies share is paid once, as a concept's weight is."""

import numpy as np
from scipy import sparse

from optsum.objectives.features import Features
from optsum.objectives.terms import pair_matrix
from optsum.text.rules.mentions import mentions
from optsum.text.rules.overlaps import overlaps

_CLOSE = 0.8  # The cosine from which two embeddings may say the same.
_MOST_COMPARED = 2000  # Embeddings, the most relevant first.


def discounts(features: Features, relevance: np.ndarray) -> sparse.csc_array | None:
    """Penalties on pairs. Together they never pass a sentence's relevance, so room is used.

    Sentences that differ in a number, a name or a negation pay none.
    """
    first, second, share = overlaps(features.text)
    if features.embeddings is not None:
        best = np.sort(np.argsort(-relevance)[:_MOST_COMPARED])
        vectors = features.embedded[0][best].astype(np.float32)
        closeness = np.triu(vectors @ vectors.T - _CLOSE, 1) / (1 - _CLOSE)
        one, other = (closeness > 0).nonzero()
        first, second = np.append(first, best[one]), np.append(second, best[other])
        share = np.append(share, closeness[one, other])
    if len(first) and len(features.text.tokens):
        particulars = mentions(features.text).particulars
        same = particulars[first] == particulars[second]
        first, second, share = first[same], second[same], share[same]
    if not len(first):
        return None
    size = len(relevance)
    crowd = np.bincount(first, share, size) + np.bincount(second, share, size)
    spare = relevance / np.maximum(crowd, 1)
    return pair_matrix(first, second, share * np.minimum(spare[first], spare[second]), size)
