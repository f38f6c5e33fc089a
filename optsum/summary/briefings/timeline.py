"""The date that each sentence is shown under."""

from collections.abc import Sequence
from datetime import UTC, datetime, time
from typing import Any, NamedTuple

import numpy as np

from optsum.errors import InputError
from optsum.text.analysis import Text
from optsum.text.dates import moments
from optsum.text.readers.dates import date_in
from optsum.text.rules.outline import outline

_HOW = (
    "give one for each document in dates (--dates 2024-03-05,2024-03-06), or put it in the"
    " file's name, its front matter, its headings, a mail's header or a record's field `date`"
)


class Timeline(NamedTuple):
    moments: list[datetime | None]
    """For each sentence. None above the first dated heading of a document that has no date."""
    headings: set[int]
    """The headings that gave a date."""

    @property
    def labels(self) -> list[str | None]:
        """Each sentence's day, as its source writes it; with the time if all are of one day."""
        distinct = {each for each in self.moments if each}
        if len({each.date() for each in distinct}) > 1 or len(distinct) == 1:
            return [each.date().isoformat() if each else None for each in self.moments]
        zone = min(distinct).tzinfo
        return [f"{at.astimezone(zone):%Y-%m-%d %H:%M}" if at else None for at in self.moments]


def timeline(text: Text, dates: Sequence[Any] | None) -> Timeline:
    """From `dates`, or else from headings such as a changelog's, or else the documents' own."""
    dated = _dated_headings(text) if dates is None else {}
    own = moments(text.documents, dates)
    found = [own[number] for number in text.document.tolist()]
    counts = np.bincount(text.document[list(dated)], minlength=len(own))
    # One date in a heading is what a dated document is about, and not when it was written.
    dated = {
        index: moment
        for index, moment in dated.items()
        if counts[text.document[index]] > 1 or found[index] is None
    }
    above = outline(text).above.tolist() if dated else []
    for index, heading in enumerate(above):
        found[index] = dated.get(index) or found[heading if heading >= 0 else index]
    has_text = np.bincount(text.document, text.words, len(own)) > 0
    if undated := [n for n, each in enumerate(own) if not (each or counts[n]) and has_text[n]]:
        name = text.documents[undated[0]].name or f"document {undated[0] + 1}"
        others = f" and {len(undated) - 1} more have" if len(undated) > 1 else " has"
        raise InputError(f"a timeline needs dates, and {name}{others} none: {_HOW}")
    return Timeline(found, set(dated))


def _dated_headings(text: Text) -> dict[int, datetime]:
    headings = outline(text).level.nonzero()[0].tolist()
    days = ((index, date_in(text.unwrapped(index))) for index in headings)
    return {index: datetime.combine(day, time(), UTC) for index, day in days if day}
