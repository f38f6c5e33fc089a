"""Sentences that state one fact in different words."""

import numpy as np

from optsum.objectives.features import Features
from optsum.text.arrays import distinct, ranges
from optsum.text.lexicons.discourse import Word
from optsum.text.rules.mentions import mentions

_ALIKE = 0.35  # The share of the shorter one's content from which two may say the same.
_SAME = 0.65  # And the share from which they surely do.
_FRAME = 3.2  # The most content that may differ between two fillings of one frame.
_LEADS = 0.15  # As much less is needed for the openings of two documents.
_FORECAST = 0.2  # As much less is needed for one that foretells what the other reports.
_ONE_WRITER = 0.15  # As much more within one document, which seldom says a thing twice.
_RELATED = 0.19  # No pair that shares less reaches `_ALIKE` with these allowances.
_LEAST_CONTENT = 6  # A sentence with less counts as having this much.


def echoes(features: Features, among: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Pairs of these ascending sentences, and how sure it is, up to 1, that they say the same."""
    text, words = features.text, mentions(features.text)
    first, second, share = _sharing_content(features, among)
    elsewhere = text.document[first] != text.document[second]
    future, leads = words.holding(words.are(Word.FUTURE)), features.sentences_before < 2
    share += _FORECAST * (elsewhere & (future[first] != future[second]) & (share > _FORECAST))
    share += _LEADS * (elsewhere & leads[first] & leads[second])
    share -= np.float32(_ONE_WRITER) * ~elsewhere
    alike = share > _ALIKE
    sure = np.minimum((share[alike] - _ALIKE) / (_SAME - _ALIKE), 1)
    return first[alike], second[alike], sure


def _sharing_content(
    features: Features, among: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Related pairs, and the share of the shorter one's content that both have."""
    text = features.text
    sentence, tokens = text.content_tokens
    sizes = text.content_size[among]
    tokens = tokens[ranges(sentence.searchsorted(among), sizes)]
    stems = distinct(tokens)
    held = np.zeros((len(among), len(stems)), dtype=np.float32)
    held[np.arange(len(among)).repeat(sizes), stems.searchsorted(tokens)] = 1
    # The text's subject is in many sentences that state different facts.
    weight = 1 / (1 + 3 * (features.frequency[stems] / len(text)).astype(np.float32))
    amount, shared = held @ weight, held.sum(axis=0) > 1
    held = held[:, shared]
    common = (held * weight[shared]) @ held.T
    shares = common / np.maximum(np.minimum.outer(amount, amount), _LEAST_CONTENT)
    one, other = (shares > _RELATED).nonzero()
    one, other = one[one < other], other[one < other]
    # One frame with another number, name, negation or word in it states another fact.
    both, particulars = common[one, other], mentions(text).particulars[among]
    less, more = np.minimum(amount[one], amount[other]), np.maximum(amount[one], amount[other])
    differ = (particulars[one] != particulars[other]) | (both < 0.99 * less)
    one_frame = (more - both <= _FRAME) & (2 * both >= more)
    return among[one], among[other], shares[one, other] * ~(differ & one_frame)
