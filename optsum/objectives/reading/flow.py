"""The costs of reading a summary, in words: what the reader would give up to be spared each.

Every sentence costs a little, so none is taken just to fill the budget. One that starts a passage
costs more, the less it stands alone; that is paid back if the sentence before it is chosen too.
The opening and the main outcome earn a reward.
"""

from dataclasses import dataclass

import numpy as np

from optsum.objectives.features import Features
from optsum.objectives.reading import anchors
from optsum.objectives.reading.clutter import clutter
from optsum.objectives.reading.standing import standing
from optsum.text.arrays import distinct, following, preceding
from optsum.text.lexicons.discourse import Word
from optsum.text.rules.eligibility import review
from optsum.text.rules.mentions import mentions
from optsum.text.rules.outcomes import outcomes
from optsum.text.rules.outline import summing_up
from optsum.text.rules.ties import ties

SENTENCE = 2.0
PASSAGE = 4.0
SCENE = 10.0  # More for one from deep inside a text, which means little without its scene.
EXPOSITORY = 0.7  # The share of that in a text that is neither talk nor story.
DEPENDENCE = 8.0  # More for each factor of e by which its first sentence fails to stand alone.
STRANGER = 3.0  # More for each name or "the X" in it that the opening has not introduced.
MID_PARAGRAPH = 2.0
UNFINISHED = 8.0  # For a passage that ends in mid-sentence, or on a question.
ASIDE = 20.0  # For each sentence of a document that is about something else than the others.
OPENING = 25.0
OUTCOME = 20.0
_DEEP = 1000  # Words.
_STANDS_ALONE = 0.6  # The chance, as `standing` gives it, of a typical first sentence.


@dataclass(frozen=True)
class Flow:
    own: np.ndarray
    """What each sentence costs wherever it stands."""
    reward: np.ndarray
    """What it earns as the opening or as an outcome, in words of the best sentences."""
    start: np.ndarray
    """What it costs more if `before` is not chosen."""
    end: np.ndarray
    """What it costs more if the sentence after it is not chosen."""
    before: np.ndarray
    """The sentence that each follows in its source, or -1."""
    first_document: int
    """The document that the summary opens with; -1 if any may."""
    opening: int | None


def flow(features: Features, worth: np.ndarray, *, keep_order: bool, asked: bool) -> Flow:
    """The costs for a text with terms, given what each sentence is worth on its own.

    What the caller has `asked` for takes the place of the outcome, and in part of the opening.
    """
    text, shapes, before = features.text, review(features.text).shapes, ties(features.text).before
    dependence = np.log(_STANDS_ALONE / standing(text)).clip(0)
    opinions, own = _opinions(features), clutter(text)
    merits = anchors.merit(features, worth) * np.exp(-own / 12)
    own += SENTENCE + ASIDE * _off_topic(features)

    may_open = (
        ~opinions
        & ~ties(text).leaning
        & (text.document == text.document[0] if keep_order else True)
    )
    if asked:
        may_open &= ~shapes.dialogue & bool(features.focus) & (len(text.documents) == 1)
    opening = anchors.opening(features, merits * may_open * np.exp(-dependence))
    reward, known = np.zeros(len(text)), features.query_counts > 0
    if opening is not None:
        known[text.tokens[text.offsets[opening] : text.offsets[opening + 1]]] = True
        reward[opening] = OPENING / 2 if asked else OPENING
    leaning = DEPENDENCE * dependence + STRANGER * _strangers(features, known)
    for best in [] if asked else anchors.main_outcomes(features, merits * np.exp(-leaning / 10)):
        reward[best] += OUTCOME

    amid = leaning + MID_PARAGRAPH * ~shapes.opens + SCENE * _scenes(features)
    start = PASSAGE + np.where(before >= 0, amid, DEPENDENCE * dependence)
    asks = (text.scan.codes[shapes.end - 1] == ord("?")) & shapes.dialogue
    end = UNFINISHED * (asks | ~shapes.closed & (shapes.usual(shapes.closed) > 0.3)) * ~opinions
    # Separate opinions make no passages.
    own += opinions * (before >= 0) * ties(text).leaning * PASSAGE
    first = 0 if keep_order else -1 if opening is None else int(text.document[opening])
    return Flow(own, reward, start * ~opinions, end, before, first, opening)


def _opinions(features: Features) -> np.ndarray:
    """True in a list of reviews, and in a collection of short texts in the first person."""
    text, shapes, words = features.text, review(features.text).shapes, mentions(features.text)
    found = shapes.unconnected & ~shapes.dialogue
    if len(text.documents) > 2 and len(text) < 15 * len(text.documents):
        return found | ((words.count(words.are(Word.SPEAKER)) > 0).mean() > 0.25)
    return found


def _scenes(features: Features) -> np.ndarray:
    """From 0 to 1: how much of what went before a reader lacks at each sentence.

    That is most in a long talk or story, and nothing where a text starts or sums itself up.
    """
    text, shapes, words = features.text, review(features.text).shapes, mentions(features.text)
    personal = shapes.usual(words.count(words.are(Word.PERSON | Word.SPEAKER)) > 0)
    kind = np.maximum(shapes.dialogue, (personal / 0.2 - 1).clip(EXPOSITORY, 1))
    depth = (features.words_before / _DEEP).clip(0, 1)
    return kind * depth * ~np.logical_or.reduce([*outcomes(text), summing_up(text)])


def _strangers(features: Features, known: np.ndarray) -> np.ndarray:
    """How many things each sentence speaks of as known, which only its own source introduced."""
    text, words = features.text, mentions(features.text)
    lone_name = words.subject & ~preceding(words.name, False) & ~following(words.name, False)
    return np.minimum(words.count((words.taken_as_known | lone_name) & ~known[text.tokens]), 3)


def _off_topic(features: Features) -> np.ndarray | float:
    """True in a document that shares far less of its words with the others than most of them do."""
    text, words = features.text, mentions(features.text)
    if len(text.documents) < 3 or features.query:
        return 0
    stems, document = text.tokens[words.content], text.document[text.sentence[words.content]]
    holders = np.bincount(distinct(stems * len(text.documents) + document) // len(text.documents))
    elsewhere = np.bincount(document, np.log(holders[stems]), len(text.documents))
    shared = elsewhere / np.bincount(document, minlength=len(text.documents)).clip(1)
    return (shared < 0.4 * np.median(shared))[text.document] & (np.median(shared) > 0.25)
