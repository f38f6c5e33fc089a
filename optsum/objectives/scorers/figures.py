"""Figures on which two documents disagree."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from optsum.objectives.scorers.vectors import capitalized
from optsum.objectives.similarity import similar_pairs, unit_rows
from optsum.text import languages
from optsum.text.analysis import Text
from optsum.text.document import Kind
from optsum.text.numbers import Number, find_numbers
from optsum.text.scan import number as numbered

REACH = 3  # The content words on each side that say what a figure is about.
ALIKE = 0.45  # The least cosine between those words, for two figures about one thing.
FARTHEST = 10  # A figure over this many times another is taken to be about something else.
MOST_RIVALS = 5
YEAR = "(year)"
_CLAUSE_END = re.compile(
    r"[,;:()，；、]\D|\s[-–—]+\s|—|\b(?:and|but|while|und|aber|et|mais|pero)\b"
)


class Figure(NamedTuple):
    """A number, and what it is said of."""

    sentence: int
    number: Number
    unit: str
    """The stem of what it counts, or nothing."""
    subject: frozenset[int]
    """The content stems around it in its clause."""
    written: str


def conflicting_figures(text: Text) -> list[tuple[Figure, Figure]]:
    """Pairs from two documents that give one thing different values, in source order.

    A value that the other document gives too is no conflict. Nor is one whose own document uses
    the same words for other values: those words do not say which thing is meant.
    """
    if not text.document.any():
        return []
    is_quoted = text.is_in(Kind.QUOTED)  # A reply does not state what it quotes.
    if not (figures := [each for each in _figures(text) if not is_quoted[each.sentence]]):
        return []
    document = text.document[[each.sentence for each in figures]].tolist()
    stated = {
        (at, each.unit, each.number.value) for at, each in zip(document, figures, strict=True)
    }
    names = set(text.tokens[capitalized(text)].tolist())

    def rivals(scopes: Sequence[int], source: np.ndarray | None) -> list[tuple[int, int]]:
        pairs = similar_pairs(_subjects(figures, scopes), ALIKE, MOST_RIVALS, source)
        return [
            (first, second)
            for first, second in zip(*pairs, strict=True)
            if _same_thing(figures[first], figures[second], names)
            and not _agree(figures[first], figures[second])
        ]

    def is_disputed(own: int, other: int) -> bool:
        figure = figures[own]
        return (
            own not in vague and (document[other], figure.unit, figure.number.value) not in stated
        )

    vague = set(chain.from_iterable(rivals(document, None)))
    return [
        (figures[first], figures[second])
        for first, second in rivals([0] * len(figures), np.array(document))
        if is_disputed(first, second) and is_disputed(second, first)
    ]


def _same_thing(one: Figure, other: Figure, names: set[int]) -> bool:
    """For two figures of one unit: whether their words and sizes are close, and no names differ."""
    shared = one.subject & other.subject
    low, high = sorted(abs(each.number.value) for each in (one, other))
    if high > FARTHEST * max(low, 1) or shared <= names:
        return False
    if names & one.subject - shared and names & other.subject - shared:
        return False
    return len(shared) > 1 or (
        one.unit not in ("", YEAR) and shared in (one.subject, other.subject)
    )


def _agree(one: Figure, other: Figure) -> bool:
    """Whether one may be the other rounded, by up to a tenth."""
    first, second = one.number, other.number
    step = 0 if one.unit == YEAR else max(first.step, second.step)
    return abs(first.value - second.value) <= min(step / 2, abs(first.value) / 10)


def _subjects(figures: Sequence[Figure], scopes: Sequence[int]) -> sparse.csr_array:
    """Unit rows in which only figures of one unit and one scope share a column."""
    starts = np.cumsum([0, *(len(each.subject) for each in figures)])
    scoped = zip(scopes, figures, strict=True)
    keys = (f"{scope} {each.unit} {stem}" for scope, each in scoped for stem in each.subject)
    columns, index = numbered(keys, starts[-1])
    shape = (len(figures), len(index))
    return unit_rows(sparse.csr_array((np.ones(len(columns)), columns, starts), shape=shape))


def _figures(text: Text) -> Iterator[Figure]:
    string, (begin, end) = text.scan.string, text.scan.term_spans
    numbers = list(find_numbers(string, text.language))
    spans = begin.searchsorted([(each.start, each.end) for each in numbers]).reshape(-1, 2)
    clauses = begin.searchsorted([found.start() for found in _CLAUSE_END.finditer(string)])
    borders = np.union1d(clauses, text.offsets)
    content = ~text.is_stop[text.tokens]
    for first, after in spans:
        content[first:after] = False
    # A figure's words end where the next figure starts.
    limits = pairwise([*spans[:, 0], len(begin)])
    for number, (first, after), (_, limit) in zip(numbers, spans, limits, strict=True):
        clause = borders.searchsorted(first, "right")
        if not 0 < clause < len(borders):
            continue
        low, high = max(borders[clause - 1], first - 4 * REACH), min(borders[clause], limit)
        before = text.tokens[low:first][content[low:first]].tolist()
        later = text.tokens[after:high][content[after:high]].tolist()
        unit, stop = languages.stem([number.unit], text.language)[0], number.end
        if not unit and number.value in range(1800, 2100) and stop - number.start == 4:
            unit = YEAR
        elif not unit and after < high and content[after]:
            unit, stop = text.stems[later.pop(0)], end[after]
        subject = frozenset(before[-REACH:] + later[:REACH])
        written = " ".join(string[number.start : stop].split())
        yield Figure(int(text.sentence[first]), number, unit, subject, written)
