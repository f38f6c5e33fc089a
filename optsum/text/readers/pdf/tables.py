"""Tables, as told by gaps that line up from one line to the next."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby

from optsum.text.readers.parts import Part, row
from optsum.text.readers.pdf.lines import Line

Columns = list[tuple[float, float]]

_LEAST_ROWS = 3  # Or two, with more than two columns.
_WRAPPED = 8  # The most lines that wrapped cells put between two full rows.
_REACH = 4  # Of the type size: the furthest that one row is from the next.


def part_tables(page: list[Line]) -> Iterator[tuple[bool, list[Line]]]:
    """The page in stretches, each after whether it is a table."""
    inside = [False] * len(page)
    start = 0
    while start < len(page):
        end = _table_end(page, start) if len(page[start].cells) > 1 else start
        inside[start:end] = [True] * (end - start)
        start = max(end, start + 1)
    for is_table, stretch in groupby(zip(inside, page, strict=True), lambda pair: pair[0]):
        yield is_table, [line for _, line in stretch]


def _table_end(page: list[Line], start: int) -> int:
    columns, full, end = _widened([], page[start]), 1, start + 1
    for place in range(start + 1, len(page)):
        line, above = page[place], page[place - 1]
        wider = _widened(columns, line)
        drop = (above.base - line.base) / line.size
        if len(wider) < max(2, len(columns) - (len(line.cells) > 1)) or place - end >= _WRAPPED:
            break
        if drop > _REACH or line.base > page[end - 1].base + line.size:
            break
        if len(line.cells) > 1:
            columns, full, end = wider, full + 1, place + 1
        elif place == end and line.left > columns[0][1] and drop < 1.5:
            end = place + 1  # The rest of a cell of the last row.
    # Two loose lines of justified text have gaps too, but not all in the same places.
    aligned = len(page[start].cells) == len(page[end - 1].cells) == len(columns) > 2
    return end if full >= _LEAST_ROWS or (full == 2 and aligned) else start


def _widened(columns: Columns, line: Line) -> Columns:
    merged: Columns = []
    for left, right in sorted([*columns, *(cell[:2] for cell in line.cells)]):
        if merged and left < merged[-1][1] + line.size / 3:
            merged[-1] = (merged[-1][0], max(right, merged[-1][1]))
        else:
            merged.append((left, right))
    return merged


def rows_of(table: list[Line]) -> Iterator[Part]:
    columns: Columns = []
    for line in table:
        columns = _widened(columns, line) if len(line.cells) > 1 else columns
    lefts = [left for left, _ in columns[1:]]
    rows: list[list[str]] = []
    for _, level in groupby(sorted(table, key=_depth), _depth):
        cells = [""] * len(columns)
        for left, right, text in (cell for line in level for cell in line.cells):
            cells[bisect_right(lefts, (left + right) / 2)] += f" {text}"
        if rows and _goes_on(cells, rows[-1]):
            rows[-1] = [above + below for above, below in zip(rows[-1], cells, strict=True)]
        else:
            rows.append(cells)
    figures = sum(bool(re.fullmatch(r"[\d\W]+", cell)) for cell in rows[0])
    years = all(re.fullmatch(r"| (?:19|20)\d\d", cell) for cell in rows[0][1:])
    for place, cells in enumerate(rows):
        header = not place and (years or not figures)
        yield row(cells, header=header, pages=((0, table[0].page),))


def _depth(line: Line) -> int:
    return -round(line.base)


def _goes_on(cells: list[str], above: list[str]) -> bool:
    """Whether these are the next lines of the cells above."""
    filled = [cell.strip() for cell in cells if cell]
    if not cells[0] and len(filled) == 1 and not filled[0][0].isdigit():
        return True
    wraps = all(cell[0].islower() or cell[0] == "(" for cell in filled)
    return wraps and any(cell[1:2].isupper() for cell in above) and len(filled) < len(cells)
