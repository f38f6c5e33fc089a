"""Telling a typesetter's hyphen from a writer's, by the other words of the same document."""

import re

_WORD = re.compile(r"\w+(?:-\w+)*")
_DIVIDED = re.compile(r"\b(\w+)-\n(\w+)")
_COMPOUNDING = {"well", "self", "non", "half", "long", "short", "high", "low", "full", "cross"}
_PREFIXES = {"under", "inter", "there", "where", "through", "counter", "every", "other"}
_ENOUGH_WORDS = 1000  # With this vocabulary, some divided word would be seen whole elsewhere.


class Hyphens:
    """What a document's lines, joined by line feeds, show of its hyphenation."""

    def __init__(self, text: str) -> None:
        text = text.casefold()
        self.words = set(_WORD.findall(_DIVIDED.sub(" ", text)))
        self.hyphenated = any("".join(halves) in self.words for halves in _DIVIDED.findall(text))

    def divides_word(self, line: str, following: str) -> bool:
        """Whether the line ends in a hyphen that is there only because the line ends."""
        ending, opening = _WORD.findall(line[-80:]), _WORD.match(following)
        if not (line.endswith("-") and ending and opening):
            return False
        first, second = ending[-1].casefold(), opening[0].casefold()
        if f"{first}-{second}" in self.words:
            return False
        if first + second in self.words:
            return True
        same_case = line[-2].isupper() == following[0].isupper()
        if not (same_case and first.rpartition("-")[2].isalpha() and second[0].isalpha()):
            return False
        if first in _COMPOUNDING and len(second) > 3:
            return False
        both_words = first in self.words and second in self.words and first not in _PREFIXES
        if both_words and min(len(first), len(second)) > 4:
            return False
        if self.hyphenated or len(self.words) >= _ENOUGH_WORDS:
            return self.hyphenated
        stands_alone = second in self.words or f"{second}s" in self.words
        after_word = first in self.words and min(len(first), len(second)) > 4
        return not (after_word or (stands_alone and min(len(first), len(second) - 1) > 2))
