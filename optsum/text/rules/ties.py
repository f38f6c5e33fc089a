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
    shapes, fit = review(text).shapes, review(text).fit
    own = np.arange(len(text))
    since = latest(shapes.first | shapes.opens & shapes.unconnected & ~shapes.dialogue)
    before = preceding(latest(fit), -1)
    before[before < since] = -1
    quoted = review(text).quotations
    pronoun, link = _opening_words(shapes, text.language)
    # Talk opens sentence after sentence with "so" and "and", and needs none of them.
    binds = fit & ~shapes.dialogue

    words = mentions(text)
    unnamed = words.count(words.first_in_sentence(words.are(Word.PERSON), words.subject)) > 0
    unnamed &= pronoun | (words.count(_early(text, words.are(Word.PERSON))) > 0)
    named = preceding(latest(fit & (words.count(words.subject) > 0) & ~unnamed), -1)
    named = np.where((named >= since) & (own - named <= _PRONOUN_REACH), named, before)

    pointer = words.are(Word.POINTER) & ~following(
        words.are(Word.CALENDAR | Word.UNIQUE | Word.ITSELF | Word.RESTRICTING), False
    )
    points = (
        words.count(
            _early(text, pointer & ~words.opens & ~preceding(words.content & words.spaced, False))
        )
        > 0
    )
    needs = np.where(link | points | quoted.unattributed | pronoun & ~unnamed, before, -1)
    goes_on = quoted.unclosed & following(has(text.scan.kinds[shapes.start], c.QUOTE), False)
    asks = (
        (text.scan.codes[shapes.end - 1] == ord("?")) & following(fit, False) & ~shapes.unconnected
    )
    forward = (goes_on | asks | following(quoted.inside, False)) & ~following(shapes.first, True)
    pairs = [
        _pairs(binds, needs),
        _pairs(binds & unnamed, named),
        _pairs(quoted.inside & ~shapes.dialogue, own - 1),
        _pairs(forward & ~shapes.dialogue, own + 1),
    ]
    return Ties(np.concatenate(pairs), pronoun | link, quoted.unclosed & ~goes_on, before)


def _early(text: Text, mask: np.ndarray) -> np.ndarray:
    """Those with at most four content words before them, too few to hold what they stand for."""
    places = mask.nonzero()[0]
    content = mentions(text).content.nonzero()[0]
    start = text.offsets[text.sentence[places]]
    found = np.zeros(len(mask), dtype=bool)
    found[places[content.searchsorted(places) - content.searchsorted(start) <= 4]] = True
    return found


def _pairs(among: np.ndarray, other: np.ndarray) -> np.ndarray:
    items = (among & (other >= 0)).nonzero()[0]
    return np.column_stack([items, other[items]])


def _opening_words(shapes: Shapes, language: str) -> tuple[np.ndarray, np.ndarray]:
    """Sentences that open with a pronoun, and those that open with a link such as "however"."""
    words = openers(language)
    pronoun, link = shapes.starts_with(words.pronouns), shapes.starts_with(words.links)
    fourth = shapes.scan.kinds.take(shapes.start + 3, mode="clip")
    standing = has(shapes.second, c.UPPER) & has(fourth, c.LOWER)  # "IT staff"
    standing |= shapes.matching(words.exceptions, link | pronoun & (language != "en"))
    phrases = shapes.matching(words.phrases, shapes.starts_with(words.phrase_starts))
    return pronoun & ~standing, link & ~standing | phrases
