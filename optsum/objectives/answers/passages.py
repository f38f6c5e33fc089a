"""A text as a query meets it: sentences, each under a heading and perhaps a speaker's name."""

from functools import cached_property

import numpy as np

from optsum.text import characters as c
from optsum.text import languages
from optsum.text.analysis import Text, once_a_text
from optsum.text.arrays import changes, following, latest
from optsum.text.characters import has
from optsum.text.document import Kind
from optsum.text.rules.outline import outline
from optsum.text.scan import split_terms

_LONGEST_RUN_IN = 8
_LONGEST_TITLE = 15  # Words, of a first line that does not look like a heading.


class Passages:
    """Lines: the sentences, then titles and speakers' names from outside the text, then a blank.

    So the index -1, which stands for no line, finds nothing.
    """

    def __init__(self, text: Text) -> None:
        self.text, size = text, len(text)
        self.first = text.document.searchsorted(text.document)
        self.end = text.document.searchsorted(text.document, "right")
        """The sentences of sentence i's document are `first[i]:end[i]`."""
        self.is_heading, above = self._headings()
        self.stems = dict(zip(text.stems, range(len(text.stems)), strict=True))
        self._labels: dict[str, int] = {}
        self._label_tokens: list[tuple[int, int]] = []
        titles = np.array([self._label(each.title) for each in text.documents])
        self.speaker = np.array([self._label(each.speaker) for each in text.blocks])[text.block]
        self.size = size + len(self._labels) + 1
        self.above = np.full(self.size, -1)
        """For each line, the heading or title that it stands under."""
        self.above[:size] = np.where(above >= 0, above, titles[text.document])
        self.heading = np.where(self.is_heading, np.arange(size), self.above[:size])
        """For each sentence, the same; a heading is its own."""
        self.depth = np.arange(size) - np.maximum(latest(self.is_heading) + 1, self.first)
        """How many sentences of its section come before each one."""
        self.has_prose = (np.bincount(text.document, text.kind != Kind.CODE) > 0)[text.document]
        """False in a log or a file of code."""

        tokens, lines = np.array(self._label_tokens, dtype=np.intp).reshape(-1, 2).T
        self.tokens = np.concatenate([text.tokens, tokens])
        self.line = np.concatenate([text.sentence, lines])
        self.frequency = np.bincount(self.tokens, minlength=len(self.stems))
        self.is_stop = np.zeros(len(self.stems), dtype=bool)
        self.is_stop[: len(text.stems)] = text.is_stop
        self.rarity = rarity(np.minimum(self.frequency, size), size) * ~self.is_stop

    def by_line(self, values: np.ndarray) -> np.ndarray:
        """For each line, the sum over its terms of a number for each stem."""
        return np.bincount(self.line, values[self.tokens], self.size)

    def by_row_and_line(self, values: np.ndarray, places: np.ndarray) -> np.ndarray:
        """Sums by line, of rows of numbers that line up with `tokens[places]`."""
        cells = self.line[places] + self.size * np.arange(len(values))[:, None]
        sums = np.bincount(cells.ravel(), values.ravel(), len(values) * self.size)
        return sums.reshape(len(values), self.size)

    @cached_property
    def mass(self) -> np.ndarray:
        """The rarity of all the terms of each line."""
        return self.by_line(self.rarity) + 1e-9

    def around(self, reach: int) -> tuple[np.ndarray, np.ndarray]:
        """For each sentence, the range of those within so many terms of it in its document."""
        middle = self.text.offsets[1:] + self.text.offsets[:-1]
        low = middle.searchsorted(middle - 2 * reach)
        high = middle.searchsorted(middle + 2 * reach, "right")
        return np.maximum(low, self.first), np.minimum(high, self.end)

    def _headings(self) -> tuple[np.ndarray, np.ndarray]:
        """Those of the outline, and a document's short first paragraph, such as "Help! (song)"."""
        text, (level, above, _) = self.text, outline(self.text)
        last = text.paragraph.searchsorted(text.paragraph[self.first], "right") - 1
        words = np.bincount(text.paragraph, text.words)[text.paragraph]
        is_sentence = text.scan.codes[text.spans[1][last] - 1] == ord(".")
        titled = (text.paragraph == text.paragraph[self.first]) & (last + 1 < self.end)
        titled &= words <= np.where(is_sentence, _LONGEST_TITLE // 3, _LONGEST_TITLE)
        titled &= text.kind == Kind.PARAGRAPH
        title = np.minimum(last, np.arange(len(text)) - 1)
        under = titled[self.first] & (above < 0) & (title >= self.first)
        return self._with_run_ins((level > 0) | titled, np.where(under, title, above))

    def _with_run_ins(
        self, is_heading: np.ndarray, above: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Add a contract's "7. Governing Law.", which without a number heads just its paragraph."""
        text, kinds = self.text, self.text.scan.kinds
        opens = changes(text.paragraph)
        numbered = has(kinds[text.spans[0]], c.DIGIT)
        found = opens & ~is_heading & (text.kind == Kind.PARAGRAPH)
        found &= text.words <= np.where(numbered, _LONGEST_RUN_IN, _LONGEST_RUN_IN // 2)
        found &= numbered | ~following(opens, True)
        if not found.any():
            return is_heading, above
        initials, content = kinds[text.scan.term_spans[0]], ~text.is_stop[text.tokens]
        found &= text.by_sentence(has(initials, c.UPPER) & content) > 0
        found &= text.by_sentence(has(initials, c.LOWER) & content) == 0
        last = latest(found & numbered)
        last = np.where(found[latest(opens)], latest(opens), np.where(last >= self.first, last, -1))
        above = np.where(found | is_heading, above, np.maximum(above, last))
        # "4. Copies." does not head "5. Patents.", though only one of them may look like a heading.
        above[found & numbered & numbered[above] & (text.kind[above] != Kind.HEADING)] = -1
        return is_heading | found, above

    def _label(self, label: str | None) -> int:
        if not label:
            return -1
        if label not in self._labels:
            line = self._labels[label] = len(self.text) + len(self._labels)
            for stem in languages.stem(split_terms(label), self.text.language):
                self._label_tokens.append((self.stems.setdefault(stem, len(self.stems)), line))
        return self._labels[label]


@once_a_text
def passages(text: Text) -> Passages:
    """A text's passages, which serve every query."""
    return Passages(text)


def rarity(holding: np.ndarray, among: float) -> np.ndarray:
    """The inverse document frequency of what so many passages hold."""
    return np.log((among + 1) / (holding + 0.5))
