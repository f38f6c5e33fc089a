"""Views of the term matrix that several scorers share."""

import numpy as np
from scipy import sparse

from optsum.objectives.features import Features
from optsum.objectives.similarity import reciprocal
from optsum.text import characters
from optsum.text.analysis import Text
from optsum.text.arrays import changes
from optsum.text.characters import has


def term_mean(features: Features, values: np.ndarray) -> np.ndarray:
    """For each sentence, the mean of its content words' values; 0 if it has none."""
    counts = features.text.counts
    return counts @ values * reciprocal(counts.sum(axis=1))


def per_root_length(features: Features, totals: np.ndarray) -> np.ndarray:
    """Totals over the root of each sentence's words: sums favour the long, and means the short."""
    return totals / np.sqrt(np.maximum(features.text.words, 1))


def relative(values: np.ndarray) -> np.ndarray:
    """From 0 to 1: the values over the highest."""
    return np.maximum(values, 0) / (values.max(initial=0) or 1)


def grouped(labels: np.ndarray, size: int | None = None) -> sparse.csr_array:
    """Labels by members: a product with it sums the rows that have one label."""
    shape = (labels.max(initial=-1) + 1 if size is None else size, len(labels))
    return sparse.csr_array((np.ones(len(labels)), (labels, np.arange(len(labels)))), shape=shape)


def frequent_terms(features: Features, most: int) -> np.ndarray:
    """The content stems that two sentences or more hold, from the most widely held down."""
    holders = features.incidence.sum(axis=0)
    ranked = np.argsort(-holders, stable=True)[:most]
    return ranked[holders[ranked] > 1]


def capitalized(text: Text) -> np.ndarray:
    """For each term, whether it is a content word with a capital, inside its sentence."""
    initial = text.scan.kinds[text.scan.term_spans[0]]
    return has(initial, characters.UPPER) & ~changes(text.sentence) & ~text.is_stop[text.tokens]


def shared_terms(matrix: sparse.csr_array) -> sparse.csr_array:
    """The columns in which two sentences or more have weight: no other links any two."""
    holders = np.bincount(matrix.indices[matrix.data != 0], minlength=matrix.shape[1])
    kept = matrix[:, holders > 1]
    # scikit-learn takes only 32-bit indices.
    kept.indices, kept.indptr = sparse.safely_cast_index_arrays(kept)
    return kept


def evenly_spaced(size: int, most: int) -> np.ndarray:
    """All the indices below `size`, or `most` of them from end to end."""
    count = min(size, most)
    return np.arange(count) * size // count
