"""Which reader a file goes to. A reader is imported only when it is needed."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from optsum.errors import InputError
from optsum.text.document import Document
from optsum.text.readers.archives import uncompressed
from optsum.text.readers.dates import date_in
from optsum.text.readers.record_dates import with_settled_dates
from optsum.text.readers.source import Source

Reader = Callable[[Source], Iterable[Document]]


class Format(NamedTuple):
    name: str
    reader: str | None
    """A `Reader` in this folder, as "module.function". With none, the format is refused."""
    suffixes: str
    """With spaces between them."""
    signature: bytes | None = None
    """A pattern for the bytes, which settles the format whatever the suffix."""
    opening: str | None = None
    """A pattern for the text, tried if the suffix says nothing, as on standard input."""


def _zip_with(member: bytes) -> bytes:
    return rb"PK\x03\x04.*?" + re.escape(member)


def _zip_of_type(media: bytes) -> bytes:
    return rb"PK\x03\x04.{26}mimetype.{0,64}?application/" + re.escape(media)


def _wide(text: str) -> bytes:
    return re.escape(text.encode("utf-16-le"))


_OLE = rb"\xd0\xcf\x11\xe0"
_ENCRYPTED = re.compile(_OLE + b".*?" + _wide("EncryptedPackage"), re.DOTALL)
_PROLOG = r"<\?xml |<!DOCTYPE (?:article|book|TEI)\b"
_FIRST_TAG = r"(?i)<(?:!doctype html|html|body|article|div|p|h1)[\s>]"
_DOCUMENT_CLASS = r"(?:%.*\s*)*+\\documentclass"
_FIRST_CUE = rb"(?:\xef\xbb\xbf)?\s*(?:WEBVTT\s|1\s+\d\d:\d\d:\d\d,\d+ --> )"
_MAIL_HEADERS = (
    r"(?i)From \S.*\d\d:\d\d.*\n[\w-]+:"
    r"|(?:[\w-]+:.*\n(?:[ \t].*\n)*+)+?(?:MIME-Version|Message-ID):"
)
_OFFICE = "office.reader.read_office"
_OPENING_CHARACTERS = 20_000

# The first that matches is taken.
FORMATS = (
    Format("PDF", "pdf.reader.read_pdf", ".pdf", rb"%PDF-"),
    Format(
        "OpenDocument",
        "office.open_document.read_open_document",
        ".odt .ott .odp .otp .ods .ots",
        _zip_of_type(b"vnd.oasis.opendocument."),
    ),
    Format("Word", _OFFICE, ".docx .docm .dotx .dotm", _zip_with(b"word/document")),
    Format("PowerPoint", _OFFICE, ".pptx .pptm .ppsx .potx", _zip_with(b"ppt/presentation.xml")),
    Format("Excel", _OFFICE, ".xlsx .xlsm .xltx .xltm", _zip_with(b"xl/workbook.xml")),
    Format("EPUB", "markup.epub.read_epub", ".epub", _zip_of_type(b"epub+zip")),
    Format("XML", "markup.articles.read_xml", ".xml .nxml .jats .tei .dbk", opening=_PROLOG),
    Format("HTML", "markup.html.read_html", ".html .htm .xhtml", opening=_FIRST_TAG),
    Format("Markdown", "markup.markdown.read_markdown", ".md .markdown .mdown .mkd .mdx .rmd .qmd"),
    Format("notebook", "markup.notebook.read_notebook", ".ipynb", opening=r'\{\s*"cells"\s*:'),
    Format("reStructuredText", "markup.rst.read_rst", ".rst .rest"),
    Format("LaTeX", "markup.latex.read_latex", ".tex .latex .ltx", opening=_DOCUMENT_CLASS),
    Format("subtitles", "subtitles.read_subtitles", ".srt .vtt .sbv", _FIRST_CUE),
    Format("e-mail", "mail.read_mail", ".eml .mbox .mbx", opening=_MAIL_HEADERS),
    Format("log", "text.read_log", ".log"),
    Format("JSON", "record_files.read_json", ".json .jsonl .ndjson"),
    Format("CSV", "record_files.read_csv", ".csv .tsv"),
    Format("RTF", None, ".rtf", rb"\{\\rtf"),
    Format("Outlook", None, ".pst .ost", rb"!BDN|" + _OLE + b".*?" + _wide("__substg1.0_")),
    Format("binary Excel", None, ".xlsb", _zip_with(b"xl/workbook.bin")),
    Format("old Office", None, "", _OLE),
    Format("Apple iWork", None, ".pages .numbers", _zip_with(b"Index/Document.iwa")),
    Format("Kindle", None, ".mobi .azw .azw3", rb".{60}BOOKMOBI"),
    Format("PostScript", None, ".ps .eps", rb"%!PS"),
    Format("DjVu", None, ".djvu", rb"AT&TFORM"),
    Format("web archive", None, ".mht .mhtml .webarchive .warc"),
    Format("AsciiDoc", None, ".adoc .asciidoc"),
    Format("BibTeX", None, ".bib"),
    Format("SubStation and TTML subtitle", None, ".ass .ssa .ttml .dfxp"),
    Format("calendar and contact", None, ".ics .vcf"),
    Format("feed", None, ".rss .atom"),
    Format("SVG", None, ".svg"),
    Format("archive", None, ".zip .tar .7z .rar .zst", rb".{257}ustar[\0 ]"),
)
_TEXT = Format("text", "text.read_text", "")


def documents_in(source: Source) -> list[Document]:
    source = uncompressed(source)
    if _ENCRYPTED.match(source.data):
        raise InputError("the file is encrypted; save a copy without the password")
    found = _format_of(source)
    if found.reader is None:
        raise InputError(f"{found.name} files are not read; save it as .docx, PDF or text")
    module, _, function = found.reader.rpartition(".")
    reader: Reader = getattr(import_module(f"{__package__}.{module}"), function)
    try:
        documents = list(reader(source))
    except RecursionError:
        raise InputError(f"the {found.name} is nested too deeply to read") from None
    documents = with_settled_dates(documents, source.name)
    if date := date_in(PurePath(source.name).name):
        return [each if each.date else replace(each, date=date) for each in documents]
    return documents


def _format_of(source: Source) -> Format:
    for each in FORMATS:
        if each.signature and re.match(each.signature, source.data, re.DOTALL):
            return each
    suffix = source.suffix
    if not suffix and source.reading.field is not None:
        suffix = ".json" if source.text.lstrip().startswith(("{", "[")) else ".csv"
    for each in FORMATS:
        if suffix in each.suffixes.split():
            return each
    if suffix == ".txt":
        return _TEXT
    start = source.text[:_OPENING_CHARACTERS].lstrip()
    return next((each for each in FORMATS if each.opening and re.match(each.opening, start)), _TEXT)
