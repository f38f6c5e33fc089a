"""EPUB books: their chapters in reading order, as one document."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote

from optsum.errors import InputError
from optsum.text.document import Document, Kind
from optsum.text.readers import limits
from optsum.text.readers.archives import open_zip
from optsum.text.readers.dates import date_in
from optsum.text.readers.markup.articles import parse_xml
from optsum.text.readers.markup.finishing import finish
from optsum.text.readers.markup.tree import Element, as_shown, class_styles, decoded, parse
from optsum.text.readers.markup.walk import parts_of
from optsum.text.readers.parts import Part
from optsum.text.readers.source import Source

_AROUND_THE_TEXT = {
    "cover",
    "toc",
    "title-page",
    "titlepage",
    "copyright-page",
    "colophon",
    "index",
}


def read_epub(source: Source) -> Iterator[Document]:
    with open_zip(source.data, "an EPUB book") as book:

        def xml(name: str) -> Element:
            return parse_xml(decoded(book.read(name), None))

        place = xml("META-INF/container.xml").xpath("string(//rootfile/@full-path)")
        package = xml(place)
        chapters = {_resolved(place, href): is_text for href, is_text in _spine(package)}
        if "META-INF/encryption.xml" in book.namelist():
            locked = xml("META-INF/encryption.xml").xpath("//CipherReference/@URI")
            if any(unquote(name) in chapters for name in locked):
                raise InputError("the book is locked by DRM")
        size = sum(book.getinfo(name).file_size for name in chapters)
        limits.check(size, limits.MARKUP_CHARACTERS, "characters of markup")
        sheets = [each for each in book.infolist() if each.filename.endswith(".css")]
        sheet = "".join(book.read(each).decode(errors="replace") for each in sheets)
        styles = class_styles(sheet)
        parts = [
            part
            for name, is_text in chapters.items()
            for part in _parts(book.read(name), styles, is_text)
        ]
    date = date_in(package.findtext("metadata/date") or "")
    yield finish(parts, name=source.name, title=package.findtext("metadata/title"), date=date)


def _spine(package: Element) -> Iterator[tuple[str, bool]]:
    """Each chapter's address, and whether it belongs to the text."""
    items = {item.get("id"): item for item in package.iter("item")}
    guide = package.iter("reference")
    around = {each.get("href") for each in guide if each.get("type") in _AROUND_THE_TEXT}
    for reference in package.iter("itemref"):
        item = items[reference.get("idref")]
        if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", ""):
            yield item.attrib["href"], item.get("href") not in around


def _resolved(package: str, href: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(package), unquote(href)))


def _parts(chapter: bytes, styles: dict[str, str], is_text: bool) -> list[Part]:
    parts = parts_of(as_shown(parse(decoded(chapter, None)), styles))
    # A guide may name the file in which both the title page and the first chapter stand.
    if is_text or sum(len(part.text) for part in parts) > 5000:
        return parts
    return [Part(Kind.FURNITURE, part.text) for part in parts]
