"""Sentences that most of the documents have, with at most a date or a figure changed."""

import numpy as np

from optsum.text import characters as c
from optsum.text.analysis import Text, once_a_text
from optsum.text.arrays import changes
from optsum.text.characters import has
from optsum.text.lexicons.discourse import Word
from optsum.text.rules.mentions import mentions
from optsum.text.rules.outcomes import outcomes

_MOST = 0.6  # Of the documents, and at least three.
_OWN_TEXT = 4  # Sentences a document. With less beside it, what recurs may be the point.


@once_a_text
def recurrence(text: Text) -> np.ndarray:
    """In how many documents each sentence stands, if that is most of them; otherwise 1.

    Minutes word every decision alike, and it is news each time.
    """
    words = mentions(text)
    fixed = ~has(words.initial, c.DIGIT) & ~words.are(Word.CALENDAR)
    hashes = text.hashes(fixed * (text.tokens + 1))
    order = hashes.argsort(stable=True)
    group = changes(hashes[order]).cumsum()
    documents = np.ones(len(text))
    documents[order] = np.bincount(group, changes(group) | changes(text.document[order]))[group]
    recurs = documents >= max(3, _MOST * len(text.documents))
    return np.where(recurs & ~outcomes(text).decision, documents, 1)


def notices(text: Text) -> np.ndarray:
    """Those that recur and have little to do with the rest, as a disclaimer or a calendar has."""
    none = np.zeros(len(text), dtype=bool)
    recurs = recurrence(text) > 1 if len(text.documents) > 2 else none
    if not recurs.any() or (~recurs).sum() < _OWN_TEXT * len(text.documents):
        return none
    words = mentions(text)
    elsewhere = text.by_stem(~recurs[text.sentence])[text.tokens] > 1
    return recurs & (2 * words.count(words.content & elsewhere) < text.content_size)
