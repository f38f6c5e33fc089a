"""Sentences that say the same thing."""

import re

import numpy as np

from optsum.text.analysis import Text
from optsum.text.arrays import changes, distinct, following, latest, ranges

_TYPOGRAPHY = re.compile("[\"'“”‘’„«»\ufeff]")
_ALIKE = 0.7  # Of the longer sentence's stems.
_CONTAINED = 0.85  # Of the shorter sentence's stems, if it has _ENOUGH of them.
_ENOUGH = 5
_COMPARISONS = 100_000  # Or two for each phrase in the text, if that is more.
_BATCH = 100_000


def originals(text: Text, among: np.ndarray) -> np.ndarray:
    """For each sentence of the mask, the first of them that reads the same; others keep theirs."""
    sums = np.append(0, ((text.tokens + 1) ** 3).cumsum())[text.offsets]  # A hash: it may overflow.
    members = among.nonzero()[0]
    hashes = (sums[1:] - sums[:-1])[members]
    order = hashes.argsort()
    new = changes(hashes[order])
    original = np.arange(len(text))
    first: dict[str, int] = {}
    for index in np.sort(members[order[~(new & following(new, True))]]).tolist():
        key = _TYPOGRAPHY.sub("", text.unwrapped(index).lower())
        original[index] = first.setdefault(key, index)
    return original


def near_duplicates(text: Text) -> np.ndarray:
    """Pairs (i, j), i < j, that must not both be chosen: near copies, or one inside the other.

    Only sentences that share phrases are compared. Where hundreds share one, each is compared with
    the nearest few, so time and the number of pairs grow no faster than the text.
    """
    content = ~text.is_stop[text.tokens]
    stems, sentence = text.tokens[content], text.sentence[content]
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
    return np.column_stack([first, second])[shared >= needed - 1e-9]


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
