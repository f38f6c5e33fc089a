"""A PDF as a document."""

import logging
import re
import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import PurePath

import pypdfium2 as pdfium

from optsum.errors import InputError
from optsum.text.document import Document
from optsum.text.readers import limits
from optsum.text.readers.dates import date_in
from optsum.text.readers.markup.finishing import finish
from optsum.text.readers.pdf.flow import parts_of
from optsum.text.readers.pdf.kinds import classify
from optsum.text.readers.pdf.lines import Line, lines_of
from optsum.text.readers.pdf.margins import without_margins
from optsum.text.readers.pdf.paragraphs import paragraphs_of
from optsum.text.readers.pdf.pieces import sheets_of
from optsum.text.readers.pdf.wrapping import Wrapping
from optsum.text.readers.source import Source

_PDFIUM = threading.Lock()  # It crashes if two threads call it, even for different files.
_NO_TITLE = re.compile(r"^(?:untitled|microsoft word|slide 1)|\.\w{3,4}$", re.IGNORECASE)


def read_pdf(source: Source) -> Iterator[Document]:
    """Typed blocks, without page numbers, running heads, line numbers or line-end hyphens."""
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(source.data)) as pdf:
            pages = _pages(pdf, source.name)
            stored_title, created = map(pdf.get_metadata_value, ("Title", "CreationDate"))
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError("the PDF is encrypted; save a copy without the password") from None
        raise InputError("not a PDF, or a damaged one") from None
    pages = without_margins(pages)
    paragraphs = list(paragraphs_of(pages))
    # The stored title is often that of a template, so the printed one comes first.
    printed = classify(paragraphs)
    title = printed.text if printed else "" if _NO_TITLE.search(stored_title) else stored_title
    parts = parts_of(paragraphs, Wrapping([line for page in pages for line in page]))
    date = date_in(PurePath(source.name).name) or date_in(created[:10])
    document = finish(list(parts), name=source.name, date=date)
    yield replace(document, title=title.strip() or None)


def _pages(pdf: pdfium.PdfDocument, name: str) -> list[list[Line]]:
    limits.check(len(pdf), limits.PDF_PAGES, "pages")
    pages, scans, characters = [], [], 0
    for number in range(1, len(pdf) + 1):
        with closing(pdf[number - 1]) as page:
            pages.append([line for sheet in sheets_of(page) for line in lines_of(sheet, number)])
            if not pages[-1] and _has_image(page):
                scans.append(number)
        characters += sum(len(line.text) for line in pages[-1])
        limits.check(characters, limits.TEXT_CHARACTERS, "characters of text")
    if scans and not characters:
        raise InputError("the PDF holds only images; run OCR on it first")
    if scans:
        message = "%s: %d of %d pages hold only images, from page %d"
        logging.getLogger("optsum").warning(message, name, len(scans), len(pages), scans[0])
    return pages


def _has_image(page: pdfium.PdfPage) -> bool:
    return any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
