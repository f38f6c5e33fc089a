"""Plain text and logs."""

from collections.abc import Iterator

from optsum.text.document import Document, Kind
from optsum.text.readers.parts import Part, assemble
from optsum.text.readers.plain import tidy
from optsum.text.readers.source import Source


def read_text(source: Source) -> Iterator[Document]:
    """It has no blocks: its structure is guessed later."""
    yield Document(tidy(source.text), name=source.name)


def read_log(source: Source) -> Iterator[Document]:
    """Each line is a block, and stays as it is written."""
    lines = enumerate(source.text.replace("\xa0", " ").split("\n"), 1)
    yield assemble((Part(Kind.CODE, line, line=at) for at, line in lines), name=source.name)
