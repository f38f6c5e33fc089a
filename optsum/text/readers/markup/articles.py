"""Articles and books in XML: JATS, TEI and DocBook. Their elements are renamed to HTML's."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from html import unescape

from lxml import etree

from optsum.errors import InputError
from optsum.text.document import UNREADABLE, Document
from optsum.text.readers import limits
from optsum.text.readers.dates import date_in
from optsum.text.readers.markup.finishing import finish
from optsum.text.readers.markup.html import read_html
from optsum.text.readers.markup.tree import Element, decoded, drop, set_formula
from optsum.text.readers.markup.walk import parts_of
from optsum.text.readers.mathml import formula, tex_formula
from optsum.text.readers.plain import tidy
from optsum.text.readers.source import Source


def _vocabulary(names: dict[str, str]) -> dict[str, str]:
    """What each element becomes: a tag, or a tag and a class with a dot between."""
    same = {name: name for name in ("p", "sup", "sub", "table", "thead", "tr", "td", "th")}
    return same | {name: new for new, old in names.items() for name in old.split()}


_JATS = _vocabulary({
    "section": "sec app abstract boxed-text",
    "h": "title",
    "ul": "list",
    "li": "list-item",
    "dt": "term",
    "a": "xref",
    "br": "break",
    "div": "disp-quote def",
    "figure": "fig fig-group table-wrap supplementary-material media",
    "figcaption": "caption",
    "pre.code": "code preformat",
    "div.footnote": "fn table-wrap-foot",
    "div.references": "ref",
    "div.furniture": "ack notes bio glossary fn-group",
    "dropped": "label object-id alt-text long-desc sub-article response permissions strike",
})  # fmt: skip
_TEI = _vocabulary({
    "section": "div div1 div2 div3 abstract",
    "h": "head",
    "p": "ab l",
    "ul": "list",
    "li": "item",
    "a": "ref",
    "tr": "row",
    "td": "cell",
    "figure": "figure",
    "figcaption": "figDesc speaker stage",
    "div.footnote": "note",
    "div.references": "listBibl",
    "dropped": "fw del sic orig rdg label",
})  # fmt: skip
_DOCBOOK = _vocabulary({
    "section": "section chapter appendix preface sect1 sect2 sect3 refsect1 refsect2 abstract",
    "h": "title",
    "p": "para simpara",
    "ul": "itemizedlist",
    "ol": "orderedlist procedure",
    "li": "listitem step",
    "dt": "term",
    "q": "quote",
    "sup": "superscript",
    "sub": "subscript",
    "table": "informaltable",
    "tr": "row",
    "td": "entry",
    "figure": "figure",
    "pre.code": "programlisting screen synopsis literallayout cmdsynopsis funcsynopsis",
    "div.footnote": "footnote",
    "div.references": "biblioentry bibliomixed",
    "dropped": "indexterm remark titleabbrev mediaobject refmeta",
})  # fmt: skip
_FRONT_MATTER = (
    *("front", "book-meta", "book-part-meta", "teiHeader"),
    *("info", "articleinfo", "bookinfo"),
)
_DISPLAYED = ("disp-formula", "equation", "informalequation")
_FORMULAS = (*_DISPLAYED, "inline-formula", "inlineequation", "formula", "math")
_ENTITY = re.compile(r"<!\[CDATA\[.*?\]\]>|&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z][\w.-]*);", re.S)
_TEX_BODY = re.compile(
    r"(?:.*\\begin\{document\})?[\s$]*(.*?)[\s$]*(?:\\end\{document\}\s*)?", re.S
)


def read_xml(source: Source) -> Iterator[Document]:
    root = parse_xml(decoded(source.data, source.reading.encoding))
    if root.tag == "html":
        yield from read_html(source)
    elif root.tag in ("pmc-articleset", "teiCorpus"):
        for number, article in enumerate(list(root.iterchildren("article", "TEI")), 1):
            yield _document(article, f"{source.name}:{number}")
    else:
        yield _document(root, source.name)


def parse_xml(text: str) -> Element:
    """Without namespaces. No DTD or other file is loaded, so HTML's entities stand in."""
    limits.check(len(text), limits.MARKUP_CHARACTERS, "characters of markup")
    declared = set(re.findall(r"<!ENTITY\s+([\w.-]+)\s+[\"']", text))

    def character(entity: re.Match[str]) -> str:
        if entity[1] is None or entity[1] in declared:
            return entity[0]
        known = unescape(entity[0])
        return UNREADABLE if known.endswith(";") else "".join(f"&#{ord(each)};" for each in known)

    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities="internal", remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(_ENTITY.sub(character, tidy(text)).lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"damaged XML: {error.msg}") from None
    for element in root.iter("*"):
        element.tag = element.tag.rpartition("}")[2]
    return root


