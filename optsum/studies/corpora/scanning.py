"""The records of a JSON Lines, JSON or CSV file, one at a time and in constant memory."""

import io
import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TextIO

from optsum.errors import InputError
from optsum.studies.corpora.records import MAX_LINE_CHARACTERS, LineRecord, optional
from optsum.text.readers import Reading
from optsum.text.readers.paths import PathName
from optsum.text.readers.plain import open_text
from optsum.text.readers.records import CSV_SUFFIXES, JSON_SUFFIXES, csv_rows

_BLOCK = 1 << 16
_SPACE = re.compile(r"\s*")
_AFTER_ITEM = re.compile(r"\s*([,\]])")
_COLUMNS = ("id", "references", "query", "language")


def scan_file(path: PathName, reading: Reading) -> Iterator[LineRecord]:
    """The records of a file, or of JSON Lines on standard input or in a pipe."""
    suffix = Path(path).suffix.lower()
    try:
        if not Path(path).is_file():
            yield from _scan_lines(path, reading)
            return
        # Detection could refuse JSON Lines whole for the sake of one damaged line.
        usual = "utf-8" if suffix in (".jsonl", ".ndjson") else None
        with open_text(path, reading.encoding or usual) as file:
            opening = "".join(islice(_non_blanks(file), 2))
            file.seek(0)
            if not opening:
                return
            if suffix in CSV_SUFFIXES:
                yield from _scan_csv(file, path, reading.field)
            elif opening == "[{" or (opening[0] == "[" and suffix == ".json"):
                yield from _scan_list(file, path, reading.field)
            elif opening[0] not in "{[" and suffix not in JSON_SUFFIXES:
                raise InputError("not JSON Lines, JSON or CSV; `optsum summarize` takes documents")
            elif suffix == ".json" and not _opens_with_record(path, reading):
                yield LineRecord(str(path), 1, file.read(MAX_LINE_CHARACTERS), reading.field)
            else:
                yield from _scan_lines(path, reading)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not {error.encoding} text") from None
    except (InputError, UnicodeError) as error:
        raise InputError(f"{path}: {error}") from None


def _non_blanks(file: TextIO) -> Iterator[str]:
    return (each for each in iter(lambda: file.read(1), "") if not each.isspace())


def _scan_csv(file: TextIO, path: PathName, field: str | None) -> Iterator[LineRecord]:
    for row in csv_rows(file, field):
        fields = {name: optional(row.cells, name) or None for name in _COLUMNS}
        line = json.dumps(fields | {"text": row.text}, ensure_ascii=False)
        yield LineRecord(f"{path}, line {row.line}", row.line, line, fault=row.fault)


def _scan_list(file: TextIO, path: PathName, field: str | None) -> Iterator[LineRecord]:
    key = json.dumps(field or "documents")
    for number, item in enumerate(_list_items(file), 1):
        line = item if item.startswith("{") else f"{{{key}: {item}}}"
        yield LineRecord(f"{path}, record {number}", number, line, field)


def _list_items(file: TextIO) -> Iterator[str]:
    """The source of each item of a JSON list, by the same lenient parser as any other record."""
    decode = json.JSONDecoder(strict=False).raw_decode
    next(_non_blanks(file))  # The opening bracket.
    held, number = file.read(_BLOCK), 1
    at, closed = 0, held.strip() == "]"
    if closed:
        held = ""
    while not closed:
        try:
            _, end = decode(held, _SPACE.match(held, at).end())  # type: ignore[union-attr]
            after, cause = _AFTER_ITEM.match(held, end), "no comma or bracket follows it"
        except (ValueError, RecursionError) as error:
            after, cause = None, getattr(error, "msg", "too long or nested too deeply")
        if after:
            yield held[at:end].lstrip()
            at, closed, number = after.end(), after[1] == "]", number + 1
        elif len(held) < MAX_LINE_CHARACTERS and (more := file.read(len(held) - at + _BLOCK)):
            held, at = held[at:] + more, 0
        else:
            raise InputError(f"record {number} is not JSON ({cause})")
    if held[at:].strip() or any(_non_blanks(file)):
        raise InputError("not JSON (there is more after the list)")


def _opens_with_record(path: PathName, reading: Reading) -> bool:
    try:
        return all(record.parse() for record in islice(_scan_lines(path, reading), 1))
    except InputError:
        return False


def _scan_lines(path: PathName, reading: Reading) -> Iterator[LineRecord]:
    with open(0 if path == "-" else path, "rb", closefd=path != "-") as raw:
        encoding = reading.encoding or json.detect_encoding(raw.peek(4))
        # Bytes that are not text get through, to fail their own record alone.
        with io.TextIOWrapper(raw, encoding, errors="surrogateescape") as file:
            for number, line in enumerate(_lines(file), 1):
                if line != "":
                    yield LineRecord(f"{path}, line {number}", number, line, reading.field)


def _lines(file: TextIO) -> Iterator[str | None]:
    """Each line stripped, or None for one that is too long to hold."""
    while line := file.readline(MAX_LINE_CHARACTERS):
        piece = line
        while len(piece) == MAX_LINE_CHARACTERS and not piece.endswith("\n"):
            piece = file.readline(MAX_LINE_CHARACTERS)
        yield line.lstrip("\ufeff").strip() if piece is line else None
