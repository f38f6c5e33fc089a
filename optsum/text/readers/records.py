"""A record of a JSON or CSV file, and the documents that it holds.

Every command finds a record's text here, so that all of them see the same.
"""

import datetime
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from optsum.errors import InputError
from optsum.text.document import Block, Document, Kind
from optsum.text.readers.plain import tidy

DEFAULT_FIELD = "text"
SPEAKER_FIELDS = ("speaker", "speaker name", "speaker label", "speaker id")
TIME_FIELDS = ("time", "start", "start time", "timestamp")
DATE_FIELDS = ("date", "datetime", "timestamp", "published", "published at", "created at")
# Not 03/04/2024, which is in March or in April.
_DATE_FORMS = ("%Y/%m/%d", "%d.%m.%Y", "%d %B %Y", "%d %b %Y", "%d-%b-%Y", "%B %d %Y", "%b %d %Y")

Fields = Mapping[str, Any]


def _finite(text: str) -> float | None:
    return number if math.isfinite(number := float(text)) else None


# Real files hold line breaks inside strings, and NaN where pandas had no value.
DECODER = json.JSONDecoder(strict=False, parse_constant=_finite, parse_float=_finite)


@dataclass(frozen=True, kw_only=True)
class Record:
    """A line, row or item. It is checked only when it is used, so that a bad one fails alone."""

    file: str
    unit: str
    number: int
    field: str | None = None
    """The field that holds the text, if it is neither `documents` nor `text`."""
    line: str | None = None
    """A line of JSON, which is left for a worker to parse."""
    value: Any = None
    fault: str | None = None

    @property
    def place(self) -> str:
        return f"{self.unit} {self.number}"

    @cached_property
    def fields(self) -> Fields:
        """A bare string or list counts as the text."""
        if self.fault:
            raise InputError(self.fault)
        value = self.value if self.line is None else _parse(self.line)
        return value if isinstance(value, Mapping) else {self.field or DEFAULT_FIELD: value}

    def documents(self) -> list[Document]:
        """One for each text, in order. A null is a blank one, so the rest keep their places."""
        name = f"{self.file}:{self.number}"
        return [
            described(tidy(text), beside, name) for text, beside in texts(self.fields, self.field)
        ]


def texts(fields: Fields, field: str | None, kinds: Any = str) -> Iterator[tuple[Any, Fields]]:
    """Each text under a field, with the fields beside it.

    Dots reach into nested objects and lists of them, as in review.body.
    """
    if field is None:
        field = DEFAULT_FIELD if optional(fields, "documents") is None else "documents"
    key, inner = _locate(fields, field)
    # A corpus's references are summaries of its documents, and no fact about them.
    hidden = (name_key(key), "references") if name_key(key) == "documents" else ()
    beside = {
        name: value
        for name, value in fields.items()
        if name != key and name_key(name) not in hidden
    }
    for item in fields[key] if isinstance(fields[key], list | tuple) else [fields[key]]:
        if isinstance(item, Mapping):
            for text, own in texts(item, inner or DEFAULT_FIELD, kinds):
                yield text, {**beside, **own}
        elif item is None:
            yield "", beside
        elif inner:
            raise InputError(missing("field", field, list(fields)))
        elif isinstance(item, kinds):
            yield item, beside
        else:
            raise InputError(f"{field!r} must be a string or a list of strings")


def described(text: str, fields: Fields, name: str) -> Document:
    """A document with the title, date and speaker that the fields give, and its metadata."""
    metadata, keys = dict(fields), {name_key(each): each for each in fields}
    title = date = None
    if "title" in keys and isinstance(fields[keys["title"]], str):
        title = tidy(metadata.pop(keys["title"])).strip() or None
    for key in (keys[each] for each in DATE_FIELDS if each in keys):
        if isinstance(value := fields[key], str | datetime.date) and (date := _iso(str(value))):
            del metadata[key]
            break
    speaker, time = (_first(fields, keys, each) for each in (SPEAKER_FIELDS, TIME_FIELDS))
    blocks = (Block(Kind.TURN, 0, len(text), 0, speaker, time),) if speaker and text else ()
    return Document(text, name=name, title=title, date=date, metadata=metadata, blocks=blocks)


def _first(fields: Fields, keys: Mapping[str, str], names: Sequence[str]) -> str | None:
    values = (fields[keys[name]] for name in names if name in keys)
    texts = (tidy(str(each)).strip() for each in values if isinstance(each, str | int | float))
    return next(filter(None, texts), None)


def optional(fields: Fields, name: str) -> Any:
    """A field's value however its name is capitalized, or None."""
    return next((value for key, value in fields.items() if name_key(key) == name), None)


def position(field: str, names: Sequence[str]) -> int | None:
    """Where the field is. Case and spacing count only if they tell two names apart."""
    found = [at for at, name in enumerate(names) if name == field]
    found = found or [at for at, name in enumerate(names) if name_key(name) == name_key(field)]
    if len(found) > 1:
        raise InputError(f"{len(found)} fields are named {field!r}; rename all but one")
    return found[0] if found else None


@lru_cache(1024)
def name_key(name: str) -> str:
    return " ".join(str(name).replace("_", " ").casefold().split())


def missing(kind: str, field: str, names: Sequence[str]) -> str:
    found = ", ".join(f"{str(name)[:30]!r}" for name in names[:20]) or "none"
    return f"no {kind} {field!r}; choose one with --field (found: {found})"


def undecoded(text: str) -> str | None:
    """A record's fault, if it holds bytes that its file's encoding has no character for."""
    try:
        text.encode()
    except UnicodeError:
        return "holds bytes that are not text; mend it or give its --encoding"
    return None


def _locate(fields: Fields, field: str) -> tuple[str, str]:
    """The key that a field starts with, and what is left of the field after it."""
    names, (outer, _, inner) = list(fields), field.partition(".")
    for wanted, rest in ((field, ""), (outer, inner)):
        if (at := position(wanted, names)) is not None:
            return names[at], rest
    raise InputError(missing("field", field, names))


@lru_cache(1024)
def _iso(text: str) -> str | None:
    """A date in ISO 8601, if it is written in a way that has one meaning."""
    with suppress(ValueError):
        datetime.datetime.fromisoformat(text.strip())
        return text.strip()
    for form in _DATE_FORMS:
        with suppress(ValueError):
            day = datetime.datetime.strptime(text.replace(",", "").strip(), form)
            return day.date().isoformat()
    return None


def _parse(line: str) -> Any:
    try:
        return DECODER.decode(line)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON at column {error.colno} ({error.msg})") from None
    except (ValueError, RecursionError):
        raise InputError("a value is too long or nested too deeply") from None
