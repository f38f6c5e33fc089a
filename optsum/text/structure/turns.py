"""Who says what, in transcripts and chats that are written as ordinary lines."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from optsum.text.document import Block, Kind

_CLOCK = r"\d{1,2}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,3})?(?:\s?[AaPp][Mm])?"
_TIME = rf"(?:\d{{1,4}}[./-]\d\d?[./-]\d{{1,4}}[, T]{{1,2}})?{_CLOCK}"
_NAME = r"[^\s:：\d\[(<][^\n:：\[(]{0,39}+"
# The ways to write a label, each after a line feed and with a sign that most other texts lack.
_STYLES = [
    (signs, re.compile(rf"\n[ \t]{{0,8}}{pattern}", re.VERBOSE))
    for signs, pattern in [
        # "Ann: ", "[0:03] Ann: ", "3/1/24, 10:15 - Ann: ", "Ann (0:03): "
        (
            ":：",
            rf"""(?:[\[(]?(?P<time>{_TIME})[\])]?[ \t]+(?:-[ ])?)?
                (?P<name>{_NAME}(?:\([^\d\n()][^\n()]{{0,40}}\))?)
                (?:[\[(](?P<later>{_TIME})[\])])?(?::\s|：)""",
        ),
        # "0:03 --> 0:08", and "Ann" on the next line.
        (">", rf"(?P<time>{_TIME})[ ]-->[ ]{_CLOCK}[ \r]*\n(?P<name>{_NAME})\n"),
        # "Ann  0:03" or "Ann [10:15 AM]" on a line of its own.
        (":", rf"(?P<name>[^\s\d][^\n:]{{0,39}})[ \t][\[(]?(?P<time>{_TIME})[\])]?[ \r]*\n"),
        # "[10:15] <ann> "
        (">", rf"(?:\[?(?P<time>{_TIME})\]?[ ])?<(?P<name>[\w.-]{{2,20}})>[ ]"),
        # "CHAIR LUND. ", as hearings and plays have it.
        (
            ".",
            r"(?P<name>(?:M[RS]S?\.[ ])?[A-Z]{3,20}(?:[ '-][A-Z]{2,20}){0,2})\.[ ](?=[A-Z][a-z ])",
        ),
    ]
]
# Labels that name a part of the text, and not a person.
_NO_SPEAKER = re.compile(
    r"(?:note|nb|tip|hint|warning|caution|important|example|examples|source|sources|photo|image"
    r"|credit|caption|update|updated|related|read(?: more)?|see also|watch|video|figure|fig\.?"
    r"|table|step|chapter|section|part|article|title|date|time|from|to|cc|sent|subject|re|pros|cons"
    r"|https?|args|returns|raises|input|output|proof|theorem|lemma|definition|present|absent"
    r"|attendees|action|decision|location|agenda|remarque|hinweis|quelle|nota)\b[\s\d.]*",
    re.IGNORECASE,
)
_PARTICLES = frozenset(("van", "von", "de", "der", "den", "la", "le", "al", "bin", "of", "the"))
_TURN_CHARACTERS = 3000  # Labels that lie further apart, on average, are strays in prose.
_SPEAKING = (Kind.PARAGRAPH, Kind.ITEM)


class _Label(NamedTuple):
    start: int
    end: int
    speaker: str
    time: str | None


def with_turns(text: str, blocks: Sequence[Block]) -> Sequence[Block]:
    """The blocks, with their paragraphs as turns if the text is a transcript.

    A turn runs from its label to the next label or heading. The labels are left between blocks.
    """
    lines = f"\n{text}"
    found = (list(_labels(lines, style)) for signs, style in _STYLES if _has_any(text, signs))
    labels = max(found, key=len, default=[])
    if not _is_transcript(text, labels) or any(block.speaker for block in blocks):
        return blocks
    return list(_turns(blocks or [Block(Kind.PARAGRAPH, 0, len(text))], labels))


def _has_any(text: str, signs: str) -> bool:
    return any(sign in text for sign in signs)


def _labels(lines: str, style: re.Pattern[str]) -> Iterator[_Label]:
    match = style.search(lines)
    while match:
        parts = match.groupdict()
        if _is_name(name := parts["name"].strip(" \t\r*")):
            time = parts.get("time") or parts.get("later")
            yield _Label(match.start(), match.end() - 1, name, time)
        match = style.search(lines, match.end() - 1)  # Its last line feed may open the next.


@lru_cache(1024)
def _is_name(label: str) -> bool:
    words = label.partition("(")[0].split()
    if not words or _NO_SPEAKER.fullmatch(label) or re.search(r"""[!?;"“”，。|]|^[-•#]\s""", label):
        return False
    if len(words) == 1:
        return label.isascii() or label[0].lower() != label[0].upper() or len(label) <= 8
    return len(words) <= 6 and not any(w[0].islower() and w not in _PARTICLES for w in words[1:])


def _is_transcript(text: str, labels: list[_Label]) -> bool:
    """Speakers come back, or else every line has one, and they speak most of the text."""
    if len(labels) < 2:
        return False
    spoken = len(text) - labels[0].start
    turns = Counter(label.speaker for label in labels)
    returning = [count for count in turns.values() if count > 1]
    if all(label.time for label in labels):
        return spoken > len(text) / 4
    if len(returning) >= 2 and sum(returning) >= 0.6 * len(labels):
        return len(text) / 2 < spoken < _TURN_CHARACTERS * len(labels)
    lines = sum(map(bool, map(str.strip, text[labels[0].start :].split("\n"))))
    return len(turns) > 1 and spoken > len(text) / 2 and len(labels) >= 0.6 * lines


def _turns(blocks: Sequence[Block], labels: list[_Label]) -> Iterator[Block]:
    starts = [label.start for label in labels]
    current: _Label | None = None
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
