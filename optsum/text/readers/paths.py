"""From files, folders and standard input to documents of plain prose."""

import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from optsum.errors import InputError, UsageError
from optsum.text.document import Document
from optsum.text.readers import limits
from optsum.text.readers.folders import files_under
from optsum.text.readers.formats import documents_in
from optsum.text.readers.options import Reading
from optsum.text.readers.plain import decode
from optsum.text.readers.source import Source

PathName = str | os.PathLike[str]

STANDARD_INPUT = "-"


def read(paths: PathName | Iterable[PathName], reading: Reading | None = None) -> list[Document]:
    """The documents in one file or folder, or in several.

    A file gives one document, or one for each of its records or messages.

    Raises:
        InputError: A file that is named cannot be read, or holds no text. The message names it and
            the cause. One in a folder is logged as an error, and the rest go on.
    """
    named = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    return read_paths(named, reading) if named else []


def read_paths(
    paths: Iterable[PathName],
    reading: Reading | None = None,
    report: Callable[[str], None] | None = None,
) -> list[Document]:
    """As `read`, but with no paths it reads standard input. `report` is told of each file."""
    documents: list[Document] = []
    characters = 0
    for name, found in read_each(paths, reading):
        if report is not None:
            report(f"read {name}")
        documents += found
        characters += _characters(found)
        limits.check(characters, limits.TEXT_CHARACTERS, "characters of text in all")
    if not documents:
        raise InputError("no file could be read")
    return documents


def read_each(
    paths: Iterable[PathName], reading: Reading | None = None, *, go_on: bool = False
) -> Iterator[tuple[str, list[Document]]]:
    """Each file's name and documents. With `go_on`, named files are logged if unreadable too."""
    for path, in_folder in _files(paths):
        try:
            if in_folder and (Path(path).is_fifo() or Path(path).is_char_device()):
                raise InputError(f"{path}: not a regular file")  # It might never end.
            documents = _read_file(path, reading or Reading())
        except (InputError, OSError) as error:
            if not (in_folder or go_on):
                raise
            logging.getLogger("optsum").error("%s", error)
        else:
            yield _name(path), documents


def read_plain(path: PathName, encoding: str | None = None) -> str:
    """A text file as it is, whatever its suffix, encoding and line ends."""
    with _named(path):
        return decode(_load(path), encoding)


def _read_file(path: PathName, reading: Reading) -> list[Document]:
    with _named(path) as name:
        if not (data := _load(path)):
            raise InputError("it is empty")
        found = documents_in(Source.named(data, name, reading))
        if not (documents := [document for document in found if document.text.strip()]):
            raise InputError("it holds no text")
        limits.check(_characters(documents), limits.TEXT_CHARACTERS, "characters of text")
        return documents


def _files(paths: Iterable[PathName]) -> Iterator[tuple[PathName, bool]]:
    """Each file once, and whether it was found in a folder."""
    named = list(paths)
    if not named and sys.stdin.isatty():
        raise UsageError("give files or folders, or pipe text in")
    seen = set()
    for path in named or [STANDARD_INPUT]:
        in_folder = path not in ("", STANDARD_INPUT) and Path(path).is_dir()
        files: list[PathName] = list(files_under(Path(path))) if in_folder else [path]
        if not files:
            raise InputError(f"{path}: the folder holds no files")
        for file in files:
            if (place := os.path.realpath(file)) not in seen:
                seen.add(place)
                yield file, in_folder


def _load(path: PathName) -> bytes:
    if path == STANDARD_INPUT:
        data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    else:
        with Path(path).open("rb") as file:
            limits.check(os.fstat(file.fileno()).st_size, limits.FILE_BYTES, "bytes a file")
            data = file.read(limits.FILE_BYTES + 1)  # A pipe has no size to check beforehand.
    limits.check(len(data), limits.FILE_BYTES, "bytes a file")
    return data


def _name(path: PathName) -> str:
    return "standard input" if path == STANDARD_INPUT else os.fspath(path)


@contextmanager
def _named(path: PathName) -> Iterator[str]:
    """Put the file's name before whatever goes wrong with it."""
    try:
        yield _name(path)
    except OSError as error:
        raise InputError(f"{_name(path)}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{_name(path)}: {error}") from None


def _characters(documents: list[Document]) -> int:
    return sum(len(document.text) for document in documents)
