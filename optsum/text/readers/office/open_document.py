"""OpenDocument text, presentations and spreadsheets."""

import posixpath
from collections.abc import Iterator
from itertools import count

from optsum.errors import InputError
from optsum.text.document import UNREADABLE, Document, Kind
from optsum.text.readers import limits
from optsum.text.readers.markup.finishing import finish
from optsum.text.readers.mathml import formula
from optsum.text.readers.office.numbering import numeral
from optsum.text.readers.office.package import (
    Element,
    Package,
    child,
    children,
    name_of,
    number,
    open_package,
    value,
)
from optsum.text.readers.office.runs import Run, joined
from optsum.text.readers.office.sheets import Rows, Sheet, documents_of
from optsum.text.readers.office.tables import Cell, table_parts
from optsum.text.readers.parts import Part
from optsum.text.readers.source import Source
from optsum.text.readers.symbols import as_drawn

_UNSEEN = {
    *("tracked-changes", "annotation", "placeholder", "hidden-text", "ruby-text", "note-citation"),
    *("table-of-content", "illustration-index", "table-index", "alphabetical-index", "forms"),
    *("title", "desc", "number", "binary-data", "bibliography-source"),
}
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_STYLED = {
    **dict.fromkeys(("Title", "Subtitle"), Kind.HEADING),
    **dict.fromkeys(("Caption", "Illustration", "Figure", "Drawing", "Table"), Kind.CAPTION),
    **dict.fromkeys(("TableCaption", "FigureCaption"), Kind.CAPTION),
    "Author": Kind.FURNITURE,
    "Preformatted_20_Text": Kind.CODE,
    "Bibliography_20_1": Kind.REFERENCE,
}
_FURNITURE = ("header", "footer", "date-time", "page-number")
_DEEPEST = 20  # Styles that are based on one another. They may go in a circle.
_MOST_REPEATED = 1000  # Equal cells or rows that are written out.

Look = dict[str, str]


def read_open_document(source: Source) -> Iterator[Document]:
    with open_package(source.data, "an OpenDocument file") as package:
        manifest = "META-INF/manifest.xml"
        if manifest in package and package.xml(manifest).find(".//{*}encryption-data") is not None:
            raise InputError("the file is encrypted; save a copy without the password")
        root = package.xml("content.xml")
        reader, body = _Reader(package, root), children(root, "body")[0][0]
        title, date = package.title_and_date(source)
        if name_of(body) == "spreadsheet":
            return documents_of(list(reader.sheets(body)), source, title=title, date=date)
        parts = [*reader.blocks(body), *reader.notes]
    return iter([finish(parts, name=source.name, title=reader.title or title, date=date)])


