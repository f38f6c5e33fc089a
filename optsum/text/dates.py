"""When each document was written."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

import numpy as np

from optsum.errors import MismatchError, UsageError
from optsum.text.document import Document


def timestamps(documents: Sequence[Document], dates: Any = None) -> np.ndarray | None:
    """Seconds, from the caller's `dates` or else the documents' own. None unless all have one."""
    if dates is None and None in (dates := [each.date for each in documents]):
        return None
    given = [dates] if isinstance(dates, str) or not isinstance(dates, Iterable) else dates
    times = np.array([_seconds(date) for date in given])
    if len(times) != len(documents):
        raise MismatchError(
            f"dates needs one date for each document ({len(documents)}), not {len(times)}"
        )
    return times


def _seconds(date: Any) -> float:
    """A date, a time or their ISO 8601 text as a timestamp. Without a zone it is in UTC."""
    try:
        moment = datetime.fromisoformat(str(date).strip())
    except ValueError:
        raise UsageError(f"dates must be ISO 8601, such as 2024-03-31, not {date!r}") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
