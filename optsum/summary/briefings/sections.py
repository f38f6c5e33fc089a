"""The headings that each sentence is shown under."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from optsum.text.analysis import Text
from optsum.text.document import Kind
from optsum.text.rules.outline import outline

_DEPTH = 2  # Levels below the title. Deeper headings would cost more than they tell.
_LONGEST_GUESS = 14  # Words.
_MARKS = re.compile(r"([#=]{1,6}) +(.+?)(?: +[#=]+)?")
_NUMBER = re.compile(r"(?:(?:SEC|Sec|SECTION|Section)\.? )?((?:\d{1,2}\.)*\d{1,2})\.? +\D")


class Heading(NamedTuple):
    sentence: int
    """Where it stands. A title that is no sentence is at -1 less its document's number."""
    text: str
    is_title: bool = False


Path = tuple[Heading, ...]


def section_paths(text: Text) -> list[Path]:
    """For each sentence, its document's title and the headings above it, outermost first.

    A heading's path ends with itself. Of several documents, each has a title, or else its name.
    """
    edges = text.document.searchsorted(np.arange(len(text.documents) + 1)).tolist()
    paths: list[Path] = []
    for number in range(len(text.documents)):
        own = range(*edges[number : number + 2])
        found = dict(_headings(text, own))
        title = _title(text, number, found)
        stack: list[tuple[int, Heading]] = []
        path = title
        for index in own:
            if index in found and not (title and title[0].sentence == index):
                level, words = found[index]
                stack = [each for each in stack if each[0] < level]
                stack.append((level, Heading(index, words)))
                path = (*title, *(heading for _, heading in stack[:_DEPTH]))
            paths.append(path)
    return paths


def _headings(text: Text, own: range) -> Iterator[tuple[int, tuple[int, str]]]:
    """A document's headings, with their levels and words: the typed, or else the guessed."""
    levels = outline(text).level
    places = (levels[own.start : own.stop].nonzero()[0] + own.start).tolist()
    if typed := [index for index in places if text.kind[index] == Kind.HEADING]:
        yield from ((index, (int(levels[index]), text.unwrapped(index))) for index in typed)
        return
    lines = {index: text.unwrapped(index) for index in places if text.kind[index] == Kind.PARAGRAPH}
    if marked := {i: found for i, line in lines.items() if (found := _MARKS.fullmatch(line))}:
        yield from ((index, (len(found[1]), found[2])) for index, found in marked.items())
        return
    numbers = {i: found[1] for i, line in lines.items() if (found := _NUMBER.match(line))}
    for index, line in lines.items():
        # Among numbered headings, a line without a number is more likely a stray.
        is_stray = len(numbers) > 2 and index not in numbers and index > min(numbers)
        if text.words[index] <= _LONGEST_GUESS and not is_stray:
            level = 1 + numbers.get(index, "").count(".")
            opens = index == own.start and index not in numbers
            yield index, (0 if opens else level, re.sub(r"\.?[-—]+$", "", line))


def _title(text: Text, number: int, found: dict[int, tuple[int, str]]) -> Path:
    """A first heading that is above all the others, or else what the document is called."""
    document, several = text.documents[number], len(text.documents) > 1
    if found:
        first, (level, words) = next(iter(found.items()))
        levels = Counter(each for each, _ in found.values())
        is_early = first - text.document.searchsorted(number) < 3
        if words == document.title or (is_early and level == min(levels) and levels[level] == 1):
            return (Heading(first, words, is_title=True),)
    name = document.title or (several and (document.name or f"Document {number + 1}"))
    return (Heading(-1 - number, name, is_title=True),) if name else ()
