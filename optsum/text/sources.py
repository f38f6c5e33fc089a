"""Documents as callers give them: strings of text, paths to read, and `Document`s."""

import os
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from optsum.errors import InputError
from optsum.text.document import Document

Source: TypeAlias = str | os.PathLike[str] | Document
Sources: TypeAlias = Source | Iterable[Source]


def as_documents(sources: Sources) -> list[Document]:
    """A string is text, never a file's name. A path may be a folder, or hold several records."""
    if isinstance(sources, str | os.PathLike | Document):
        sources = [sources]
    elif isinstance(sources, bytes | Mapping) or not isinstance(sources, Iterable):
        kind = type(sources).__name__
        raise InputError(f"documents must be strings, paths or Documents, not {kind}")
    documents: list[Document] = []
    for position, source in enumerate(sources):
        if isinstance(source, os.PathLike):
            from optsum.text.readers import read_paths

            documents += read_paths([source])
        elif isinstance(source, str | Document):
            documents.append(Document(source) if isinstance(source, str) else source)
        else:
            raise InputError(f"document {position} is {type(source).__name__}, not text")
    return documents
