"""From lines to the paragraphs that they form, each within one column of one page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from statistics import median, median_low

from optsum.text.characters import CLOSER, STOP, kind_of
from optsum.text.document import Kind
from optsum.text.readers.pdf.lines import BULLET, NUMBER, Line
from optsum.text.readers.pdf.tables import part_tables

NAME_AND_TIME = re.compile(r"(?:[^\Wa-z][\w.,'’-]* ){1,4}[(\[]?\d{1,2}:\d\d(?::\d\d)?[)\]]?")
NOTE_MARK = re.compile(r"[⁰¹²³⁴-⁹*∗†‡§]|\^\(|\d{1,3}\)? \D")
LABEL = re.compile(r"(?=\w)(?:[A-Z(][\w.,'’()-]* ){0,3}(?:[a-z]+ ){0,2}[\w'’()-]+ ?: [^\Wa-z]")
_CITATIONS = re.compile(r"(?:\[[\d,– -]+\])+$")
_kind_of = lru_cache(4096)(kind_of)


@dataclass(eq=False, slots=True)
class Paragraph:
    lines: list[Line]
    kind: Kind = Kind.PARAGRAPH
    level: int = 0
    full: bool = False
    """Whether its last line reaches the edge of the column."""
    formula: bool = False

    @property
    def text(self) -> str:
        """Enough to judge it by: its hyphens are not mended."""
        return " ".join(line.text for line in self.lines)

    @property
    def size(self) -> float:
        return median_low(line.size for line in self.lines)

    @property
    def closed(self) -> bool:
        return ends_sentence(self.lines[-1].text)


def ends_sentence(text: str) -> bool:
    ending = _CITATIONS.sub("", text[-30:])[-4:]
    kinds = (kind for kind in map(_kind_of, reversed(ending)) if not kind & CLOSER)
    return bool(next(kinds, 0) & STOP)


def usual_pitch(lines: list[Line]) -> float:
    """The distance between the lines of a paragraph, as a multiple of their size."""
    pairs = [
        (above, below)
        for above, below in pairwise(lines)
        if above.page == below.page and above.base - below.base > above.size / 2
    ]
    wraps = [(above, below) for above, below in pairs if below.text[0].islower()] or pairs
    return median_low([(above.base - below.base) / above.size for above, below in wraps] or [1.2])


def paragraphs_of(pages: list[list[Line]]) -> Iterator[Paragraph]:
    """In reading order. A table is one paragraph, of the kind of its rows."""
    pitch = usual_pitch([line for page in pages for line in page])
    for page in pages:
        for is_table, lines in part_tables(page):
            yield from [Paragraph(lines, Kind.ROW)] if is_table else _split(lines, pitch)


def _split(lines: list[Line], pitch: float) -> Iterator[Paragraph]:
    start = 0
    for index, line in enumerate(lines):
        column = [
            other.right
            for other in lines[max(0, index - 6) : index + 7]
            if other.left < line.right and other.right > line.left
            if line.left - other.left < line.size or len(line.text) < 30
        ]
        edge = median(sorted(column)[-3:] or [line.right])
        if index + 1 == len(lines) or _ends(lines[start], line, lines[index + 1], edge, pitch):
            full = edge - line.right < 0.25 * (edge - line.left) and len(line.text) > 12
            yield Paragraph(lines[start : index + 1], full=full)
            start = index + 1


def _ends(first: Line, line: Line, below: Line, edge: float, pitch: float) -> bool:
    """Whether the paragraph that `first` opens ends with `line`."""
    closed = ends_sentence(line.text)
    drop = (line.base - below.base) / (pitch * line.size)
    indent = (below.left - line.left) / line.size
    first_word = min(len(below.text.partition(" ")[0]) + 1, 20) / len(below.text)
    room = (edge - line.right - first_word * (below.right - below.left)) / max(edge - line.left, 1)

    if not 0 < drop < 1.6 or below.left > line.right or below.right < line.left:
        return True
    # The sizes that OCR gives to the lines of one paragraph differ widely.
    runs_on = not closed and room <= 0 and drop < 1.25 and not NOTE_MARK.match(below.text)
    runs_on &= line is not first or below.text[0].islower()  # Or it may be a heading.
    if abs(line.size - below.size) > (0.25 if runs_on else 0.07) * line.size or BULLET.match(
        below.text
    ):
        return True
    if NAME_AND_TIME.fullmatch(line.text) or NAME_AND_TIME.fullmatch(below.text):
        return True
    justified = abs(indent) < 0.1 and abs(line.right - below.right) < 1 and len(line.text) > 30
    if LABEL.match(below.text) and (closed or (LABEL.match(first.text) and not justified)):
        return True
    if line.fixed and below.fixed and first.fixed and abs(indent) > 1 and not closed:
        return False
    if line.formula != below.formula and (room > 0.1 or abs(indent) > 2.5):
        return True
    if below.text[0].islower() and not closed and not NUMBER.match(below.text):
        return line.fixed != below.fixed and room > 0.2
    if justified and not closed and drop < 1.25 and line.bold == below.bold:
        return False
    if drop > 1.25 or (line.bold != below.bold and first.bold == line.bold and room > 0):
        return True
    if line.bold != below.bold and (closed if below.bold else line is first and indent > 0.5):
        return True
    if (closed or line.text[-1] in ":;" or room > 0.05) and _opens_item(below.text):
        return True
    hangs = line is first and (room < 0 or BULLET.match(line.text) or NUMBER.match(line.text))
    if closed and ((indent > 0.5 and not hangs) or (indent < -0.5 and line is not first)):
        return True
    return room > (0.1 if closed else 0.2) or (indent > 0.5 and room > 0 and not hangs)


def _opens_item(text: str) -> bool:
    return any(pattern.match(text) for pattern in (NUMBER, NOTE_MARK)) and not (
        text.split()[0].isdecimal()
    )
