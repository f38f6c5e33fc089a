"""Tf-idf, weighted to suit the kind of set that the documents make."""

from enum import Enum

import numpy as np
from scipy import sparse

from optsum.objectives.features import Features
from optsum.objectives.scorers.basic import position
from optsum.objectives.scorers.vectors import capitalized, grouped
from optsum.objectives.similarity import reciprocal, unit_rows

# The least mean cosine between two documents: in their names, and in their other words.
SAME_NAMES, SAME_WORDS = 0.25, 0.14


class SetType(Enum):
    ONE_EVENT = "one event"
    LIKE_EVENTS = "several like events"
    LOOSE = "loosely related"


def set_type(features: Features) -> np.ndarray:
    """A sentence's cosine to what matters in such a set, with a bonus for coming early."""
    text, kind = features.text, classify(features)
    counts = grouped(text.document) @ text.counts
    spread = counts.sign().mean(axis=0)
    early = 1 + position(features)
    if kind is SetType.ONE_EVENT:  # What all the sources say.
        return early * (features.tfidf @ (counts.sum(axis=0) * features.idf * spread))
    if kind is SetType.LIKE_EVENTS:  # What the events have in common, and whom each befell.
        weights = np.where(_is_name(features), 1, spread)
    else:  # What sets each document apart.
        weights = np.log1p(reciprocal(spread))
    own = _own_document(features, (counts * (features.idf * weights)).tocsr())
    best = np.zeros(counts.shape[0])
    np.maximum.at(best, text.document, early * own)
    return early * own * reciprocal(best)[text.document]  # Every document has an equal claim.


def classify(features: Features) -> SetType:
    """Accounts of one event share their names; accounts of like events share only other words."""
    counts = grouped(features.text.document) @ features.text.counts
    if counts.shape[0] == 1:
        return SetType.ONE_EVENT
    is_name = _is_name(features)
    names, words = (_mean_cosine(counts[:, columns]) for columns in (is_name, ~is_name))
    if names is not None and names >= SAME_NAMES:
        return SetType.ONE_EVENT
    if (words or 0) < SAME_WORDS:
        return SetType.LOOSE
    return SetType.ONE_EVENT if names is None else SetType.LIKE_EVENTS


def _is_name(features: Features) -> np.ndarray:
    return features.text.by_stem(capitalized(features.text)) >= features.frequency / 2


def _mean_cosine(counts: sparse.csr_array) -> float | None:
    """Between two different rows that are not empty. None if most are."""
    rows, filled = unit_rows(counts), np.count_nonzero(counts.sum(axis=1))
    if filled < max(2, counts.shape[0] / 2):
        return None
    total = rows.sum(axis=0)
    return (total @ total - filled) / (filled * (filled - 1))


def _own_document(features: Features, vectors: sparse.csr_array) -> np.ndarray:
    """Each sentence's product with its document's vector."""
    cells = features.tfidf.tocoo()
    if not cells.nnz:
        return np.zeros(cells.shape[0])
    products = cells.data * vectors[features.text.document[cells.row], cells.col]
    return np.bincount(cells.row, products, cells.shape[0])
