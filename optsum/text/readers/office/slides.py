"""A PowerPoint presentation. Each slide is a page."""

from collections import Counter
from collections.abc import Iterator

from optsum.text.document import Document, Kind
from optsum.text.readers.office.equations import equation
from optsum.text.readers.office.numbering import numeral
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
from optsum.text.readers.office.runs import Run, joined
from optsum.text.readers.office.tables import Cell, table_parts
from optsum.text.readers.parts import Part, assemble
from optsum.text.readers.source import Source
from optsum.text.readers.symbols import as_drawn, without_private

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("dt", "ftr", "hdr", "sldNum", "sldImg")
_NUMERALS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}


def read_slides(source: Source, package: Package, member: str, root: Element) -> Iterator[Document]:
    """The slides that are shown, each with the speaker's notes as notes."""
    slides = package.links(member, "slide")
    parts = [
        part._replace(pages=((0, page),))
        for page, slide in enumerate(children(child(root, "sldIdLst"), "sldId"), 1)
        for part in _slide(package, slides[value(slide, "id")])
        if part.text.strip()
    ]
    title, date = package.title_and_date(source)
    if parts and parts[0].kind is Kind.HEADING:
        title = " ".join(parts[0].text.split())
    yield assemble(parts, name=source.name, title=title, date=date)


def _slide(package: Package, member: str) -> Iterator[Part]:
    slide = package.xml(member)
    if not is_on(slide, "show"):
        return
    yield from sorted(_shapes(slide), key=lambda part: part.kind is not Kind.HEADING)
    for diagram in package.linked(member, "diagramData"):
        yield from (Part(Kind.ITEM, _text(each), 1) for each in diagram.iter("{*}p"))
    for notes in package.linked(member, "notesSlide"):
        yield from (Part(Kind.NOTE, part.text) for part in _shapes(notes))


def _shapes(group: Element) -> Iterator[Part]:
    for shape in group:
        if value(shape.find("*/{*}cNvPr"), "hidden") in ("1", "true"):
            continue
        match name_of(shape):
            case "sp":
                yield from _box(shape)
            case "tbl":
                yield from table_parts(list(_grid(shape)))
            case "AlternateContent":
                yield from _shapes(chosen(shape))
            case _:
                yield from _shapes(shape)


def _box(shape: Element) -> Iterator[Part]:
    placeholder = child(shape, "nvSpPr", "nvPr", "ph")
    role = "" if placeholder is None else value(placeholder, "type", "body")
    paragraphs = children(child(shape, "txBody"), "p")
    if role in _TITLES:
        yield Part(Kind.HEADING, " ".join(" ".join(map(_text, paragraphs)).split()), 1)
    elif role not in _FURNITURE:
        yield from _paragraphs(paragraphs, bulleted=role in ("body", "obj"))


def _paragraphs(paragraphs: list[Element], *, bulleted: bool) -> Iterator[Part]:
    counts: Counter[int] = Counter()
    for paragraph in paragraphs:
        if not (text := _text(paragraph)).strip():
            continue
        options = child(paragraph, "pPr")
        depth, counter = min(number(options, "lvl"), 8), child(options, "buAutoNum")
        counts = Counter({level: count for level, count in counts.items() if level <= depth})
        counts[depth] = 0 if counter is None else counts[depth] + 1
        if counter is not None:
            count = counts[depth] + number(counter, "startAt", 1) - 1
            text = f"{numeral(count, _NUMERALS.get(value(counter, 'type')[:7], '1'))}. {text}"
        has_bullet = counter is not None or child(options, "buChar") is not None
        if has_bullet or (bulleted and child(options, "buNone") is None):
            yield Part(Kind.ITEM, text, depth + 1)
        else:
            yield Part(Kind.PARAGRAPH, text)


def _grid(table: Element) -> Iterator[list[Cell]]:
    has_header = value(child(table, "tblPr"), "firstRow") in ("1", "true")
    for place, line in enumerate(children(table, "tr")):
        yield [
            Cell(
                list(_paragraphs(children(child(cell, "txBody"), "p"), bulleted=False)),
                columns=number(cell, "gridSpan", 1),
                rows=number(cell, "rowSpan", 1),
                in_header=has_header and place == 0,
            )
            for cell in children(line, "tc")
            if not {value(cell, "hMerge"), value(cell, "vMerge")} & {"1", "true"}
        ]


def _text(paragraph: Element) -> str:
    return joined(map(_run, paragraph))


def _run(run: Element) -> Run:
    options = child(run, "rPr")
    if name_of(run) == "m":
        return Run(" ".join(map(equation, run)))
    if name_of(run) == "br":
        return Run("\n")
    if value(options, "strike", "noStrike") != "noStrike":
        return Run("")
    text = without_private(run.findtext("{*}t", ""), value(child(options, "sym"), "typeface"))
    rise = float(value(options, "baseline", "0").rstrip("%"))
    return Run(as_drawn(text, value(child(options, "latin"), "typeface")), (rise > 0) - (rise < 0))
