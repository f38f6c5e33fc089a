"""What each sentence stands under: its section's heading and its table's header."""

from typing import NamedTuple

import numpy as np

from optsum.text.analysis import Text, once_a_text
from optsum.text.arrays import changes, latest
from optsum.text.document import Kind
from optsum.text.patterns import compiled
from optsum.text.rules.eligibility import review

_GUESSED_LEVEL = 7  # Below any heading that a format names.
_SUMMING_UP = (
    r"(?i)[\W\d]*(?:(?:executive |the |main |key )?(?:abstract|summary|conclusions?|findings)\b"
    r"|(?:the )?decisions?\b|.{0,30}\b(?:policy actions?|policy decision)"
    r"|zusammenfassung|fazit|résumé|resumen|摘要|结论)"
)


class Outline(NamedTuple):
    """For each sentence. An index is -1 where there is none."""

    level: np.ndarray
    """A heading's depth, from 1; 0 for all other sentences."""
    above: np.ndarray
    """The heading of its section. For a heading, that of the section around it."""
    header: np.ndarray
    """For a table's row, the row that names its columns."""


@once_a_text
def outline(text: Text) -> Outline:
    """From the documents' own blocks and, in their prose, from lines that look like headings."""
    level = np.zeros(len(text), dtype=np.intp)
    if text.split and len(text.tokens):
        level[[i for i, why in review(text).reasons.items() if why == "heading"]] = _GUESSED_LEVEL
    for index in text.is_in(Kind.HEADING).nonzero()[0].tolist():
        level[index] = max(text.block_of(index).level, 1)
    opening = latest(changes(text.document))
    above = latest(level > 0)
    stack: list[int] = []
    for index in level.nonzero()[0].tolist():
        while stack and level[stack[-1]] >= level[index]:
            stack.pop()
        above[index] = stack[-1] if stack else -1
        stack.append(index)
    is_row = text.is_in(Kind.ROW)
    top = latest(~is_row)
    headed = is_row & text.is_in(Kind.HEADER)[top] & (top >= opening)
    return Outline(level, np.where(above >= opening, above, -1), np.where(headed, top, -1))


@once_a_text
def summing_up(text: Text) -> np.ndarray:
    """True under a heading such as "Abstract" or "Conclusions"."""
    level, above, _ = outline(text)
    headings, sums_up = level.nonzero()[0].tolist(), np.zeros(len(text) + 1, dtype=bool)
    sums_up[headings] = [bool(compiled(_SUMMING_UP).match(text.unwrapped(at))) for at in headings]
    return sums_up[above]