def _document(root: Element, name: str) -> Document:
    if root.tag.startswith("TEI"):
        vocabulary = _TEI
    elif next(root.iter("para", "simpara"), None) is not None:
        vocabulary = _DOCBOOK
    elif next(root.iter("p"), None) is not None and root.tag != "tt":
        vocabulary = _JATS
    else:
        raise InputError(f"XML of the kind <{root.tag}> is not read; JATS, TEI and DocBook are")
    date = _date(root)
    _write_formulas(root)
    for front in list(root.iter(*_FRONT_MATTER)):
        titles = front.xpath(
            "(.//article-title | .//book-title | .//title[not(ancestor::abstract)])"
        )
        abstracts = front.xpath(".//abstract[not(@abstract-type='graphical')]")
        front.clear(keep_tail=True)
        front.extend(titles[:1] + abstracts)
        for title in titles[:1]:
            title.tag = "head" if vocabulary is _TEI else "title"
    for child in root:
        _rename(child, vocabulary, depth=1, in_text=False)
    drop(root, [])
    return finish(parts_of(root), name=name, date=date)


def _rename(element: Element, vocabulary: dict[str, str], depth: int, in_text: bool) -> None:
    """An element that the vocabulary lacks is inline if text stands around it."""
    if element.tag in ("formula", "span"):
        return
    old, parent = element.tag, element.getparent()
    tag, _, name = vocabulary.get(old, "span" if in_text else "div").partition(".")
    if tag == "h":
        is_heading = parent.tag == "section" or depth == 1
        tag = "span" if in_text else f"h{min(depth, 6)}" if is_heading else "caption"
    elif tag == "a":
        element.set("href", "#")
        if element.get("ref-type", element.get("type")) in ("fn", "table-fn", "foot"):
            name = "noteref"
    elif tag == "ul" and element.get("list-type", element.get("type")) in ("order", "ordered"):
        tag = "ol"
    elif old == "hi" and (rend := element.get("rend", "")[:3]) in ("sup", "sub"):
        tag = rend
    elif old in ("inline-graphic", "xref") and len(element) == 0 and not element.text:
        element.text = UNREADABLE
    elif old == "lb" and element.get("break") != "no":
        element.text = " "
    element.tag = tag
    element.set("class", name)
    texts = (element.text, *(child.tail for child in element))
    in_text = tag in ("p", "span", "td", "th") or any(text and text.strip() for text in texts)
    for child in element:
        _rename(child, vocabulary, depth + (tag == "section"), in_text)
        if name == "references" and old == "ref":
            _space_out(child)


def _space_out(citation: Element) -> None:
    """The fields of a reference often have nothing between them."""
    for field in citation.iter():
        field.tag, field.tail = "span", field.tail or " "


def _write_formulas(root: Element) -> None:
    for element in list(root.iter(*_FORMULAS)):
        math, tex = next(element.iter("math"), None), element.findtext(".//tex-math")
        if math is not None:
            text = formula(math)
        elif tex and (body := _TEX_BODY.fullmatch(tex)):
            text = tex_formula(body[1])
        elif element.tag == "inline-formula" and next(element.iter("inline-graphic"), None) is None:
            continue  # Set in italics and superscripts, like any text.
        else:
            text = UNREADABLE if len(element) else element.text or UNREADABLE
        set_formula(element, text, displayed=element.tag in _DISPLAYED)


def _date(root: Element) -> datetime.date | None:
    for stated in root.iter("pub-date"):
        with suppress(ValueError):
            year, month, day = (int(stated.findtext(each, "")) for each in ("year", "month", "day"))
            return datetime.date(year, month, day)
    stated = root.xpath(
        "*/*/publicationStmt/date | *[contains(name(), 'info')]/*[self::date or self::pubdate]"
    )
    return date_in(stated[0].get("when") or stated[0].text or "") if stated else None
