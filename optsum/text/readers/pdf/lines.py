"""From the pieces of a page to its lines."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from optsum.text.readers import notation
from optsum.text.readers.pdf import right_to_left
from optsum.text.readers.pdf.columns import BULLETS, across_cells, column_by_column, split_at_gaps
from optsum.text.readers.pdf.line_numbers import without_line_numbers
from optsum.text.readers.pdf.pieces import ACCENTS, RIGHT_TO_LEFT, Piece, Sheet
from optsum.text.readers.plain import tidy

BULLET = re.compile(rf"[{BULLETS}] ?(?=\S)|[-–*·o\ufffc] (?=[^\W\da-z])")
NUMBER = re.compile(r"(?:\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})\)|(?:\d{1,2}|[a-z])\.) ")
_LEADS_IN = re.compile(r"\S|\(?\w{1,4}[.)]|\[\d+\]|\d+(?:\.\d+)+\.?|.{1,30}:")
_WORD = re.compile(
    r"[^\W\d_]{3,}(?![(_\w])|\b(?:a[nst]|b[ey]|i[fnst]|o[fnr]|to|we)\b"
    r"|[\u0590-\u1cff\u3040-\ud7af]"  # Scripts that have no symbols of one letter.
)
_RELATION = re.compile(r"[=≤≥≈∈∑∏∫←→\ufffc]")
_NEAR = 200  # Pieces among which an accent's letter is drawn.


class Cell(NamedTuple):
    left: float
    right: float
    text: str


@dataclass(frozen=True, eq=False, slots=True)
class Line:
    """A line of type. Distances are in points, from where lines start and upwards."""

    text: str
    cells: tuple[Cell, ...]
    """The stretches of text that wide gaps part."""
    page: int
    left: float
    right: float
    base: float
    size: float
    level: float
    """From 0 at the foot of the page to 1 at its head."""
    bold: bool
    fixed: bool
    """Set in a typewriter's font."""
    formula: bool
    """Has mathematical signs and few words."""
    padded: bool
    """Ends in a space."""


def lines_of(sheet: Sheet, page: int) -> Iterator[Line]:
    """The lines in reading order."""
    pieces = _with_accents(sheet.pieces)
    if is_mirrored := right_to_left.is_right_to_left(pieces):
        pieces = right_to_left.mirrored(pieces)
    has_both = bool(RIGHT_TO_LEFT.search("".join([piece.text[0] for piece in pieces])))
    rows = list(_rows(without_line_numbers(pieces), in_order=not has_both))
    if has_both:
        rows = [sorted(row, key=lambda piece: round(piece.left)) for row in rows]
    for row in column_by_column(across_cells(rows)):
        groups = split_at_gaps(row)
        if has_both:
            groups = [
                right_to_left.in_reading_order(each, is_mirrored=is_mirrored) for each in groups
            ]
        if cells := _cells(groups):
            yield _line(row, cells, sheet, page)


def _with_accents(pieces: list[Piece]) -> list[Piece]:
    """TeX draws an accent by itself, over its letter."""
    placed = set()
    for place, accent in enumerate(pieces):
        if accent.text not in ACCENTS:
            continue
        middle = (accent.left + accent.right) / 2
        for letter in pieces[max(place - _NEAR, 0) : place + _NEAR]:
            under = letter.left < middle < letter.right and letter.text not in ACCENTS
            if under and abs(letter.base - accent.base) < letter.size / 2:
                letter.text = letter.text.replace("ı", "i") + ACCENTS[accent.text]
                placed.add(accent)
                break
    kept = [piece for piece in pieces if piece not in placed]
    disturbed = {piece for before, piece in pairwise(pieces) if before in placed}
    for before, piece in pairwise(kept):
        if piece in disturbed:
            piece.spaced = abs(piece.left - before.right) > 0.13 * piece.size
    return kept


def _rows(pieces: list[Piece], *, in_order: bool) -> Iterator[list[Piece]]:
    row: list[Piece] = []
    for piece in pieces:
        if not row:
            anchor = piece
        elif len(row) == 1 and _is_dropped_capital(anchor, piece):
            piece.text, anchor, row = anchor.text + piece.text, piece, []
        elif abs(piece.base - anchor.base) > 0.6 * max(piece.size, anchor.size) or (
            in_order and piece.left < row[-1].left - 3 * piece.size
        ):
            yield row
            anchor, row = piece, []
        elif piece.size > 1.1 * anchor.size:
            anchor = piece
        row.append(piece)
    if row:
        yield row


