"""The records of JSON Lines, a JSON list, or indented objects, in constant memory.

One lenient parser reads every layout. ijson would refuse a list for one NaN, raw tab or long id.
"""

import io
import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, TextIO

from optsum.errors import InputError
from optsum.text.readers.records import DECODER, Record, undecoded

MAX_RECORD_CHARACTERS = 200_000_000

_BLOCK = 1 << 16
_NOT_BLANK = re.compile(r"[^\s\ufeff]")


def json_records(file: TextIO, name: str, field: str | None) -> Iterator[Record]:
    """The layout is told from the first two lines, since people save each under any suffix."""
    record = partial(Record, file=name, field=field)
    opening = _opening(file)
    if _is_line_by_line(opening):
        for number, line in enumerate(chain(_lines(io.StringIO(opening)), _lines(file)), 1):
            if line is None:
                fault = f"over {MAX_RECORD_CHARACTERS:,} characters long"
                yield record(unit="line", number=number, fault=fault)
            elif line:
                yield record(unit="line", number=number, line=line, fault=undecoded(line))
    else:
        for number, (value, source) in enumerate(_values(_Stream(opening, file)), 1):
            yield record(unit="record", number=number, value=value, fault=undecoded(source))


def _opening(file: TextIO) -> str:
    """Enough of the start to tell the layout by: whole lines, unless a list opens."""
    read: list[str] = []
    filled = 0
    while filled < 2 and (line := file.readline(_BLOCK)):
        if not filled and _stripped(line).startswith("["):
            return "".join([*read, line])
        if not line.endswith("\n"):
            line += file.readline()
        read.append(line)
        filled += bool(_stripped(line))
        if _is_whole(_stripped(line)):
            break
    return "".join(read)


def _is_line_by_line(opening: str) -> bool:
    """Whether the first line is a whole record, or a damaged one above a whole one."""
    first, second, *_ = [*filter(None, map(_stripped, opening.split("\n"))), "", ""]
    if _is_whole(first) or not first.startswith(("{", "[")):
        return True
    return second.startswith("{") and _is_whole(second) and not first.endswith(("[", ":"))


def _is_whole(line: str) -> bool:
    return line[:1] + line[-1:] in ("{}", '""')


def _stripped(line: str) -> str:
    return line.lstrip("\ufeff").strip()


def _lines(file: TextIO) -> Iterator[str | None]:
    """Each line stripped, or None for one that is too long to hold."""
    while line := file.readline(MAX_RECORD_CHARACTERS):
        piece = line
        while len(piece) == MAX_RECORD_CHARACTERS and not piece.endswith("\n"):
            piece = file.readline(MAX_RECORD_CHARACTERS)
        yield _stripped(line) if piece is line else None


class _Stream:
    """JSON values, taken one at a time from a file of which only a block or so is held."""

    def __init__(self, held: str, file: TextIO) -> None:
        self.held, self.file = held, file
        self.at, self.line = 0, 1

    def peek(self) -> str:
        """The next character that is not blank, or "" at the end."""
        while not (found := _NOT_BLANK.search(self.held, self.at)):
            self.at = len(self.held)
            if not self._read_on():
                return ""
        self.at = found.start()
        return found[0]

    def skip(self, mark: str) -> bool:
        """Pass this character, if it comes next."""
        found = self.peek() == mark
        self.at += found
        return found

    def value(self) -> tuple[Any, str]:
        """The next value, and its source."""
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self.held, self.at)
            except json.JSONDecodeError as error:
                if not self._read_on():
                    raise self.error(error.msg, error.pos) from None
            except (ValueError, RecursionError):
                raise self.error("a value is too long or nested too deeply", self.at) from None
            else:
                source, self.at = self.held[self.at : end], end
                return value, source

    def error(self, cause: str, at: int) -> InputError:
        line = self.line + self.held.count("\n", 0, at)
        return InputError(f"line {line}: not valid JSON ({cause})")

    def _read_on(self) -> bool:
        """Drop what has been taken, and double the rest."""
        left = len(self.held) - self.at
        if left > MAX_RECORD_CHARACTERS or not (more := self.file.read(left + _BLOCK)):
            return False
        self.line += self.held.count("\n", 0, self.at)
        self.held, self.at = self.held[self.at :] + more, 0
        return True


def _values(stream: _Stream) -> Iterable[tuple[Any, str]]:
    """The items of one list, or else values one after another."""
    if not stream.skip("["):
        while stream.peek():
            yield stream.value()
        return
    while not stream.skip("]"):
        yield stream.value()
        if not stream.skip(",") and stream.peek() != "]":
            raise stream.error("expecting a comma or a bracket", stream.at)
    if stream.peek():
        raise stream.error("there is more after the list", stream.at)
