"""The XML inside an office file. Names are matched without their namespaces, in which alone
Strict files differ from the usual ones.
"""

import datetime
import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from urllib.parse import unquote

from lxml import etree

from optsum.errors import InputError
from optsum.text.readers import limits
from optsum.text.readers.archives import open_zip
from optsum.text.readers.dates import date_in
from optsum.text.readers.markup.tree import Element as Element
from optsum.text.readers.source import Source

# Every file that python-docx or python-pptx writes has the time of its template.
_TEMPLATE_TIMES = ("2013-12-23T23:15:00Z", "2013-01-27T09:14:16Z")
_DEFAULT_TITLE = re.compile(r"(?:word document|powerpoint[- ]\w+|\w+ powerpoint|slide 1)", re.I)


@contextmanager
def open_package(data: bytes, what: str) -> Iterator["Package"]:
    """Any damage becomes an error that says it is not `what`."""
    with open_zip(data, what) as archive:
        size = sum(each.file_size for each in archive.infolist() if each.filename.endswith(".xml"))
        limits.check(size, limits.OFFICE_XML_BYTES, "bytes of XML, unpacked")
        try:
            yield Package(archive)
        except (etree.LxmlError, IndexError):
            raise InputError(f"not {what}, or a damaged one") from None


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.members = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        self.unpacked = 0

    def __contains__(self, member: str) -> bool:
        return member.lower() in self.members

    def xml(self, member: str) -> Element:
        name = self.members[member.lower()]
        # A member may be referred to many times, and need not be named as XML.
        self.unpacked += self.archive.getinfo(name).file_size
        limits.check(self.unpacked, limits.OFFICE_XML_BYTES, "bytes of XML, unpacked")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return etree.fromstring(self.archive.read(name), parser)

    def links(self, member: str, kind: str) -> dict[str, str]:
        """The members of a kind, such as "slide", that a member refers to, by their ids."""
        folder, name = posixpath.split(member)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.get("Id", ""): posixpath.normpath(
                posixpath.join(folder, unquote(link.get("Target", "")))
            ).lstrip("/")
            for link in (self.xml(listing) if listing in self else ())
            if link.get("Type", "").endswith(f"/{kind}")
        }

    def linked(self, member: str, kind: str) -> list[Element]:
        return [self.xml(each) for each in self.links(member, kind).values() if each in self]

    def title_and_date(self, source: Source) -> tuple[str | None, datetime.date | None]:
        for member in ("docProps/core.xml", "meta.xml"):
            if member in self:
                about = self.xml(member)
                title = about.findtext(".//{*}title", "").strip()
                made = about.findtext(".//{*}created") or about.findtext(".//{*}creation-date", "")
                # The name outranks the time stamp, which may be that of a later copy.
                date = date_in(PurePath(source.name).name)
                date = date or (None if made in _TEMPLATE_TIMES else date_in(made[:10]))
                return None if _DEFAULT_TITLE.fullmatch(title) else title or None, date
        return None, None


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        element = None if element is None else next(element.iterchildren(f"{{*}}{name}"), None)
    return element


def children(element: Element | None, name: str) -> list[Element]:
    return [] if element is None else list(element.iterchildren(f"{{*}}{name}"))


def value(element: Element | None, name: str = "val", default: str = "") -> str:
    """An attribute. Of two with one name, the one in a namespace."""
    if element is None:
        return default
    suffix = f"}}{name}"
    qualified = (text for key, text in element.items() if key.endswith(suffix))
    return next(qualified, element.get(name, default))


def number(element: Element | None, name: str = "val", default: int = 0) -> int:
    text = value(element, name)
    return int(text) if text.isdecimal() and len(text) < 10 else default


def is_on(switch: Element | None, name: str = "val") -> bool:
    return switch is not None and value(switch, name) not in ("0", "false", "off")


def chosen(alternatives: Element) -> Element:
    """Of the forms in which a file stores one thing, the first that has text."""
    worded = (each for each in alternatives if each.find(".//{*}t") is not None)
    return next(worded, alternatives[-1])
