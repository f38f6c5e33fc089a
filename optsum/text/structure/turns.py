"""Who says what, in transcripts and chats that are written as ordinary lines."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import dropwhile

from optsum.text.document import Block, Kind
from optsum.text.patterns import compiled
from optsum.text.structure.labels import (
    COLON,
    STOP,
    Label,
    Likeness,
    Style,
    labels_in,
    labels_inside_lines,
    possible_styles,
)

_TURN_CHARACTERS = 3000  # Labels that lie further apart, on average, are strays in prose.
_TITLE_CHARACTERS = 200  # What may stand above a text that opens with a turn.
_FIRST_PERSON = r"\b(?:I|[Ww]e|[Mm][ey]|[Oo]ur|[Ii]ch|[Ww]ir|[Jj]e|[Nn]ous|[Yy]o|[Яя])\b"
_SPOKEN_CHARACTERS = 500  # Speech has one of those at least this often.
_NAMES_ONLY = r"[A-Z][\w'’-]+(?:,? [A-Z][\w'’-]+){1,9}\r?\n"
_CODE_CHARACTERS = 300  # A manual has a sign of code more often than this.
_SENTENCE = re.compile(r"\s*+(?:[^\n.?!。？！।؟]|\n(?![\r\n]|\w+:)|\.\w){0,200}+(?!\n)")
_LINE = re.compile(r"\S.*")
_SPEAKING = (Kind.PARAGRAPH, Kind.ITEM)


def with_turns(text: str, blocks: Sequence[Block]) -> Sequence[Block]:
    """The blocks, with their paragraphs as turns if the text is a transcript.

    A turn runs from its label to the next label or heading. The labels are left between blocks.
    """
    if any(block.speaker for block in blocks):
        return blocks
    lines = f"\n{text}"
    by_style = (_labels(text, lines, style, blocks) for style in possible_styles(lines))
    labels = max(by_style, key=len)
    if not labels:
        return blocks
    return list(_turns(blocks or [Block(Kind.PARAGRAPH, 0, len(text))], labels))


def _labels(text: str, lines: str, style: Style, blocks: Sequence[Block]) -> list[Label]:
    """The labels of one style, if they make the text a transcript."""
    found = list(labels_in(lines, style))
    if found and style is COLON:
        found = _with_inner(text, found)
    if len(found) < 2:
        return []
    if style is STOP:  # Between "Q." and "A.", a court writes "THE JUDGE:".
        found = sorted(found + [each for each in labels_in(lines, COLON) if each.speaker.isupper()])
    found = list(_in_prose(found, blocks)) if blocks else found
    turns = Counter(label.speaker for label in found)
    found = _without_wrapped(text, found, turns if style.is_plain and style is not STOP else None)
    # "Chair: Ann Lund" above the first turn tells who was there.
    found = list(
        dropwhile(
            lambda each: turns[each.speaker] < 2 and compiled(_NAMES_ONLY).match(text, each.end),
            found,
        )
    )
    sure = [
        label
        for label in found
        if label.likeness is Likeness.NAME
        or (label.likeness is Likeness.PHRASE and (label.time or turns[label.speaker] > 1))
    ]
    if len(sure) < 2 or not _is_transcript(text, sure, style):
        return []
    if len(sure) == len(found):
        return sure
    # Where every turn is one paragraph, whatever opens another is no part of it.
    spoken = [label for label in found if label.start >= sure[0].start]
    breaks = len(re.findall(r"[.?!][ \r]*+\n\s*+(?=\S)", text[sure[0].start :]))
    return sorted({*sure, *(each for each in spoken if breaks < len(spoken) or _is_small(each))})


def _in_prose(labels: list[Label], blocks: Sequence[Block]) -> Iterator[Label]:
    starts = [block.start for block in blocks]
    for label in labels:
        kind = blocks[max(bisect_right(starts, label.start) - 1, 0)].kind
        if kind in (*_SPEAKING, Kind.HEADING):
            yield label._replace(is_item=True) if kind is Kind.ITEM else label


def _is_small(label: Label) -> bool:
    """A name in small letters: a sentence would open with a capital."""
    return label.likeness is Likeness.PHRASE and label.speaker.islower()


def _with_inner(text: str, labels: list[Label]) -> list[Label]:
    inner = list(labels_inside_lines(text, labels))
    turns = Counter(label.speaker for label in labels + inner)
    returning = [label for label in inner if turns[label.speaker] > 1]
    return sorted(labels + (inner if len(returning) > len(labels) else returning))


def _without_wrapped(text: str, labels: list[Label], turns: Counter[str] | None) -> list[Label]:
    """Without words that only wrapping brought to the start of a line, inside a sentence.

    With `turns`, the count for each speaker, full names and those who come back are kept.
    """
    before = (text[max(label.start - 3, 0) : label.start].rstrip("\r\n") for label in labels)
    inside = [
        len(end) == 2 and (end[1].isalpha() or end[1] == ",") and not label.time
        for label, end in zip(labels, before, strict=True)
    ]
    if turns and 3 * sum(inside) > len(labels):  # A chat, whose turns need no stop.
        return labels
    pairs = zip(labels, inside, strict=True)
    return [
        label
        for label, is_inside in pairs
        if not is_inside or (turns and (turns[label.speaker] > 1 or _is_full_name(text, label)))
    ]


def _is_full_name(text: str, label: Label) -> bool:
    is_name = label.likeness is Likeness.NAME and " " in label.speaker
    return is_name and label.speaker[0].isupper() and text[label.end : label.end + 1].isupper()


def _is_transcript(text: str, labels: list[Label], style: Style) -> bool:
    """They speak much of the text, and are timed, or come back, or have nearly every line."""
    spoken = len(text) - labels[0].start
    is_timed = all(label.time for label in labels)
    if spoken <= len(text) / (4 if is_timed or len(labels) > 5 else 2):
        return False
    if is_timed and style.is_plain:
        return True
    turns = Counter(label.speaker for label in labels)
    returning = [count for count in turns.values() if count > 1]
    come_back = len(returning) >= 2 and sum(returning) >= 0.6 * len(labels)
    if not come_back and (len(turns) < 2 or not style.is_plain or labels[0].is_item):
        return False
    is_dense = spoken < _TURN_CHARACTERS * len(labels)
    if style.is_plain and len(labels) >= 0.6 * len(_LINE.findall(text, labels[0].start)):
        return True
    if sum(map(text.count, "=`{")) * _CODE_CHARACTERS > len(text):
        return False
    if 2 * sum(bool(_SENTENCE.match(text, label.end)) for label in labels) < len(labels):
        return False  # Fields, such as "Type: string".
    if not style.is_plain:
        return is_dense and (is_timed or _is_speech(text))
    opens = labels[0].start < _TITLE_CHARACTERS and style is COLON
    if come_back:
        return is_dense or opens
    # A few long speeches.
    return opens and (_is_speech(text) or (is_dense and all(" " in name for name in turns)))


def _is_speech(text: str) -> bool:
    return len(compiled(_FIRST_PERSON).findall(text)) * _SPOKEN_CHARACTERS >= len(text)


def _turns(blocks: Sequence[Block], labels: list[Label]) -> Iterator[Block]:
    starts = [label.start for label in labels]
    current: Label | None = None
    for block in blocks:
        own = labels[bisect_left(starts, block.start) : bisect_left(starts, block.end)]
        # A name on a line of its own is often set as a heading.
        if block.kind not in _SPEAKING and not (block.kind is Kind.HEADING and own):
            current = None if block.kind is Kind.HEADING else current
            yield block
            continue
        start = max(block.start, current.end if current else 0)
        for label in [*own, None]:
            end = block.end if label is None else label.start
            if start < end and current is None:
                yield block._replace(start=start, end=end)
            elif start < end and current is not None:
                line = block.line if start == block.start or len(own) < 2 else None
                yield Block(Kind.TURN, start, end, 0, current.speaker, current.time, line)
            if label is not None:
                current, start = label, label.end