class _Reader:
    def __init__(self, package: Package, content: Element) -> None:
        self.package = package
        roots = [package.xml("styles.xml"), content] if "styles.xml" in package else [content]
        self.styles, self.lists = (
            {value(each, "name"): each for root in roots for each in root.iterfind(f"*/{{*}}{tag}")}
            for tag in ("style", "list-style")
        )
        self.looks: dict[str, Look] = {}
        self.counts: dict[tuple[str, int], int] = {}
        self.notes: list[Part] = []
        self.title: str | None = None

    def blocks(self, container: Element, list_style: str = "", depth: int = 0) -> Iterator[Part]:
        pages = count(1)
        for element in container:
            name, role = name_of(element), value(element, "class")
            page = next(pages) if name == "page" else None
            if name in _UNSEEN or role in _FURNITURE or self._is_hidden(element):
                continue
            if name in ("p", "h"):
                yield from self._paragraph(element)
            elif name == "list":
                yield from self._list(
                    element, value(element, "style-name") or list_style, depth + 1
                )
            elif name == "table":
                yield from table_parts(self._grid(element))
            else:
                for part in self.blocks(element):
                    if name == "notes" or role == "title":
                        kind = Kind.HEADING if role == "title" else Kind.NOTE
                        part = Part(kind, part.text, level=int(kind is Kind.HEADING))
                    yield part._replace(pages=((0, page),)) if page else part

    def sheets(self, body: Element) -> Iterator[Sheet]:
        characters = 0
        for table in children(body, "table"):
            rows: Rows = {}
            line, hidden = 1, self._hidden_columns(table)
            for each in table.iter("{*}table-row") if not self._is_hidden(table) else ():
                repeats = number(each, "number-rows-repeated", 1)
                if not self._is_hidden(each) and (cells := self._cells(each, hidden)):
                    rows |= dict.fromkeys(range(line, line + min(repeats, _MOST_REPEATED)), cells)
                    characters += min(repeats, _MOST_REPEATED) * sum(map(len, cells.values()))
                    limits.check(characters, limits.TEXT_CHARACTERS, "characters of text")
                line += repeats
            yield Sheet(value(table, "name"), rows)

    def _hidden_columns(self, table: Element) -> set[int]:
        hidden: set[int] = set()
        column = 1
        for each in table.iter("{*}table-column"):
            repeats = number(each, "number-columns-repeated", 1)
            if self._is_hidden(each):
                hidden.update(range(column, column + min(repeats, _MOST_REPEATED)))
            column += repeats
        return hidden

    def _cells(self, line: Element, hidden: set[int]) -> dict[int, str]:
        cells: dict[int, str] = {}
        column = 1
        for cell in line:
            repeats = number(cell, "number-columns-repeated", 1)
            if text := "\n".join(part.text for part in self.blocks(cell)).strip():
                cells |= dict.fromkeys(range(column, column + min(repeats, _MOST_REPEATED)), text)
            column += repeats
        return {column: text for column, text in cells.items() if column not in hidden}

    def _is_hidden(self, element: Element) -> bool:
        look = self._look(value(element, "style-name"))
        states = {value(element, "display"), look.get("display")}
        states |= {value(element, "visibility"), look.get("visibility")}
        is_prompt = value(element, "placeholder") == "true"
        return is_prompt or bool(states & {"none", "false", "hidden", "collapse", "filter"})

    def _look(self, style: str) -> Look:
        """The properties of a style, with those that it inherits, and its kind's name."""
        if style not in self.looks:
            look: Look = {}
            name = style
            for _ in range(_DEEPEST):
                look = ({"kind": name} if name in _STYLED else {}) | look
                for properties in self.styles.get(name, ()):
                    look = {key.rpartition("}")[2]: text for key, text in properties.items()} | look
                name = value(self.styles.get(name), "parent-style-name")
            self.looks[style] = look
        return self.looks[style]

    def _paragraph(self, element: Element) -> Iterator[Part]:
        look = self._look(value(element, "style-name"))
        frames: list[Element] = []
        text = joined(self._runs(element, look, frames))
        kind = Kind.HEADING if name_of(element) == "h" else _STYLED.get(look.get("kind", ""))
        if look.get("kind") == "Title":
            self.title = self.title or text
        level = number(element, "outline-level", 1) if kind is Kind.HEADING else 0
        yield Part(kind or Kind.PARAGRAPH, text, level)
        for frame in frames:
            yield from self.blocks(frame)

    def _runs(self, element: Element, look: Look, frames: list[Element]) -> Iterator[Run]:
        yield _run(element.text, look)
        for each in element:
            name = name_of(each)
            if name in _CHARACTERS:
                yield Run(_CHARACTERS[name])
            elif name == "note":
                self.notes.append(
                    Part(Kind.NOTE, " ".join(part.text for part in self.blocks(each)))
                )
            elif (embedded := child(each, "object")) is not None:
                yield Run(self._formula(embedded))
            elif name in ("frame", "custom-shape", "g"):
                frames.append(each)
            elif name not in _UNSEEN and not self._is_hidden(each):
                yield from self._runs(each, look | self._look(value(each, "style-name")), frames)
            yield _run(each.tail, look)

    def _formula(self, embedded: Element) -> str:
        """Nothing for a chart."""
        member = posixpath.normpath(f"{value(embedded, 'href')}/content.xml")
        if member not in self.package:
            return "".join(map(formula, children(embedded, "math"))) or UNREADABLE
        root = self.package.xml(member)
        return formula(root) if name_of(root) == "math" else ""

    def _list(self, element: Element, style: str, depth: int) -> Iterator[Part]:
        levels = children(self.lists.get(style), "list-level-style-number")
        shape = next((each for each in levels if number(each, "level") == depth), None)
        if value(element, "continue-numbering") != "true" and not value(element, "continue-list"):
            self.counts[style, depth] = number(shape, "start-value", 1) - 1
        for item in element:
            label = ""
            if child(item, "p") is not None and (numerals := value(shape, "num-format")):
                place = number(item, "start-value", self.counts.get((style, depth), 0) + 1)
                self.counts[style, depth] = place
                prefix, suffix = value(shape, "num-prefix")[:20], value(shape, "num-suffix")[:20]
                label = f"{prefix}{numeral(place, numerals)}{suffix} "
            for part in self.blocks(item, style, depth):
                if part.kind is Kind.PARAGRAPH and part.text.strip():
                    part, label = Part(Kind.ITEM, label + part.text, depth), ""
                yield part

    def _grid(self, table: Element) -> list[list[Cell]]:
        lines = table.xpath("*[local-name()='table-row'] | */*[local-name()='table-row']")
        return [
            [
                Cell(
                    parts,
                    columns=number(cell, "number-columns-spanned", 1),
                    rows=number(cell, "number-rows-spanned", 1),
                    in_header=name_of(line.getparent()) == "table-header-rows",
                )
                for cell in children(line, "table-cell")
                for parts in [list(self.blocks(cell))]
                for _ in range(min(number(cell, "number-columns-repeated", 1), 64))
            ]
            for line in lines
        ]


def _run(text: str | None, look: Look) -> Run:
    if not text or look.get("text-line-through-style", "none") != "none":
        return Run("")
    position = look.get("text-position", "0").partition(" ")[0].rstrip("%")
    rise = float({"super": "1", "sub": "-1"}.get(position, position))
    font = look.get("font-name", "").rstrip("0123456789")
    return Run(as_drawn(text.replace("\n", " "), font), (rise > 0) - (rise < 0))
