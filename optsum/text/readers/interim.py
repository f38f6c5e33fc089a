"""The readers that do not take a `Source` yet."""

from collections.abc import Iterator

from optsum.text.document import Document
from optsum.text.readers.plain import tidy
from optsum.text.readers.source import Source


def word(source: Source) -> Iterator[Document]:
    from optsum.text.readers.word import read_word

    yield Document(tidy(read_word(source.data)), name=source.name)
