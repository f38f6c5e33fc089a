"""The rows of a CSV or TSV file as records, in constant memory."""

import csv
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any, NamedTuple, TextIO

from optsum.errors import InputError
from optsum.text.readers import limits
from optsum.text.readers.records import DEFAULT_FIELD, Record, missing, position, undecoded

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30  # Rows: a title may stand above the header.


class _Header(NamedTuple):
    row: int
    names: list[str]
    delimiter: str
    column: int


def csv_records(file: TextIO, name: str, field: str | None) -> Iterator[Record]:
    """The rows below the header. The file must be able to go back to its start."""
    csv.field_size_limit(limits.TEXT_CHARACTERS)
    header = _find_header(file, field or DEFAULT_FIELD)
    rows, line = _rows(file, header.delimiter, strict=header.delimiter != "\t"), 1
    try:
        for index, row in enumerate(rows):
            if index > header.row and (cells := _trimmed(row)) and cells != header.names:
                if len(header.names) == 1:
                    cells = [f"{header.delimiter} ".join(cells)]
                named = zip_longest(header.names, cells)
                yield Record(
                    file=name,
                    unit="line",
                    number=line,
                    field=header.names[header.column],
                    value={key: cell or None for key, cell in named if key},
                    fault=_fault(cells, header),
                )
            line = rows.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: a double quote is out of place ({error})") from None


def _fault(cells: list[str], header: _Header) -> str | None:
    if len(cells) > len(header.names):
        return (
            f"it has {len(cells)} cells and the header has {len(header.names)}; "
            f"put text that holds {header.delimiter!r} in double quotes"
        )
    if _swallows_rows(cells, header.delimiter):
        return "a double quote opens here and takes in the rows below; close it or double it"
    return undecoded("".join(cells))


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    """Whether the lines of a quoted cell are rows that two stray quotes have joined."""
    lines = list(filter(None, delimiter.join(cells).split("\n")))
    if len(lines) < 2 or len(cells) < 2:
        return False
    if delimiter == "\t":  # Prose has no tabs, but for indenting.
        return all(line.lstrip().count("\t") == lines[0].count("\t") > 0 for line in lines)
    # Prose has commas, so only rows that count up are sure. "2,000" is a number.
    numbered = re.compile(rf"(\d{{1,18}}){re.escape(delimiter)}(?!\d{{3}}\b)")
    numbers = [int(found[1]) for line in lines if (found := numbered.match(line))]
    return bool(numbers) and numbers == list(range(numbers[0], numbers[0] + len(lines)))


def _find_header(file: TextIO, field: str) -> _Header:
    """The highest row that names the field, split by whichever delimiter makes it widest."""
    tops = {each: list(islice(_rows(file, each), _HEADER_WITHIN)) for each in _DELIMITERS}
    matches = [
        _Header(index, _trimmed(row), delimiter, column)
        for delimiter, rows in tops.items()
        for index, row in enumerate(rows)
        if (column := position(field, row)) is not None
    ]
    if not matches:
        widest = max((_trimmed(row) for rows in tops.values() for row in rows[:1]), key=len)
        raise InputError(missing("column", field, widest))
    return min(matches, key=lambda header: (header.row, -len(header.names)))


def _rows(file: TextIO, delimiter: str, *, strict: bool = False) -> Any:
    # Tab-separated files are often written with no quoting at all.
    quoted = delimiter != "\t" or _is_well_quoted(file)
    file.seek(0)
    return csv.reader(
        file,
        delimiter=delimiter,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )


def _is_well_quoted(file: TextIO) -> bool:
    file.seek(0)
    try:
        rows = csv.reader(file, delimiter="\t", strict=True)
        return not any(_swallows_rows(row, "\t") for row in rows)
    except csv.Error:
        return False


def _trimmed(row: list[str]) -> list[str]:
    while row and not row[-1].strip():
        row = row[:-1]
    return row
