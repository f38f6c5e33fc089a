"""Dates that can be read in only one way."""

import datetime
import re
from contextlib import suppress

_MONTHS = "january february march april may june july august september october november december"
_NUMBERS = {name[:3]: number for number, name in enumerate(_MONTHS.split(), 1)}
_MONTH = "(?<![a-z])(?P<month>" + "|".join([*_MONTHS.split(), *_NUMBERS, "sept"]) + ")"
_YEAR, _DAY = r"(?P<year>(?:19|20)\d\d)", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_FORMS = (
    rf"{_YEAR}(?P<gap>[-_./ ]?)(?P<month>\d\d)(?P=gap)(?P<day>\d\d)",
    rf"{_DAY}[-_. ]*{_MONTH}[-_., ]*{_YEAR}",
    rf"{_MONTH}[-_. ]*{_DAY}[-_., ]+{_YEAR}",
)


def date_in(text: str) -> datetime.date | None:
    """The date in a name or a field, if it has exactly one. 01-02-2024 is none."""
    dates = set()
    for form in _FORMS:
        for found in re.finditer(rf"(?<!\d){form}(?!\d)", text.lower()):
            month = _NUMBERS.get(found["month"][:3]) or int(found["month"])
            with suppress(ValueError):
                dates.add(datetime.date(int(found["year"]), month, int(found["day"])))
    return dates.pop() if len(dates) == 1 else None
