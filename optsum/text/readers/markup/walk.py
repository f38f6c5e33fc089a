"""The parts of a tree of HTML elements."""

import re
from itertools import pairwise
from typing import NamedTuple

from optsum.text.document import UNREADABLE, Kind
from optsum.text.readers import notation, wrapping
from optsum.text.readers.markup import roles, tables
from optsum.text.readers.markup.tree import Element, line_of, number
from optsum.text.readers.parts import Part

_HEADINGS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6, "summary": 6, "dt": 6}
_BLOCKS = {
    *_HEADINGS,
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details"),
    *("div", "dl", "fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup", "hr"),
    *("html", "legend", "li", "main", "ol", "p", "pre", "section", "table", "td", "th", "tr", "ul"),
}
_FLOWING = (Kind.PARAGRAPH, Kind.ITEM)
_LINKED_SHARE = 0.9  # Of the letters of a block that is only a link.


class Placed(NamedTuple):
    part: Part
    holder: Element
    """The innermost block element around it."""


class _Context(NamedTuple):
    holder: Element
    kind: Kind = Kind.PARAGRAPH
    level: int = 0
    lists: int = 0


def parts_of(tree: Element) -> list[Part]:
    return [each.part for each in walk(tree)]


def walk(tree: Element) -> list[Placed]:
    walker = _Walker(_Context(tree))
    walker.content(tree)
    walker.flush()
    return walker.placed


class _Walker:
    """Gathers text until a block starts or ends."""

    def __init__(self, context: _Context) -> None:
        self.context = context
        self.placed: list[Placed] = []
        self.pieces: list[str] = []
        self.started = False
        self.linked = 0
        self.number = ""
        self.line: int | None = None  # Of the first text of this block.
        self.latest_line: int | None = None
        self.floats: list[Element] = []
        self.after_formula = False

    def content(self, element: Element) -> None:
        self.write(element.text)
        count = number(element, "start") or (len(element) if "reversed" in element.attrib else 1)
        children = iter(element)
        for child in children:
            if child.tag == "li" and element.tag == "ol":
                self.flush()
                count = number(child, "value") or count
                self.number = _numbered(count, element.get("type", "1"))
                count += -1 if "reversed" in element.attrib else 1
            if roles.is_numerator(child):
                above, child = child, next(children)
                self.write(notation.fraction(_text(above), _text(child), self.before()))
            elif isinstance(child.tag, str):
                self.visit(child)
            self.write(child.tail)

    def visit(self, element: Element) -> None:
        tag = element.tag
        kind = roles.named_kind(element)
        self.latest_line = line_of(element) or self.latest_line
        if self.started and self.context.kind in _FLOWING and roles.floats(element, kind):
            self.floats.append(element)
        elif (
            tag in _BLOCKS
            or roles.floats(element, kind)
            or (kind is Kind.CAPTION and not self.started)
        ):
            self.flush()
            self.block(element, kind)
        else:
            self.inline(element)

    def inline(self, element: Element) -> None:
        if element.tag == "br":
            self.pieces.append("\n")
        elif element.tag == "formula":
            self.formula(element.text or "")
        elif element.tag == "sub":
            self.write(notation.subscript(_text(element)))
        elif element.tag == "sup":
            if not any(map(roles.leads_within, element.iter("a", "sup"))):
                self.write(notation.superscript(_text(element), self.before()))
        elif element.tag == "a" and "href" in element.attrib:
            if not roles.is_note_link(element, self.before()):
                self.linked += _letters("".join(element.itertext()))
                self.content(element)
        elif element.tag == "img":
            is_word = self.started and re.match(r"\s*[a-z,.]", element.tail or "")
            if is_word and not wrapping.ends_sentence(self.before()):
                self.write(element.get("alt") or UNREADABLE)
        elif element.tag == "q":
            self.write("“")
            self.content(element)
            self.write("”")
        else:
            self.content(element)

    def block(self, element: Element, kind: Kind | None) -> None:
        outer = self.context
        self.context = _entered(outer, element, kind)
        if element.tag == "table" and tables.holds_data(element):
            for caption in element.iterchildren("caption"):
                self.visit(caption)
            for part in tables.rows(element, _text):
                self.add(
                    part if self.context.kind in _FLOWING else part._replace(kind=self.context.kind)
                )
        else:
            self.content(element)
            self.flush()
        if element.tag == "li":
            self.number = ""
        self.context = outer

    def formula(self, text: str) -> None:
        """A displayed formula belongs to the sentence that leads up to it, if there is one."""
        self.flush()
        if not self.extend(text):
            self.add(Part(Kind.CODE, text, line=self.latest_line))
        self.after_formula = True

    def extend(self, text: str) -> bool:
        last = self.placed[-1] if self.placed else None
        if last is None or last.part.kind not in _FLOWING or wrapping.ends_sentence(last.part.text):
            return False
        part = last.part._replace(text=wrapping.join(last.part.text, text))
        self.placed[-1] = last._replace(part=part)
        return True

    def write(self, text: str | None) -> None:
        if text:
            if not (self.started or text.isspace()):
                self.started, self.line = True, self.latest_line
            self.pieces.append(text if self.context.kind is Kind.CODE else text.replace("\n", " "))

    def before(self) -> str:
        return "".join(piece[-40:] for piece in self.pieces[-8:])

    def flush(self) -> None:
        text, floats = "".join(self.pieces), self.floats
        if self.started:
            self.finish(text)
        self.pieces, self.floats, self.started, self.linked = [], [], False, 0
        for element in floats:
            self.visit(element)

    def finish(self, text: str) -> None:
        holder, kind, level, _ = self.context
        if kind is Kind.CODE:
            listing = Part(kind, text, language=roles.language(holder))
            for part in [listing] if roles.is_listing(holder) else wrapping.preformatted(text):
                self.add(part._replace(line=self.line))
            return
        if kind in _FLOWING and self.linked > _LINKED_SHARE * _letters(text):
            kind = kind if wrapping.ends_sentence(text) else Kind.FURNITURE
        for paragraph in re.split(r"\n\s*\n", text.strip()):
            paragraph = _mended([" ".join(line.split()) for line in paragraph.split("\n")])
            goes_on = self.after_formula and (paragraph[0].islower() or paragraph[0] in ",.;")
            if not (goes_on and self.extend(paragraph)):
                label = self.number if kind is Kind.ITEM else ""
                self.add(Part(kind, label + paragraph, level, line=self.line))
            self.number, self.after_formula = "", False

    def add(self, part: Part) -> None:
        self.placed.append(Placed(part, self.context.holder))


