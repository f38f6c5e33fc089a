"""The sheets of any spreadsheet: as records if a column holds the text, and else as tables."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import Any, NamedTuple

from optsum.errors import InputError
from optsum.text.document import Document, Kind
from optsum.text.readers import limits
from optsum.text.readers.mending import mended
from optsum.text.readers.office.tables import is_name
from optsum.text.readers.parts import Part, assemble, row
from optsum.text.readers.records import DEFAULT_FIELD, Record, missing, position
from optsum.text.readers.source import Source

Cells = dict[int, str]
Rows = dict[int, Cells]
"""The cells that are shown and not empty, by row from 1 and by column."""

_HEADER_WITHIN = 30  # Rows: a title may stand above the header.


class Sheet(NamedTuple):
    name: str
    rows: Rows


def documents_of(sheets: list[Sheet], source: Source, **about: Any) -> Iterator[Document]:
    sheets = [sheet for sheet in sheets if sheet.rows]
    field = source.reading.field
    headers = [_header(sheet.rows, field or DEFAULT_FIELD) for sheet in sheets]
    if field and sheets and not any(headers):
        top = list(sheets[0].rows.values())[:_HEADER_WITHIN]
        raise InputError(missing("column", field, list(max(top, key=len).values())))
    parts: list[Part] = []
    for sheet, header in zip(sheets, headers, strict=True):
        if header:
            name = f"{source.name}:{sheet.name}" if len(sheets) > 1 else source.name
            yield from _records(sheet.rows, header, name, field or DEFAULT_FIELD)
        elif not field:
            parts += [Part(Kind.HEADING, sheet.name, 1)] if len(sheets) > 1 else []
            parts += mended(list(_tables(sheet.rows)))
    if parts:
        yield assemble(parts, name=source.name, **about)


def _header(rows: Rows, field: str) -> int | None:
    for line, cells in list(rows.items())[:_HEADER_WITHIN]:
        names = list(cells.values())
        if position(field, names) is not None:
            return line
        if len(names) > 2:  # A table has begun, and "text" would be one of its values.
            break
    return None


def _records(rows: Rows, header: int, name: str, field: str) -> Iterator[Document]:
    names = rows[header]
    limits.check(len(rows) * len(names), limits.SHEET_CELLS, "cells")
    for line, cells in rows.items():
        if line > header and cells != names:
            fields = {key: cells.get(column) for column, key in names.items()}
            record = Record(file=name, unit="row", number=line, field=field, value=fields)
            yield from record.documents()


def _tables(rows: Rows) -> Iterator[Part]:
    """A cell alone in its row is a paragraph. After a gap, a new header may come."""
    columns = sorted({column for cells in rows.values() if len(cells) > 1 for column in cells})
    limits.check(len(rows) * len(columns), limits.SHEET_CELLS, "cells")
    begun = False
    for _, stretch in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
        lines = [line for _, line in stretch]
        table = [line for line in lines if len(rows[line]) > 1]
        heads = _heads([rows[line] for line in table[:3]], needs_numbers=begun)
        for line in lines:
            if len(rows[line]) == 1:
                yield Part(Kind.PARAGRAPH, "".join(rows[line].values()), line=line)
            elif line not in table[: len(heads)]:
                yield row((rows[line].get(column, "") for column in columns), line=line)
            elif line == table[0]:
                yield row(_names(heads, columns), header=True, line=line)
        begun = begun or bool(table)


def _heads(top: list[Cells], *, needs_numbers: bool) -> list[Cells]:
    """The rows that name the columns. A row of groups may stand above the names."""
    named = list(takewhile(lambda cells: all(map(is_name, cells.values())), top))
    if len(named) == 2 < len(top) and len(top[0]) < len(top[1]):
        return named
    # Further down a sheet, names alone may be data that goes on after a gap.
    return named[:1] if len(top) > 1 and not (needs_numbers and len(named) > 1) else []


def _names(heads: list[Cells], columns: list[int]) -> Iterator[str]:
    group = ""
    for column in columns:
        group = heads[0].get(column, group) if len(heads) > 1 else ""
        yield f"{group} {heads[-1].get(column, '')}"
