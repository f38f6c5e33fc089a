"""Which reader a file goes to. A reader is imported only when it is needed."""

import re
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import NamedTuple

from optsum.errors import InputError
from optsum.text.document import Document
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
    """A pattern for the text, which is tried if there is no suffix, as on standard input."""


def _zip_with(member: bytes) -> bytes:
    return rb"PK\x03\x04.*?" + re.escape(member)


def _zip_of_type(media: bytes) -> bytes:
    return rb"PK\x03\x04.{26}mimetype.{0,64}?application/" + re.escape(media)


_OLE = rb"\xd0\xcf\x11\xe0"
_ENCRYPTED = re.compile(_OLE + b".*?" + "EncryptedPackage".encode("utf-16-le"), re.DOTALL)
_FIRST_TAG = r"(?i)<(?:!doctype html|html|body|article|div|p|h1)[\s>]"

# The first that matches is taken.
FORMATS = (
    Format("PDF", "pdf.reader.read_pdf", ".pdf", rb"%PDF-"),
    Format("Word", "interim.word", ".docx", _zip_with(b"word/document")),
    Format("HTML", "interim.html", ".html .htm .xhtml", opening=_FIRST_TAG),
    Format("Markdown", "interim.markdown", ".md .markdown .mdown .mkd .mdx .rmd .qmd"),
    Format("JSON", "record_files.read_json", ".json .jsonl .ndjson"),
    Format("CSV", "record_files.read_csv", ".csv .tsv"),
    Format("RTF", None, "", rb"\{\\rtf"),
    Format("old Office", None, "", _OLE),
)
_TEXT = Format("text", "text.read_text", "")


def documents_in(source: Source) -> list[Document]:
    if _ENCRYPTED.match(source.data):
        raise InputError("the file is encrypted; save a copy without the password")
    found = _format_of(source)
    if found.reader is None:
        raise InputError(f"{found.name} files are not read; save it as .docx or PDF")
    module, _, function = found.reader.rpartition(".")
    reader: Reader = getattr(import_module(f"{__package__}.{module}"), function)
    return list(reader(source))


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
        if not suffix and each.opening and re.match(each.opening, source.text.lstrip()):
            return each
    return _TEXT
