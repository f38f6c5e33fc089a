"""What speaks for a sentence as the answer. `coefficients.py` says what each signal means."""

from functools import cached_property

import numpy as np

from optsum.objectives.answers.matching import Matches
from optsum.objectives.answers.passages import rarity
from optsum.text import characters as c
from optsum.text.characters import has
from optsum.text.document import Kind
from optsum.text.lexicons.question_words import QUESTION_WORDS

Signals = dict[str, np.ndarray]

_NEAR, _FAR = 40, 120  # Terms on either side of a sentence.
_LEADS = 6  # The likeliest sentences, from which a second hop may start.
_DEEP, _LONG_DOCUMENT = 8, 20  # Sentences.


class Evidence:
    """The signals of one query in one text. Each has a number for every sentence."""

    def __init__(self, matches: Matches) -> None:
        self.matches, self.passages, self.text = matches, matches.passages, matches.passages.text
        self.far = self.passages.around(_FAR)
        self.lengths = self.text.offsets[1:] - self.text.offsets[:-1] + 1.0
        self._totals = _totals(matches.counts)

    def direct(self) -> Signals:
        """The signals that need no earlier estimate."""
        return self._wording() | self._phrases() | self._place() | self._kind_of_answer()

    def second_hop(self, scores: np.ndarray) -> Signals:
        """What the likeliest sentences by these log chances say about the others."""
        matches, (low, high) = self.matches, self.far
        leads = (-scores).argsort(stable=True)[:_LEADS]
        missing = matches.weights * (1 - matches.placed[:, leads[0]])
        hops = {"completes_best": missing @ matches.placed}
        if self.text.document[0] != self.text.document[-1]:
            hops |= self._links(leads, np.exp(scores[leads] - scores[leads[0]])[:, None])
        wordiness = min(len(matches.forms) / 10, 1.5)  # A few keywords seldom need two steps.
        near = (low <= leads[0]) & (leads[0] < high)
        return {"near_best": near} | {name: wordiness * each for name, each in hops.items()}

    def _wording(self) -> Signals:
        matches, weights, paragraph = self.matches, self.matches.weights, self.text.paragraph
        near = self._counts(*self.passages.around(_NEAR))
        whole = self._counts(
            paragraph.searchsorted(paragraph), paragraph.searchsorted(paragraph, "right")
        )
        return {
            "bm25": _scaled(weights @ _saturated(matches.counts, self.lengths)),
            "with_heading": _scaled(weights @ matches.placed),
            "whole_query": (weights @ matches.placed / (weights.sum() or 1)) ** 3,
            "with_previous": weights @ matches.with_previous,
            "with_next": weights @ np.maximum(matches.placed, matches.shifted(matches.own, 1)),
            "first_term": matches.own[0],
            "last_term": matches.own[-1],
            "passage": self._bm25(*near),
            "best_paragraph": self._bm25(*whole) ** 4,
        }

    def _counts(self, low: np.ndarray, high: np.ndarray) -> tuple[np.ndarray, ...]:
        """Of each sentence's range with its heading: the query's terms, all terms, sentences."""
        heading, offsets = self.passages.heading, self.text.offsets
        outside = (heading < low) | (heading >= high)
        counts = self._totals[:, high] - self._totals[:, low] + self.matches.above**2 * outside
        return counts, offsets[high] - offsets[low] + 1.0, high - low

    def _bm25(self, counts: np.ndarray, lengths: np.ndarray, sentences: np.ndarray) -> np.ndarray:
        shares = 1 / sentences  # The ranges overlap.
        weights = rarity(np.minimum(counts, 1) @ shares, shares.sum())
        return _scaled(weights @ _saturated(counts, lengths))

    def _phrases(self) -> Signals:
        text, sequence, (low, high) = self.text, self.matches.sequence, self.far
        size, base = len(text), len(self.passages.stems) + 1
        known = np.zeros(base, dtype=bool)
        known[sequence] = True
        places = known[text.tokens].nonzero()[0]
        tokens, sentence = text.tokens[places], text.sentence[places]
        is_stop = text.is_stop[tokens]
        wording = np.zeros(size)
        np.add.at(wording, np.unique((sentence * base + tokens)[is_stop]) // base, 1)
        pairs = (sequence[:-1] * base + sequence[1:])[:, None][:_FAR]
        adjacent = (places[1:] == places[:-1] + 1).nonzero()[0]
        pair, found = (pairs == tokens[adjacent] * base + tokens[adjacent + 1]).nonzero()
        holds = np.zeros((len(pairs), size))
        holds[pair, sentence[adjacent[found]]] = 1
        weights = rarity(holds.sum(axis=1), size) / np.log(size + 1) / max(len(pairs), 1)
        totals = _totals(holds)
        return {
            "phrases": weights @ holds,
            "phrases_nearby": weights @ (totals[:, high] > totals[:, low]),
            "stop_words": wording / max(len(set(tokens[is_stop].tolist())), 1),
        }

    def _place(self) -> Signals:
        passages = self.passages
        named = passages.by_line(passages.rarity * self.matches.asked) / passages.mass
        # The opening of a talk or a log says no more than the rest of it.
        in_order = passages.has_prose & (self.text.kind != Kind.TURN)
        named, depth = named[passages.heading], np.where(in_order, passages.depth, _DEEP)
        length = np.log(self.lengths / 20)
        return {
            "heading_asked": named,
            "opens_asked_section": named * (depth == 0),
            "is_heading": passages.is_heading,
            "depth": np.log1p(depth.clip(0, _DEEP)),
            "length_in_long_text": length * (passages.end - passages.first > _LONG_DOCUMENT),
            "short": (-length - np.log(2)).clip(0) * ~passages.is_heading,
        }

    def _kind_of_answer(self) -> Signals:
        text, signals = self.text, {}
        query = f"_{'_'.join(self.matches.forms)}_"
        asks = {
            kind
            for kind, cues in QUESTION_WORDS.items()
            if any(f"_{cue}_" in query for cue in cues.get(text.language, cues["en"]).split())
        }
        if "name" in asks:
            signals["name_asked"] = np.log1p(np.minimum(text.by_sentence(self._is_name), 4))
        if asks - {"name"}:
            start, end = text.scan.term_spans
            is_number, is_year = self._new_terms(c.DIGIT), end - start == 4
            if "time" in asks:
                signals["year_asked"] = text.by_sentence(is_number & is_year) > 0
            if "number" in asks:
                signals["number_asked"] = text.by_sentence(is_number & ~is_year) > 0
        return signals

    def _new_terms(self, initial: int) -> np.ndarray:
        """The content terms that start with a kind of character, and that the query lacks."""
        scan, is_new = self.text.scan, (self.matches.asked < 0.5) & ~self.passages.is_stop
        return has(scan.kinds[scan.term_spans[0]], initial) & is_new[self.text.tokens]

    @cached_property
    def _is_name(self) -> np.ndarray:
        is_name = self._new_terms(c.UPPER)
        is_name[self.text.offsets[:-1][self.lengths > 1]] = False
        return is_name

    def _links(self, leads: np.ndarray, trust: np.ndarray) -> Signals:
        """Titles and names that tie a sentence to a lead in another document."""
        text, passages, size = self.text, self.passages, len(self.text)
        is_new, lines = self.matches.asked < 0.5, np.append(leads, passages.heading[leads])
        holds = np.zeros((len(lines), len(passages.stems)))
        starts, ends = passages.line.searchsorted(lines), passages.line.searchsorted(lines, "right")
        for row, start, end in zip(holds, starts.tolist(), ends.tolist(), strict=True):
            row[passages.tokens[start:end]] = 1
        holds *= passages.rarity
        places = holds.max(axis=0)[passages.tokens].nonzero()[0]
        stems = passages.tokens[places]
        found, count = holds[:, stems], len(leads)
        shared = passages.by_row_and_line(found, places)
        new = passages.by_row_and_line(found * is_new[stems], places) > 0
        as_name = np.bincount(text.tokens, self._is_name, len(is_new)) / passages.frequency
        names = passages.by_row_and_line(found[:count] * as_name[stems], places)[:, :size]

        trust = trust * (text.document[leads, None] != text.document)
        named = (shared[:count] / passages.mass * new[:count])[:, passages.heading]
        naming = (shared[count:] / passages.mass[lines[count:], None] * new[count:])[:, :size]
        names = (np.minimum(names / np.log(size + 1), 2) * trust).max(axis=0)
        totals, (low, high), trust = _totals(names), self.far, np.sqrt(trust)
        return {
            "heading_named_by_lead": (named**3 * trust).max(axis=0),
            "names_heading_of_lead": (naming.clip(max=1) ** 3 * trust).max(axis=0),
            "shares_names": names,
            "shares_names_nearby": np.minimum(totals[high] - totals[low], 2),
        }


def _totals(values: np.ndarray) -> np.ndarray:
    """Running sums along the last axis, from 0."""
    totals = np.zeros((*values.shape[:-1], values.shape[-1] + 1))
    values.cumsum(axis=-1, out=totals[..., 1:])
    return totals


def _saturated(counts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """BM25's term frequency, with k1 = 1.2 and b = 0.75."""
    return counts / (counts + (0.3 + 0.9 * len(lengths) / lengths.sum() * lengths))


def _scaled(values: np.ndarray) -> np.ndarray:
    return values / (values.max() or 1)
