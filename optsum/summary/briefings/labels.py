"""Headings and dates: what each sentence is shown under, and in which order."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

import numpy as np

from optsum.settings import Settings
from optsum.summary.briefings.markdown import as_heading
from optsum.summary.briefings.sections import Heading, section_paths
from optsum.summary.briefings.timeline import timeline
from optsum.text.analysis import Text
from optsum.text.dates import moments
from optsum.text.rules.repeats import repeats


class Label(NamedTuple):
    text: str
    """As it is shown."""
    heading: Heading | None
    """None for a date."""


@dataclass(eq=False)
class Labels:
    """The sentences under one label are neighbours in the order of `rank`."""

    rank: np.ndarray
    moments: list[datetime | None]
    """Each sentence's date, if the settings or a timeline tell more than its document does."""
    paths: list[tuple[int, ...]] = field(default_factory=list)
    """For each sentence, its labels as indices into `shown`, outermost first."""
    shown: list[Label] = field(default_factory=list)
    withheld: dict[int, str] = field(default_factory=dict)
    """Sentences that are labels now, or that have no place under any."""
    retold: dict[int, str] = field(default_factory=dict)
    """Sentences that an earlier date has word for word."""

    def pairs(self) -> np.ndarray:
        """(sentence, label) for each label of each sentence."""
        pairs = [(index, label) for index, path in enumerate(self.paths) for label in path]
        return np.array(pairs, dtype=np.intp).reshape(-1, 2)


def labels(text: Text, settings: Settings) -> Labels:
    """Dates stand above headings. Each is a Markdown heading if `sections` is set."""
    found = Labels(np.arange(len(text)), [None] * len(text))
    days: list[str | None] = [None] * len(text)
    dating: set[int] = set()
    if settings.order == "time":
        dated = timeline(text, settings.dates)
        days, dating = dated.labels, dated.headings
        found = _in_time(text, dated.moments, days)
        found.withheld |= dict.fromkeys(dating, "heading")
    elif settings.dates is not None:
        given = moments(text.documents, settings.dates)
        found.moments = [given[number] for number in text.document.tolist()]

    paths = section_paths(text) if settings.sections else [()] * len(text)
    numbers: dict[Hashable, int] = {}
    for index, (day, path) in enumerate(zip(days, paths, strict=True)):
        if path and index in path[-1].sentences:
            found.withheld[index] = "heading"
        if day:  # A date takes the place of a title, and of the heading that gave it.
            path = tuple(
                each for each in path if not each.is_title and dating.isdisjoint(each.sentences)
            )
        parts: tuple[Heading | str, ...] = (day, *path) if day else path
        for depth, part in enumerate(parts, 1):
            if numbers.setdefault(parts[:depth], len(numbers)) == len(found.shown):
                found.shown.append(_label(part, depth, parts[0], settings.sections))
        found.paths.append(tuple(numbers[parts[: depth + 1]] for depth in range(len(parts))))
    return found


def _in_time(text: Text, times: list[datetime | None], days: list[str | None]) -> Labels:
    keys = [(day or "", at and at.timestamp()) for day, at in zip(days, times, strict=True)]
    rank = np.argsort(sorted(range(len(text)), key=keys.__getitem__))
    original, earliest = repeats(text).original, np.full(len(text), len(text))
    np.minimum.at(earliest, original, rank)
    undated = {index: "undated" for index, day in enumerate(days) if not day}
    retold = dict.fromkeys((rank > earliest[original]).nonzero()[0].tolist(), "repeat")
    return Labels(rank, times, withheld=undated, retold=retold)


def _label(part: Heading | str, depth: int, top: Heading | str, markdown: bool) -> Label:
    level = depth if isinstance(top, Heading) and top.is_title else depth + 1
    if isinstance(part, Heading):
        return Label(as_heading(part.text, level), part)
    return Label(as_heading(part, level) if markdown else f"{part}:", None)
