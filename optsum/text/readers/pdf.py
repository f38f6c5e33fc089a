"""The lines of a PDF, each with its place on its page."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double

import pypdfium2 as pdfium

from optsum.errors import InputError
from optsum.text.document import Document
from optsum.text.readers import limits
from optsum.text.readers.pages import Line, reflow, without_margins
from optsum.text.readers.plain import tidy

# PDFium marks a hyphen that ends a line, and puts no line break after it.
_LINE = re.compile(r"[^\s\ufffe\x02](?:[^\r\n\ufffe\x02]*[^\s\ufffe\x02])?[\ufffe\x02]?")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\d+$")
_PLAIN = {0xFFFE: "-", 0x02: "-"} | {
    code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)
}


def read_pdf(data: bytes, name: str) -> Document:
    """The text in paragraphs, without page numbers, running heads or line-end hyphens."""
    try:
        with closing(pdfium.PdfDocument(data)) as pdf:
            limits.check(len(pdf), limits.PDF_PAGES, "pages")
            pages, scans, characters = [], [], 0
            for number in range(1, len(pdf) + 1):
                with closing(pdf[number - 1]) as page:
                    pages.append(list(_lines(page, number)))
                    if not pages[-1] and any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])):
                        scans.append(number)
                characters += sum(len(line.text) for line in pages[-1])
                limits.check(characters, limits.TEXT_CHARACTERS, "characters of text")
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError("the PDF is encrypted; save a copy without the password") from None
        raise InputError("not a PDF, or a damaged one") from None
    text, turns = reflow(without_margins(pages))
    if scans and not text:
        raise InputError("the PDF holds only images; run OCR on it first")
    if scans:
        logging.getLogger("optsum").warning(
            "%s: %d of %d pages hold only images, from page %d",
            name,
            len(scans),
            len(pages),
            scans[0],
        )
    return Document(text, name=name, pages=turns)


def _lines(page: pdfium.PdfPage, number: int) -> Iterator[Line]:
    left, bottom, right, top = page.get_bbox()
    corners = (complex(left, bottom), complex(right, top))
    with closing(page.get_textpage()) as layer:
        text = layer.get_text_range(errors="replace")
        done = units = 0  # PDFium counts in UTF-16.
        for found in _LINE.finditer(text):
            units += _units(text[done : found.start()])
            done, raw = found.start(), found[0]
            line = " ".join(tidy(re.sub("\xad$", "-", raw).translate(_PLAIN)).split())
            if not line or _CONTENTS_ENTRY.search(line[-30:]):
                continue
            middle = len(raw) - len(raw[len(raw) // 2 :].lstrip())
            glyphs = [_glyph(layer, units + _units(raw[:at])) for at in (0, middle, len(raw) - 1)]
            # The median passes over a dropped capital or a raised note mark.
            size, direction, origin = sorted(glyphs, key=lambda glyph: glyph[0])[1]
            # Dividing by the direction turns a rotated page upright.
            across = [(glyph[2] / direction).real for glyph in glyphs]
            base = (origin / direction).imag
            floor, ceiling = sorted((corner / direction).imag for corner in corners)
            level = (base - floor) / max(ceiling - floor, 1)
            yield Line(line, number, min(across), max(across) + size / 2, base, size, level)


def _glyph(layer: pdfium.PdfTextPage, units: int) -> tuple[float, complex, complex]:
    """The size of a character, the direction of its line, and where it stands."""
    index = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(layer, units)
    x, y, matrix = c_double(), c_double(), pdfium.raw.FS_MATRIX()
    pdfium.raw.FPDFText_GetCharOrigin(layer, index, x, y)
    pdfium.raw.FPDFText_GetMatrix(layer, index, matrix)
    size = abs(pdfium.raw.FPDFText_GetFontSize(layer, index) * complex(matrix.c, matrix.d))
    along = complex(matrix.a, matrix.b) or 1
    return size, along / abs(along), complex(x.value, y.value)


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2
