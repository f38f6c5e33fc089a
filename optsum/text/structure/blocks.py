"""The blocks of all the documents, in the one string that analysis scans."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from optsum.text.document import Block, Document, Kind
from optsum.text.structure.marks import log_blocks, marked_blocks
from optsum.text.structure.turns import with_turns

BORDER = "\n\n"  # Stands around every document.


@dataclass(frozen=True)
class Joined:
    """Documents as one string, in which what lies between blocks is blank."""

    string: str
    borders: np.ndarray
    """Where each document starts, and where one more would."""
    blocks: list[Block]
    """Each document has at least one. They count places within their own document."""
    start: np.ndarray
    end: np.ndarray
    """Where each block is in `string`."""
    kind: np.ndarray


def join_documents(documents: Sequence[Document], *, split: bool) -> Joined:
    """Without `split`, each document is one block, whatever it holds."""
    blocks: list[Block] = []
    texts, counts = [], []
    for document in documents:
        own = _blocks_in(document) if split else ()
        texts.append(_blanked(document.text, own) if own else document.text)
        blocks += own or [Block(Kind.PARAGRAPH, 0, len(document.text))]
        counts.append(len(own) or 1)
    borders = np.cumsum([0, *map(len, texts)]) + len(BORDER) * np.arange(1, len(texts) + 2)
    kind, start, end = np.array([block[:3] for block in blocks], dtype=np.intp).reshape(-1, 3).T
    origin = borders[:-1].repeat(counts)
    return Joined(
        BORDER.join(["", *texts, ""]), borders, blocks, start + origin, end + origin, kind
    )


def _blocks_in(document: Document) -> Sequence[Block]:
    text = document.text
    return with_turns(text, document.blocks or log_blocks(text) or marked_blocks(text))


def _blanked(text: str, blocks: Sequence[Block]) -> str:
    """The text with labels and marks overwritten, so that every place stays where it is."""
    pieces, done = [], 0
    for block in blocks:
        pieces += [_blank(text[done : block.start]), text[block.start : block.end]]
        done = block.end
    return "".join([*pieces, _blank(text[done:])])


def _blank(gap: str) -> str:
    return gap if gap.isspace() else "\n" * len(gap)
