"""What stood between two lines before they were wrapped: a space, a hyphen or nothing."""

import re
from itertools import pairwise

from optsum.text.characters import UNSPACED, WIDE, kind_of
from optsum.text.readers.pdf.hyphens import Hyphens
from optsum.text.readers.pdf.lines import Line

_HANGUL = re.compile("[가-힣]+")
_WORD_FINAL = set(
    "은는이가을를에의로과와도고서며다한할된될인게지만등및터나면해여어던른운께록수것그더"
)
"""Syllables that most Korean words end in: particles and the endings of verbs."""
_ENDING = re.compile(
    "(?:[은는을를에의로과와가도고서며다어게]|으로|에서|에게|부터|까지|[했였었았된한]다고?|[되하]어|하여)[는도의]?"
)
"""Those that cannot stand as words."""


class Wrapping:
    def __init__(self, lines: list[Line]) -> None:
        text = "\n".join(line.text for line in lines)
        self.hyphens = Hyphens(text)
        # Korean has spaces, but most programs wrap it at any syllable.
        korean = [above for above, below in pairwise(lines) if _in_hangul(above, below)]
        self.words = set(_HANGUL.findall(re.sub(r"\S*\n\S*", " ", text)))
        self.keeps_spaces = sum(line.padded for line in korean) > 0.1 * len(korean)
        self.keeps_words = sum(line.text[-1] in _WORD_FINAL for line in korean) > 0.75 * len(korean)

    def led_into(self, line: Line, below: Line) -> str:
        """A line, ending as it should for the next to be added to it."""
        text, following = line.text, below.text
        if _in_hangul(line, below):
            return text if self._divides_korean(line, following) else text + " "
        if kind_of(text[-1]) & kind_of(following[0]) & (WIDE | UNSPACED):
            return text
        if text[-1] not in "-‐–—" or not text[-2:-1].isalnum():
            return text + " "
        return text[:-1] if self.hyphens.divides_word(text, following) else text

    def _divides_korean(self, line: Line, following: str) -> bool:
        if self.keeps_spaces:
            return not line.padded
        first, second = _HANGUL.findall(line.text)[-1], _HANGUL.findall(following)[0]
        if first + second in self.words or _ENDING.fullmatch(second):
            return True
        known = first in self.words and second in self.words
        return not (self.keeps_words or known or first[-1] in _WORD_FINAL)


def _in_hangul(line: Line, below: Line) -> bool:
    return bool(_HANGUL.match(line.text[-1]) and _HANGUL.match(below.text))
