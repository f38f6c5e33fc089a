"""Page numbers and running heads."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from math import inf
from statistics import median

from optsum.text.readers.pdf.lines import Line
from optsum.text.readers.pdf.paragraphs import ends_sentence, usual_pitch

_MARGIN = 0.2  # The share of a page's height, at each end, where running heads can be.
_EDGE = 0.07  # The share that is outside the text on ordinary pages.
_DEPTH = 4  # The most lines that a running head has, one above the other.
_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?:page|p\.|seite|página) ?)?(?:\d{1,5}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
    r"(?: ?(?:/|of|von|sur|de) ?\d{1,5})?[-–—\]) ]*",
    re.IGNORECASE,
)

Row = list[Line]
"""The lines at one height, such as the date, the title and the status in a running head."""


def without_margins(pages: list[list[Line]]) -> list[list[Line]]:
    """Drop the page numbers, and the lines in the margins that recur on pages nearby."""
    pitch = usual_pitch([line for page in pages for line in page])
    ends = [end for page in pages for end in _ends(page)]
    outer = [row for end in ends for row in _set_apart(end, pitch)]
    running = _recurring(outer) | _on_most_pages(ends, len(pages))
    # The head of a short chapter occurs once, but is where the others are and has a page number.
    heights = Counter(round(line.base) for line in running)
    running |= {
        line
        for row in outer
        for line in row
        if 3 * heights[round(line.base)] > len(pages) and re.search(r"^\d+ | \d+$", line.text)
    }
    if len(pages) == 1:
        running |= {line for row in outer for line in row if _is_lone_head(line, pages[0], pitch)}
    kept = [[line for line in page if line not in running] for page in pages]
    return kept if any(kept) else pages


def _ends(page: list[Line]) -> tuple[list[Row], list[Row]]:
    """The first rows from the head of a page inwards, and from its foot."""
    rows: list[Row] = []
    for line in sorted(page, key=lambda line: -line.base):
        if not rows or rows[-1][0].base - line.base > line.size / 2:
            rows.append([])
        rows[-1].append(line)
    return rows[: _DEPTH + 1], rows[::-1][: _DEPTH + 1]


def _from_edge(line: Line) -> float:
    return min(line.level, 1 - line.level)


def _set_apart(end: list[Row], pitch: float) -> Iterator[Row]:
    """The rows in the margin that a gap parts from the rest, and the page's own number."""
    group: list[Row] = []
    for row, inner in zip_longest(end[:_DEPTH], end[1:]):
        line = row[0]
        if _from_edge(line) > _MARGIN or abs(line.level - end[0][0].level) > _MARGIN:
            break
        gap = inf if inner is None else abs(line.base - inner[0].base)
        if gap > 1.4 * pitch * line.size or line.text == str(line.page):
            yield from [*group, row]
            group = []
        elif group or not _PAGE_NUMBER.fullmatch(line.text):
            group.append(row)  # But not a figure that is a paragraph's last line.


def _recurring(outer: list[Row]) -> set[Line]:
    holders = defaultdict(set)
    for row in outer:
        for pattern in _patterns(row):
            holders[pattern].add(row[0].page)
    running = {line for row in outer for line in row if _PAGE_NUMBER.fullmatch(line.text)}
    for row in outer:
        nearby = {row[0].page + step for step in (-2, -1, 1, 2)}
        parts = list(_patterns(row))
        same = [text for text, level in parts if nearby & holders[text, level]]
        # One part may name the section, and so change. A row of a table has more that do.
        may_change = any(map(str.isalpha, "".join(same)))
        if len(parts) - len(same) <= may_change and not _is_data(row):
            running.update(row)
    return running


def _patterns(row: Row) -> Iterator[tuple[str, float]]:
    """What a running head keeps from page to page. Sentences that differ in a figure differ."""
    for line in row:
        for _, _, text in line.cells:
            yield text if ends_sentence(text) else re.sub(r"\d+", "0", text), round(line.level, 2)


def _is_data(row: Row) -> bool:
    cells = [cell.text for line in row for cell in line.cells]
    return len(cells) > 4 or sum(bool(re.fullmatch(r"[\d\W]+", text)) for text in cells) > 2


def _on_most_pages(ends: list[list[Row]], pages: int) -> set[Line]:
    """Heads that are set close to the text. A table's header has rows like it below."""
    same = defaultdict(list)
    for end in ends:
        for row, inner in pairwise(end):
            if _from_edge(row[0]) < _MARGIN and len(inner[0].cells) == 1:
                text = " ".join(line.text for line in row)
                same[re.sub(rf"\b{row[0].page}\b", "", text), round(row[0].base)].append(row)
    often = (rows for rows in same.values() if len(rows) >= max(3, 0.7 * pages))
    return {line for rows in often for row in rows for line in row}


def _is_lone_head(line: Line, page: list[Line], pitch: float) -> bool:
    """With no other page to recur on: by itself at the edge, and neither a title nor a sentence."""
    gaps = (abs(line.base - other.base) / line.size for other in page)
    return (
        _from_edge(line) < _EDGE
        and line.size <= median(other.size for other in page)
        and not ends_sentence(line.text)
        and not any(0.5 < gap < 2 * pitch for gap in gaps)
    )
