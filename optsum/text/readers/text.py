"""Plain text. It has no blocks: its structure is guessed later."""

from collections.abc import Iterator

from optsum.text.document import Document
from optsum.text.readers.plain import tidy
from optsum.text.readers.source import Source


def read_text(source: Source) -> Iterator[Document]:
    yield Document(tidy(source.text), name=source.name)
