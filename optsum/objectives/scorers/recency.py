"""How recent each sentence's document is."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

import numpy as np

from optsum.errors import MismatchError, UsageError
from optsum.objectives.features import Features

_DAY = 86_400


def recency(features: Features) -> np.ndarray:
    """1 for the newest document, halving with each day or half of the dates' range, if longer.

    The setting `dates` overrides the documents' own. Unless all have one, it is 1 throughout.
    """
    text, dates = features.text, features.dates
    if dates is None and None in (dates := [each.date for each in text.documents]):
        return np.ones(len(text))
    given = [dates] if isinstance(dates, str) or not isinstance(dates, Iterable) else dates
    times = np.array([_seconds(date) for date in given])
    if len(times) != len(text.documents):
        raise MismatchError(
            f"dates needs one date for each document ({len(text.documents)}), not {len(times)}"
        )
    age = times.max() - times
    return 0.5 ** (age / max(age.max() / 2, _DAY))[text.document]


def _seconds(date: Any) -> float:
    """A date, a time or their ISO 8601 text as a timestamp. Without a zone it is in UTC."""
    try:
        moment = datetime.fromisoformat(str(date).strip())
    except ValueError:
        raise UsageError(f"dates must be ISO 8601, such as 2024-03-31, not {date!r}") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
