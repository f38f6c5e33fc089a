"""What `compare` and `sweep` work on: documents, instance files and corpora, as named cases."""

import io
import logging
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from optsum.errors import InputError, UsageError
from optsum.problem import Problem
from optsum.problem.instance import FORMAT, Instance, read_instance
from optsum.studies.corpora.corpus import Topic, read_corpus
from optsum.studies.table import plural
from optsum.text.readers import Document, Reading, read_paths
from optsum.text.readers.folders import files_under, walk
from optsum.text.readers.record_files import JSON_SUFFIXES, is_packed, unpack

log = logging.getLogger("optsum")

_HEAD_BYTES = 1 << 20
_INSTANCE = re.compile(rf'"format"\s*:\s*"{FORMAT}"|"lengths"\s*:\s*\['.encode())
_PROSE = re.compile(r"^.{256}|\n|[。！？]|\s.*[.!?][\"')”’]?\s*$")
_CORPUS = re.compile(rb'"(documents|references)"\s*:', re.IGNORECASE)


@dataclass(frozen=True)
class Case:
    """One thing to solve: text that settings turn into a problem, or a problem as it is."""

    name: str
    source: Topic | Instance


def gather_cases(
    given: Any, reading: Reading | None = None, *, join_folders: bool = False
) -> list[Case]:
    """The cases in a path or problem, or in a list or a dict by name of them.

    An item is a path, a `Document`, a `Problem`, an `Instance`, a topic, or a list of documents.
    Loose documents and their files make one case together. So does each folder of them, unless
    `join_folders` adds it to that one.
    """
    if isinstance(given, Mapping) and "documents" not in given:
        cases = [
            replace(case, name=str(name) if len(found) == 1 else f"{name}/{case.name}")
            for name, item in given.items()
            if (found := gather_cases([item], reading))
            for case in found
        ]
    else:
        single = isinstance(given, str | Mapping) or not isinstance(given, Iterable)
        cases = list(_cases([given] if single else given, reading, join_folders))
    if not cases:
        raise InputError("there are no problems to work on")
    seen: Counter[str] = Counter()
    for place, case in enumerate(cases):
        seen[case.name] += 1
        if seen[case.name] > 1:
            cases[place] = replace(case, name=f"{case.name} ({seen[case.name]})")
    return cases


def with_texts(given: Any) -> Any:
    """Where a string may be a path or a text, each one that can only be text as a `Document`."""
    if isinstance(given, str):
        return Document(given) if _PROSE.search(given) and not os.path.lexists(given) else given
    if isinstance(given, Mapping):
        named = "documents" not in given
        return {name: with_texts(item) for name, item in given.items()} if named else given
    if isinstance(given, Iterable):
        return [with_texts(item) if isinstance(item, str) else item for item in given]
    return given


def _cases(items: Iterable[Any], reading: Reading | None, join_folders: bool) -> Iterator[Case]:
    loose: list[str | Document] = []
    for number, item in enumerate(items, 1):
        if isinstance(item, Case):
            yield item
        elif isinstance(item, Problem | Instance):
            yield Case(str(number), Instance(item) if isinstance(item, Problem) else item)
        elif isinstance(item, Document):
            loose.append(item)
        elif isinstance(item, str | os.PathLike):
            if found := list(_prepared_cases(os.fspath(item), reading)):
                yield from found
            elif os.path.isdir(item) and not join_folders:  # noqa: PTH112  # Path("") is a folder.
                yield _document_case([os.fspath(item)], reading)
            else:
                loose.append(os.fspath(item))
        elif isinstance(item, Topic | Mapping | Sequence):
            topic = next(read_corpus([item], reading))
            named = isinstance(item, Topic) or (isinstance(item, Mapping) and "id" in item)
            yield Case(topic.id if named else str(number), topic)
        else:
            raise UsageError(f"expected documents, problems or topics, not {type(item).__name__}")
    if loose:
        yield _document_case(loose, reading)


def _prepared_cases(name: str, reading: Reading | None) -> Iterator[Case]:
    """The cases of an instance file, a corpus, or a folder that holds some; none for documents."""
    path = Path(name)
    if name and path.is_dir():
        if any((folder / "documents").is_dir() for folder, _ in walk(path, leaves="documents")):
            yield from _topics(name, reading)
        elif any(map(_kind, files_under(path))):
            yield from _collection(path, reading)
    elif (kind := _kind(path)) == "instance":
        yield Case(name, read_instance(name))
    elif kind == "corpus":
        yield from _topics(name, reading)


def _collection(root: Path, reading: Reading | None) -> Iterator[Case]:
    """Every instance file and corpus under `root`, and each folder that holds only documents."""
    for folder, files in walk(root):
        prepared = [file for file in files if _kind(file)]
        for file in prepared:
            yield from _prepared_cases(str(file), reading)
        if files and not prepared:
            yield replace(_document_case(list(map(str, files)), reading), name=str(folder))
        elif others := len(files) - len(prepared):
            log.info(
                "%s: passed over %s beside instances or corpora", folder, plural(others, "file")
            )


def _kind(path: Path) -> str | None:
    """Whether a file is an "instance" or a "corpus", by the fields near its start."""
    if not path.is_file() or not (is_packed(path) or path.suffix.lower() in (*JSON_SUFFIXES, "")):
        return None
    try:
        file = io.BytesIO(unpack(path, Reading()).data) if is_packed(path) else path.open("rb")
        with file:
            head = file.read(_HEAD_BYTES).replace(b"\0", b"")  # UTF-16 then reads as ASCII.
    except (OSError, InputError):
        return None  # The reader of documents reports it.
    return "instance" if _INSTANCE.search(head) else "corpus" if _CORPUS.search(head) else None


def _topics(name: str, reading: Reading | None) -> Iterator[Case]:
    return (Case(topic.id, topic) for topic in read_corpus(name, reading))


def _document_case(items: Sequence[str | Document], reading: Reading | None) -> Case:
    documents: list[Document] = []
    for are_paths, run in groupby(items, lambda item: isinstance(item, str)):
        found: list[Any] = list(run)
        documents += read_paths(found, reading) if are_paths else found
    first = items[0] if isinstance(items[0], str) and items[0] != "-" else documents[0].name
    name = f"{first} and {len(items) - 1} more" if first and len(items) > 1 else first
    return Case(name or "documents", Topic(name or "documents", documents))
