"""Pairs of neighbours as pseudo-sentences (Ko and Seo 2008): one alone has too few words."""

import math

import numpy as np
from scipy import sparse

from optsum.objectives.features import Features
from optsum.objectives.scorers.vectors import grouped, relative
from optsum.objectives.similarity import unit_rows
from optsum.text.arrays import following

KEPT = 0.3  # The share of the pairs that go on to the second stage.


def context(features: Features) -> np.ndarray:
    """A sentence's own score, from 0 to 1, and 1 more if it is in one of the best pairs."""
    size, position = len(features.text), features.position
    joined = following(position, 0) > 0
    first = (joined | (position == 0)).nonzero()[0]  # A document of one sentence pairs with itself.
    second = first + joined[first]
    pairs = (grouped(first, size) + grouped(second, size)).T
    ranked = np.argsort(-_hybrid(features, pairs @ features.tfidf, first), stable=True)
    best = ranked[: math.ceil(KEPT * len(ranked))]
    scores = _hybrid(features, features.tfidf, np.arange(size))
    scores[np.union1d(first[best], second[best])] += 1
    return scores


def _hybrid(features: Features, rows: sparse.csr_array, start: np.ndarray) -> np.ndarray:
    """The mean of four measures of passages, given their vectors and their first sentences."""
    rows, position = unit_rows(rows), features.position[start]
    title = (rows * features.tfidf[start - position]).sum(axis=1)
    frequency = rows @ features.log_frequency
    similarity = rows @ rows.sum(axis=0) - (rows * rows).sum(axis=1)
    measures = (title, 1 / np.sqrt(1 + position), frequency, similarity.round(9))
    return np.mean([relative(each) for each in measures], axis=0)
