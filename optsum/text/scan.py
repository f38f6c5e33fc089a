"""Find the terms and the words of a string, in any script.

A *term* is a run of letters and digits, without case: what stems are made of. A *word* is
what a budget counts: an item of `str.split()`. Where a script has no spaces, ICU's dictionaries
divide the text, and each piece is both a term and a word.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import accumulate, chain, count, pairwise, repeat

import numpy as np

from optsum.text.arrays import distinct, runs
from optsum.text.characters import (
    ALPHANUMERIC,
    SPACE,
    UNSPACED,
    code_points,
    has,
    kinds_of,
    mark_borrowed_stops,
)
from optsum.text.patterns import compiled

_JOINERS = re.compile("[\xad\u200c\u200d]")
_BATCH = 100_000  # Terms that exist as Python strings at one time.


class Scan:
    """A string with the kind of each character, and the spans of its items and terms."""

    def __init__(self, string: str) -> None:
        self.string = string
        self.codes = code_points(string)
        self.kinds = kinds_of(self.codes)
        if not string.isascii():
            mark_borrowed_stops(self.codes, self.kinds)
        self.present = int(np.bitwise_or.reduce(self.kinds))  # Every flag that occurs.
        self.item_start, self.item_end = runs(~has(self.kinds, SPACE))

    @cached_property
    def _marks(self) -> tuple[np.ndarray, np.ndarray]:
        """The places and codes of all that is neither in a term nor a space: few, so soon read."""
        places = (self.kinds & (ALPHANUMERIC | SPACE) == 0).nonzero()[0]
        return places, self.codes[places]

    def find(self, marks: str) -> np.ndarray:
        """Where any of these punctuation marks or symbols stands."""
        places, codes = self._marks
        found = codes == ord(marks[0])
        for mark in marks[1:]:
            found |= codes == ord(mark)
        return places[found]

    @cached_property
    def _in_term(self) -> np.ndarray:
        return has(self.kinds, ALPHANUMERIC)

    @cached_property
    def term_spans(self) -> tuple[np.ndarray, np.ndarray]:
        """Where each term starts and ends."""
        inside = self._in_term
        start, end = runs(inside)
        if not self.present & UNSPACED:
            return start, end
        cuts = self._dictionary_cuts()
        cuts = cuts[inside[cuts - 1] & inside[cuts]]
        return distinct(start, cuts), distinct(end, cuts)

    @cached_property
    def initials(self) -> np.ndarray:
        """The kind of each term's first character."""
        return self.kinds[self.term_spans[0]]

    def _dictionary_cuts(self) -> np.ndarray:
        """Where the words of unspaced scripts begin and end, the string's own ends aside."""
        from icu4py.breakers import WordBreaker

        cuts: list[int] = []
        for start, end in np.transpose(runs(has(self.kinds, UNSPACED))).tolist():
            cuts += accumulate(map(len, WordBreaker(self.string[start:end], "und")), initial=start)
        positions = np.array(cuts)
        return positions[(positions > 0) & (positions < len(self.string))]

    def word_starts(self, cuts: np.ndarray | None = None) -> np.ndarray:
        """Where each word begins, once the string is cut at the given places."""
        items = self.item_start
        if cuts is not None and len(inner := cuts[~has(self.kinds[cuts - 1], SPACE)]):
            items = distinct(items, inner)
        if not self.present & UNSPACED:
            return items
        terms = self.term_spans[0]
        unspaced = has(self.kinds[terms], UNSPACED)
        item = items.searchsorted(terms, "right")
        further = (item[1:] == item[:-1]) & (unspaced[1:] | unspaced[:-1])
        return distinct(items, terms[1:][further])

    @cached_property
    def _numbered(self) -> tuple[np.ndarray, dict[str, int]]:
        start, end = self.term_spans
        letters = self.codes * self._in_term
        np.maximum(letters, ord(" "), out=letters)  # A space for all that is in no term.
        edges = np.append(start[::_BATCH], len(letters))
        if self.present & UNSPACED:
            cuts = end[:-1][end[:-1] == start[1:]]
            letters = np.insert(letters, cuts, ord(" "))
            edges += cuts.searchsorted(edges)
        batches = (str(letters[a:b].data, "utf-32").lower().split() for a, b in pairwise(edges))
        terms, index = number(chain.from_iterable(batches), len(start))
        vocabulary = " ".join(index)
        if vocabulary.isascii() or normalize(vocabulary) == vocabulary:
            return terms, index
        renumbered, index = number(map(normalize, index), len(index))
        return renumbered[terms], index

    @property
    def terms(self) -> np.ndarray:
        """Each term in turn, as an index into `forms`."""
        return self._numbered[0]

    @cached_property
    def forms(self) -> list[str]:
        """The distinct terms, in lower case and in one Unicode form."""
        return list(self._numbered[1])

    def among(self, forms: Collection[str]) -> np.ndarray:
        """For each distinct term, whether it is one of these."""
        return self.look_up(forms, np.True_)

    def look_up(self, forms: Collection[str], values: np.ndarray | np.generic) -> np.ndarray:
        """For each distinct term, the value that lines up with it in `forms`, or else zero."""
        index = self._numbered[1]
        found = np.zeros(len(index) + 1, dtype=values.dtype)
        found[np.fromiter(map(index.get, forms, repeat(-1)), np.intp, len(forms))] = values
        return found[:-1]

    def matches(
        self, pattern: re.Pattern[str] | str, places: np.ndarray, among: np.ndarray
    ) -> np.ndarray:
        """Narrow a mask over places to those where the pattern matches."""
        found = among.copy()
        if chosen := places[among].tolist():
            matches = map(compiled(pattern).match, repeat(self.string), chosen)
            found[among] = list(map(bool, matches))
        return found


def number(strings: Iterable[str], size: int) -> tuple[np.ndarray, dict[str, int]]:
    """Number strings in order of first appearance: each one's number, and the numbering."""
    index: defaultdict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(index.__getitem__, strings), dtype=np.intp, count=size)
    index.default_factory = None
    return numbers, index


def normalize(form: str) -> str:
    """One spelling for ligatures, decomposed accents, full-width letters and soft hyphens."""
    return unicodedata.normalize("NFKC", _JOINERS.sub("", form) or form).lower()


def split_terms(string: str) -> list[str]:
    """The terms of a string in order: lower-cased, unstemmed, without punctuation."""
    scan = Scan(string)
    return list(map(scan.forms.__getitem__, scan.terms.tolist()))
