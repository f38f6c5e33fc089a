"""Concepts: the stemmed unigrams and bigrams of a text, and the sentences that hold each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from optsum.text.analysis import Text
from optsum.text.arrays import changes, following


@dataclass(frozen=True)
class Concepts:
    """Every bigram, and every unigram that is not a stop word."""

    first: np.ndarray
    """The stem that each concept starts with."""
    last: np.ndarray
    """The stem that it ends with: for a unigram, the same one."""
    is_unigram: np.ndarray
    is_broken: np.ndarray
    """Whether punctuation parts a bigram's words wherever it occurs."""
    is_stock: np.ndarray
    """Whether both are stop words, as in "of the"."""
    count: np.ndarray
    """How many sentences hold it."""
    start: np.ndarray
    """Concept c is held by the sentences `holders[start[c]:start[c] + count[c]]`, ascending."""
    holders: np.ndarray
    concept: np.ndarray
    """The concept of each entry in `holders`."""
    sentences: int

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def log_count(self) -> np.ndarray:
        return np.log(self.count)

    def total(self, entries: np.ndarray) -> np.ndarray:
        """For each concept, the sum of numbers that line up with `holders`."""
        return np.bincount(self.concept, entries, len(self))

    def mean(self, scores: np.ndarray) -> np.ndarray:
        """For each concept, the mean score of the sentences that hold it."""
        return self.total(scores[self.holders]) / self.count

    def by_sentence(self, weights: np.ndarray) -> np.ndarray:
        """For each sentence, the total weight of its concepts."""
        return np.bincount(self.holders, weights[self.concept], self.sentences)

    def coverage(self, weights: np.ndarray) -> sparse.csc_array:
        """The coverage term: a concept's weight wherever a sentence holds it."""
        shift = len(self).bit_length()
        cells = self.holders << shift | self.concept
        cells.sort()
        rows = cells & (1 << shift) - 1
        columns = cells.searchsorted(np.arange(self.sentences + 1) << shift)
        return sparse.csc_array((weights[rows], rows, columns), shape=(len(self), self.sentences))


def find_concepts(text: Text) -> Concepts:
    """Collect the concepts with one sort of integers that pack (first, last, sentence, broken)."""
    tokens, sentence, unigram = text.tokens.astype(np.int64), text.sentence, len(text.stems)
    begin, end = text.scan.term_spans
    holders, words = text.content_tokens
    joined, broken = sentence[1:] == sentence[:-1], begin[1:] - end[:-1] > 1
    bits = unigram.bit_length()
    keys = np.concatenate([(tokens[:-1] << bits | tokens[1:])[joined], words << bits | unigram])
    places = np.concatenate([(sentence[1:] << 1 | broken)[joined], holders << 1])

    shift = len(text).bit_length() + 1
    if 2 * bits + shift < 64:
        keys = keys << shift | places
        keys.sort()
        kept = keys[changes(keys >> 1)]
        keys, places = kept >> shift, kept & (1 << shift) - 1
    else:
        order = np.lexsort((places, keys))
        order = order[changes(keys[order]) | changes(places[order] >> 1)]
        keys, places = keys[order], places[order]

    start = changes(keys).nonzero()[0]
    count = following(start, len(keys)) - start
    concept = np.arange(len(start)).repeat(count)
    keys = keys[start]
    first, last = keys >> bits, keys & (1 << bits) - 1
    is_unigram = last == unigram
    last = np.where(is_unigram, first, last)
    return Concepts(
        first=first,
        last=last,
        is_unigram=is_unigram,
        is_broken=np.bincount(concept, places & 1) == count,
        is_stock=text.is_stop[first] & text.is_stop[last],
        count=count,
        start=start,
        holders=places >> 1,
        concept=concept,
        sentences=len(text),
    )
