"""Dates such as 03/04/2024, whose reading only the other records of their file can settle."""

import datetime
import logging
import re
from contextlib import suppress
from dataclasses import replace

from optsum.text.document import Document
from optsum.text.readers.records import DATE_FIELDS, name_key

_FORMS = [
    [f"{first}{gap}{second}{gap}{year}" for gap in "/-." for year in ("%Y", "%y")]
    for first, second in (("%d", "%m"), ("%m", "%d"))
]
_DAY = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d+")
_UNIX_TIME = re.compile(r"(\d{10})(?:\d{3}|\.\d+)?")


def with_settled_dates(documents: list[Document], name: str) -> list[Document]:
    """Day or month comes first if only that fits every record. Any date left unread is told."""
    written = {at: date for at, each in enumerate(documents) if (date := _written(each))}
    distinct = set(written.values())
    readings = [{date: _read(date, forms) for date in distinct} for forms in _FORMS]
    readable = [date for date in distinct if any(each[date] for each in readings)]
    fitting = [each for each in readings if all(each[date] for date in readable)] or readings
    settled, unread = list(documents), []
    for at, date in written.items():
        if fitting[0][date] and fitting[0][date] == fitting[-1][date]:
            settled[at] = replace(documents[at], date=fitting[0][date])
        else:
            unread.append(date)
    if unread:
        message = "%s: the date %r is unclear and not used (%d in all); write it as 2024-03-31"
        logging.getLogger("optsum").warning(message, name, unread[0][:40], len(unread))
    return settled


def _written(document: Document) -> str:
    fields = () if document.date else document.metadata.items()
    return next((str(date).strip() for key, date in fields if _is_date(key, date)), "")


def _is_date(key: str, value: object) -> bool:
    """A bare time of day, as a transcript has, is none."""
    return name_key(key) in DATE_FIELDS and bool(re.search(r"\d{4}|\d[/-]\d", str(value)))


def _read(date: str, forms: list[str]) -> str | None:
    if seconds := _UNIX_TIME.fullmatch(date):
        return datetime.datetime.fromtimestamp(int(seconds[1]), datetime.UTC).isoformat()
    if day := _DAY.match(date):
        for form in forms:
            with suppress(ValueError):
                return datetime.datetime.strptime(day[0], form).date().isoformat()
    return None
