"""Which reader a file's bytes go to. Each reader's library is imported only when it is needed."""

import re

from optsum.errors import InputError
from optsum.text.document import Document
from optsum.text.readers.options import Reading
from optsum.text.readers.plain import decode, tidy
from optsum.text.readers.records import CSV_SUFFIXES, JSON_SUFFIXES, read_csv, read_json

_HTML = (".html", ".htm", ".xhtml")
_MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".rmd", ".qmd")
_STARTS_AS_HTML = re.compile(
    r"\s*<(?:!doctype html|html|body|article|div|p|h1)[\s>]", re.IGNORECASE
)
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def documents_in(data: bytes, name: str, suffix: str, reading: Reading) -> list[Document]:
    """PDF and Word are known by their first bytes, and the other formats by their suffix."""
    if data.startswith(b"%PDF-") or suffix == ".pdf":
        from optsum.text.readers.pdf import read_pdf

        return [read_pdf(data, name)]
    if data.startswith(_OLE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError("the file is encrypted; save a copy without the password")
    if data.startswith((_OLE, b"{\\rtf")):
        raise InputError("RTF and the old Office formats are not read; save it as .docx or PDF")
    if suffix == ".docx" or (data.startswith(_ZIP) and b"word/document" in data):
        from optsum.text.readers.word import read_word

        return [Document(tidy(read_word(data)), name=name)]

    text = decode(data, reading.encoding)
    if not text.strip():
        return []
    if not suffix and reading.field is not None:
        suffix = ".json" if text.lstrip().startswith(("{", "[")) else ".csv"
    if suffix in JSON_SUFFIXES + CSV_SUFFIXES:
        found = (read_csv if suffix in CSV_SUFFIXES else read_json)(text, reading.field)
        return [Document(tidy(each), name=f"{name}:{number}") for number, each in found]
    if suffix in _HTML or (not suffix and _STARTS_AS_HTML.match(text)):
        from optsum.text.readers.markup import read_html

        text = read_html(tidy(text))
    elif suffix in _MARKDOWN:
        from optsum.text.readers.markup import read_markdown

        text = read_markdown(tidy(text))
    return [Document(tidy(text), name=name)]
