"""GraphSum (Baralis, Cagliero, Mahoto and Fiori 2013): PageRank over correlated sets of terms."""

import numpy as np
from scipy import sparse

from optsum.objectives.features import Features
from optsum.objectives.scorers.graph import walk
from optsum.objectives.scorers.vectors import frequent_terms, per_root_length

MOST_SETS = 250  # Of each size.
LARGEST_SET = 3
SUPPORT = 2  # The sentences that make a set frequent.
POSITIVE, NEGATIVE = 1.5, 0.5  # The lifts beyond which two sets are correlated.


def graphsum(features: Features) -> np.ndarray:
    """The ranks of the sets that a sentence holds. Negative edges take from a set's rank."""
    terms = features.incidence[:, frequent_terms(features, MOST_SETS)]
    if not terms.nnz:
        return np.zeros(len(features.text))
    members, holders = frequent_sets(terms)
    together = (holders.T @ holders).toarray()
    support = together.diagonal()
    expected = np.outer(support, support / len(features.text))
    disjoint = (members @ members.T).toarray() == 0
    positive = 1.0 * (disjoint & (together >= np.maximum(POSITIVE * expected, SUPPORT)))
    negative = disjoint & (together <= NEGATIVE * expected) & (expected >= SUPPORT)
    allies = 1 + positive.sum(axis=1)
    rank = walk(positive.__matmul__, support) * allies / (allies + negative.sum(axis=1))
    return per_root_length(features, holders @ rank)


def frequent_sets(terms: sparse.csr_array) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Sets by terms, and sentences by sets, by Apriori: a frequent set extends a smaller one."""
    single = sparse.eye_array(terms.shape[1], format="csr")
    members, holders, last = [single], [terms], np.arange(terms.shape[1])
    for _ in range(LARGEST_SET - 1):
        support = (holders[-1].T @ terms).toarray()
        smaller, added = ((support >= SUPPORT) & (last[:, None] < range(terms.shape[1]))).nonzero()
        best = np.argsort(-support[smaller, added], stable=True)[:MOST_SETS]
        smaller, last = smaller[best], added[best]
        members.append(members[-1][smaller] + single[last])
        holders.append(holders[-1][:, smaller] * terms[:, last])
    return sparse.vstack(members, format="csr"), sparse.hstack(holders, format="csr")