def _entered(outer: _Context, element: Element, named: Kind | None) -> _Context:
    inner = outer._replace(holder=element, lists=outer.lists + (element.tag in ("ul", "ol")))
    if outer.kind is Kind.QUOTED:
        return inner
    if named is not None:
        return inner._replace(kind=named, level=0)
    if outer.kind not in _FLOWING:
        return inner
    if element.tag in _HEADINGS:
        return inner._replace(kind=Kind.HEADING, level=_HEADINGS[element.tag])
    if element.tag == "pre":
        return inner._replace(kind=Kind.CODE, level=0)
    if element.tag == "li":
        return inner._replace(kind=Kind.ITEM, level=max(inner.lists, 1))
    return inner


def _text(element: Element) -> str:
    """On one line, as for a cell or a superscript."""
    if len(element) == 0:
        return element.text or ""
    return " ".join(part.text for part in parts_of(element))


def _mended(lines: list[str]) -> str:
    """Without the breaks that were put in the middle of a sentence to end a full line."""
    pieces = lines[:1]
    for line, following in pairwise(lines):
        is_wrap = len(line) > 50 and not wrapping.ends_sentence(line) and following[:1].islower()
        pieces.append((" " if is_wrap else "\n") + following)
    return "".join(pieces)


def _numbered(count: int, style: str) -> str:
    if style in ("a", "A") and 0 < count <= 26:
        return f"{chr(ord(style) + count - 1)}) "
    return "" if style in ("i", "I") else f"{count}. "


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))
