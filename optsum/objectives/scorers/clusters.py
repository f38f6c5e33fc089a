"""Link analysis over sentences and their themes (Wan and Yang 2008)."""

import math
import warnings

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning

from optsum.objectives.features import Features
from optsum.objectives.scorers.graph import cosine_graph, walk
from optsum.objectives.scorers.vectors import grouped, shared_terms
from optsum.objectives.similarity import unit_rows

MOST_THEMES = 50


def cluster_walk(features: Features) -> np.ndarray:
    """ClusterCMRW: LexRank, with each edge scaled by the standing of its two ends.

    A sentence's standing is its cosine to its theme, times the theme's to the whole collection.
    """
    theme, centres = themes(features)
    whole = unit_rows(features.tfidf.sum(axis=0)[None])[0]
    likeness = (features.tfidf @ centres.T).toarray()
    standing = (centres @ whole)[theme] * likeness[np.arange(len(theme)), theme]
    cosine = cosine_graph(features)
    return walk(lambda v: standing * cosine(v) + cosine(standing * v), np.ones(len(theme)))


def cluster_hits(features: Features) -> np.ndarray:
    """ClusterHITS: themes are hubs and sentences authorities, linked by their cosines."""
    links = (features.tfidf @ themes(features)[1].T).toarray()
    # HITS converges to the leading eigenvector.
    hubs = np.abs(np.linalg.eigh(links.T @ links)[1][:, -1])
    return links @ hubs


def themes(features: Features) -> tuple[np.ndarray, sparse.csr_array]:
    """Each sentence's cluster, among sqrt(n) by k-means, and the clusters' unit tf-idf vectors."""
    rows, size = shared_terms(features.tfidf), len(features.text)
    theme = np.zeros(size, dtype=int)
    if rows.nnz:
        means = KMeans(min(math.isqrt(size), MOST_THEMES), n_init=1, max_iter=30, random_state=0)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            theme = means.fit_predict(unit_rows(rows))
    return theme, unit_rows(grouped(theme) @ features.tfidf)
