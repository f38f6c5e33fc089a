"""What every reader of a structured format yields, and how that becomes a `Document`."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from optsum.text.document import Block, Document, Kind
from optsum.text.readers.plain import tidy


class Part(NamedTuple):
    """A block that has its own text, and no place yet. The fields are those of `Block`."""

    kind: Kind
    text: str
    """With wrapping undone: a line break that is left is one that the author made."""
    level: int = 0
    speaker: str | None = None
    time: str | None = None
    line: int | None = None
    pages: tuple[tuple[int, int], ...] = ()
    """Each offset in `text` where a page starts, and the page."""
    language: str = ""


def row(cells: Iterable[str], *, header: bool = False, **place: Any) -> Part:
    """A table's row. Empty cells keep their places, so that each value stays under its column."""
    texts = [" ".join(cell.split()) for cell in cells]
    text = " | ".join(texts) if any(texts) else ""
    return Part(Kind.HEADER if header else Kind.ROW, text, **place)


def assemble(parts: Iterable[Part], **about: Any) -> Document:
    """The parts as one text with a blank line between them. `about` goes to `Document`."""
    texts: list[str] = []
    blocks: list[Block] = []
    pages: list[tuple[int, int]] = []
    start = 0
    for part in parts:
        if not (text := _cleaned(part.text, part.kind)).strip():
            continue
        for offset, page in part.pages:
            if not pages or pages[-1][1] != page:
                pages.append((start + len(_cleaned(part.text[:offset], part.kind)), page))
        end = start + len(text)
        details = part.level, part.speaker, part.time, part.line, part.language
        blocks.append(Block(part.kind, start, end, *details))
        texts.append(text)
        start = end + 2
    return Document("\n\n".join(texts), blocks=tuple(blocks), pages=tuple(pages), **about)


def _cleaned(text: str, kind: Kind) -> str:
    if kind is Kind.CODE:
        return tidy(text).strip("\n").rstrip()
    return "\n".join(filter(None, (" ".join(line.split()) for line in tidy(text).split("\n"))))
