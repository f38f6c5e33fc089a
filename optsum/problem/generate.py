"""Seeded problems of any size that are shaped like those from text, but need none."""

from numbers import Integral

import numpy as np
from scipy import sparse

from optsum.errors import UsageError, check_choice, check_count
from optsum.problem import Problem
from optsum.problem.matrices import Factors, Floats, Indices, Matrix

OBJECTIVES = ("coverage", "pairwise", "mcmr", "facility")
MOST_SENTENCES = 1_000_000
MOST_FORMED = 1_000  # For more sentences, similarities are held as factors.
DOCUMENT_SENTENCES = 25


def generate_problem(
    size: int, objective: str = "coverage", *, budget: float = 100, seed: int = 0
) -> Problem:
    """Draw a problem of `size` sentences under a budget in words.

    Sentences have log-normal lengths and draw Zipf-distributed terms, some from their topic's own
    vocabulary. Those early in a document of 25 count for more. One seed and size give the same
    sentences under every objective.
    """
    check_choice(objective, "objective", OBJECTIVES)
    if not (isinstance(size, Integral) and 1 <= size <= MOST_SENTENCES):
        raise UsageError(f"size must be a whole number from 1 to {MOST_SENTENCES:,}, not {size!r}")
    check_count(seed, "seed", least=0)
    rng = np.random.default_rng(seed)
    lengths = np.clip(rng.lognormal(3, 0.45, size).round(), 5, 80)
    sentence, term = _terms(rng, lengths)
    earliness = 1 / np.sqrt(1 + np.arange(size) % DOCUMENT_SENTENCES)
    if objective == "coverage":
        return Problem(lengths, budget, coverage=_concepts(sentence, term, earliness))
    vectors = _unit_vectors(_incidence(sentence, term, size))
    centroid = vectors.T @ earliness
    relevance = vectors @ (centroid / np.linalg.norm(centroid))
    if objective == "facility":
        return Problem(lengths, budget, coverage=_products(vectors))
    if objective == "mcmr":
        return Problem.mcmr(lengths, budget, relevance=relevance, similarity=_products(vectors))
    shares = lengths / lengths.mean()
    redundancy = _products(sparse.diags_array(np.sqrt(shares / 2)) @ vectors)
    return Problem(lengths, budget, relevance=relevance * shares, redundancy=redundancy)


def _terms(rng: np.random.Generator, lengths: Floats) -> tuple[Indices, Indices]:
    """Return the sentence and the term of each content word, in order."""
    sentence = np.repeat(np.arange(len(lengths)), np.ceil(lengths * 0.55).astype(int))
    vocabulary = int(25 * len(sentence) ** 0.55)
    rank = (4 * (vocabulary / 4 + 1) ** rng.random(len(sentence)) - 4).astype(np.intp)
    topic = rng.integers(1, 2 + int(np.sqrt(len(lengths)) / 2), len(lengths))
    term = rank + vocabulary * topic[sentence] * (rng.random(len(sentence)) < 0.35)
    # Some words are the usual follower of the word before, so that phrases recur.
    follows = np.flatnonzero(rng.random(len(term) - 1) < 0.25)
    term[follows + 1] = term[follows] + 1
    return sentence, term


def _incidence(sentence: Indices, term: Indices, size: int) -> Matrix:
    """Return a matrix of terms by sentences, with 1 where the sentence holds the term."""
    terms, rows = np.unique(term, return_inverse=True)
    counts = sparse.csr_array((np.ones(len(rows)), (rows, sentence)), (len(terms), size))
    return counts.sign()


def _concepts(sentence: Indices, term: Indices, earliness: Floats) -> Matrix:
    within = sentence[1:] == sentence[:-1]
    bigram = term[:-1] * (term.max() + 1) + term[1:]
    blocks = []
    for weight, places, concepts in (
        (0.3, sentence, term),
        (1, sentence[1:][within], bigram[within]),
    ):
        holders = _incidence(places, concepts, len(earliness))
        weights = weight * (holders @ earliness) ** 0.8 / np.where(holders.sum(axis=1) > 1, 1, 2)
        blocks.append(sparse.diags_array(weights.round(4)) @ holders)
    return sparse.vstack(blocks)


def _unit_vectors(holders: Matrix) -> Matrix:
    rarity = np.log1p(holders.shape[1] / holders.sum(axis=1))
    vectors = holders.T @ sparse.diags_array(rarity)
    return sparse.diags_array(vectors.power(2).sum(axis=1) ** -0.5) @ vectors


def _products(vectors: Matrix) -> Matrix:
    factors = Factors(vectors)
    return factors.toarray() if factors.shape[0] <= MOST_FORMED else factors
