"""Corpora: topics streamed from a JSON Lines file, a tree of folders, or memory."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Literal

from optsum.errors import InputError, UsageError
from optsum.studies.corpora.entries import (
    CorpusEntry,
    FilesEntry,
    GivenEntry,
    RecordEntry,
    Topic,
    digest,
)
from optsum.text.readers import Document, Reading
from optsum.text.readers.folders import files_under, walk
from optsum.text.readers.record_files import holds_records, scan_records
from optsum.text.readers.records import Record

__all__ = ["Corpus", "Topic", "count_entries", "document_groups", "read_corpus", "scan_corpus"]

Loose = Literal["folder", "file"]
Material = str | os.PathLike[str] | Document
Corpus = Material | Iterable[Topic | Mapping[str, Any] | Material | Sequence[Material]]
"""A path, or topics in memory: each a `Topic`, a mapping of its fields, or just its documents."""


def read_corpus(corpus: Corpus, reading: Reading | None = None) -> Iterator[Topic]:
    """Stream the topics of a corpus, raising InputError at the first that cannot be used.

    A file holds one JSON object a line: `documents`, and optionally `id`, `references`, `query`
    and `language`. In a tree of folders, a topic is a folder that holds `documents/`, and
    optionally `references/` and `query.txt`.
    """
    return (entry.load() for entry in scan_corpus(corpus, reading))


def scan_corpus(
    corpus: Corpus,
    reading: Reading | None = None,
    *,
    loose: Loose | None = None,
    skip: Path | None = None,
) -> Iterator[CorpusEntry]:
    """Stream the entries of a corpus in order, without loading them.

    In a tree, files outside any topic's folder are passed over, unless `loose` makes a topic of
    each "folder" of them, or of each "file". `skip` is one more file to pass over.
    """
    reading = reading or Reading()
    entries: Iterator[CorpusEntry]
    if not isinstance(corpus, str | os.PathLike):
        entries, empty = _scan_memory(corpus, reading), "the corpus holds no topics"
    elif os.path.isdir(corpus):  # noqa: PTH112  # Path("") would be the working folder.
        entries = _scan_folders(Path(corpus).resolve(), reading, loose, skip)
        empty = f"{corpus}: found no {'files' if loose else 'folder named documents'} in it"
    elif (path := Path(corpus)).is_file() and not holds_records(path, reading):
        return iter([FilesEntry(path.parent, reading, path.name, [path])])
    else:
        entries = map(RecordEntry, scan_records(corpus, reading))
        empty = f"{corpus}: the file holds no records"
    for first in entries:
        return chain([first], entries)
    raise InputError(empty)


def read_referenced(corpus: Corpus, reading: Reading | None = None) -> list[Topic]:
    """Every topic of a corpus, in which each must have a reference."""
    from optsum.studies.scoring.rouge import tokenize

    topics = list(read_corpus(corpus, reading))
    if bare := [topic.id for topic in topics if not any(map(tokenize, topic.references))]:
        more = f", nor have {len(bare) - 1:,} more" if len(bare) > 1 else ""
        raise InputError(f"topic {bare[0]!r} has no references{more}")
    return topics


def count_entries(corpus: Corpus, **options: Any) -> int | None:
    """How many entries there are, or None for a stream that can be read only once."""
    if not isinstance(corpus, str | os.PathLike):
        return len(corpus) if isinstance(corpus, Sized) else None
    rereadable = Path(corpus).is_file() or Path(corpus).is_dir()
    return sum(1 for _ in scan_corpus(corpus, **options)) if rereadable else None


def _scan_memory(topics: Any, reading: Reading) -> Iterator[GivenEntry]:
    if isinstance(topics, Document):
        topics = [topics]
    if isinstance(topics, Mapping) or not isinstance(topics, Iterable):
        raise UsageError(f"a corpus is a path or a list of topics, not {type(topics).__name__}")
    for number, topic in enumerate(topics, 1):
        field = reading.field
        if isinstance(topic, Topic):
            topic, field = vars(topic), None
        elif not isinstance(topic, Mapping):
            name = os.fspath(topic) if isinstance(topic, os.PathLike) else None
            name = topic.name if isinstance(topic, Document) else name
            topic, field = {"id": name, "documents": topic} if name else {"documents": topic}, None
        fields = {name: _listed(value) for name, value in topic.items()}
        record = Record(file="", unit="topic", number=number, field=field, value=fields)
        yield GivenEntry(record, reading)


def _listed(value: Any) -> Any:
    """An array or a column of a data frame, as plain values."""
    return value.tolist() if hasattr(value, "tolist") else value


def _scan_folders(
    root: Path, reading: Reading, loose: Loose | None, skip: Path | None
) -> Iterator[FilesEntry]:
    """Stream the topics under `root`, in order of name, passing over hidden files and folders."""
    entry = partial(FilesEntry, root, reading)
    for folder, files in walk(root, leaves="documents"):
        references: list[Path] = []
        query = None
        # A folder that may not be opened might be a topic: it fails as one, and is not passed over.
        closed = [path for path in files if path.is_dir()]
        yield from (entry(path.relative_to(root).as_posix(), [path]) for path in closed)
        if (folder / "documents").is_dir():
            files = [path for path in files_under(folder / "documents") if path != skip]
            references = list(files_under(folder / "references"))
            query = folder / "query.txt" if (folder / "query.txt").exists() else None
        elif not (loose and (files := [path for path in files if path not in (skip, *closed)])):
            continue
        if loose == "file":
            for path in files:
                yield entry(path.relative_to(root).as_posix(), [path], query=query)
        elif folder != root:
            yield entry(folder.relative_to(root).as_posix(), files, references, query)
        elif references and (pairs := _pairs(root, files, references)):
            yield from (entry(*pair, query) for pair in pairs)
        else:
            yield entry(root.name, files, references, query)


def _pairs(
    root: Path, documents: list[Path], references: list[Path]
) -> list[tuple[str, list[Path], list[Path]]]:
    """A topic for each entry of `documents/`, if those of `references/` are named after them."""
    sources = _by_entry(root / "documents", documents)
    targets = _by_entry(root / "references", references)
    if targets.keys() - sources.keys():
        return []
    return [(name, paths, targets[name]) for name, paths in sources.items()]


def _by_entry(folder: Path, paths: Iterable[Path]) -> dict[str, list[Path]]:
    entries = defaultdict(list)
    for path in paths:
        entries[path.relative_to(folder).with_suffix("").parts[0]].append(path)
    return entries


def document_groups(topics: Iterable[Topic]) -> list[int]:
    """A group number for each topic; topics linked by shared documents get the same one.

    A cross-validation fold must take whole groups, or it is tested on text it was fitted to.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    first_holder: dict[str, int] = {}
    links = []
    for index, topic in enumerate(topics):
        keys = filter(None, (" ".join(text.split()) for text in topic.texts))
        holders = [first_holder.setdefault(digest(key), index) for key in keys]
        links += [(index, holder) for holder in (index, *holders)]
    if not links:
        return []
    graph = coo_array(([True] * len(links), tuple(zip(*links, strict=True))))
    return connected_components(graph, directed=False)[1].tolist()
