"""A table of an office file as rows, by the rules for tables in markup."""

from collections.abc import Iterator
from dataclasses import dataclass

from lxml import etree

from optsum.text.document import Kind
from optsum.text.readers.markup import tables
from optsum.text.readers.parts import Part

_LONGEST_NAME = 60  # Characters of a cell that may name its column.
_LONGEST_CELL = 600  # Past this a table only lays out prose.


@dataclass(slots=True)
class Cell:
    parts: list[Part]
    columns: int = 1
    rows: int = 1
    in_header: bool = False

    @property
    def text(self) -> str:
        return " ".join(part.text for part in self.parts).strip()


def table_parts(grid: list[list[Cell]]) -> Iterator[Part]:
    """Rows under their header, or the blocks in the cells if the table is there for layout."""
    table, texts = etree.Element("table"), {}
    for place, cells in enumerate(grid):
        line = etree.SubElement(table, "tr")
        is_header = place == 0 and _names_columns(grid)
        for cell in cells:
            tag = "th" if is_header or cell.in_header else "td"
            spans = {"colspan": str(cell.columns), "rowspan": str(cell.rows)}
            texts[etree.SubElement(line, tag, spans)] = cell.text
    parts = [part for cells in grid for cell in cells for part in cell.parts]
    nested = any(part.kind in (Kind.ROW, Kind.HEADER) for part in parts)
    is_prose = len(grid) < 2 or any(len(text) > _LONGEST_CELL for text in texts.values())
    if nested or is_prose or not tables.holds_data(table):
        return iter(parts)
    return tables.rows(table, texts.__getitem__)


def _names_columns(grid: list[list[Cell]]) -> bool:
    """Few writers mark a header. Two columns may be names and values, and have none."""
    names = [cell.text for cell in grid[0]]
    return len(names) > 2 and all(map(is_name, names)) and all(names[1:])


def is_name(text: str) -> bool:
    """Whether a cell could name its column: short, and no number but a year."""
    is_year = len(text) == 4 and text.isdecimal() and text.startswith(("19", "20"))
    return is_year or not text or (len(text) < _LONGEST_NAME and any(map(str.isalpha, text)))
