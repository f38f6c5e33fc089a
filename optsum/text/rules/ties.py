"""Sentences that cannot be understood without another."""

from typing import NamedTuple

import numpy as np

from optsum.text import characters as c
from optsum.text.analysis import Text, once_a_text
from optsum.text.arrays import following, latest, preceding
from optsum.text.characters import has
from optsum.text.lexicons.discourse import Word
from optsum.text.lexicons.openers import openers
from optsum.text.rules.eligibility import review
from optsum.text.rules.mentions import mentions
from optsum.text.rules.shapes import Shapes

_PRONOUN_REACH = 3  # Sentences back to a name. Past that, "he" needs all that lies between.
# After more content words than these, "he" or "this" may stand for something in its own sentence.
_BEFORE_PRONOUN, _BEFORE_POINTER = 4, 7


class Ties(NamedTuple):
    pairs: np.ndarray
    """(i, j): sentence i only with sentence j."""
    leaning: np.ndarray
    """True where a sentence opens with a word that points back, tied or not."""
    unclosed: np.ndarray
    """True where a quotation is left open, and no later sentence closes it."""
    before: np.ndarray
    """For each sentence, the one that it follows when furniture is passed over; -1 if none."""


@once_a_text
def ties(text: Text) -> Ties:
    """What each sentence leans on, what answers a question, and the parts of one quotation."""
    shapes, quoted, _, fit = review(text)
    own = np.arange(len(text))
    since = latest(shapes.first | shapes.opens & shapes.unconnected & ~shapes.dialogue)
    before = preceding(latest(fit), -1)
    before[before < since] = -1
    # Talk opens sentence after sentence with "so" and "and", and needs none of them.
    written = ~shapes.dialogue

    words = mentions(text)
    pronoun, link = _opening_words(shapes, text.language)
    link |= words.early(words.are(Word.ADDITIVE) & ~words.opens, words.content)  # "We therefore"
    person = words.are(Word.PERSON)
    unnamed = words.early(person, words.subject)
    unnamed &= pronoun | words.early(person, words.content, _BEFORE_PRONOUN)
    named = preceding(latest(fit & words.holding(words.subject) & ~unnamed), -1)
    named = np.where((named >= since) & (own - named <= _PRONOUN_REACH), named, before)
    leans = link | _points_back(text) | quoted.unattributed | pronoun & ~unnamed

    reopened = quoted.unclosed & following(shapes.quotes, False)
    answered = shapes.asks & following(fit | ~shapes.opens, False) & ~shapes.unconnected
    unfinished = following(quoted.inside, False) | _may_be_cut(text)
    announces = (shapes.final == ord(":")) & text.is_prose & ~fit
    goes_on = written & ~shapes.last
    pairs = _pairs(
        (fit & written & leans, np.where(_follows_real_text(text), own - 1, before)),
        (fit & written & unnamed, named),
        (preceding(goes_on & (unfinished | announces), False), own - 1),
        (goes_on & (unfinished | reopened | answered), own + 1),
        (shapes.asks & ~shapes.last & _before_reply(text, shapes), own + 1),
    )
    return Ties(pairs, pronoun | link, quoted.unclosed & ~reopened, before)


def _follows_real_text(text: Text) -> np.ndarray:
    """Sentences after one that is doubted for its capitals or its names, and is no furniture."""
    found = np.zeros(len(text), dtype=bool)
    found[[at for at, why in review(text).reasons.items() if why in ("capitals", "names")]] = True
    return preceding(found & ~review(text).shapes.last, False)


def _before_reply(text: Text, shapes: Shapes) -> np.ndarray:
    """In talk, the sentences above a turn that is only yes or no, or is labelled "A"."""
    if not shapes.dialogue.any():
        return shapes.dialogue
    answers = np.array([block.speaker == "A" for block in text.blocks])[text.block]
    bare = shapes.starts_with(("yes", "no", "ja", "nein", "oui", "non")) & (shapes.size == 1)
    return following((bare & shapes.alone | answers & shapes.opens) & shapes.dialogue, False)


def _may_be_cut(text: Text) -> np.ndarray:
    """Sentences that end in initials such as "U.S." before more of their paragraph."""
    words, shapes = mentions(text), review(text).shapes
    last = np.maximum(text.offsets[1:] - 1, 0)
    begin = words.begin[last]
    initial = (words.end[last] - begin == 1) & (text.scan.codes[begin - 1] == ord("."))
    # A word such as "The" shows that the sentence did end.
    goes_on = following(words.content[np.minimum(text.offsets[:-1], last[-1])], False)
    return initial & ~has(words.initial[last], c.DIGIT) & goes_on & ~shapes.closes


def _points_back(text: Text) -> np.ndarray:
    """Sentences with "this method" or "such cases" early on, but not "this week"."""
    words = mentions(text)
    present = following(words.are(Word.CALENDAR | Word.UNIQUE | Word.ITSELF), False)
    before_noun = words.spaced & following(words.content, False) & ~present
    pointer = words.are(Word.POINTER) & ~words.opens & before_noun
    return words.early(pointer, words.content, _BEFORE_POINTER)


def _pairs(*rules: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
    """Each rule is a mask of the sentences that it binds, and the one that each needs, or -1."""
    needed = np.array([np.where(binds, other, -1) for binds, other in rules])
    rule, items = (needed >= 0).nonzero()
    return np.column_stack([items, needed[rule, items]])


def _opening_words(shapes: Shapes, language: str) -> tuple[np.ndarray, np.ndarray]:
    """Sentences that open with a pronoun, and those that open with a link such as "however"."""
    words = openers(language)
    pronoun, link = shapes.starts_with(words.pronouns), shapes.starts_with(words.links)
    fourth = shapes.scan.kinds.take(shapes.start + 3, mode="clip")
    standing = has(shapes.second, c.UPPER) & has(fourth, c.LOWER)  # "IT staff"
    standing |= shapes.matching(words.exceptions, link | pronoun & (language != "en"))
    phrases = shapes.matching(words.phrases, shapes.starts_with(words.phrase_starts))
    return pronoun & ~standing, link & ~standing | phrases
