"""Chosen sentences as one text: paragraphs, turns under their speakers, lists and tables."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from optsum.text import lengths
from optsum.text.analysis import Text
from optsum.text.document import Kind
from optsum.text.lines import LIST_MARKER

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


def render(
    text: Text, order: Sequence[int], shown: Callable[[int], str], labels: Mapping[int, str]
) -> str:
    """Join sentences. Each run of them from one block gets that block's label."""
    return "".join(gap + piece for gap, piece in pieces(text, order, shown, labels))


def pieces(
    text: Text, order: Sequence[int], shown: Callable[[int], str], labels: Mapping[int, str]
) -> Iterator[tuple[str, str]]:
    """For each sentence, the white space before it, and itself with any label."""
    piece = ""
    for before, index in zip([None, *order], order, strict=False):
        block = int(text.block[index])
        gap = "" if before is None else _between(text, before, index) or lengths.separator(piece)
        label = labels.get(block, "") if before is None or text.block[before] != block else ""
        piece = label + shown(index)
        yield gap, piece


def _between(text: Text, before: int, after: int) -> str:
    """The line breaks between two sentences; none within a paragraph."""
    if text.document[before] != text.document[after]:
        return "\n\n"
    kinds = text.block_of(before).kind, text.block_of(after).kind
    listed = [is_listed(text, index) for index in (before, after)]
    if text.block[before] == text.block[after] and kinds[1] is Kind.TURN:
        return ""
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
