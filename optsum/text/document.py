"""A document: its text, what is known about it, and the typed blocks that it is made of."""

import datetime
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

from optsum.errors import InputError


class Kind(IntEnum):
    """What a block is."""

    PARAGRAPH = 0
    HEADING = 1
    ITEM = 2
    """Of a list. It keeps its number, but not its bullet."""
    ROW = 3
    """Of a table, with " | " between its cells."""
    HEADER = 4
    """The row that names the columns of the rows below it."""
    CODE = 5
    """Kept as it is written, line breaks included. Also a displayed formula."""
    TURN = 6
    """What one speaker says, without the name or the time."""
    CAPTION = 7
    NOTE = 8
    """A footnote or endnote."""
    REFERENCE = 9
    """An entry of a bibliography."""
    FURNITURE = 10
    """What stands around the text: a running head, byline, teaser, signature or notice."""
    QUOTED = 11
    """An earlier message, as a reply repeats it."""


class Block(NamedTuple):
    """`text[start:end]` of its document."""

    kind: Kind
    start: int
    end: int
    level: int = 0
    """The depth of a heading or a list item, from 1."""
    speaker: str | None = None
    time: str | None = None
    """When a turn starts, as the source writes it."""
    line: int | None = None
    """Where it starts in its file, from 1, in a format that is written in lines."""
    language: str = ""
    """Of code, as its fence names it."""


PROSE = (Kind.PARAGRAPH, Kind.ITEM, Kind.TURN)
"""The kinds of block that hold the running text."""
WHOLE = (Kind.HEADING, Kind.ROW, Kind.HEADER, Kind.CODE, Kind.REFERENCE)
"""The kinds that are never split into sentences."""

UNREADABLE = "\ufffc"
"""Stands in the text for a formula or symbol that has no faithful rendering."""


@dataclass(frozen=True, repr=False)
class Document:
    """The text of one file or record, or a text of the caller's own."""

    text: str
    _: KW_ONLY
    name: str = ""
    title: str | None = None
    date: datetime.date | str | None = None
    """A date, a time, or either in ISO 8601."""
    metadata: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """The caller's own. Each chosen sentence hands it back."""
    blocks: tuple[Block, ...] = ()
    """In order; what lies between is not summarized. Plain text has none, and is guessed at."""
    pages: tuple[tuple[int, int], ...] = ()
    """For a format that has pages, each offset in `text` where the page changes, and the page."""

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"a document's text must be a string, not {type(self.text).__name__}")
        edges = [0, *(edge for block in self.blocks for edge in block[1:3]), len(self.text)]
        if edges != sorted(edges):
            raise InputError("a document's blocks must lie within its text, in order and apart")

    def __repr__(self) -> str:
        return f"Document({self.text[:40]!r}, name={self.name!r}, {len(self.blocks)} blocks)"

    def page_at(self, offset: int) -> int | None:
        """The page, counted from 1, that holds this character of the text."""
        turns = bisect_right(self.pages, offset, key=lambda turn: turn[0])
        return self.pages[turns - 1][1] if turns else None

    def cite(self, offset: int) -> str:
        """The name, with the page of this character if there are pages."""
        page = self.page_at(offset)
        return self.name if page is None else f"{self.name}, p. {page}"
