"""Files of records: read whole as documents, or streamed as a corpus."""

import io
import json
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TextIO

from optsum.errors import InputError
from optsum.text.document import Document
from optsum.text.readers import limits
from optsum.text.readers.archives import uncompressed
from optsum.text.readers.csv_records import csv_records
from optsum.text.readers.json_records import json_records
from optsum.text.readers.options import Reading
from optsum.text.readers.plain import open_text
from optsum.text.readers.records import Record
from optsum.text.readers.source import Source

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
CSV_SUFFIXES = (".csv", ".tsv")

_OPENS_AS_JSON = re.compile(rb'(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*(?:\[\s*)?\{\s*"')
_PACKED = re.compile(r"(?i)\.(jsonl?|ndjson|[ct]sv)\.(gz|gzip|bz2|xz)$")
_HEAD_BYTES = 4096

RecordScan = Callable[[TextIO, str, str | None], Iterator[Record]]


def read_json(source: Source) -> Iterator[Document]:
    return _documents(json_records, source)


def read_csv(source: Source) -> Iterator[Document]:
    return _documents(csv_records, source)


def _documents(scan: RecordScan, source: Source) -> Iterator[Document]:
    if not source.text.strip():
        return
    for record in scan(io.StringIO(source.text), source.name, source.reading.field):
        try:
            yield from record.documents()
        except InputError as error:
            raise InputError(f"{record.place}: {error}") from None


def holds_records(path: Path, reading: Reading) -> bool:
    """Whether a regular file is JSON or CSV: by its suffix, or without one by its start."""
    suffix = path.suffix.lower()
    if suffix in JSON_SUFFIXES + CSV_SUFFIXES or (reading.field and not suffix):
        return True
    if is_packed(path):
        return True
    return suffix != ".ipynb" and bool(_OPENS_AS_JSON.match(_head(path).replace(b"\0", b"")))


def is_packed(path: Path) -> bool:
    """Whether it is named as a compressed file of records."""
    return bool(_PACKED.search(path.name))


def unpack(path: Path, reading: Reading) -> Source:
    limits.check(path.stat().st_size, limits.FILE_BYTES, "bytes a file")
    return uncompressed(Source.named(path.read_bytes(), str(path), reading))


def scan_records(path: str | os.PathLike[str], reading: Reading) -> Iterator[Record]:
    """The records of a file or a pipe, or of standard input for "-", one at a time."""
    name = "standard input" if path == "-" else os.fspath(path)
    try:
        scan, file = (_open_file if Path(path).is_file() else _open_pipe)(path, reading)
        with file:
            yield from scan(file, name, reading.field)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise InputError(f"{name}: not {error.encoding} text") from None
    except (InputError, UnicodeError) as error:
        raise InputError(f"{name}: {error}") from None


def _open_file(path: str | os.PathLike[str], reading: Reading) -> tuple[RecordScan, TextIO]:
    if is_packed(Path(path)):
        source = unpack(Path(path), reading)
        is_csv = source.suffix in CSV_SUFFIXES and source.text.strip()
        return csv_records if is_csv else json_records, io.StringIO(source.text)
    head, suffix = _head(Path(path)), Path(path).suffix.lower()
    if head.strip() and (suffix in CSV_SUFFIXES or (not suffix and _is_csv(head, reading))):
        return csv_records, open_text(path, reading.encoding)
    try:
        return json_records, open_text(path, reading.encoding)
    except InputError:  # One line of binary debris must not cost the others their rows.
        return json_records, open_text(path, json.detect_encoding(head))


def _open_pipe(path: str | os.PathLike[str], reading: Reading) -> tuple[RecordScan, TextIO]:
    """A pipe cannot be read twice, so it is in one of JSON's own encodings unless one is named."""
    raw = open(0 if path == "-" else path, "rb", closefd=path != "-")  # noqa: SIM115
    head = raw.peek(_HEAD_BYTES)
    encoding = reading.encoding or json.detect_encoding(head)
    file = io.TextIOWrapper(raw, encoding, errors="surrogateescape")
    if head.strip() and _is_csv(head, reading):
        with file:
            return csv_records, io.StringIO(file.read())
    return json_records, file


def _is_csv(head: bytes, reading: Reading) -> bool:
    """For input with no suffix, as `summarize` tells it."""
    start = head.decode("ascii", "ignore").lstrip("\0 \t\r\n")
    return reading.field is not None and not start.startswith(("{", "["))


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)
