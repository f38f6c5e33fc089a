"""Sentences that state one fact in different words."""

import numpy as np

from optsum.objectives.features import Features
from optsum.text.arrays import ranges
from optsum.text.lexicons.discourse import Word
from optsum.text.rules.mentions import mentions

_ALIKE = 0.35  # The share of the shorter one's content from which two may say the same.
_SAME = 0.65  # And the share from which they surely do.
_FRAME = 0.6  # Of the longer one's content.
_LEADS = 0.15  # As much less is needed for the openings of two documents.
_FORECAST = 0.2  # As much less is needed for one that foretells what the other reports.


def echoes(features: Features, among: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Pairs of these ascending sentences, and how sure it is, up to 1, that they say the same."""
    text, words = features.text, mentions(features.text)
    sizes = text.offsets[among + 1] - text.offsets[among]
    places, row = ranges(text.offsets[among], sizes), np.arange(len(among)).repeat(sizes)
    content = words.content[places]
    stems, column = np.unique(text.tokens[places[content]], return_inverse=True)
    held = np.zeros((len(among), len(stems)), dtype=np.float32)
    held[row[content], column] = 1
    # The text's subject is in many sentences that state different facts.
    weight = (features.frequency[stems] / len(text)).astype(np.float32)
    weight = 1 / (1 + 3 * weight)
    total = np.maximum(held @ weight, 6)
    shared = held.sum(axis=0) > 1
    common = (held[:, shared] * weight[shared]) @ held[:, shared].T
    share = common / np.minimum.outer(total, total)
    # One frame with another number, name, negation or word in it states another fact.
    particulars, own = words.particulars[among], held @ weight
    differ = (particulars[:, None] != particulars) | (common < 0.99 * np.minimum.outer(own, own))
    share[differ & (common >= _FRAME * np.maximum.outer(own, own))] = 0
    document = text.document[among]
    future = np.bincount(row, words.are(Word.FUTURE)[places], len(among)) > 0
    elsewhere = document[:, None] != document
    share += _FORECAST * (elsewhere & (future[:, None] != future) & (share > _FORECAST))
    leads = features.before(features.prose)[among] < 2
    share += _LEADS * (elsewhere & leads[:, None] & leads)
    # One writer seldom says a thing twice.
    share -= np.float32(0.15) * ~elsewhere
    first, second = np.triu(share > _ALIKE, 1).nonzero()
    sure = np.minimum((share[first, second] - _ALIKE) / (_SAME - _ALIKE), 1)
    return among[first], among[second], sure
