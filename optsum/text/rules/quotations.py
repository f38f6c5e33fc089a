"""Quotations and brackets that run over several sentences, and quotations without a speaker."""

from typing import NamedTuple

import numpy as np

from optsum.text import characters as c
from optsum.text.arrays import latest
from optsum.text.characters import has
from optsum.text.rules.shapes import Shapes

_SAID_BY_PRONOUN = (
    r"""[,?!]["”]\s+(?:s?he|they)\s+(?:\w+ed|said|says|told|wrote|adds)\b"""
    r"""|.["»],\s+\w+-(?:t-)?(?:il|elle)\b|.["“«],\s+\w+te\s+(?:er|sie)\b"""
)
_BARE_SINGLE_QUOTATION = r"['‘][A-Z](?:[^'‘’.?!]|(?<=\w)['’](?=\w)){0,400}[.?!](?!['’] [a-z])"
_LONGEST = 1000  # Characters. A mark that is further back was a stray, such as that of 5".


class Quotations(NamedTuple):
    """Masks over the sentences."""

    inside: np.ndarray
    """Starts within a quotation or bracket that the sentence before has open."""
    unclosed: np.ndarray
    """Ends its paragraph with a quotation still open."""
    unattributed: np.ndarray
    """Opens a quotation and names no speaker but "he" or "she"."""


def find_quotations(shapes: Shapes) -> Quotations:
    inside, unclosed, unattributed = _double(shapes)
    single = shapes.matching(_BARE_SINGLE_QUOTATION, shapes.first_letter == shapes.start + 1)
    inside = inside | _single(shapes) | _bracketed(shapes, "()") | _bracketed(shapes, "[]")
    return Quotations(inside, unclosed, unattributed | single)


def _double(shapes: Shapes) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    scan, kinds = shapes.scan, shapes.scan.kinds
    marks = has(kinds, c.QUOTE).nonzero()[0]
    quotes = shapes.quotes
    if not len(marks):
        return quotes, quotes, quotes
    seen = marks.searchsorted(shapes.start)
    before_paragraph = seen[latest(shapes.opens)]

    def is_open(seen: np.ndarray, at: np.ndarray) -> np.ndarray:
        last = marks[seen - 1]
        opening = ~has(kinds[last - 1], c.ALPHANUMERIC | c.STOP) | has(kinds[last + 1], c.WIDE)
        return ((seen - before_paragraph) % 2 == 1) & opening & (at - last < _LONGEST)

    closing = np.append(marks, [len(kinds)] * 2)[seen + 1]
    whole = quotes & (closing >= shapes.end - 2)
    unattributed = whole | scan.matches(_SAID_BY_PRONOUN, closing - 1, quotes & ~whole)
    unclosed = is_open(marks.searchsorted(shapes.end), shapes.end) & shapes.closes
    return is_open(seen, shapes.start), unclosed, unattributed


def _single(shapes: Shapes) -> np.ndarray:
    """Sentences that start after an opening ' and before a closing one that follows punctuation."""
    kinds = shapes.scan.kinds
    marks = shapes.scan.find("'‘’")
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


def _bracketed(shapes: Shapes, pair: str) -> np.ndarray:
    """Sentences that start between an opening bracket and a closing one nearby."""
    codes, marks = shapes.scan.codes, shapes.scan.find(pair)
    if len(marks) < 2:
        return np.zeros(len(shapes.start), dtype=bool)
    seen = marks.searchsorted(shapes.start)
    last, coming = marks[seen - 1], marks.take(seen, mode="clip")
    between = (codes[last] < codes[coming]) & (last < shapes.start) & (shapes.start <= coming)
    return between & (coming - last < _LONGEST / 2) & ~shapes.first
