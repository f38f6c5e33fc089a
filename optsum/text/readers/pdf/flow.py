"""Paragraphs as parts: whole again where a column, a page, a figure or a formula divided them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from optsum.text.document import UNREADABLE, Kind
from optsum.text.readers.parts import Part
from optsum.text.readers.pdf.lines import BULLET, Line
from optsum.text.readers.pdf.paragraphs import LABEL, NAME_AND_TIME, Paragraph
from optsum.text.readers.pdf.tables import rows_of
from optsum.text.readers.pdf.wrapping import Wrapping

_MAIN = (Kind.PARAGRAPH, Kind.ITEM, Kind.REFERENCE)
_FLOATING = (Kind.CAPTION, Kind.NOTE, Kind.FURNITURE, Kind.ROW, Kind.CODE)
_MOST_PAGES = 20  # That one paragraph runs over, with the figures that interrupt it.
_SCRAP = 15  # Characters.


def parts_of(paragraphs: list[Paragraph], wrapping: Wrapping) -> Iterator[Part]:
    whole = list(_rejoined(paragraphs))
    main = [paragraph for paragraph in whole if paragraph.kind in _MAIN]
    # Where few paragraphs end in a stop, their lines may be separate items.
    itemized = 2 * sum(paragraph.text[-1].isalnum() for paragraph in main) > len(main)
    for paragraph in whole:
        if paragraph.kind is Kind.ROW:
            yield from rows_of(paragraph.lines)
        else:
            is_list = itemized and paragraph.kind is Kind.PARAGRAPH and paragraph.text[-1].isalnum()
            yield _part(paragraph, wrapping, keeps_lines=is_list or paragraph.kind is Kind.CODE)


def _rejoined(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """What interrupts a paragraph waits for its end."""
    current: Paragraph | None = None
    waiting: list[Paragraph] = []
    for paragraph in paragraphs:
        if current is not None and _is_formula(paragraph, current):
            _add_formula(current, paragraph)
        elif current is not None and _goes_on(current, paragraph, waiting):
            if waiting and not current.full and not current.formula:
                current.lines.append(_unreadable(current.lines[-1]))  # Its own code or table.
            current.lines += paragraph.lines
            current.full, current.formula = paragraph.full, False
        elif current is not None and paragraph.kind in _FLOATING:
            waiting.append(paragraph)
        else:
            yield from _shown([current, *waiting])
            current, waiting = (paragraph, []) if paragraph.kind in _MAIN else (None, [paragraph])
    yield from _shown([current, *waiting])


def _shown(paragraphs: list[Paragraph | None]) -> Iterator[Paragraph]:
    return (each for each in paragraphs if each and (each.kind in _MAIN or not each.formula))


def _is_formula(paragraph: Paragraph, before: Paragraph) -> bool:
    """Or a scrap of one that has no sign in it, such as "0 otherwise."."""
    is_scrap = paragraph.kind is Kind.PARAGRAPH and len(paragraph.text) < _SCRAP
    return paragraph.formula or (before.formula and is_scrap)


def _add_formula(paragraph: Paragraph, formula: Paragraph) -> None:
    """A displayed formula is part of the sentence that leads to it, which is useless without it."""
    if paragraph.closed and not paragraph.formula:
        return
    if not paragraph.lines[-1].text.startswith(UNREADABLE):
        paragraph.lines.append(_unreadable(formula.lines[0]))
    paragraph.full, paragraph.formula = False, True


def _unreadable(line: Line) -> Line:
    return replace(line, text=UNREADABLE)


def _goes_on(current: Paragraph, paragraph: Paragraph, between: list[Paragraph]) -> bool:
    last, first = current.lines[-1], paragraph.lines[0]
    expected = Kind.REFERENCE if current.kind is Kind.REFERENCE else Kind.PARAGRAPH
    if paragraph.kind is not expected or first.page > current.lines[0].page + _MOST_PAGES:
        return False
    if NAME_AND_TIME.fullmatch(current.lines[0].text) and len(current.lines) == 1:
        return not NAME_AND_TIME.fullmatch(first.text)
    if abs(current.lines[0].size - paragraph.size) > 0.07 * paragraph.size:
        return False
    elsewhere = first.page > last.page or first.base > last.base
    if LABEL.match(first.text) and LABEL.match(current.lines[0].text) and not elsewhere:
        return False
    if first.text[0].islower() or first.text[0] in ",;)":
        return current.formula or (not current.closed and (current.full or len(current.lines) > 1))
    indented = len(paragraph.lines) > 1 and first.left - paragraph.lines[1].left > first.size / 2
    if indented or not current.full or NAME_AND_TIME.fullmatch(first.text):
        return False
    wrapped = len(current.lines) > 1 or last.right - last.left > 0.8 * (first.right - first.left)
    return not current.closed and wrapped and (elsewhere or bool(between))


def _part(paragraph: Paragraph, wrapping: Wrapping, *, keeps_lines: bool) -> Part:
    texts: list[str] = []
    pages: list[tuple[int, int]] = []
    length = 0
    for line, below in zip_longest(paragraph.lines, paragraph.lines[1:]):
        if below is None:
            text = line.text
        elif keeps_lines or (not texts and NAME_AND_TIME.fullmatch(line.text)):
            text = line.text + "\n"
        else:
            text = wrapping.led_into(line, below)
        if not texts and paragraph.kind is Kind.ITEM and (bullet := BULLET.match(text)):
            text = text[bullet.end() :]
        if not pages or pages[-1][1] != line.page:
            pages.append((length, line.page))
        texts.append(text)
        length += len(text)
    return Part(paragraph.kind, "".join(texts), paragraph.level, pages=tuple(pages))
