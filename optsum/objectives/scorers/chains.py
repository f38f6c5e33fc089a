"""Lexical chains (Barzilay and Elhadad 1997), built in two passes (Silber and McCoy 2002)."""

import numpy as np

from optsum.objectives.features import Features
from optsum.objectives.scorers.vectors import frequent_terms, grouped
from optsum.objectives.similarity import term_similarity, unit_rows
from optsum.text.arrays import changes, latest

MOST_TERMS = 1000
RELATED = 0.7  # The least exp(-NGD), or cosine of embeddings, between a word and a chain's head.
WEAK = 0.25  # What a chain that is not strong counts for.


def chains(features: Features) -> np.ndarray:
    """The k-th sentence of a document to use a chain's typical words gets 1 / k of its strength."""
    text, terms = features.text, frequent_terms(features, MOST_TERMS)
    if not len(terms):
        return np.zeros(len(text))
    chain, uses = chain_of(features, terms), features.frequency[terms]
    length, members = np.bincount(chain, uses), np.bincount(chain)
    strength = length - members  # Length times homogeneity, which is 1 - members / length.
    strong = strength >= min(strength.mean() + 2 * strength.std(), strength.max())
    strength *= np.where(strong, 1, WEAK)

    typical = uses >= (length / members)[chain]
    mentions = grouped(chain[typical]) @ features.incidence[:, terms[typical]].T
    mentions.sort_indices()
    which, sentence = (each[features.prose[mentions.indices]] for each in mentions.tocoo().coords)
    earlier = np.arange(len(which)) - latest(changes(which) | changes(text.document[sentence]))
    return np.bincount(sentence, strength[which] / (1 + earlier), len(text))


def chain_of(features: Features, terms: np.ndarray) -> np.ndarray:
    """Each word heads a chain of all its relatives. Each then stays where it has most support."""
    related = _relatedness(features, terms)
    related[related < RELATED] = 0
    np.fill_diagonal(related, 1)
    head = (related * (related @ features.frequency[terms])).argmax(axis=1)
    return np.unique(head, return_inverse=True)[1]


def _relatedness(features: Features, terms: np.ndarray) -> np.ndarray:
    holders = features.incidence[:, terms]
    if features.embeddings is None:
        return term_similarity(holders).toarray()
    # A word means what sets its sentences apart from the rest.
    sentences = features.embedded[0]
    words = unit_rows(holders.T @ (sentences - sentences.mean(axis=0)))
    return words @ words.T
