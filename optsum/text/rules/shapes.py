"""How each sentence looks on the page, and how its document looks."""

import re
from collections.abc import Collection

import numpy as np

from optsum.text import characters as c
from optsum.text.analysis import Text
from optsum.text.arrays import changes, count_between, following
from optsum.text.characters import has
from optsum.text.document import Kind
from optsum.text.lines import LIST_MARKER, after_label, ends_in_stop


class Shapes:
    """Facts about every sentence of a text that has at least one term."""

    def __init__(self, text: Text) -> None:
        self.scan, self.document, self.words = text.scan, text.document, text.words
        self.offsets, self.paragraph = text.offsets, text.paragraph
        self.start, self.end = text.spans
        kinds, term_start = self.scan.kinds, self.scan.term_spans[0]
        self._weights = np.where(text.is_prose, self.words, 0.0)
        self._total = np.maximum(np.bincount(self.document, self._weights), 1)

        first_term = np.minimum(self.offsets[:-1], len(term_start) - 1)
        self._first_form = self.scan.terms[first_term]
        self.first_letter = term_start[first_term]
        self.initial, self.second = kinds[self.first_letter], kinds[self.first_letter + 1]
        self.lower = has(self.initial, c.LOWER) & ~has(self.second, c.UPPER)
        self.capitals = self.count(has(self.scan.initials, c.UPPER))
        """Terms that start with one."""
        self.quotes = has(kinds[self.start], c.QUOTE)
        """Starts with a quotation mark."""
        self.ending, self.final = kinds[self.end - 1], self.scan.codes[self.end - 1]
        """The kind and the code of its last character."""
        self.asks = self.final == ord("?")
        self.closed = ends_in_stop(self.scan, self.end)
        """Ends with a stop."""

        self.first = changes(self.document)
        self.last = following(self.first, True)
        """Of its document."""
        self.opens = changes(self.paragraph)
        self.closes = following(self.opens, True)
        """Its paragraph."""
        self.alone = self.opens & self.closes
        symbol = ~has(kinds[self.start], c.UPPER | c.LOWER | c.QUOTE | c.UNSPACED)
        self.listed = self.matching(LIST_MARKER, self.opens & symbol) | text.is_in(Kind.ITEM)
        said = np.where(self.opens, after_label(self.scan, self.start, self.end), self.start)
        self.running = text.is_prose
        self.turn = np.array([bool(block.speaker) for block in text.blocks])[text.block]
        self.spoken = (said > self.start) | self.turn
        self.size = self.offsets[1:] - term_start.searchsorted(said) - self.listed
        """Terms, without a speaker's name or an item's number."""

        self.clause = has(self.ending, c.PAUSE | c.DASH)
        self.prose = self.usual(self.closed | self.clause | self.listed) >= 0.75
        self.prose &= self.usual(self.closed) > 0
        """Its document is mostly written in punctuated sentences."""
        resume = following(self.start, 1)
        gap = resume - self.end - (self.scan.codes[self.end] == ord("\r"))
        blank = (gap > 1) & has(kinds[resume - gap + 1] | kinds[resume - 1], c.NEWLINE)
        self.dialogue = self.usual(self.turn) > 0.5
        self.itemized = (self.usual(self.alone & ~blank) > 0.6) | self.dialogue
        """The document has one item or one turn to a line, with no blank lines between."""
        self.unconnected = self.itemized
        """Its lines are separate opinions, in which "it" is the thing reviewed."""
        if self.itemized.any():
            personal = self.count(self.scan.among(("i", "my", "you", "your"))[self.scan.terms]) > 0
            opinions = (text.language == "en") & (self.usual(personal) > 0.15) | ~self.prose
            self.unconnected = self.itemized & opinions

    def matching(self, pattern: re.Pattern[str] | str, among: np.ndarray) -> np.ndarray:
        """Those of the given sentences that begin with the pattern."""
        return self.scan.matches(pattern, self.start, among)

    def count(self, terms: np.ndarray) -> np.ndarray:
        """How many of each sentence's terms the mask holds."""
        return count_between(terms, self.offsets)

    def starts_with(self, forms: Collection[str]) -> np.ndarray:
        """Whether each sentence opens, with no quotation mark, on one of these terms."""
        return self.starts_with_any(forms) & (self.first_letter == self.start)

    def starts_with_any(self, forms: Collection[str]) -> np.ndarray:
        """The same, whatever marks stand before the term."""
        return self.scan.among(forms)[self._first_form]

    def usual(self, mask: np.ndarray) -> np.ndarray:
        """For each sentence, the share of its document's prose in sentences that the mask holds."""
        return (np.bincount(self.document, self._weights * mask) / self._total)[self.document]
