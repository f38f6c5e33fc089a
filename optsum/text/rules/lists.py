"""Lead-ins, such as "does NOT trust:", and the items, rows or code that they introduce."""

import re

import numpy as np

from optsum.problem import Needs
from optsum.text import characters as c
from optsum.text.analysis import Text, once_a_text
from optsum.text.arrays import changes, following, latest, preceding
from optsum.text.characters import has
from optsum.text.document import Kind
from optsum.text.lexicons.discourse import Word
from optsum.text.rules.eligibility import review
from optsum.text.rules.mentions import mentions
from optsum.text.rules.outline import outline

_DEEPEST = 20  # Open lists that an item may return to.
_POINTS_AHEAD = r"\b(?:following|follows|below|of these|folgend\w*|suivant\w*)\b"
# A heading under which an item means its opposite, or does not hold.
_REVERSES = (
    r"(?i)\b(?:not?|never|non|cons|nicht|keine?|pas)\b|n['’]ts?\b|\b(?:exclu|unsupported|deprecat"
    r"|removed|prohibit|forbid|avoid|contraindic|myth|out of scope|rejected|missing)"
)


@once_a_text
def lead_ins(text: Text) -> np.ndarray:
    """Pairs (i, j): i is in a list that j leads into, or a row of a table whose header is j."""
    shapes = review(text).shapes
    header = outline(text).header
    pairs = [(row, header[row]) for row in (header >= 0).nonzero()[0].tolist()]
    announces = _announces(text)
    if not announces.any():
        return np.array(pairs, dtype=np.intp).reshape(-1, 2)
    paragraph = shapes.opens.nonzero()[0]
    ends = following(paragraph, len(text))
    # Each open list has its lead-in and its items' style, which its first item sets.
    lists: list[tuple[int, tuple[int, str] | None]] = []
    listed = shapes.listed | _bare_items(text, announces)
    relevant = listed[paragraph] | announces[ends - 1]
    relevant[1:] |= relevant[:-1].copy()
    for start, end in zip(paragraph[relevant].tolist(), ends[relevant].tolist(), strict=True):
        inner = lists[-1][1] if lists and not shapes.first[start] else None
        if inner and not listed[start] and _style(text, start)[0] > inner[0]:  # An item goes on.
            pairs += [(index, lists[-1][0]) for index in range(start, end)]
        elif shapes.first[start] or not listed[start]:
            lists.clear()
        else:
            style = _style(text, start)
            if lists and lists[-1][1] is None:
                lists[-1] = lists[-1][0], style
            while lists and lists[-1][1] != style and _closes(lists, style):
                lists.pop()
            pairs += [(index, lists[-1][0]) for index in range(start, end) if lists]
        if announces[end - 1]:
            lists.append((end - 1, None))
    return np.array(pairs, dtype=np.intp).reshape(-1, 2)


def sequels(text: Text) -> Needs:
    """A lead-in or a header needs one of its items; a heading or any other colon, what follows."""
    pairs = lead_ins(text)
    lone = _announces(text) | (outline(text).level > 0)
    lone[pairs[:, 1]] = False
    leads = (lone & ~review(text).shapes.last).nonzero()[0]
    pairs = np.concatenate([pairs, np.column_stack([leads + 1, leads])])
    options, items = pairs[pairs[:, 1].argsort(stable=True)].T
    starts = changes(items).nonzero()[0]
    return Needs(items[starts], np.append(starts, len(items)), options)


@once_a_text
def _announces(text: Text) -> np.ndarray:
    shapes = review(text).shapes
    colon = (shapes.final == ord(":")) | (shapes.final == ord("："))
    opens_list = following(shapes.listed, False) & ~text.is_in(Kind.HEADING)
    unfinished = has(shapes.ending, c.DASH) | ~shapes.closed & ~shapes.listed
    found = (colon | unfinished & opens_list) & text.is_prose
    for index in (following(shapes.listed, False) & ~shapes.listed & ~found).nonzero()[0].tolist():
        pattern = _REVERSES if text.block_of(index).kind is Kind.HEADING else _POINTS_AHEAD
        found[index] = shapes.opens[index + 1] and bool(re.search(pattern, text.unwrapped(index)))
    return found & ~shapes.last


def _bare_items(text: Text, announces: np.ndarray) -> np.ndarray:
    """Lines that have neither a marker nor a stop, and code, in a run below a lead-in.

    After one that negates, whatever comes next.
    """
    shapes = review(text).shapes
    bare = shapes.alone & ~shapes.closed & ~shapes.listed & ~announces & ~shapes.first
    bare &= text.is_in(Kind.PARAGRAPH) | text.is_in(Kind.CODE)
    negated = announces & mentions(text).holding(mentions(text).are(Word.NEGATION))
    return bare & announces[latest(~bare)] | preceding(negated, False)


def _style(text: Text, index: int) -> tuple[int, str]:
    """An item's depth, and its marker without its number: "(1)" and "(12)" are alike."""
    block = text.block_of(index)
    if block.kind is Kind.ITEM:
        return block.level, ""
    string, start = text.scan.string, int(text.spans[0][index])
    indent = start - string.rfind("\n", 0, start)
    marker = string[start : start + 4].lstrip('`"“(')[:1]
    return indent, "1" if marker.isdigit() else "A" if marker.isupper() else "a"


def _closes(lists: list[tuple[int, tuple[int, str] | None]], style: tuple[int, str]) -> bool:
    """Whether an item of another style is outside the innermost list, and not nested in it."""
    inner = lists[-1][1]
    is_outer = any(own == style for _, own in lists[-_DEEPEST:])
    return inner is None or style[0] < inner[0] or is_outer
