"""Writing users' text so that a terminal shows it and does not act on it."""

import json
import re
from typing import Any

# Control codes bar the line feed, lone surrogates, and marks that reorder the rest of a line.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Control characters but tab and line feed, and the lone surrogates of undecodable file names.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with a replacement character for each one that a terminal would act on."""
    return _CONTROL.sub("\ufffd", text)


def json_text(value: Any, *, indent: int | None = None) -> str:
    """Readable JSON, with JSON's own escapes for whatever a terminal would act on."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def escaped(text: str) -> str:
    """Text on one line, with whatever a terminal would act on written out as an escape."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], " ".join(text.split()))
