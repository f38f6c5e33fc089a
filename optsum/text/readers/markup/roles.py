"""What an HTML element is for, as its tag, its names and its place tell."""

import re

from optsum.text.document import Kind
from optsum.text.readers.markup.tree import Element, classes

# By tag, class, role or EPUB type.
_KINDS = {
    name: kind
    for kind, names in {
        Kind.CAPTION: "caption figcaption legend credit admonition-title",
        Kind.NOTE: "footnote footnotes endnote endnotes rearnote rearnotes sidenote marginnote"
        " footnote-definition ltx_note",
        Kind.REFERENCE: "references reflist ref-list bibliography biblioentry csl-entry"
        " ltx_bibliography",
        Kind.FURNITURE: "furniture address byline colophon copyright-page titlepage imprint"
        " pg-boilerplate gmail_signature moz-signature",
        Kind.QUOTED: "quoted",
    }.items()
    for name in names.split()
}
_NOTE_LINK = re.compile(r"noteref|footnote-?(?:ref|back|anchor)|fnanchor|backlink", re.IGNORECASE)
_LINK_SIGN = re.compile(r"[¶#§↩↑^🔗]\ufe0e?")
_MARK = re.compile(r"\[\w{1,4}\]|\d{1,3}|[*†‡]+")
_CODE_CLASS = re.compile(r"\b(?:lang|highlight|code|source|screen|brush|literal|example)|listing")
_LANGUAGE = re.compile(r"\blang(?:uage)?-([\w+#.-]{1,30})")
_CAPTION = re.compile(r"^(?!has|with|no).*caption", re.IGNORECASE)
_LONGEST_CAPTION = 1000


def named_kind(element: Element) -> Kind | None:
    if not element.attrib or element.tag in ("body", "html", "main", "article"):
        return _KINDS.get(element.tag)
    roles = f"{element.get('role', '').removeprefix('doc-')} {element.get('epub:type', '')}"
    names = [element.tag, *classes(element), *roles.split()]
    if any(map(_CAPTION.search, names)) and len("".join(element.itertext())) < _LONGEST_CAPTION:
        return Kind.CAPTION
    return next((_KINDS[name] for name in names if name in _KINDS), None)


def floats(element: Element, kind: Kind | None) -> bool:
    """A note or figure in the middle of a paragraph is read after it."""
    if kind is Kind.NOTE and element.tag not in ("a", "sup"):
        return not _MARK.fullmatch("".join(element.itertext()).strip())
    return element.tag == "figure"


def is_numerator(element: Element) -> bool:
    if element.tail not in ("/", "⁄") or (below := element.getnext()) is None:
        return False
    return element.tail == "⁄" or (element.tag, below.tag) == ("sup", "sub")


def leads_within(link: Element) -> bool:
    return "#" in link.get("href", "")


def is_note_link(link: Element, before: str) -> bool:
    text = "".join(link.itertext()).strip()
    if _NOTE_LINK.search(" ".join(link.get(each, "") for each in ("class", "role", "epub:type"))):
        return True
    if not leads_within(link):
        return False
    if _LINK_SIGN.fullmatch(text) or (len(link) == 1 and link[0].tag == "sup" and not link.text):
        return True
    is_attached = re.search(r"(?:[^\W\d]{2}[.,;]?|[)”’\"][.,;]?|\d{4}[.,;])$", before)
    return bool(_MARK.fullmatch(text) and (is_attached or (text[0] == "[" and before[-1:].strip())))


def language(pre: Element) -> str:
    """What a listing is written in, if its class says."""
    found = _LANGUAGE.search(" ".join(each.get("class", "") for each in [pre, *pre[:1]]))
    return found[1] if found else ""


def is_listing(pre: Element) -> bool:
    around = [pre, *list(pre.iterancestors())[:2]]
    names = " ".join(each.get("class", "") for each in around)
    return pre.find("code") is not None or bool(_CODE_CLASS.search(names))
