"""A cut, and a sentence with cuts made."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

_LOWER_CASE_WORD = re.compile(r"[a-z][a-z'’-]*(?![\w.(])")


class Role(Enum):
    CLUTTER = auto()
    """Says nothing outside its source, as a hesitation or a citation."""
    LINK = auto()
    """Opens the sentence, and ties it to the one before."""
    DETAIL = auto()
    """Brings in nothing that a later sentence could point back at."""
    CLAUSE = auto()
    NAME = auto()
    """Cuts nothing, but completes a name."""


class Cut(NamedTuple):
    """`string[start:end]` with its punctuation, and with one space for each word."""

    start: int
    end: int
    role: Role
    added: str = ""
    source: int = -1
    """The sentence that `added` is from."""

    def holds(self, other: "Cut") -> bool:
        return self.start <= other.start < self.end and other.end <= self.end


def outermost(cuts: Iterable[Cut]) -> list[Cut]:
    """Of cuts that are in order, those that no other holds."""
    found: list[Cut] = []
    for cut in cuts:
        if not (found and found[-1].holds(cut)):
            found.append(cut)
    return found


def edited(string: str, cuts: Iterable[Cut]) -> str:
    """The sentence with these cuts made, which lie apart. If it had a capital, it has one."""
    pieces: list[str] = []
    done = 0
    for cut in cuts:
        pieces += string[done : cut.start], cut.added
        done = cut.end
    result = "".join(pieces) + string[done:]
    needs_capital = string[0].isupper() and _LOWER_CASE_WORD.match(result)
    return result[0].upper() + result[1:] if needs_capital else result


def aligned(string: str, source: str) -> list[int]:
    """For each place in a string and its end, the place in a source that differs in white space."""
    places, at = [], 0
    for character in string:
        at = at if character == " " else source.index(character, at)
        places.append(at)
        at += character != " "
    return [*places, at]
