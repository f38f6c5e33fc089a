"""Cutting what is too long to fit into parts: code at its lines, and prose at its pauses."""

from dataclasses import replace

import numpy as np

from optsum.text import characters as c
from optsum.text.analysis import Text
from optsum.text.arrays import changes, following
from optsum.text.characters import code_points, has, kinds_of
from optsum.text.document import Kind

_LONGEST_PART = 30  # Words, where pauses and the budget allow.


def cut(text: Text, rooms: np.ndarray) -> tuple[Text, np.ndarray]:
    """The text with parts as sentences of their own, and the sentence that each one is from.

    `rooms` has the share of each sentence that would fit. Those below 1 are cut.
    """
    scan, (first, last) = text.scan, text.spans
    words = scan.word_starts(first)
    parts = []  # Each one but the first of its sentence: where it starts, and the one before ends.
    for index in (rooms < 1).nonzero()[0].tolist():
        own = words[slice(*words.searchsorted([first[index], last[index]]))]
        room = max(int(len(own) * rooms[index]), 1)
        parts += _parts(text, index, own[_breaks(text, index, own, room)])
    if not parts:
        return text, np.arange(len(text))
    later, earlier, start, end = np.array(parts).T
    of = first.searchsorted(later, "right") - 1
    first, last = np.insert(first, of + 1, later), np.insert(last, of, earlier)
    start, end = np.insert(text.start, of + 1, start), np.insert(text.end, of, end)
    origin = np.insert(np.arange(len(text)), of, of)
    repeated = ("document", "paragraph", "block", "kind")
    return replace(
        text,
        **{name: getattr(text, name)[origin] for name in repeated},
        start=start,
        end=end,
        spans=(first, last),
        words=words.searchsorted(last) - words.searchsorted(first),
        offsets=np.append(scan.term_spans[0].searchsorted(first), len(text.tokens)),
        findings={},
    ), origin


def _breaks(text: Text, index: int, words: np.ndarray, room: int) -> list[int]:
    """The numbers of the words that open a part. Only a clause or line beyond `room` is broken."""
    scan, is_code = text.scan, text.kind[index] == Kind.CODE
    if is_code:
        feeds = has(scan.kinds[words[0] : words[-1]], c.NEWLINE).nonzero()[0] + words[0]
        pauses = changes(feeds.searchsorted(words))
    else:
        pauses = has(scan.kinds[words - 1] | scan.kinds[words - 2], c.PAUSE | c.STOP)
        pauses |= np.isin(scan.codes[words], code_points("(|"))
    usual = max(min(room // 3, _LONGEST_PART), 1)
    longest = max(room - 1 if is_code else min(2 * usual, room), 1)
    breaks, start = [], 0
    ends = following(np.append(0, pauses[1:].nonzero()[0] + 1), len(words)).tolist()
    for before, end in zip([0, *ends], ends, strict=False):
        if before > start and (before - start >= usual / 2 or end - start > longest):
            breaks.append(start := before)
        while end - start > longest:
            breaks.append(start := start + usual)
    return breaks


def _parts(text: Text, index: int, starts: np.ndarray) -> list[list[int]]:
    """Places in the scanned string and in the document, which differ only by white space."""
    first, last = (int(each[index]) for each in text.spans)
    scanned = (~has(text.scan.kinds[first:last], c.SPACE)).nonzero()[0] + first
    written = (~has(kinds_of(code_points(text.written(index))), c.SPACE)).nonzero()[0]
    written += text.start[index]
    at = scanned.searchsorted(starts)
    return np.transpose([starts, scanned[at - 1] + 1, written[at], written[at - 1] + 1]).tolist()
