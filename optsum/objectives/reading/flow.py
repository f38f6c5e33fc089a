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
from optsum.text.analysis import Text
from optsum.text.arrays import following, preceding
from optsum.text.lexicons.discourse import Word
from optsum.text.rules.eligibility import review
from optsum.text.rules.mentions import mentions
from optsum.text.rules.outcomes import outcomes
from optsum.text.rules.outline import summing_up
from optsum.text.rules.ties import ties

SENTENCE = 2.5
PASSAGE = 6.0
SCENE = 12.0  # More for one from deep inside a text, which means little without its scene.
TALK = 0.5  # Times that in talk, where one turn seldom explains the next,
PAPER = 2.0  # and in a paper, whose middle is all definitions and examples.
DEPENDENCE = 8.0  # More for each factor of e by which its first sentence fails to stand alone.
STRANGER = 5.0  # More for each name or "the X" in it that the opening has not introduced.
AFAR = 5.0  # And wherever it stands, for each that its own passage will not introduce either.
MID_PARAGRAPH = 2.0
ORPHAN = 12.0  # For a sentence that points back where there is nothing to point to.
UNFINISHED = 12.0  # For a passage that ends in mid-sentence, or on a question.
ASIDE = 20.0  # For each sentence of a document that is about something else than the others.
OPENING = 28.0
OUTCOME = 32.0
ANSWER = 150.0  # For a match of the query that no other sentence comes near.
_FEW = 3  # More sentences than this that match a query equally well are no single answer.
_RELATED = 0.05  # The mean cosine from which documents have a subject in common.
_STRAY = 1 / 3  # Of the usual kinship.
_NEAR = 3  # Sentences.
_MOST_STRANGERS = 3  # In one sentence. More cost no more.
_CLUTTER_SCALE, _LEANING_SCALE = 12, 10  # Costs that divide the merit of an anchor by e.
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


def flow(features: Features, worth: np.ndarray, *, keep_order: bool, asked: bool) -> Flow:
    """The costs for a text with terms, given what each sentence is worth on its own.

    What the caller has `asked` for takes the place of the outcome, and in part of the opening.
    """
    text, shapes, before = features.text, review(features.text).shapes, ties(features.text).before
    dependence = np.maximum(np.log(_STANDS_ALONE / standing(text)), 0)
    opinions, cluttered = _opinions(features), clutter(text)
    answers, lead = _answers(features)
    reward = ANSWER * lead**2 * answers
    cluttered[answers & ~shapes.dialogue] = 0  # Its form must not hide an answer.
    clarity = np.exp(-cluttered / _CLUTTER_SCALE)
    merits = anchors.merit(features, worth) * clarity

    may_open = _may_open(features, keep_order=keep_order, asked=asked) & ~opinions
    kinship = _kinship(features)
    opens_well = may_open * np.exp(-dependence - _presumed(text)) * np.sqrt(kinship)
    opening = anchors.opening(features, merits * opens_well)
    known = features.query_counts > 0
    if opening is not None:
        known[text.tokens[text.offsets[opening] : text.offsets[opening + 1]]] = True
        reward[opening] += OPENING / 2 if asked else OPENING
    strangers, from_afar = _strangers(features, known)
    leaning = DEPENDENCE * dependence + STRANGER * strangers
    if not asked:
        for best in anchors.main_outcomes(features, merits * np.exp(-leaning / _LEANING_SCALE)):
            reward[best] += OUTCOME * clarity[best]

    own = SENTENCE + cluttered + ASIDE * (kinship < _STRAY) + AFAR * from_afar * ~opinions
    # Separate opinions make no passages.
    own += ties(text).leaning * np.where(opinions, PASSAGE * (before >= 0), ORPHAN * (before < 0))
    amid = leaning + MID_PARAGRAPH * ~shapes.opens + SCENE * _scenes(features)
    start = (PASSAGE + np.where(before >= 0, amid, leaning / 2)) * ~opinions
    lacks_stop = ~shapes.closed & (shapes.usual(shapes.closed) > 0.3)
    end = UNFINISHED * (shapes.asks & shapes.dialogue | lacks_stop) * ~opinions
    first = 0 if keep_order else -1 if opening is None else int(text.document[opening])
    return Flow(own, reward, start, end, before, first)


