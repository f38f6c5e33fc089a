"""The readers that do not take a `Source` yet."""

from collections.abc import Iterator

from optsum.text.document import Document
from optsum.text.readers.plain import tidy
from optsum.text.readers.source import Source


def word(source: Source) -> Iterator[Document]:
    from optsum.text.readers.word import read_word

    yield Document(tidy(read_word(source.data)), name=source.name)


def html(source: Source) -> Iterator[Document]:
    from optsum.text.readers.markup import read_html

    yield Document(tidy(read_html(tidy(source.text))), name=source.name)


def markdown(source: Source) -> Iterator[Document]:
    from optsum.text.readers.markup import read_markdown

    yield Document(tidy(read_markdown(tidy(source.text))), name=source.name)
