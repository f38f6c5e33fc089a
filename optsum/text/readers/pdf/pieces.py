"""What PDFium knows of a page: each word, or part of one in a single style, with its place."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double, create_string_buffer
from dataclasses import dataclass
from itertools import groupby, repeat
from operator import attrgetter
from statistics import median
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from optsum.text.document import UNREADABLE
from optsum.text.readers.symbols import without_private

RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# Each accent that stands alone, with its combining form.
ACCENTS = {accent: unicodedata.normalize("NFKD", accent)[1] for accent in "´¨˜¯˘˙˚˝¸"}
ACCENTS |= {"ˆ": "\u0302", "ˇ": "\u030c"}

# PDFium writes a hyphen that ends a line as U+0002, and puts no line break after it.
_WORD = re.compile(r"[^ \t\r\n\xa0\x02]+\x02?|\x02")
_LETTER = re.compile(r"[^ \t\r\n\xa0]")
_PLACED_SINGLY = re.compile(f"{RIGHT_TO_LEFT.pattern}|[{''.join(ACCENTS)}]")
_UNUSUAL = re.compile("[\0-\x1f\x7f-\x9f\xad\ud800-\U0010ffff]")
_PLAIN = (
    dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0xFFFD], UNREADABLE)
    | dict.fromkeys([0x02, 0xAD, 0xFFFE], "-")
    | {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
)
# Where TeX's two text encodings keep their ligatures, in fonts that do not name their glyphs.
_TEX_LIGATURES = {
    first + place: letters
    for first in (0x0B, 0x1B)
    for place, letters in enumerate(["ff", "fi", "fl", "ffi", "ffl"])
}
_BOLD = re.compile(r"bold|black|heavy|demi|-medi|cmbx|sfbx|[-.]bd?$", re.IGNORECASE)
_FIXED = re.compile(r"courier|mono(?!type)|nimbusmon|consol|menlo|cmtt|sftt|txtt", re.IGNORECASE)
_MATH = re.compile(r"cmmi|cmb?sy|cmex|ms[ab]m|math|symbol|mt(?:mi|sy|ex)|[tp]x(?:mi|sy|ex)", re.I)
_SURELY_TEXT = re.compile(r"[a-z]{3}|ℓ|^[\d.,()]+$")
_LEAST_SIZE = 2.0
_DIRECTIONS = (1, 1j, -1, -1j)
_EDGES = tuple(map(attrgetter, ("right", "top", "left", "bottom")))  # Where each direction leads.
_SIGNS = (1, 1, -1, -1)
_SKEW = 0.1  # Radians by which a scanned line may slope. A watermark slopes more.
_STAMP = 200  # Characters set across the page's main text, up to which they are labels or stamps.


class Font(NamedTuple):
    name: str
    bold: bool
    fixed: bool
    math: bool
    unmapped: bool = False
    """The file does not say which characters its codes stand for."""


@dataclass(slots=True, eq=False)
class Piece:
    """Distances are in points, rightwards and upwards once the text is turned upright."""

    text: str
    left: float
    right: float
    base: float
    size: float
    font: Font
    spaced: bool
    """Whether white space comes before it."""
    word: int
    """Rises at each white space."""
    padded: bool
    """Whether a space that the file itself holds comes after it."""


class Sheet(NamedTuple):
    """The text of a page that runs in one direction, in the order in which it is drawn."""

    pieces: list[Piece]
    floor: float
    ceiling: float


def sheets_of(page: pdfium.PdfPage) -> list[Sheet]:
    """The main text first."""
    # PDFium reorders what it takes for one line on the screen, so it must see the text upright.
    page.set_rotation(0)
    turned = _by_turn(page)
    turns = sorted(turned, key=lambda turn: -_characters(turned[turn]))
    left, bottom, right, top = page.get_bbox()
    sheets = []
    for turn in turns:
        if turn != turns[0] and _characters(turned[turn]) <= _STAMP:
            break
        page.set_rotation(90 * turn)
        pieces = _by_turn(page)[turn] if turn else turned[turn]
        corners = (complex(left, bottom), complex(right, top))
        floor, ceiling = sorted((corner / _DIRECTIONS[turn]).imag for corner in corners)
        shown = [piece for piece in pieces if floor - piece.size < piece.base < ceiling]
        _mend_bitmap_fonts(shown)
        sheets.append(Sheet(shown, floor, ceiling))
    return sheets


def _mend_bitmap_fonts(pieces: list[Piece]) -> None:
    """They have no size. Their codes are right for words, and wrong for mathematics."""
    sizes = [piece.size for piece in pieces if piece.size >= _LEAST_SIZE]
    if len(sizes) < len(pieces):
        width = sum(piece.right - piece.left for piece in pieces) / _characters(pieces)
        size = median(sizes) if 2 * len(sizes) > len(pieces) else max(2.1 * width, _LEAST_SIZE)
        for piece in pieces:
            piece.size = size if piece.size < _LEAST_SIZE else piece.size
    unmapped = [piece for piece in pieces if piece.font.unmapped]
    if 2 * len(unmapped) < len(pieces):
        for piece in unmapped:
            if not _SURELY_TEXT.search(piece.text):
                piece.text, piece.font = UNREADABLE, piece.font._replace(math=True)


def _characters(pieces: list[Piece]) -> int:
    return sum(len(piece.text) for piece in pieces)


def _by_turn(page: pdfium.PdfPage) -> dict[int, list[Piece]]:
    found = defaultdict(list)
    with closing(page.get_textpage()) as layer:
        for turn, piece in _Layer(layer).pieces():
            found[turn].append(piece)
    return found


class _Layer:
    """Asks PDFium about the ends of words only, which is several times as fast as every glyph."""

    def __init__(self, layer: pdfium.PdfTextPage) -> None:
        self.layer = layer.raw
        codes = map(raw.FPDFText_GetUnicode, repeat(self.layer), range(layer.count_chars()))
        self.text = "".join([chr(code) if code < 0x110000 else UNREADABLE for code in codes])
        self.styles: dict[bytes, tuple[int | None, float, Font]] = {}
        self.fonts: dict[bytes, Font] = {}
        self.x, self.y, self.box = c_double(), c_double(), raw.FS_RECTF()

    def pieces(self) -> Iterator[tuple[int, Piece]]:
        """Each piece, after the quarter turns of its direction."""
        text, word = self.text, 0
        for start, end, drawn in self._spans():
            if drawn not in self.styles:
                self.styles[drawn] = self._style(start)
            turn, size, font = self.styles[drawn]
            if turn is None:
                continue
            raw.FPDFText_GetCharOrigin(self.layer, start, self.x, self.y)
            raw.FPDFText_GetLooseCharBox(self.layer, end - 1, self.box)
            origin = complex(self.x.value, self.y.value) / _DIRECTIONS[turn]
            # The letters of a ligature share an origin.
            left = origin.real if end - start > 1 else _EDGES[turn - 2](self.box) * _SIGNS[turn]
            right = _EDGES[turn](self.box) * _SIGNS[turn]
            spaced = text[start - 1] in " \t\r\n\xa0"
            padded = text[end : end + 2] == " \r" and not raw.FPDFText_IsGenerated(self.layer, end)
            word += spaced
            plain, right = _plain(text[start:end], font), max(left, right)
            yield turn, Piece(plain, left, right, origin.imag, size, font, spaced, word, padded)

    def _spans(self) -> Iterator[tuple[int, int, bytes]]:
        pattern = _LETTER if _PLACED_SINGLY.search(self.text) else _WORD
        for word in pattern.finditer(self.text):
            start, end = word.span()
            drawn = self._object(start)
            if end - start == 1 or drawn == self._object(end - 1):
                yield start, end, drawn
                continue
            for drawn, places in groupby(range(start, end), self._object):
                run = list(places)
                yield run[0], run[-1] + 1, drawn

    def _object(self, index: int) -> bytes:
        """The address of the text object that draws a character. Each has one style."""
        return bytes(raw.FPDFText_GetTextObject(self.layer, index))

    def _style(self, index: int) -> tuple[int | None, float, Font]:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self.layer, index, matrix)
        scale = raw.FPDFText_GetFontSize(self.layer, index)
        along = complex(matrix.a, matrix.b) * scale or 1
        height = abs(scale * (complex(matrix.c, matrix.d) * abs(along) / along).imag)
        turns = (turn for turn in range(4) if abs(along / abs(along) - _DIRECTIONS[turn]) < _SKEW)
        handle = raw.FPDFTextObj_GetFont(raw.FPDFText_GetTextObject(self.layer, index))
        if bytes(handle) not in self.fonts:
            self.fonts[bytes(handle)] = _font(handle)
        font = self.fonts[bytes(handle)]
        if raw.FPDFText_HasUnicodeMapError(self.layer, index):
            font = font._replace(unmapped=True)
        return next(turns, None), height, font


def _font(handle: Any) -> Font:
    buffer = create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(handle, buffer, len(buffer))
    name = buffer.value.decode(errors="ignore")
    return Font(name, *(bool(pattern.search(name)) for pattern in (_BOLD, _FIXED, _MATH)))


def _plain(word: str, font: Font) -> str:
    if font.math:
        word = word.replace("`", "ℓ")  # TeX's math italic keeps it there.
    if not _UNUSUAL.search(word):
        return word
    if not font.math and sum(map(str.isalpha, word)) > 1:
        word = word.translate(_TEX_LIGATURES)
    return without_private(word.translate(_PLAIN), font.name)
