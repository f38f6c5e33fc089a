"""Surnames and abbreviations, and the sentences that introduce them."""

import numpy as np

from optsum.problem import Needs
from optsum.text import characters as c
from optsum.text.analysis import Text
from optsum.text.arrays import distinct, following, preceding, ranges, runs
from optsum.text.characters import has
from optsum.text.lexicons.discourse import Word
from optsum.text.rules.eligibility import review
from optsum.text.rules.mentions import Mentions, mentions

_INTRODUCERS = 3  # Later mentions seldom say who someone is.
_LONGEST_ABBREVIATION = 7


def introductions(text: Text, first_document: int, known: np.ndarray) -> Needs:
    """Each sentence with a bare surname or abbreviation needs one that gives it in full.

    That is an earlier one of its own document, or one of the document that is shown first. The
    stems that `known` marks, such as a query's, need none.
    """
    words, fit = mentions(text), review(text).fit[text.sentence]
    in_full, bare = surnames(words)
    defined = definitions(text, words)
    abbreviated = np.zeros(len(text.scan.forms), dtype=bool)
    abbreviated[text.scan.terms[defined]] = True
    used = (bare | abbreviated[text.scan.terms]) & fit & ~known[text.tokens]
    return needing(text, text.scan.terms, used, (in_full | defined) & fit, first_document)


def needing(
    text: Text, labels: np.ndarray, used: np.ndarray, giving: np.ndarray, first_document: int
) -> Needs:
    """A row for each `used` term whose label a `giving` term has earlier in its document."""
    size = len(text)
    givers = distinct(labels[giving] * size + text.sentence[giving])
    uses = distinct(labels[used] * size + text.sentence[used])
    sentence = uses % size
    base, document = uses - sentence, text.document[sentence]
    low = givers.searchsorted(base + text.document.searchsorted(document))
    high = givers.searchsorted(uses)
    lacks = (high > low) & (givers.searchsorted(uses, "right") == high)
    base, low, high = base[lacks], low[lacks], high[lacks]
    opening = text.document.searchsorted([first_document, first_document + 1])
    shown_low, shown_high = (givers.searchsorted(base + edge) for edge in opening)
    shown = (shown_high - shown_low) * (document[lacks] != first_document)
    sizes = np.minimum(np.column_stack([high - low, shown]), _INTRODUCERS)
    options = givers[ranges(np.column_stack([low, shown_low]).ravel(), sizes.ravel())] % size
    return Needs(sentence[lacks], np.append(0, sizes.sum(axis=1).cumsum()), options)


def surnames(words: Mentions) -> tuple[np.ndarray, np.ndarray]:
    """The last word of a name of several, and names of one word."""
    name, parted = words.name, words.scan.codes[words.end]
    initial = (words.end - words.begin == 1) & (parted == ord("."))
    initial &= has(words.initial, c.UPPER) & ~following(words.opens, True)
    joins = name & words.spaced & ((parted == ord(" ")) | (parted == ord("-"))) | initial
    joins &= following(name | initial, False)
    continues = preceding(joins, False)
    last = name & ~joins & has(words.scan.kinds[words.begin + 1], c.LOWER)
    in_full, (first, end) = last & continues, runs(joins)
    in_full[end] &= ~preceding(words.are(Word.DEFINITE), False)[first]  # "The Supreme Court"
    return in_full, last & ~continues & words.subject


def definitions(text: Text, words: Mentions) -> np.ndarray:
    """A short term alone in brackets, after words that give its letters: "heart rate (HR)"."""
    begin, end = words.begin, words.end
    found = np.zeros(len(begin), dtype=bool)
    for place in begin.searchsorted(text.scan.find("(")).tolist():
        if place == len(begin) or not text.scan.string[end[place] : end[place] + 2].count(")"):
            continue
        form = text.scan.forms[text.scan.terms[place]]
        if 2 <= len(form) <= _LONGEST_ABBREVIATION and form[0].isalpha() and words.content[place]:
            before = text.scan.terms[max(place - len(form) - 3, 0) : place].tolist()
            found[place] = any(text.scan.forms[each][0] == form[0] for each in before)
    return found
