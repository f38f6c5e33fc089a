"""What a sentence is worth to a reader who has seen other documents."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from optsum.objectives.features import Features
from optsum.objectives.novelty import Novelty
from optsum.objectives.terms import Terms
from optsum.summary.doubts import NEVER
from optsum.summary.pool import Pool
from optsum.text.rules.eligibility import review

MET = 0.3  # The share of its weight that a concept keeps once the reader has met it.
CHANGE = 15.0  # The reward for a change, in words of a good sentence.
REPEAT = 2.5  # The charge for each pair of words that the reader has met.
NAMING = 0.08  # So many of those a word are free: a sentence has to name its subject.
REWORDED = 0.6  # From this share of heard content on, a sentence is charged for its words.
_NO_NEWS = NEVER | {"heading", "dateline", "byline", "boilerplate"}


def discounted(terms: Terms, novelty: Novelty) -> Terms:
    """Concepts that were met count for less. A change counts in full, though its words are old."""
    old = terms.coverage
    is_met = novelty.concepts[old.indices] & ~novelty.changed.repeat(np.diff(old.indptr))
    values = np.where(is_met, MET * old.data, old.data)
    return replace(terms, coverage=sparse.csc_array((values, old.indices, old.indptr), old.shape))


def rewards(novelty: Novelty, features: Features) -> np.ndarray:
    """In words, so that spare room is not filled with what is known."""
    concepts = features.concepts
    repeated = concepts.by_sentence(novelty.concepts & ~concepts.is_unigram & ~concepts.is_stock)
    words = features.text.words
    unavoidable = words * min(repeated.sum() / words.sum(), NAMING)
    charge = REPEAT * (repeated - unavoidable).clip(0) + words * (novelty.heard - REWORDED).clip(0)
    return np.where(novelty.changed, CHANGE, -charge)


def has_news(pool: Pool) -> bool:
    """Whether there is a pin, or more that is not known than a headline, a date or a notice."""
    doubts = review(pool.features.text).reasons if pool.features.reviewed else {}
    trivial = [index for index, why in doubts.items() if why in _NO_NEWS]
    return bool(pool.without([*trivial, *pool.known, *pool.barred()]).any())
