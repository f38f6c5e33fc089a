"""Summaries made by other tools, lined up with a corpus's topics."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from optsum.errors import InputError
from optsum.studies.corpora.entries import RecordEntry
from optsum.text.readers import Reading, read_plain
from optsum.text.readers.folders import files_under
from optsum.text.readers.record_files import JSON_SUFFIXES, scan_records
from optsum.text.readers.records import optional

Summaries = str | os.PathLike[str] | Mapping[Any, str] | Sequence[str]
"""A file or a folder, summaries by topic id, or summaries in the corpus's order."""


def line_up(name: str, summaries: Summaries, ids: Sequence[str]) -> list[str]:
    """One summary for each id. A missing or doubtful one is an error, never a guess."""
    if isinstance(summaries, str | os.PathLike):
        name = os.fspath(summaries)
        keys, texts = _read(Path(summaries))
    elif isinstance(summaries, Mapping):
        keys, texts = list(map(str, summaries)), list(summaries.values())
    else:
        keys, texts = None, list(summaries)
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"{name}: each summary must be text")
    if keys is None:
        if len(texts) != len(ids):
            raise InputError(f"{name}: {len(texts)} summaries without ids for {len(ids)} topics")
        return texts
    offered, asked = Counter(keys), Counter(ids)
    for key in ids:
        if not offered[key]:
            raise InputError(f"{name}: no summary for topic {key!r}")
        if offered[key] > 1 or asked[key] > 1:
            holder = "summary" if offered[key] > 1 else "topic"
            raise InputError(f"{name}: more than one {holder} has the id {key!r}")
    by_id = dict(zip(keys, texts, strict=True))
    return [by_id[key] for key in ids]


def _read(path: Path) -> tuple[list[str] | None, list[str]]:
    """The ids, where there are any, and the summaries."""
    if path.is_dir():
        files = list(files_under(path))
        names = [file.relative_to(path).as_posix().removesuffix(file.suffix) for file in files]
        return names, list(map(read_plain, files))
    if path.suffix.lower() not in JSON_SUFFIXES:
        return None, read_plain(path).rstrip().split("\n")
    entries = list(map(RecordEntry, scan_records(path, Reading())))
    summaries = list(map(_summary, entries))
    named = any(optional(entry.record.fields, "id") is not None for entry in entries)
    return [entry.id for entry in entries] if named else None, summaries


def _summary(entry: RecordEntry) -> str:
    with entry.placed():
        fields = entry.record.fields
        for name in ("summary", "text"):
            if optional(fields, name) is not None:
                return "\n".join(entry.strings(name))
        if "error" not in fields:  # An error row of `optsum batch` stands for an empty summary.
            raise InputError("no field 'summary' or 'text'")
    return ""
