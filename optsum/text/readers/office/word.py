"""A Word document, as it reads with every tracked change accepted."""

import re
from collections.abc import Iterator

from optsum.errors import InputError
from optsum.text.document import UNREADABLE, Document, Kind
from optsum.text.readers.markup.finishing import finish
from optsum.text.readers.office.equations import equation
from optsum.text.readers.office.package import (
    Element,
    Package,
    child,
    children,
    chosen,
    is_on,
    name_of,
    number,
    value,
)
from optsum.text.readers.office.runs import SHIFTS, Run, joined
from optsum.text.readers.office.tables import Cell, table_parts
from optsum.text.readers.office.word_styles import Lists, Properties, Styles, own_properties
from optsum.text.readers.parts import Part
from optsum.text.readers.source import Source
from optsum.text.readers.symbols import as_drawn

# "rt" is the pronunciation that is written above characters.
_UNSEEN = {"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "tcPr", "sectPr"}
_CHARACTERS = {"tab": " ", "ptab": " ", "cr": "\n", "noBreakHyphen": "-"}
_PIECES = (
    *("t", "sym", "br", "OLEObject", *_CHARACTERS),
    *("txbxContent", "rubyBase", "footnoteReference", "endnoteReference"),
)
_STYLED = {
    Kind.FURNITURE: r"toc ?(?:\d|heading)|table of figures|index \d|header|footer|signature|author",
    Kind.CODE: r"html preformatted|macro|(?:source ?)?code(?: ?block)?",
    Kind.CAPTION: r"(?:image |table )?caption",
    Kind.REFERENCE: r"(?:endnote )?bibliography",
}
_HEADING = re.compile(r"heading ?(\d)|title|subtitle")
_BODY_LEVEL = 9  # The outline level of text that is no heading.


def read_word(source: Source, package: Package, member: str, root: Element) -> Iterator[Document]:
    """The body with its text boxes, and then the notes; not headers, footers or comments."""
    if root.find(".//{*}altChunk") is not None:
        raise InputError("it embeds text in another format; open it in Word and save it again")
    reader = _Reader(package, member)
    parts = [*reader.blocks(root), *reader.notes()]
    title, date = package.title_and_date(source)
    yield finish(parts, name=source.name, title=reader.title or title, date=date)


def _shown(element: Element, *names: str) -> Iterator[Element]:
    """The outermost elements of these names that are neither deleted nor a form's prompt."""
    for each in element:
        name = name_of(each)
        if name in names:
            yield each
        elif name == "AlternateContent":
            yield from _shown(chosen(each), *names)
        elif name not in _UNSEEN and not is_on(child(each, "sdtPr", "showingPlcHdr")):
            yield from _shown(each, *names)


class _Reader:
    def __init__(self, package: Package, member: str) -> None:
        self.package, self.member = package, member
        self.styles = Styles(package.linked(member, "styles"))
        self.lists = Lists(package.linked(member, "numbering"))
        self.cited: set[tuple[str, str]] = set()
        self.title: str | None = None

    def blocks(self, container: Element) -> Iterator[Part]:
        runs: list[Run] = []
        for element in _shown(container, "p", "tbl"):
            if name_of(element) == "tbl":
                yield Part(Kind.PARAGRAPH, joined(runs))
                yield from table_parts(self._grid(element))
                runs = []
                continue
            style = value(child(element, "pPr", "pStyle"))
            boxes: list[Element] = []
            runs += self._runs(element, self.styles.properties(style, "rPr"), boxes)
            # A paragraph whose own mark is deleted or hidden runs on into the next.
            mark = own_properties(child(element, "pPr", "rPr"))
            if not ("del" in mark or "moveFrom" in mark or is_on(mark.get("vanish"))):
                yield self._typed(element, style, joined(runs))
                runs = []
            for box in boxes:
                yield from self.blocks(box)
        yield Part(Kind.PARAGRAPH, joined(runs))

    def notes(self) -> Iterator[Part]:
        for kind in ("footnote", "endnote"):
            for root in self.package.linked(self.member, f"{kind}s"):
                for note in children(root, kind):
                    if (f"{kind}Reference", value(note, "id")) in self.cited:
                        yield Part(Kind.NOTE, " ".join(part.text for part in self.blocks(note)))

    def _typed(self, paragraph: Element, style: str, text: str) -> Part:
        name = self.styles.name(style)
        found = self.styles.properties(style, "pPr") | own_properties(child(paragraph, "pPr"))
        list_id, depth = value(found.get("numId")), min(number(found.get("ilvl")), _BODY_LEVEL)
        label = self.lists.next_label(list_id, depth) if list_id in self.lists else ""
        if not text.strip():
            return Part(Kind.PARAGRAPH, "")
        for kind, pattern in _STYLED.items():
            if re.fullmatch(pattern, name):
                return Part(kind, label + text)
        if name == "title":
            self.title = self.title or text
        heading = _HEADING.fullmatch(name)
        level = int(heading[1] or 1) - 1 if heading else _BODY_LEVEL
        if (level := number(found.get("outlineLvl"), default=level)) < _BODY_LEVEL:
            return Part(Kind.HEADING, label + text, level + 1)
        if list_id in self.lists:
            return Part(Kind.ITEM, label + text, depth + 1)
        is_displayed = [name_of(each) for each in _shown(paragraph, "t", "oMath")] == ["oMath"]
        return Part(Kind.CODE if is_displayed else Kind.PARAGRAPH, text)

    def _runs(self, element: Element, inherited: Properties, boxes: list[Element]) -> Iterator[Run]:
        for run in _shown(element, "r", "oMath"):
            if name_of(run) == "oMath":
                yield Run(equation(run))
                continue
            own = own_properties(child(run, "rPr"))
            found = inherited | self.styles.properties(value(own.get("rStyle")), "rPr") | own
            if any(is_on(found.get(name)) for name in ("vanish", "strike", "dstrike")):
                continue
            shift = SHIFTS.get(value(found.get("vertAlign")), 0)
            for piece in _shown(run, *_PIECES):
                name = name_of(piece)
                if name == "txbxContent":
                    boxes.append(piece)
                elif name == "rubyBase":
                    yield from self._runs(piece, found, boxes)
                elif name.endswith("noteReference"):
                    self.cited.add((name, value(piece, "id")))
                else:
                    yield Run(_text(piece, value(found.get("rFonts"), "ascii")), shift)

    def _grid(self, table: Element) -> list[list[Cell]]:
        grid: list[list[Cell]] = []
        above: dict[int, Cell] = {}
        for line in _shown(table, "tr"):
            options = own_properties(child(line, "trPr"))
            if "del" in options:
                continue
            column = number(options.get("gridBefore"))
            grid.append([Cell([], column)] if column else [])
            for cell in _shown(line, "tc"):
                found = own_properties(child(cell, "tcPr"))
                width = number(found.get("gridSpan"), default=1)
                if "vMerge" in found and value(found["vMerge"]) != "restart" and column in above:
                    above[column].rows += 1
                else:
                    parts = [part for part in self.blocks(cell) if part.text]
                    above[column] = Cell(parts, width, in_header=is_on(options.get("tblHeader")))
                    grid[-1].append(above[column])
                column += width
        return grid


def _text(piece: Element, font: str) -> str:
    match name_of(piece):
        case "t":
            return as_drawn(piece.text or "", font)
        case "sym":
            return as_drawn(chr(int(value(piece, "char")[-4:], 16)), value(piece, "font"))
        case "br":
            return " " if value(piece, "type") in ("page", "column") else "\n"
        case "OLEObject":  # An equation of the old editor, which is stored as a picture.
            return UNREADABLE if value(piece, "ProgID").startswith("Equation") else ""
        case name:
            return _CHARACTERS[name]