def _answers(features: Features) -> tuple[np.ndarray, float]:
    """The few sentences that match the query best, and by how much they lead the next."""
    if features.focus and (best := features.focus.held > 0.99).sum() <= _FEW:
        return best, 1 - features.focus.held[~best].max(initial=0)
    return np.zeros(len(features.text), dtype=bool), 0.0


def _may_open(features: Features, *, keep_order: bool, asked: bool) -> np.ndarray:
    text = features.text
    found = ~ties(text).leaning
    if keep_order:
        found &= text.document == text.document[0]
    if asked:
        found &= ~review(text).shapes.dialogue & bool(features.focus) & (len(text.documents) == 1)
    return found


def _presumed(text: Text) -> np.ndarray:
    """What each "the X" counts against an opening: little where the writer opened with it."""
    words = mentions(text)
    return words.count(words.taken_as_known) * np.where(ties(text).before < 0, 0.2, 0.9)


def _opinions(features: Features) -> np.ndarray:
    """True in a list of reviews, and in a collection of short texts in the first person."""
    text, shapes, words = features.text, review(features.text).shapes, mentions(features.text)
    found = shapes.unconnected & ~shapes.dialogue
    if len(text.documents) > 2 and len(text) < 15 * len(text.documents):
        return found | (words.holding(words.are(Word.SPEAKER)).mean() > 0.25)
    return found


def _scenes(features: Features) -> np.ndarray:
    """How much of what went before a reader lacks: nothing where a text starts or sums up."""
    text, shapes = features.text, review(features.text).shapes
    aim, result, decision = outcomes(text)
    genre = np.where(shapes.dialogue, TALK, np.where(shapes.usual(aim) > 0, PAPER, 1))
    depth = np.minimum(features.words_before / _DEEP, 1)
    return genre * depth * ~(aim | result | decision | summing_up(text))


def _strangers(features: Features, known: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How many things each sentence speaks of as known that are not: in all, and from afar.

    What the sentences just before it mention, a passage is likely to have introduced.
    """
    text, words = features.text, mentions(features.text)
    lone_name = words.subject & ~preceding(words.name, False) & ~following(words.name, False)
    strange = ((words.taken_as_known | lone_name) & ~known[text.tokens]).nonzero()[0]
    sentence, gap = text.sentence[strange], _since_last_use(text, strange)
    in_all = np.bincount(sentence, gap != 0, len(text))
    from_afar = np.bincount(sentence, gap > _NEAR, len(text))
    return np.minimum(in_all, _MOST_STRANGERS), np.minimum(from_afar, _MOST_STRANGERS)


def _since_last_use(text: Text, places: np.ndarray) -> np.ndarray:
    """How many sentences back the stem of each of these tokens was last used; -1 if never."""
    size, stems = len(text.tokens), text.tokens[places]
    wanted = np.zeros(len(text.stems), dtype=bool)
    wanted[stems] = True
    uses = wanted[text.tokens].nonzero()[0]
    by_stem = np.sort(text.tokens[uses] * size + uses)
    stem, place = np.divmod(by_stem[by_stem.searchsorted(stems * size + places) - 1], size)
    is_earlier = (stem == stems) & (place < places)
    return np.where(is_earlier, text.sentence[places] - text.sentence[place], -1)


def _kinship(features: Features) -> np.ndarray | float:
    """Up to 1: how much each sentence's document shares with the others, against the usual one."""
    text, count = features.text, len(features.text.documents)
    if count < 3 or features.query:
        return 1
    sentence, stems = text.content_tokens
    cells, uses = np.unique(stems * count + text.document[sentence], return_counts=True)
    stem, document = np.divmod(cells, count)
    weight = uses / np.sqrt(np.bincount(document, uses**2))[document]
    others = np.bincount(stem, weight)[stem] - weight
    mean_cosine = np.bincount(document, weight * others, count) / (count - 1)
    usual = np.median(mean_cosine)
    return np.minimum(mean_cosine / usual, 1)[text.document] if usual > _RELATED else 1
