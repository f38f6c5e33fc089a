"""Sentences that share most of their words. They may still differ in fact."""

from typing import NamedTuple

import numpy as np

from optsum.text.analysis import Text, once_a_text
from optsum.text.arrays import changes, distinct, following, latest, ranges

_ALIKE = 0.7  # Of the longer sentence's stems.
_CONTAINED = 0.85  # Of the shorter sentence's stems, if it has _ENOUGH of them.
_ENOUGH = 5
_COMPARISONS = 100_000  # Or two for each phrase in the text, if that is more.
_BATCH = 100_000


class Overlaps(NamedTuple):
    first: np.ndarray
    second: np.ndarray
    """The later sentence of each pair."""
    share: np.ndarray
    """The share of the shorter one's content stems that both have."""


@once_a_text
def overlaps(text: Text) -> Overlaps:
    """Near copies, and sentences of which one is inside the other.

    Only sentences that share phrases are compared. Where hundreds share one, each is compared with
    the nearest few, so time and the number of pairs grow no faster than the text.
    """
    sentence, stems = text.content_tokens
    shift = len(text.stems).bit_length()
    held = distinct(sentence << shift | stems)
    sizes = np.bincount(held >> shift, minlength=len(text))
    first, second, phrases = _sharing_phrases(stems, sentence, shift, len(text))
    fewer, more = np.minimum(sizes[first], sizes[second]), np.maximum(sizes[first], sizes[second])
    needed = np.where(
        fewer >= _ENOUGH, np.minimum(_ALIKE * more, _CONTAINED * fewer), _ALIKE * more
    )
    likely = (phrases >= fewer / 4) & (needed <= fewer)
    first, second, needed = first[likely], second[likely], needed[likely]

    starts = sizes.cumsum() - sizes
    shared = np.zeros(len(first))
    swap = sizes[first] > sizes[second]
    shorter, longer = np.where(swap, second, first), np.where(swap, first, second)
    for at in range(0, len(first), _BATCH):
        own, other = shorter[at : at + _BATCH], longer[at : at + _BATCH]
        sought = held[ranges(starts[own], sizes[own])] + (other - own << shift).repeat(sizes[own])
        found = held.take(held.searchsorted(sought), mode="clip") == sought
        shared[at : at + _BATCH] = np.add.reduceat(found, sizes[own].cumsum() - sizes[own])
    found = shared >= needed - 1e-9
    return Overlaps(first[found], second[found], shared[found] / sizes[shorter[found]])


def _sharing_phrases(
    stems: np.ndarray, sentence: np.ndarray, shift: int, size: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Pairs of sentences, and how many pairs of neighbouring content stems they share."""
    bits = size.bit_length()
    low, high = np.minimum(stems[:-1], stems[1:]), np.maximum(stems[:-1], stems[1:])
    keys = distinct(((low << shift | high) << bits | sentence[1:])[sentence[1:] == sentence[:-1]])
    holder = keys & (1 << bits) - 1
    earlier = np.arange(len(keys)) - latest(changes(keys >> bits))
    allowed = max(_COMPARISONS, 2 * len(keys))
    if earlier.sum() > allowed:
        at_least = np.bincount(earlier)[:0:-1].cumsum()[::-1]
        earlier = np.minimum(earlier, at_least.cumsum().searchsorted(allowed, "right"))
    later = earlier.nonzero()[0]
    counts = earlier[later]
    pairs = holder[ranges(later - counts, counts)] << bits | holder[later].repeat(counts)
    pairs.sort()
    starts = changes(pairs).nonzero()[0]
    pairs, phrases = pairs[starts], following(starts, len(pairs)) - starts
    return pairs >> bits, pairs & (1 << bits) - 1, phrases
