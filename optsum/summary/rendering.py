"""Chosen sentences as one text: paragraphs, turns under their speakers, lists and tables."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from optsum.text import lengths
from optsum.text.analysis import Text, once_a_text
from optsum.text.arrays import changes, latest
from optsum.text.document import Block, Kind
from optsum.text.lines import LIST_MARKER
from optsum.text.rules.outline import outline

_BY_LINE = (Kind.ITEM, Kind.ROW, Kind.HEADER, Kind.TURN, Kind.CODE)
_APART = (Kind.HEADING, *_BY_LINE)
_OUTLINE_NUMBER = re.compile(r"(?:\d+(?:\.\d+)+|\d+\(\w{1,4}\)|[A-Z][.)]|[IVXivx]{1,5}[.)])\s")
_JUMP = 60  # Words passed over, after which the subject has changed and a paragraph starts.


def prefixes(text: Text) -> dict[int, str]:
    """By block, the speaker's label of a turn, and the bullet of a list item without a number."""
    found = {}
    for number, block in enumerate(text.blocks):
        if block.speaker:
            found[number] = " ".join(block.speaker.split()) + ": "
        elif block.kind is Kind.ITEM:
            first = min(int(text.block.searchsorted(number)), len(text) - 1)
            at = text.scan.string, text.spans[0][first]
            if not (LIST_MARKER.match(*at) or _OUTLINE_NUMBER.match(*at)):
                found[number] = "- "
    return found


@once_a_text
def labelled_block(text: Text) -> np.ndarray:
    """For each sentence, the block whose label it stands under. One speaker's turns share one."""
    names = [block.speaker or "" for block in text.blocks]
    if not (text.split and any(names)):
        return text.block
    speakers = np.array(names, dtype=object)[text.block]
    goes_on = (speakers != "") & ~changes(speakers) & ~changes(text.document)
    return text.block[latest(changes(text.block) & ~goes_on)]


def render(
    text: Text, order: Sequence[int], shown: Callable[[int], str], labels: Mapping[int, str]
) -> str:
    """Join sentences. Each run of them under one label gets that label."""
    return "".join(gap + piece for gap, piece in pieces(text, order, shown, labels))


def pieces(
    text: Text, order: Sequence[int], shown: Callable[[int], str], labels: Mapping[int, str]
) -> Iterator[tuple[str, str]]:
    """For each sentence, the white space before it, and itself with any label."""
    piece, blocks = "", labelled_block(text)
    for before, index, depth in zip([None, *order], order, _depths(text, order), strict=False):
        gap = "" if before is None else _between(text, before, index) or lengths.separator(piece)
        is_first = before is None or blocks[before] != blocks[index]
        label = "  " * depth + labels.get(int(blocks[index]), "") if is_first else ""
        piece = label + shown(index)
        yield gap, piece


def _depths(text: Text, order: Sequence[int]) -> Iterator[int]:
    """For each sentence, how many of the list items that it is nested in are shown above it."""
    levels: list[int] = []
    before = -1
    for number in text.block[list(order)].tolist():
        if number != before:
            passed = text.blocks[before + 1 : number + 1] if levels else []
            depths = (_nesting(each) for each in passed if each.kind is not Kind.CODE)
            lowest = min(depths, default=0)
            levels = [level for level in levels if level < lowest]
            block, before = text.blocks[number], number
            levels = [*levels, block.level] if block.kind is Kind.ITEM else []
        yield max(len(levels) - 1, 0)


def _nesting(block: Block) -> int:
    return block.level if block.kind is Kind.ITEM else 0


def _between(text: Text, before: int, after: int) -> str:
    """The line breaks between two sentences; none within a paragraph."""
    if text.document[before] != text.document[after]:
        return "\n\n"
    kinds = text.block_of(before).kind, text.block_of(after).kind
    listed = [is_listed(text, index) for index in (before, after)]
    if text.block[before] == text.block[after] and kinds[1] is Kind.TURN:
        return ""
    if labelled_block(text)[before] == labelled_block(text)[after] and kinds[1] is Kind.TURN:
        return "\n" if text.unwrapped(before)[-1:].isalnum() else ""
    if outline(text).level[before + 1 : after].any():
        return "\n\n"
    if text.paragraph[before] != text.paragraph[after] and (listed[1] or kinds[1] is Kind.ROW):
        return "\n"
    if text.words[before + 1 : after].sum() > _JUMP:
        return "\n\n"
    if text.block[before] != text.block[after] and text.unwrapped(before)[-1:].isalnum():
        return "\n" if all(kind in _BY_LINE for kind in kinds) else "\n\n"  # No stop ends it.
    if text.block[before] == text.block[after] or not any(kind in _APART for kind in kinds):
        return "\n\n" if listed[0] and text.paragraph[before] != text.paragraph[after] else ""
    return "\n" if all(kind in _BY_LINE for kind in kinds) else "\n\n"


def is_listed(text: Text, index: int) -> bool:
    """Whether a sentence is in a list's item, typed or marked."""
    opener = text.paragraph.searchsorted(text.paragraph[index])
    marked = LIST_MARKER.match(text.scan.string, text.spans[0][opener])
    return text.block_of(index).kind is Kind.ITEM or bool(marked)
