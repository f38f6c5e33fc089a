"""When each document was written."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

import numpy as np

from optsum.errors import MismatchError, UsageError
from optsum.text.document import Document


def timestamps(documents: Sequence[Document], dates: Any = None) -> np.ndarray | None:
    """Seconds, from the caller's `dates` or else the documents' own. None unless all have one."""
    if dates is None and any(each.date is None for each in documents):
        return None
    return np.array([each.timestamp() for each in moments(documents, dates) if each])


def moments(documents: Sequence[Document], dates: Any = None) -> list[datetime | None]:
    """The same as times with their zones, and None for each document that has no date."""
    if dates is None:
        return [None if each.date is None else _moment(each.date) for each in documents]
    given = [dates] if isinstance(dates, str) or not isinstance(dates, Iterable) else list(dates)
    found: list[datetime | None] = list(map(_moment, given))
    if len(found) != len(documents):
        raise MismatchError(
            f"dates needs one date for each document ({len(documents)}), not {len(found)}"
        )
    return found


def _moment(date: Any) -> datetime:
    """A date, a time or their ISO 8601 text. Without a zone it is in UTC."""
    try:
        moment = datetime.fromisoformat(str(date).strip())
    except ValueError:
        raise UsageError(f"dates must be ISO 8601, such as 2024-03-31, not {date!r}") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC)
