"""Scorers of a line or two."""

import numpy as np

from optsum.errors import MismatchError, UsageError
from optsum.objectives.features import Features
from optsum.objectives.scorers.vectors import term_mean


def position(features: Features) -> np.ndarray:
    """Lead: 1 / sqrt(1 + the sentence's place in its document)."""
    return 1 / np.sqrt(1 + features.position)


def probability(features: Features) -> np.ndarray:
    """The mean probability of a sentence's content words (SumBasic; Nenkova and Vanderwende 2005).

    SumBasic's second step, which discounts words already chosen, is the selector's job.
    """
    frequency = features.text.counts.sum(axis=0)
    return term_mean(features, frequency / max(frequency.sum(), 1))


def centroid(features: Features) -> np.ndarray:
    """The cosine between a sentence's tf-idf vector and the collection's (Radev et al. 2004)."""
    return features.centrality()


def query(features: Features) -> np.ndarray:
    """The cosine between a sentence's tf-idf vector and the query's."""
    if not features.query:
        raise MismatchError("relevance 'query' needs a query")
    return features.query_similarity()


def embedding(features: Features) -> np.ndarray:
    """The cosine between a sentence's embedding and the query's or, without one, the mean."""
    if features.embeddings is None:
        raise UsageError("relevance 'embedding' needs embeddings, such as Xenova/all-MiniLM-L6-v2")
    sentences, asked = features.embedded
    if asked is None and features.query:
        raise UsageError("relevance 'embedding' needs a model to embed the query, not only vectors")
    return np.maximum(sentences @ (sentences.mean(axis=0) if asked is None else asked), 0)
