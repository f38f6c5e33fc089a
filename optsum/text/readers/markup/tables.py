"""A table's cells as rows under one header."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest

from lxml import etree

from optsum.text.readers.markup.tree import Element, line_of, number
from optsum.text.readers.parts import Part, row

_UNSTRESSED = etree.XPath(
    "boolean(.//text()[normalize-space()][not(ancestor::b|ancestor::strong)])"
)
_WIDEST_SPAN = 50
_LONGEST_REPEATED = 200  # Characters of a cell that is written again in each row that it spans.
_LONGEST_CELL = 600


def holds_data(table: Element) -> bool:
    """Or else it only lays out a page."""
    if table.get("role") == "presentation" or table.find(".//table") is not None:
        return False
    rows = [_cells(each) for each in table.iter("tr")]
    if max(map(len, rows), default=0) < 2:
        return False
    if table.find(".//th") is not None or table.find("thead") is not None:
        return True
    return (
        sum(len(cells) > 1 for cells in rows) > 1
        and next(table.iter("h1", "h2", "h3", "pre"), None) is None
        and all(len("".join(cell.itertext())) < _LONGEST_CELL for cell in table.iter("td"))
    )


def rows(table: Element, text_of: Callable[[Element], str]) -> Iterator[Part]:
    lines = [each for each in table.iter("tr") if _cells(each)]
    grid = list(_grid(lines, text_of))
    heads = next((at for at, line in enumerate(lines) if not _is_head(line)), 1)
    if heads == 0 and _names_columns(grid):
        heads = 1
    if heads:
        columns = zip_longest(*grid[:heads], fillvalue="")
        names = (" ".join(dict.fromkeys(column)) for column in columns)
        yield row(names, header=True, line=line_of(lines[0]))
    for line, cells in zip(lines[heads:], grid[heads:], strict=True):
        yield row(cells, line=line_of(line))


def _grid(lines: list[Element], text_of: Callable[[Element], str]) -> Iterator[list[str]]:
    hanging: dict[int, tuple[str, int]] = {}  # By column: a cell's text, and the row it ends above.
    for at, line in enumerate(lines):
        hanging = {column: cell for column, cell in hanging.items() if cell[1] > at}
        texts = {column: text for column, (text, _) in hanging.items()}
        column, is_head = 0, _is_head(line)
        for cell in _cells(line):
            while column in texts:
                column += 1
            text = text_of(cell)
            repeated = text if len(text) <= _LONGEST_REPEATED else ""
            for step in range(min(number(cell, "colspan") or 1, _WIDEST_SPAN)):
                texts[column] = text if step == 0 else repeated if is_head else ""
                if column < _WIDEST_SPAN:
                    hanging[column] = (texts[column] and repeated, at + number(cell, "rowspan"))
                column += 1
        yield [texts.get(column, "") for column in range(max(texts) + 1)]


def _cells(line: Element) -> list[Element]:
    return list(line.iterchildren("td", "th"))


def _is_head(line: Element) -> bool:
    cells = _cells(line)
    is_bold = line.getprevious() is None and not any(_UNSTRESSED(each) for each in cells)
    return (
        is_bold
        or line.getparent().tag == "thead"
        or (cells[-1].tag == "th" and all(each.tag == "th" or not each.text for each in cells))
    )


def _names_columns(grid: list[list[str]]) -> bool:
    """An unmarked first row does if it has only words, and numbers stand below it."""
    numeric = [any(re.match(r"\W{0,2}\d", text) for text in cells) for cells in grid[:3]]
    return len(grid) > 1 and not numeric[0] and all(numeric[1:])
