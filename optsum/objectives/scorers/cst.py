"""Cross-document structure (Radev 2000): how the sentences of different sources relate."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from optsum.objectives.features import Features
from optsum.objectives.scorers.figures import conflicting_figures
from optsum.objectives.scorers.vectors import relative
from optsum.objectives.similarity import similar_pairs

OVERLAP = 0.2  # The least cosine of two linked sentences.
CONTAINED = 0.8  # The share of a sentence's words that one which subsumes it holds.
MOST_LINKS = 10


class Relation(IntEnum):
    IDENTITY = 0
    SUBSUMPTION = 1
    OVERLAP = 2
    CONFLICT = 3


# What a link gives its first sentence and its second. An overlap gives that times its cosine.
_WORTH = np.array([[1, 1], [1, 0.5], [1, 1], [0.5, 0.5]])


class Links(NamedTuple):
    """In a subsumption, the first sentence says all that the second does, and more."""

    first: np.ndarray
    second: np.ndarray
    relation: np.ndarray
    cosine: np.ndarray


def cst(features: Features) -> np.ndarray:
    """The worth of a sentence's links. Likeness to the whole text ranks those that have none."""
    first, second, relation, cosine = links(features)
    worth = _WORTH[relation].T * np.where(relation == Relation.OVERLAP, cosine, 1)
    linked = np.bincount(np.append(first, second), worth.ravel(), len(features.text))
    return linked + OVERLAP * relative(features.centrality())


def links(features: Features) -> Links:
    """The links between documents or, if there is only one, between its paragraphs."""
    text, rows, holds = features.text, features.tfidf, features.incidence
    source = text.document if text.document.any() else text.paragraph
    size = len(text)
    disputes = [one.sentence * size + other.sentence for one, other in conflicting_figures(text)]
    first, second = similar_pairs(rows, OVERLAP, MOST_LINKS, source)
    pairs = np.union1d(first * size + second, np.array(disputes, dtype=int))
    first, second = np.divmod(pairs, size)

    words = holds.sum(axis=1)
    first, second = np.where(words[first] >= words[second], [first, second], [second, first])
    shared = (holds[first] * holds[second]).sum(axis=1)
    tests = {
        Relation.CONFLICT: np.isin(pairs, disputes),
        Relation.IDENTITY: shared == words[first],
        Relation.SUBSUMPTION: (shared >= CONTAINED * words[second])
        & (words[first] > words[second]),
    }
    relation = np.select(list(tests.values()), list(tests), Relation.OVERLAP)
    return Links(first, second, relation, (rows[first] * rows[second]).sum(axis=1))
