"""A corpus's entries, which are cheap to find and to send, and the topics that they load.

Loading is a step of its own, so that workers can do it and one bad entry need not stop the rest.
"""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from optsum.errors import InputError
from optsum.text.readers import Document, Reading, read
from optsum.text.readers.folders import files_under
from optsum.text.readers.records import Record, described, optional, texts


@dataclass(frozen=True)
class Topic:
    """Documents to summarize together, and the summaries to measure the result against."""

    id: str
    documents: Sequence[Document]
    references: Sequence[str] = ()
    query: str | None = None
    language: str | None = None

    @property
    def texts(self) -> list[str]:
        return [document.text for document in self.documents]


@dataclass(frozen=True)
class RecordEntry:
    """A record of a JSON or CSV file."""

    record: Record

    @property
    def id(self) -> str:
        """The record's own id where one can be read, else its number."""
        try:
            return self._id()
        except InputError:
            return str(self.record.number)

    def fingerprint(self) -> str:
        """Changes whenever the record does."""
        record = self.record
        content = record.line or json.dumps(record.value, default=_content, skipkeys=True)
        return digest(f"{record.number} {content}")

    def load(self) -> Topic:
        with self.placed():
            documents = self._read(self.record)
            if not any(document.text.strip() for document in documents):
                raise InputError("it holds no text")
            references = [text for text in self.strings("references") if text.strip()]
            return Topic(self._id(), documents, references, *map(self._note, ("query", "language")))

    def strings(self, name: str) -> list[str]:
        """The texts in a field that may be missing."""
        value = optional(self.record.fields, name)
        field = replace(self.record, line=None, field=name, value={name: value})
        return [document.text for document in self._read(field)]

    @contextmanager
    def placed(self) -> Iterator[None]:
        """Put the record's place before whatever is wrong with it."""
        try:
            yield
        except InputError as error:
            place = ", ".join(filter(None, (self.record.file, self.record.place)))
            raise InputError(f"{place}: {error}") from None

    def _read(self, record: Record) -> list[Document]:
        return record.documents()

    def _id(self) -> str:
        value = optional(self.record.fields, "id")
        if isinstance(value, bool | list | dict):
            raise InputError("'id' must be a string or a number")
        return str(self.record.number if value is None else value)

    def _note(self, name: str) -> str | None:
        value = optional(self.record.fields, name)
        if value is not None and not isinstance(value, str):
            raise InputError(f"{name!r} must be a string")
        return (value or "").strip() or None


@dataclass(frozen=True)
class GivenEntry(RecordEntry):
    """A topic in memory. As in `summarize()`, a string stays as it is and a `Path` is read."""

    reading: Reading

    def _read(self, record: Record) -> list[Document]:
        documents = []
        for item, beside in texts(record.fields, record.field, str | os.PathLike | Document):
            if isinstance(item, os.PathLike):
                documents += read(item, self.reading)
            else:
                documents.append(described(item, beside, "") if isinstance(item, str) else item)
        return documents


@dataclass(frozen=True)
class FilesEntry:
    """The files of one topic in the tree at `root`, not yet read."""

    root: Path
    reading: Reading
    id: str
    documents: Sequence[Path]
    references: Sequence[Path] = ()
    query: Path | None = None

    def fingerprint(self) -> str:
        """Changes whenever the topic's documents or query do."""
        paths = [*self.documents, *([self.query] if self.query else [])]
        return digest(repr([self.id, [(self._name(path), checksum(path)) for path in paths]]))

    def load(self) -> Topic:
        if not self.documents:
            raise InputError(f"{self.id}: the documents folder holds no files")
        documents = self._read(self.documents)
        query = " ".join(each.text for each in self._read([self.query] if self.query else []))
        return Topic(
            id=self.id,
            documents=[replace(each, name=self._name(each.name)) for each in documents],
            references=[each.text for each in self._read(self.references)],
            query=query.strip() or None,
        )

    def _read(self, paths: Sequence[Path]) -> list[Document]:
        for path in paths:
            if path.is_fifo() or path.is_char_device():  # It might never end.
                raise InputError(f"{path}: not a regular file")
        return [document for path in paths for document in read(path, self.reading)]

    def _name(self, path: str | Path) -> str:
        return Path(path).relative_to(self.root).as_posix()


CorpusEntry = RecordEntry | FilesEntry


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]


def checksums(path: Path) -> list[str]:
    """Of a file, or of each file in a folder."""
    return list(map(checksum, [*files_under(path)] or [path]))


def checksum(path: Path) -> str:
    try:
        if not path.is_file():
            return "not a file"
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return "unreadable"  # Loading it will say why.


def _content(value: Any) -> Any:
    """What stands in a fingerprint for an object that JSON has no form for."""
    if isinstance(value, Document):
        return vars(value)
    if isinstance(value, os.PathLike):
        return checksums(Path(value))
    return value.isoformat() if hasattr(value, "isoformat") else type(value).__name__
