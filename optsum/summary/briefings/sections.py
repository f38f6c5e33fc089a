"""The headings that each sentence is shown under."""

import re
from itertools import groupby, pairwise, starmap
from typing import NamedTuple

import numpy as np

from optsum.text import characters as c
from optsum.text.analysis import Text, once_a_text
from optsum.text.arrays import following, preceding
from optsum.text.characters import has
from optsum.text.document import Kind
from optsum.text.rules.eligibility import review
from optsum.text.rules.outline import outline

_DEPTH = 2  # Levels below the title. Deeper headings would cost more than they tell.
_LONGEST_GUESS = 14  # Words.
_MARKS = re.compile(r"([#=]{1,6}) +(.+?)(?: +[#=]+)?")
_NUMBER = re.compile(r"(?:(?:SEC|Sec|SECTION|Section)\.? )?((?:\d{1,2}\.)*\d{1,2})\.? +\D")


class Heading(NamedTuple):
    sentences: range
    """Those that it is made of. A title that is no sentence has an empty range."""
    text: str
    level: int = 0
    is_title: bool = False


Path = tuple[Heading, ...]


def section_paths(text: Text) -> list[Path]:
    """For each sentence, its document's title and the headings above it, outermost first.

    A heading's path ends with itself. Of several documents, each has a title, or else its name.
    """
    edges = text.document.searchsorted(np.arange(len(text.documents) + 1)).tolist()
    paths: list[Path] = []
    for number, own in enumerate(starmap(range, pairwise(edges))):
        headings = _headings(text, own)
        path = title = _title(text, number, headings, own.start)
        named = {each.text.casefold() for each in title}
        starts = {each.sentences[0]: each for each in headings if each.text.casefold() not in named}
        stack: list[Heading] = []
        for index in own:
            if heading := starts.get(index):
                stack = [*(each for each in stack if each.level < heading.level), heading]
                path = (*title, *stack[:_DEPTH])
            paths.append(path)
    return paths


def _headings(text: Text, own: range) -> list[Heading]:
    """A document's typed headings, or else those that have marks, or else those guessed at."""
    levels = outline(text).level
    places = (levels[own.start : own.stop].nonzero()[0] + own.start).tolist()
    if typed := [index for index in places if text.block_of(index).kind is Kind.HEADING]:
        return [Heading(range(i, i + 1), text.unwrapped(i), int(levels[i])) for i in typed]
    lone = _lone_items(text)[own.start : own.stop].nonzero()[0] + own.start
    guessed = [
        i for i in sorted({*places, *lone.tolist()}) if text.block_of(i).kind is Kind.PARAGRAPH
    ]
    # "SEC. 1. SHORT TITLE." is two sentences.
    runs = groupby(enumerate(guessed), lambda at: (at[1] - at[0], text.paragraph[at[1]]))
    spans = [range(run[0][1], run[-1][1] + 1) for _, each in runs if (run := list(each))]
    lines = {span: " ".join(map(text.unwrapped, span)) for span in spans}
    if marked := {at: found for at, line in lines.items() if (found := _MARKS.fullmatch(line))}:
        return [Heading(at, found[2], len(found[1])) for at, found in marked.items()]
    numbers = {at: found[1] for at, line in lines.items() if (found := _NUMBER.match(line))}
    # Among numbered headings, a line without a number is more likely a stray.
    strays_from = next(iter(numbers)).start if len(numbers) > 2 else own.stop
    return [
        Heading(at, re.sub(r"\.?-*—*$", "", line), _level(numbers.get(at), at.start == own.start))
        for at, line in lines.items()
        if line.count(" ") < _LONGEST_GUESS and (at in numbers or at.start < strays_from)
    ]


@once_a_text
def _lone_items(text: Text) -> np.ndarray:
    """Lines such as "2. Roads" that look like items, but stand in no list and have no stop."""
    if not (text.split and len(text.tokens)):
        return np.zeros(len(text), dtype=bool)
    shapes = review(text).shapes
    listed = shapes.listed & (outline(text).level == 0)
    lone = listed & ~preceding(listed, False) & ~following(listed, True)
    numbered = has(text.scan.kinds[shapes.start], c.DIGIT)
    return lone & numbered & shapes.alone & ~shapes.closed & ~shapes.clause


def _level(number: str | None, is_first_line: bool) -> int:
    return 1 + number.count(".") if number else 0 if is_first_line else 1


def _title(text: Text, number: int, headings: list[Heading], start: int) -> Path:
    """A first heading that is above all the others, or else what the document is called."""
    document = text.documents[number]
    if headings:
        first, *others = headings
        is_top = first.sentences[0] - start < 3 and all(first.level < at.level for at in others)
        if first.text == document.title or (is_top and not _NUMBER.match(first.text)):
            return (first._replace(is_title=True),)
    name = document.title
    if not name and len(text.documents) > 1:
        name = document.name or f"Document {number + 1}"
    # Its level tells it from another document's title of the same wording.
    return (Heading(range(0), name, -number, is_title=True),) if name else ()
