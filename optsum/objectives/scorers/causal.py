"""Textual continuity (Chan 2006): a network of cohesive and causal links between sentences."""

import re

import numpy as np
from scipy import sparse

from optsum.objectives.features import Features
from optsum.objectives.scorers.graph import cosine_graph, walk
from optsum.text.lexicons.connectives import CAUSAL
from optsum.text.rules.ties import ties

REACH = 3  # How many sentences back a cause is sought.
# What one link weighs, against all the lexical links of an average sentence.
CAUSE, REFERENCE = 0.5, 0.25


def causal(features: Features) -> np.ndarray:
    """PageRank over shared words, references to an earlier sentence, and causes."""
    size, lexical = len(features.text), cosine_graph(features)
    causes, references = causal_links(features), _references(features)
    weights = np.repeat([CAUSE, REFERENCE], [len(causes), len(references)])
    weights *= lexical(np.ones(size)).mean() or 1
    links = sparse.csr_array((weights, np.concatenate([causes, references]).T), shape=(size, size))
    links += links.T
    return walk(lambda vector: lexical(vector) + links @ vector, np.ones(size))


def causal_links(features: Features) -> np.ndarray:
    """Pairs (i, j): sentence i has a causal connective, and j is the most alike just before it."""
    text, rows = features.text, features.tfidf
    connective = re.compile(CAUSAL.get(text.language, "(?!)"))
    marked = np.array([bool(connective.search(each.lower())) for each in text.texts])
    later = (marked & (features.position > 0)).nonzero()[0]
    earlier = later - np.minimum(np.arange(1, REACH + 1)[:, None], features.position[later])
    nearest = np.argmax([(rows[later] * rows[each]).sum(axis=1) for each in earlier], axis=0)
    return np.column_stack([later, earlier[nearest, np.arange(len(later))]])


def _references(features: Features) -> np.ndarray:
    return ties(features.text).pairs if features.reviewed else np.empty((0, 2), dtype=np.intp)
