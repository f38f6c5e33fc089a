"""Where a text holds each term of a query, or a word that is spelled much like it."""

import numpy as np

from optsum.objectives.answers.passages import Passages, rarity
from optsum.objectives.query import subject
from optsum.text import languages
from optsum.text.rules.outline import outline
from optsum.text.scan import split_terms

_MOST_TERMS = 40  # Of a longer query, the rarest that the text holds.
_LEAST_LIKENESS = 0.3
_MOST_LIKENESS = 0.9  # Of another word.
_LONG_WORD = 9  # Longer words are rarer in the language, up to this many letters.


class Matches:
    """The rows of each matrix are the query's terms, and its columns the text's sentences."""

    def __init__(self, passages: Passages, query: str) -> None:
        self.passages, text = passages, passages.text
        self.forms = split_terms(query)
        stems = languages.stem(self.forms, text.language)
        self.sequence = np.array([passages.stems.get(each, -1) for each in stems], dtype=np.intp)
        """The query as stems of the text, with -1 for any that it lacks."""
        terms = self._terms(self.forms if subject(query) == query else split_terms(subject(query)))
        likeness = _likeness(terms, passages)
        self.asked = likeness.max(axis=0, initial=0)
        """For each stem of the text, how like a term of the query it is."""
        places = self.asked[passages.tokens].nonzero()[0]
        found = likeness[:, passages.tokens[places]]
        counts = passages.by_row_and_line(found**2, places)
        lines = np.zeros((passages.size, len(terms)))
        np.maximum.at(lines, passages.line[places], found.T)
        lines = np.ascontiguousarray(lines.T)

        size, spoken = len(text), lines[:, passages.speaker]
        self.counts = counts[:, :size] + spoken
        self.own = np.maximum(lines[:, :size], spoken)
        """From 0 to 1: how well the sentence, or its speaker's name, holds the term."""
        self.above = self._above(lines)
        """The same for the headings and the table's header that the sentence stands under."""
        self.placed = np.maximum(self.own, self.above)
        self.any = bool(len(places))

        holding = (self.own**2).sum(axis=1)
        self.letters = np.sqrt([min(len(each), _LONG_WORD) for each in terms])
        weights = rarity(holding, size) * self.letters
        self.share_found = float((weights @ self.placed).max() / (weights.sum() or 1))
        """The most of the query that any one sentence holds, with its headings."""
        weights *= self.placed.any(axis=1)
        self.with_previous = np.maximum(self.placed, self.shifted(self.own, -1))
        self.weights = weights / ((weights @ self.with_previous).max() or 1)
        """Scaled so that the best two sentences in a row hold 1, however wordy the query is."""

    def shifted(self, values: np.ndarray, step: int) -> np.ndarray:
        """The columns of the next sentences (1) or the previous ones (-1) in each document."""
        passages = self.passages
        other = np.arange(step, len(passages.first) + step)
        inside = (passages.first <= other) & (other < passages.end)
        return values.take(other, axis=-1, mode="clip") * inside

    def _terms(self, forms: list[str]) -> list[str]:
        passages, language = self.passages, self.passages.text.language
        stop_words = languages.stop_words(language)
        content = [each for each in forms if each not in stop_words] or forms
        terms = list(dict.fromkeys(languages.stem(content, language)))
        if len(terms) <= _MOST_TERMS:
            return terms
        held = [each for each in terms if each in passages.stems]
        return sorted(held, key=lambda each: passages.frequency[passages.stems[each]])[:_MOST_TERMS]

    def _above(self, lines: np.ndarray) -> np.ndarray:
        passages = self.passages
        held = np.maximum(lines[:, passages.heading], lines[:, outline(passages.text).header])
        outer = passages.above[passages.heading]
        while (outer >= 0).any():
            held, outer = np.maximum(held, 0.7 * lines[:, outer]), passages.above[outer]
        return held


def _likeness(terms: list[str], passages: Passages) -> np.ndarray:
    """Terms by stems: 1 for the same, else the share of the term's n-grams that the stem holds."""
    size = len(passages.stems)
    vocabulary = f" {'  '.join(passages.stems)} "
    ends = (np.fromiter(map(len, passages.stems), np.intp, size) + 2).cumsum()
    found = []
    for row, term in enumerate(terms):
        grams = _grams(term)
        for gram in grams:
            place = vocabulary.find(gram)
            while place >= 0:
                found.append((row, place, len(grams)))
                place = vocabulary.find(gram, place + 1)
    rows, places, counts = np.array(found, dtype=np.intp).reshape(-1, 3).T
    cells = rows * size + ends.searchsorted(places, "right")
    shares = np.bincount(cells, 1 / counts, len(terms) * size).reshape(len(terms), size)
    likeness = _MOST_LIKENESS * shares.clip(max=1) * (shares >= _LEAST_LIKENESS) * ~passages.is_stop
    for row, term in enumerate(terms):
        if term in passages.stems:
            likeness[row, passages.stems[term]] = 1
    return likeness


def _grams(term: str) -> list[str]:
    """Runs of about a syllable or two. A number is like no other, so it has none."""
    if term.isdigit():
        return []
    # A Chinese, Japanese or Korean character is a syllable; Hebrew and Arabic omit vowels.
    length = 2 if term >= "\u2e80" else 3 if "\u0590" <= term < "\u0700" else 4
    padded = f" {term} "
    return list(dict.fromkeys(padded[at : at + length] for at in range(len(padded) - length + 1)))
