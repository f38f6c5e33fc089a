"""Arabic and Hebrew in reading order, from where their glyphs stand.

PDFium's own order depends on how the file was written: it leaves some words backwards, and turns
the letters of ligatures round.
"""

import re
import unicodedata
from bisect import bisect_left
from dataclasses import replace
from itertools import groupby, pairwise

from optsum.text.readers.pdf.pieces import RIGHT_TO_LEFT, Piece

_SPACE = 0.12  # Of the type size: the narrowest gap that parts two words.
_SURE_SPACE = 0.3  # One that does even where the file has no space.
# Over one letter a glyph: L and R for the directions, 0 for digits, "." inside numbers.
_AMONG_RIGHT_TO_LEFT = re.compile(r"[L0][^R]*L|L|[L%]?0(?:\.?0)*%?")
_AMONG_LEFT_TO_RIGHT = re.compile(r"R[^L]*R")
_NUMBER = re.compile(r"0(?:\.?0)*")
_PAIRS = {bracket: pair for pair in ("()", "[]", "«»") for bracket in pair}
_ALEFS = "اأإآ"


def is_right_to_left(pieces: list[Piece]) -> bool:
    text = "".join(piece.text for piece in pieces)
    return 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text))


def mirrored(pieces: list[Piece]) -> list[Piece]:
    """A page as in a mirror, so that its lines start and its columns run as English ones do."""
    return [replace(piece, left=-piece.right, right=-piece.left) for piece in pieces]


def in_reading_order(row: list[Piece], *, is_mirrored: bool) -> list[Piece]:
    """The glyphs of a line with the places they have from its start, and their texts reordered."""
    glyphs = _glyphs(row)
    slots: list[Piece | None] = [glyphs[0]]
    for before, glyph in pairwise(glyphs):
        least = _SURE_SPACE if glyph.word == before.word else _SPACE
        slots += [None, glyph] if glyph.left - before.right > least * glyph.size else [glyph]
    texts = [slot.text if slot else " " for slot in slots]
    classes = "".join(map(_class, texts))
    for run in (_AMONG_RIGHT_TO_LEFT if is_mirrored else _AMONG_LEFT_TO_RIGHT).finditer(classes):
        if not is_mirrored:
            for number in _NUMBER.finditer(classes, *run.span()):
                _reverse(texts, number)
        _reverse(texts, run)
    _face_brackets(texts)
    ordered, place = [], row[0]
    for last, text, slot in zip([" ", *texts], texts, slots, strict=False):
        place = slot or place
        if text != " ":
            ordered.append(replace(place, text=text, spaced=last == " "))
    return ordered


def _reverse(texts: list[str], run: re.Match[str]) -> None:
    texts[run.start() : run.end()] = texts[run.start() : run.end()][::-1]


def _class(text: str) -> str:
    kind = unicodedata.bidirectional(text[0])
    return {"L": "L", "R": "R", "AL": "R", "EN": "0", "AN": "0", "CS": ".", "ET": "%"}.get(
        kind, " "
    )


def _glyphs(row: list[Piece]) -> list[Piece]:
    """In order of place, each ligature as one glyph, and each vowel sign with its letter."""
    marks = [piece for piece in row if unicodedata.combining(piece.text[0])]
    letters = [piece for piece in row if not unicodedata.combining(piece.text[0])] or row
    glyphs = []
    for _, same in groupby(letters, lambda piece: (piece.left, piece.right)):
        pieces = list(same)
        text = "".join(piece.text for piece in pieces)
        if RIGHT_TO_LEFT.match(text) and not (text[0] == "ل" and text[-1] in _ALEFS):
            text = text[::-1]
        glyphs.append(replace(pieces[0], text=text))
    glyphs.sort(key=_middle)
    for mark in marks:
        after = bisect_left(glyphs, _middle(mark), key=_middle)
        near = glyphs[max(after - 1, 0) : after + 1]
        min(near, key=lambda glyph: abs(_middle(glyph) - _middle(mark))).text += mark.text
    return glyphs


def _middle(piece: Piece) -> float:
    return (piece.left + piece.right) / 2


def _face_brackets(texts: list[str]) -> None:
    """Files disagree on whether a bracket is stored as it looks. The spaces beside it tell."""
    padded = [" ", *texts, " "]
    for place, text in enumerate(texts):
        if text in _PAIRS:
            before, after = padded[place], padded[place + 2]
            if before == " " and after != " ":
                texts[place] = _PAIRS[text][0]
            elif before != " " and not after[0].isalnum():
                texts[place] = _PAIRS[text][1]
