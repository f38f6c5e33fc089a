"""From bytes to text, and from any format's text to one plain form."""

import codecs
import os
import re
import unicodedata
from itertools import chain
from pathlib import Path
from typing import TextIO

from optsum.errors import InputError

# Terminal colours and titles, soft hyphens, and byte order marks left by joining files.
_INVISIBLE = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\xad\n?|\ufeff"
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")
_SAMPLE_BYTES = 1 << 18


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, with line feeds for its line ends."""
    name = encoding or _detect(data)
    try:
        text = data.decode(name).removeprefix("\ufeff")
    except UnicodeError as error:
        place = f" at byte {error.start}" if isinstance(error, UnicodeDecodeError) else ""
        raise InputError(f"not valid {name}{place}; mend it or give its --encoding") from None
    if text.count("\0") * 100 > len(text):
        raise InputError(f"binary data, not {name} text")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def open_text(path: str | os.PathLike[str], encoding: str | None = None) -> TextIO:
    """A file to stream. Bytes that are not text get through as surrogates."""
    if encoding is None:
        with Path(path).open("rb") as file:
            blocks = iter(lambda: file.read(_SAMPLE_BYTES) + file.readline(_SAMPLE_BYTES), b"")
            first = next(blocks, b"")
            telling = (block for block in chain([first], blocks) if not block.isascii())
            encoding = _detect(next(telling, first))
    name = codecs.lookup(encoding).name
    name = "utf-8-sig" if name == "utf-8" else name
    return Path(path).open(encoding=name, errors="surrogateescape")


def tidy(text: str) -> str:
    """The text with its accents composed, and without characters that are not prose."""
    return unicodedata.normalize("NFC", _CONTROLS.sub(" ", _INVISIBLE.sub("", text)))


def _detect(data: bytes) -> str:
    # chardet alone takes UTF-8 with one stray byte for MacRoman, which garbles every accent in
    # silence, and ASCII that holds ~{...~} for Chinese. So it is asked only about other files.
    if b"\0" not in data and b"\x1b$" not in data and _is_meant_as_utf8(data):
        return "utf-8"
    import chardet

    found = chardet.detect(data, max_bytes=len(data), prefer_superset=True, compat_names=False)
    if found["encoding"] is None:
        raise InputError("a binary file, in no format that optsum reads")
    return found["encoding"]


def _is_meant_as_utf8(data: bytes) -> bool:
    """Even with a stray byte, which should be reported: any other encoding would garble it all."""
    text = data.decode(errors="ignore")
    valid = len(text) - len(text.encode("ascii", "ignore"))
    return 3 * (len(data) - len(text.encode())) <= valid
