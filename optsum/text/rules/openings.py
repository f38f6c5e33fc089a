"""Sentences that lean on an earlier one."""

import re

import numpy as np

from optsum.text import characters as c
from optsum.text.analysis import Text
from optsum.text.arrays import following, latest
from optsum.text.characters import has
from optsum.text.lexicons.openers import openers
from optsum.text.rules.eligibility import review
from optsum.text.rules.shapes import Shapes

_AFTER_QUOTATION = re.compile(
    r"""[,?!]["”]\s+(?:s?he|they)\s+(?:\w+ed|said|says|told|wrote|adds)\b"""
    r"""|.["»],\s+\w+-(?:t-)?(?:il|elle)\b|.["“«],\s+\w+te\s+(?:er|sie)\b"""
)
_BARE_SINGLE_QUOTATION = re.compile(
    r"['‘][A-Z](?:[^'‘’.?!]|(?<=\w)['’](?=\w)){0,400}[.?!](?!['’] [a-z])"
)


def antecedents(text: Text) -> np.ndarray:
    """Pairs (i, j), j < i: sentence i only with sentence j, which is never set aside.

    A sentence has at most one such pair, and brings at most two others with it.
    """
    if not len(text.tokens) or not text.split:
        return np.empty((0, 2), dtype=np.intp)
    shapes, _, fit, original = review(text)
    loose, tight = _leaning(shapes, text.language)
    anchor = latest(fit & ~(loose | tight))
    before = np.append(-1, latest(fit)[:-1])
    # A link needs the sentence just before, unless that would make a chain of three.
    deep = tight & (before != anchor)
    needs = np.where(tight & ~deep[before] & (original[before] == before), before, anchor)
    since = latest(shapes.first | shapes.opens & shapes.unconnected)
    leans = fit & (loose | tight) & (anchor >= since) & (original == np.arange(len(text)))
    return np.column_stack([leans.nonzero()[0], original[needs[leans]]])


def sequels(text: Text) -> np.ndarray:
    """Pairs (i, i + 1): a question or the lead-in of a list, only with what follows it."""
    if not len(text.tokens) or not text.split:
        return np.empty((0, 2), dtype=np.intp)
    shapes, _, fit, original = review(text)
    ending = shapes.scan.codes[shapes.end - 1]
    announces = (ending == ord(":")) | (ending == ord("?")) & ~shapes.unconnected
    announces |= has(shapes.ending, c.DASH) & following(shapes.listed, False)
    announces &= fit & following(fit & ~shapes.first, False) & ~shapes.dialogue
    own = np.arange(len(text))
    leads = (announces & (original == own) & (following(original, 0) != own)).nonzero()[0]
    return np.column_stack([leads, original[leads + 1]])


def _leaning(shapes: Shapes, language: str) -> tuple[np.ndarray, np.ndarray]:
    """Sentences that need the last one that stands alone, and those that need the very last."""
    words = openers(language)
    loose, tight = shapes.starts_with(words.pronouns), shapes.starts_with(words.links)
    fourth = shapes.scan.kinds.take(shapes.start + 3, mode="clip")
    standing = has(shapes.second, c.UPPER) & has(fourth, c.LOWER)  # "IT staff"
    standing |= shapes.matching(words.exceptions, tight | loose & (language != "en"))
    phrases = shapes.matching(words.phrases, shapes.starts_with(words.phrase_starts))
    unattributed, inside = _quoted(shapes)
    loose = loose & ~standing | unattributed | _continues(shapes)
    loose |= shapes.matching(_BARE_SINGLE_QUOTATION, shapes.first_letter == shapes.start + 1)
    return loose, tight & ~standing | phrases | inside | _single_quoted(shapes)


def _continues(shapes: Shapes) -> np.ndarray:
    """Items that finish the sentence above their list: "shall--", "(1) repair bridges;"."""
    if not shapes.listed.any():
        return shapes.listed
    items = shapes.scan.item_start
    after_marker = items.take(items.searchsorted(shapes.start, "right"), mode="clip")
    small = shapes.listed & has(shapes.scan.kinds[after_marker], c.LOWER)
    return small & shapes.clause[latest(~small)]


def _single_quoted(shapes: Shapes) -> np.ndarray:
    """Sentences that start after an opening ' and before a closing one that follows punctuation."""
    kinds, codes = shapes.scan.kinds, shapes.scan.codes
    marks = ((codes == ord("'")) | (codes == ord("‘")) | (codes == ord("’"))).nonzero()[0]
    marks = marks[~has(kinds[marks - 1] & kinds[marks + 1], c.ALPHANUMERIC)]
    if len(marks) < 2:
        return np.zeros(len(shapes.start), dtype=bool)
    seen = marks.searchsorted(shapes.start)
    last, coming = marks[seen - 1], marks.take(seen, mode="clip")
    inside = (shapes.start[latest(shapes.opens)] <= last) & (last < shapes.start) & (last < coming)
    inside &= has(kinds[last - 1], c.SPACE) & has(kinds[last + 1], c.UPPER)
    # A quotation of several paragraphs opens each of them, and closes only the last.
    reopens = has(kinds[coming - 2], c.STOP) & has(kinds[coming + 1], c.UPPER)
    return inside & (has(kinds[coming - 1], c.STOP | c.PAUSE) | reopens)


def _quoted(shapes: Shapes) -> tuple[np.ndarray, np.ndarray]:
    """Quotations with no speaker but "he" or "she", and sentences that start inside a quotation."""
    scan, kinds = shapes.scan, shapes.scan.kinds
    marks = has(kinds, c.QUOTE).nonzero()[0]
    quotes = has(kinds[shapes.start], c.QUOTE)
    if not len(marks):
        return quotes, quotes
    seen = marks.searchsorted(shapes.start)
    odd = (seen - seen[latest(shapes.opens)]) % 2 == 1
    # A stray mark, such as that of 5", must not put the rest of a long paragraph in quotes.
    last = marks[seen - 1]
    opening = ~has(kinds[last - 1], c.ALPHANUMERIC | c.STOP) | has(kinds[last + 1], c.WIDE)
    closing = np.append(marks, [len(kinds)] * 2)[seen + 1]
    whole = quotes & (closing >= shapes.end - 2)
    unattributed = whole | scan.matches(_AFTER_QUOTATION, closing - 1, quotes & ~whole)
    return unattributed, odd & opening & (shapes.start - last < 1000)
