"""Reading order where it is not the order of drawing: down columns, and across tables."""

from collections import Counter, defaultdict
from itertools import groupby, pairwise
from statistics import median

from optsum.text.readers.pdf.pieces import Piece

Row = list[Piece]

BULLETS = "•‣◦▪●■➢✓♦∙"

_GAP = 0.95  # Of the type size: wider than a space, and as narrow as a gutter gets.
_PROSE_WIDTH = 9  # Of the type size: the narrowest column of running text.
_CELL_WIDTH = 15
_CELL_LINES = 8
_LEAST_ROWS = 3
_MOST_GUTTERS = 5


def split_at_gaps(row: Row) -> list[Row]:
    groups = [row[:1]]
    for before, piece in pairwise(row):
        if (gap := piece.left - before.right) > _GAP * piece.size and gap > _GAP * before.size:
            groups.append([])
        groups[-1].append(piece)
    return groups


def across_cells(rows: list[Row]) -> list[Row]:
    """A table that is drawn cell by cell, with the lines of its wrapped cells side by side."""
    joined: list[Row] = []
    for row in _with_bullets(rows):
        if (beside := _beside(row, joined[-_CELL_LINES:])) is None:
            joined.append(row)
        else:
            beside += row
    return joined


def _with_bullets(rows: list[Row]) -> list[Row]:
    """Some programs draw all the bullets of a page before its text."""
    heights = defaultdict(list)
    for row in rows:
        heights[round(row[0].base)].append(row)
    for row in rows:
        if len(row) == 1 and row[0].text in BULLETS:
            bullet = row[0]
            for other in heights[round(bullet.base)]:
                if other and 0 < other[0].left - bullet.left < 4 * bullet.size:
                    other.insert(0, row.pop())
                    break
    return list(filter(None, rows))


def _beside(row: Row, earlier: list[Row]) -> Row | None:
    start = row[0]
    if not earlier or start.base < earlier[-1][0].base - start.size / 4:
        return None
    if start.text[0].islower() and start.base > earlier[-1][0].base + start.size / 4:
        return None  # The text goes on at the head of the next column.
    for other in reversed(earlier):
        cell = split_at_gaps(other)[-1]
        if cell[-1].right - cell[0].left > _CELL_WIDTH * start.size:
            break
        if abs(other[0].base - start.base) < start.size / 4 and cell[-1].right < start.left:
            return other
    return None


def column_by_column(rows: list[Row]) -> list[Row]:
    starts = Counter(
        round(group[0].left) for row in rows for group in split_at_gaps(row) if _is_wide(group)
    )
    edges = [edge for edge, count in starts.most_common(_MOST_GUTTERS) if count >= _LEAST_ROWS]
    for edge in sorted(edges)[1:]:
        rows = _parted(rows, edge - 2)
    return rows


def _is_wide(row: Row) -> bool:
    return row[-1].right - row[0].left >= _PROSE_WIDTH * row[0].size


def _parted(rows: list[Row], gutter: float) -> list[Row]:
    def crosses(row: Row) -> bool:
        return any(group[0].left < gutter < group[-1].right for group in split_at_gaps(row))

    ordered: list[Row] = []
    for is_crossed, stretch in groupby(rows, crosses):
        band = list(stretch)
        ordered += band if is_crossed else _band_in_order(band, gutter)
    return ordered


def _band_in_order(band: list[Row], gutter: float) -> list[Row]:
    halves = [
        (side, list(half))
        for row in band
        for side, half in groupby(row, lambda piece: piece.left > gutter)
    ]
    sides = [side for side, half in halves if _is_wide(half)]
    switches = sum(first != second for first, second in pairwise(sides))
    columns = [[half for side, half in halves if side == wanted] for wanted in (False, True)]
    if switches < 2 * _LEAST_ROWS - 1 or not all(map(_is_running_text, columns)):
        return band
    return columns[0] + columns[1]


def _is_running_text(rows: list[Row]) -> bool:
    """Unlike a column of a table, its lines are long, and many go on from the line above."""
    starts = [split_at_gaps(row)[0] for row in rows]
    carried = sum(row[0].text[0].isalpha() and not row[0].text[0].isupper() for row in starts)
    return median(map(_is_wide, starts)) == 1 and carried > 0.4 * len(rows)
