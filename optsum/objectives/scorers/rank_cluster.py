"""Ranking through clustering (Cai and Li 2013): each refines the other."""

import math

import numpy as np
from scipy import sparse

from optsum.objectives.features import Features
from optsum.objectives.scorers.vectors import shared_terms
from optsum.objectives.similarity import reciprocal

MOST_CLUSTERS = 10
ROUNDS = 20
BACKGROUND = 0.2  # The share of a cluster's words that come from the whole text.


def rank_cluster(features: Features) -> np.ndarray:
    """The ensemble: a sentence's rank under each cluster's terms, by the clusters' sizes."""
    rows = shared_terms(features.tfidf)
    if not rows.nnz:
        return np.zeros(rows.shape[0])
    membership, ranks = refine(rows, _seeds(rows))
    return ranks @ membership.sum(axis=0)


def refine(rows: sparse.csr_array, membership: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's share in each cluster, and its rank there, from a first guess at the shares.

    In a cluster, sentences and terms rank one another. The terms' ranks are then that cluster's
    language model, and a step of EM shares the sentences out again.
    """
    holds, ranks = rows.sign(), np.ones_like(membership)
    background = _shares(rows.sum(axis=0)[:, None])
    for _ in range(ROUNDS):
        terms = _shares(rows.T @ (membership * ranks))
        ranks = _shares(rows @ terms)
        fit = holds @ np.log((1 - BACKGROUND) * terms + BACKGROUND * background)
        joint = np.exp(fit - fit.max(axis=1, keepdims=True)) * membership.sum(axis=0)
        membership = _shares(joint.T).T
    return membership, ranks


def _seeds(rows: sparse.csr_array) -> np.ndarray:
    """Sentences by clusters: their likeness to central sentences that are unlike one another."""
    promise, likeness = rows @ rows.sum(axis=0), []
    for _ in range(min(math.isqrt(rows.shape[0]), MOST_CLUSTERS)):
        likeness.append(rows @ rows[[seed := promise.argmax()]].toarray()[0])
        promise = promise * np.maximum(1 - likeness[-1] / (likeness[-1][seed] or 1), 0)
    return np.column_stack(likeness)


def _shares(columns: np.ndarray) -> np.ndarray:
    return columns * reciprocal(columns.sum(axis=0))
