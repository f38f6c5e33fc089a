"""Writing users' text so that a terminal shows it and does not act on it."""

import json
import re
from typing import Any

# Control codes bar the line feed, lone surrogates, and marks that reorder the rest of a line.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Control characters but tab and line feed, and the lone surrogates of undecodable file names.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# Overrides, embeddings and isolates. Right-to-left letters and marks need none to be read.
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The text with a replacement for each control character, and no change of direction."""
    return _CONTROL.sub("\ufffd", _REORDERING.sub("", text))


def json_text(value: Any, **options: Any) -> str:
    """Readable JSON, with JSON's own escapes for whatever a terminal would act on."""
    text = json.dumps(value, ensure_ascii=False, **options)
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def escaped(text: str) -> str:
    """Text on one line, with whatever a terminal would act on written out as an escape."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], " ".join(text.split()))
