"""The costs of reading a summary, in words: what the reader would give up to be spared each.

Every sentence costs a little, so none is taken just to fill the budget. One that starts a passage
costs more, the less it stands alone; that is paid back if the sentence before it is chosen too.
The opening and the main outcome earn a reward.
"""

from dataclasses import dataclass

import numpy as np

from optsum.objectives.features import Features
from optsum.objectives.reading.standing import standing
from optsum.text import characters as c
from optsum.text.arrays import changes, following, preceding
from optsum.text.characters import has
from optsum.text.lexicons.discourse import Word
from optsum.text.rules.eligibility import review
from optsum.text.rules.mentions import mentions
from optsum.text.rules.outcomes import outcomes
from optsum.text.rules.ties import ties

SENTENCE = 2.0
PASSAGE = 3.0
DEPENDENCE = 10.0  # More for a passage whose first sentence does not stand alone at all.
STRANGER = 2.0  # More for each name or "the X" in it that the opening has not introduced.
MID_PARAGRAPH = 2.0
CLUTTER = 4.0  # For each hesitation, or reference to a table or figure.
UNCLOSED = 15.0
OVERLONG = 0.5  # For each word past _LONG.
OPENING = 25.0
OUTCOME = 15.0
_LONG = 50
_OPENS_WITHIN = 6  # Sentences of running text.


@dataclass(frozen=True)
class Flow:
    own: np.ndarray
    """What each sentence costs wherever it stands."""
    reward: np.ndarray
    """What it earns as the opening or as an outcome, in words of the best sentences."""
    start: np.ndarray
    """What it costs more if `before` is not chosen."""
    before: np.ndarray
    """The sentence that each follows in its source, or -1."""
    first_document: int
    """The document that the summary opens with."""
    opening: int | None


def flow(features: Features, worth: np.ndarray, *, keep_order: bool, asked: bool) -> Flow:
    """The costs for a text with terms, given what each sentence is worth on its own.

    Where the caller has `asked` for something, that takes the place of an opening and an outcome.
    """
    text, shapes = features.text, review(features.text).shapes
    alone = standing(text)
    opening = None if asked else _opening(features, worth, alone, keep_order)
    known = features.query_counts > 0
    own, reward = SENTENCE + _clutter(features), np.zeros(len(text))
    if opening is not None:
        known[text.tokens[text.offsets[opening] : text.offsets[opening + 1]]] = True
        reward[opening] = OPENING
    if not asked:
        reward[_main_outcomes(features, worth)] += OUTCOME

    before = ties(text).before
    start = PASSAGE + DEPENDENCE * (1 - alone) + STRANGER * _strangers(features, known)
    start += MID_PARAGRAPH * ~shapes.opens
    # Separate opinions make no passages, and the first words of a text lean on nothing.
    start[before < 0] = PASSAGE
    start[_opinions(features)] = 0
    own += _opinions(features) * (before >= 0) * ties(text).leaning * PASSAGE
    first = 0 if opening is None else int(text.document[opening])
    return Flow(own, reward, start, before, first, opening)


def _opinions(features: Features) -> np.ndarray:
    """True in a list of reviews, and in a collection of short texts in the first person."""
    text, shapes = features.text, review(features.text).shapes
    found = shapes.unconnected & ~shapes.dialogue
    if len(text.documents) > 2 and len(text) < 15 * len(text.documents):
        words = mentions(text)
        found = found | ((words.count(words.are(Word.SPEAKER)) > 0).mean() > 0.25)
    return found


def _opening(
    features: Features, worth: np.ndarray, alone: np.ndarray, keep_order: bool
) -> int | None:
    """The early sentence that best says what the text is about, if it should open with one."""
    text = features.text
    place = features.before(features.prose)
    early = features.prose & (place < _OPENS_WITHIN) & ~_opinions(features)
    early &= ~review(text).shapes.dialogue & ~ties(text).leaning
    if keep_order:
        early &= text.document == text.document[0]
    if not early.any():
        return None
    merit = worth / np.sqrt(np.maximum(text.words, 12)) * np.sqrt(np.where(place, alone, 1))
    return int(np.argmax(np.where(early, merit / np.sqrt(1 + place), -1)))


def _main_outcomes(features: Features, worth: np.ndarray) -> list[int]:
    """The best statement of an aim, of a result and of a decision, where the text has them."""
    text, found = features.text, outcomes(features.text)
    words = mentions(text)
    merit = worth / np.sqrt(np.maximum(text.words, 20)) * (1 + found.summing_up)
    figures = words.count(has(words.initial, c.DIGIT)) > 0
    kinds = (found.aim * merit, found.result * merit, found.decision * merit * (1 + figures))
    return [int(each.argmax()) for kind in kinds if (each := kind * features.prose).any()]


def _clutter(features: Features) -> np.ndarray:
    text, words = features.text, mentions(features.text)
    codes = text.scan.codes
    numbered = following(has(words.initial, c.DIGIT), False)
    marks = words.are(Word.HESITATION) | words.are(Word.ELSEWHERE) & numbered
    marks |= codes[words.begin - 1] == ord("{")  # A transcriber's tag.
    marks |= ~changes(text.scan.terms) & ~words.opens & ~has(words.initial, c.DIGIT)  # A stutter.
    cost = CLUTTER * words.count(marks) + UNCLOSED * ties(text).unclosed
    return cost + OVERLONG * np.maximum(text.words - _LONG, 0)


def _strangers(features: Features, known: np.ndarray) -> np.ndarray:
    """How many things each sentence speaks of as known, which only its own source introduced."""
    text, words = features.text, mentions(features.text)
    lone_name = words.subject & ~preceding(words.name, False) & ~following(words.name, False)
    return np.minimum(words.count((words.taken_as_known | lone_name) & ~known[text.tokens]), 3)
