"""The document concept lattice (Ye, Chua, Kan and Qiu 2007)."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from optsum.objectives.features import Features
from optsum.objectives.scorers.vectors import frequent_terms, per_root_length

MOST_TERMS = 100
MOST_NODES = 500


def lattice(features: Features) -> np.ndarray:
    """The significance of the nodes that a sentence stands under.

    A node's is the information in its words, times the log of the number of its sentences.
    """
    terms, size = frequent_terms(features, MOST_TERMS), len(features.text)
    columns = features.incidence[:, terms].astype(bool).T.toarray()
    holders = [int.from_bytes(np.packbits(column).tobytes()) for column in columns]
    totals = np.zeros(size)
    for words, sentences in islice(nodes(holders), MOST_NODES):
        significance = features.idf[terms[words]].sum() * np.log(sentences.bit_count())
        totals += significance * columns[words].all(axis=0)
    return per_root_length(features, totals)


def nodes(holders: Sequence[int]) -> Iterator[tuple[list[int], int]]:
    """Each group of sentences with all the words that they share, the largest groups first.

    A set of sentences is the bits of an integer, and `holders` has one for each word.
    """
    seen = set(holders)
    waiting = sorted((-sentences.bit_count(), sentences) for sentences in seen)
    while waiting:
        _, sentences = heapq.heappop(waiting)
        narrowed = [sentences & each for each in holders]
        yield [word for word, each in enumerate(narrowed) if each == sentences], sentences
        for below in set(narrowed) - seen:
            if below.bit_count() > 1:
                seen.add(below)
                heapq.heappush(waiting, (-below.bit_count(), below))
