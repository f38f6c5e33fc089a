"""What each term is to a reader: a name, a pronoun, a noun that is taken as known."""

from functools import cached_property

import numpy as np

from optsum.text import characters as c
from optsum.text.analysis import Text, once_a_text
from optsum.text.arrays import changes, count_between, following, preceding
from optsum.text.characters import has
from optsum.text.lexicons.discourse import Word, word_classes


class Mentions:
    """Masks that line up with `text.tokens`, for a text that has some."""

    def __init__(self, text: Text) -> None:
        scan = self.scan = text.scan
        self.offsets, self.sentence = text.offsets, text.sentence
        self.begin, self.end = scan.term_spans
        listed = word_classes(text.language)
        self._classes = scan.look_up(listed, np.fromiter(listed.values(), np.uint32))[scan.terms]
        self.opens = changes(self.sentence)
        self.content, self.initial = text.content, scan.initials
        self.spaced = (following(self.begin, 0) - self.end == 1) & ~following(self.opens, True)
        """Only one character parts it from the next term of its sentence."""

    def are(self, classes: Word) -> np.ndarray:
        return has(self._classes, int(classes))

    def count(self, mask: np.ndarray) -> np.ndarray:
        """How many of each sentence's terms the mask holds."""
        return count_between(mask, self.offsets)

    def holding(self, mask: np.ndarray) -> np.ndarray:
        """Whether each sentence has a term that the mask holds, or at one of these places."""
        found = np.zeros(len(self.offsets) - 1, dtype=bool)
        found[self.sentence[mask]] = True
        return found

    @cached_property
    def name(self) -> np.ndarray:
        """Has a capital that its place does not explain."""
        forms, size = self.scan.terms, len(self.scan.forms)
        capital = has(self.initial, c.UPPER)
        after_mark = self.opens | has(self.scan.kinds[self.begin - 1], c.CLOSER | c.QUOTE)
        inside = np.bincount(forms[capital & ~after_mark], minlength=size)
        proper = inside > np.bincount(forms[~capital], minlength=size)
        placed = capital & (proper[forms] | ~after_mark)
        return placed & self.content & ~self.are(Word.CALENDAR | Word.TITLE)

    @cached_property
    def subject(self) -> np.ndarray:
        """A name that may be a person's, since no article stands before it."""
        return self.name & ~self._after_article

    @cached_property
    def _after_article(self) -> np.ndarray:
        return preceding(self.are(Word.DEFINITE) & self.spaced, False)

    @cached_property
    def taken_as_known(self) -> np.ndarray:
        """The word after "the", unless the phrase goes on to say which one it means."""
        restricting = self.are(Word.RESTRICTING)
        if not restricting.any():  # Also where the language has no list.
            return restricting
        found = self._after_article & self.content
        found &= has(self.initial, c.LOWER) & ~self.are(Word.UNIQUE)
        next_restricts = self.spaced & following(restricting, False)
        then_restricts = self.spaced & following(self.content & next_restricts, False)
        return found & ~next_restricts & ~then_restricts

    @cached_property
    def particulars(self) -> np.ndarray:
        """For each sentence, a hash of its numbers, names and negations, in their order."""
        marked = has(self.initial, c.DIGIT) | self.name | self.are(Word.NEGATION)
        places = marked.nonzero()[0]
        starts = places.searchsorted(self.offsets)
        rank = np.arange(len(places)) - starts[self.sentence[places]]
        signed = has(self.scan.kinds[self.begin[places] - 1], c.DASH)
        codes = (2 * self.scan.terms[places] + signed + 1) ** 3 * (rank + 1)  # It may overflow.
        return np.diff(np.append(0, codes.cumsum())[starts])

    def early(self, mask: np.ndarray, others: np.ndarray, most: int = 0) -> np.ndarray:
        """Whether each sentence has a term of the mask with at most so many `others` before it."""
        places, seen = mask.nonzero()[0], others.nonzero()[0]
        before = seen.searchsorted(places) - seen.searchsorted(self.offsets[self.sentence[places]])
        return self.holding(places[before <= most])


mentions = once_a_text(Mentions)