def _is_dropped_capital(capital: Piece, piece: Piece) -> bool:
    return (
        len(capital.text) == 1
        and capital.text.isupper()
        and capital.size > 1.8 * piece.size
        and piece.size / 2 < piece.base - capital.base < capital.size
        and abs(piece.left - capital.right) < piece.size
    )


def _cells(groups: list[list[Piece]]) -> list[Cell]:
    cells = [
        Cell(group[0].left, group[-1].right, text) for group in groups if (text := _text(group))
    ]
    # A list's marker, a heading's number and a speaker's name belong to what they lead into.
    if len(cells) == 2 and _LEADS_IN.fullmatch(cells[0].text) and not cells[1].text[0].isdigit():
        return [Cell(cells[0].left, cells[1].right, f"{cells[0].text} {cells[1].text}")]
    return cells


def _line(row: list[Piece], cells: list[Cell], sheet: Sheet, page: int) -> Line:
    main = _main(row)
    text = " ".join(cell.text for cell in cells)
    fonts = {piece.font for piece in row if piece.text[0].isalnum() and not piece.font.math}
    fonts = fonts or {piece.font for piece in row}
    signs = any(piece.font.math for piece in row[1:] or row) or bool(_RELATION.search(text, 1))
    return Line(
        text=text,
        cells=tuple(cells),
        page=page,
        left=cells[0].left,
        right=max(cell.right for cell in cells),
        base=main.base,
        size=main.size,
        level=(main.base - sheet.floor) / max(sheet.ceiling - sheet.floor, 1),
        bold=all(font.bold for font in fonts),
        fixed=all(font.fixed for font in fonts),
        formula=signs and 2 * len("".join(_WORD.findall(text))) < len(text.replace(" ", "")),
        padded=row[-1].padded,
    )


def _main(pieces: list[Piece]) -> Piece:
    """A piece that stands on the line: of the largest size that much of the text has."""
    if len({piece.size for piece in pieces}) > 1:
        sizes: Counter[float] = Counter()
        for piece in pieces:
            sizes[piece.size] += len(piece.text)
        least = min(sizes.total() / 4, max(sizes.values()))
        size = max(size for size, count in sizes.items() if count >= least)
        pieces = [piece for piece in pieces if piece.size == size]
    return sorted(pieces, key=attrgetter("base"))[(len(pieces) - 1) // 2]


def _text(pieces: list[Piece]) -> str:
    """With superscripts and subscripts written as such, and without the marks of notes."""
    main = _main(pieces)
    runs = [(shift, list(run)) for shift, run in groupby(pieces, lambda each: _shift(each, main))]
    text, edge = "", pieces[0].left
    while runs:
        shift, run = runs.pop(0)
        words = "".join([" " + each.text if each.spaced else each.text for each in run]).lstrip()
        # PDFium guesses at spaces where the size changes, so there the gap decides.
        if run[0].left - edge > 0.15 * main.size:
            text += " "
        if shift > 0 and runs and _is_fraction(run, runs[0][1], text):
            run = runs.pop(0)[1]
            words = notation.fraction(words, "".join(each.text for each in run), text)
        elif shift:
            words = notation.superscript(words, text) if shift > 0 else notation.subscript(words)
        text += words
        edge = max(edge, run[-1].right)
    # PDFium may give the two halves of a character outside the basic plane.
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return " ".join(tidy(whole).split())


def _shift(piece: Piece, main: Piece) -> int:
    """1 for raised text and -1 for lowered."""
    rise = (piece.base - main.base) / main.size
    is_word = piece.spaced and len(piece.text) > 3 and piece.text.isalpha()  # As OCR may set one.
    if piece.size < 0.9 * main.size and not is_word:
        return (rise > 0.18) - (rise < -0.07)
    return int(rise > 0.25 and piece.text.isdigit())


def _is_fraction(above: list[Piece], below: list[Piece], before: str) -> bool:
    """One over the other, and not the two indices of a symbol."""
    return below[0].left < above[-1].right - above[0].size / 4 and not before[-1:].isalpha()
