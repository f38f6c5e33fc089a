"""The file that a batch writes: whole rows only, each stamped with what it was made from."""

import dataclasses
import inspect
import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from filelock import lock_descriptor

from optsum.errors import InputError
from optsum.settings import Settings
from optsum.studies.corpora.entries import CorpusEntry, checksums, digest
from optsum.support.escapes import json_text
from optsum.support.options import Role
from optsum.text.readers import Reading

FORMAT_VERSION = 1


def settings_stamp(settings: Settings, reading: Reading) -> str:
    """Changes with any setting, with a file that a setting names, and with optsum's version."""
    given = settings.changed()
    for name in Settings.named(Role.FILE):
        if isinstance(value := given.get(name), str | Path) and Path(value).exists():
            given[name] = checksums(Path(value))
    return digest(json.dumps([version("optsum"), given, reading], default=_described))


def row_line(settings: str, source: str, fields: dict[str, Any]) -> bytes:
    """One row. The stamps come first, so that even a torn row shows whose it is."""
    stamps = {"version": FORMAT_VERSION, "settings": settings, "input": source}
    return json_text(stamps | fields).encode() + b"\n"


@contextmanager
def open_ledger(path: Path) -> Iterator[BinaryIO]:
    """Open a file to read and to append to, as its only writer."""
    with path.open("a+b") as file:
        if not lock_descriptor(file.fileno(), blocking=False):
            raise InputError(f"{path}: another batch is writing to it")
        yield file


def resume(
    file: BinaryIO, settings: str, records: Iterator[CorpusEntry]
) -> tuple[int, int, Iterator[CorpusEntry]]:
    """Check an earlier run's rows against the records, and cut off a torn last one.

    Returns the number of rows kept, the errors among them, and the records still to do. Unless all
    of the file is the start of what this run would write, it raises and changes nothing.
    """
    file.seek(0)
    kept = errors = 0
    for line in file:
        record = next(records, None)
        opening = row_line(settings, record.fingerprint(), {})[:-2] if record else b""
        if record and not line.endswith(b"\n") and opening.startswith(line[: len(opening)]):
            file.truncate(file.tell() - len(line))
            return kept, errors, chain([record], records)
        row = _parsed(line)
        if not (record and row and line.startswith(opening)):
            cause = _mismatch(row, settings, record)
            raise InputError(f"{file.name}, line {kept + 1}: {cause}; name another output file")
        kept += 1
        errors += "error" in row
    return kept, errors, records


def _parsed(line: bytes) -> dict[str, Any] | None:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return row if isinstance(row, dict) and {"version", "settings", "input"} <= row.keys() else None


def _mismatch(row: dict[str, Any] | None, settings: str, record: CorpusEntry | None) -> str:
    if row is None:
        return "not a row of this batch"
    if row["version"] != FORMAT_VERSION:
        return f"format version {row['version']!r} is unknown; this optsum writes {FORMAT_VERSION}"
    if row["settings"] != settings:
        return "made with other settings, or by another version of optsum"
    if record is None:
        return "holds more rows than the input has records"
    if row["input"] != record.fingerprint():
        return f"made from other input than record {record.id!r} now holds"
    return "rewritten since optsum wrote it"


def _described(value: Any) -> Any:
    """Something that `json` takes, which differs whenever the object may act differently."""
    if isinstance(value, Path) and value.exists():  # One of a list.
        return checksums(value)
    if dataclasses.is_dataclass(value):
        return [type(value).__qualname__, vars(value)]
    import cloudpickle

    # A function that can be imported is pickled by name alone.
    code = value.__code__ if inspect.isfunction(value) else None
    return digest(cloudpickle.dumps((value, code)).hex())
