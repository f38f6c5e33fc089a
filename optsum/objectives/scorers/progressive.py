"""Progressive selection (Ouyang, Li, Zhang, Li and Lu 2013): the general, then what supports it."""

import numpy as np
from scipy import sparse

from optsum.objectives.features import Features
from optsum.objectives.scorers.vectors import frequent_terms, per_root_length

MOST_TERMS = 500
MOST_STEPS = 100
SUBSUMES = 0.6  # The share of a word's sentences that a more general word must be in.


def progressive(features: Features) -> np.ndarray:
    """1 / sqrt(1 + the sentence's turn), where each turn goes to the one that adds most.

    A word counts once, and only when every word above it is already said or in the same sentence.
    """
    holders = features.incidence[:, frequent_terms(features, MOST_TERMS)]
    sentence, word = holders.tocoo().coords
    above = ancestors(holders)[word]
    needs = above - above * holders[sentence]
    unsaid = np.log1p(holders.sum(axis=0))  # Each word's importance, until it is said.

    def gains() -> np.ndarray:
        counted = unsaid[word] * (needs @ unsaid == 0)
        totals = np.bincount(sentence, counted, holders.shape[0])
        return per_root_length(features, totals) * features.prose

    alone, turn = gains(), np.full(holders.shape[0], MOST_STEPS)
    for step in range(MOST_STEPS):
        if not (gain := gains()).any():
            break
        turn[best := gain.argmax()] = step
        unsaid[word[sentence == best]] = 0
    return 1 / np.sqrt(1 + np.lexsort((-alone, turn)).argsort())


def ancestors(holders: sparse.csr_array) -> sparse.csr_array:
    """Words by the words above them, for columns from the most widely held down.

    A word's parent is the most specific one that subsumes it.
    """
    together = (holders.T @ holders).toarray()
    count = together.diagonal()
    subsumed = (together >= SUBSUMES * count[:, None]) & (count > count[:, None])
    above = np.zeros_like(subsumed)
    for word in subsumed.any(axis=1).nonzero()[0]:
        parent = subsumed[word].nonzero()[0][-1]
        above[word] = above[parent]
        above[word, parent] = True
    return sparse.csr_array(above, dtype=float)
