"""Sharing a budget among sections or dates: each earns a reward for its best chosen sentence."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy import sparse

from optsum.objectives.features import Features
from optsum.objectives.reading.anchors import merit
from optsum.objectives.reading.clutter import clutter
from optsum.objectives.reading.standing import standing
from optsum.summary.briefings.labels import Labels
from optsum.text import characters as c
from optsum.text.arrays import changes, latest
from optsum.text.characters import has
from optsum.text.lengths import count_words
from optsum.text.rules.mentions import mentions
from optsum.text.rules.outcomes import outcomes

# Rewards, in words of a good sentence. Each is paid beside what the label itself costs.
SECTION = 16.0
SUBSECTION = 4.0
PERIOD = 8.0  # For each half, quarter and eighth of a timeline.
EDGE = 8.0  # For its first date, and for its last.
LEVELLING = 0.5  # How far a section's sentences are raised towards those of the best section.
_SPLITS = (2, 4, 8)
_END_MATTER = re.compile(
    r"[\W\d]*(?:acknowledge?ments?|references|bibliography|see also|external links|further reading"
    r"|(?:table of )?contents|notes|footnotes|funding|licen[sc]e|copyright|appendix|supplementary"
    r"|(?:authors?.{0,2} )(?:address|contribution)|competing interests|conflicts? of interest)",
    re.IGNORECASE,
)
_SIGNPOST = re.compile(  # Says what the text does, and not what it found.
    r"\b(?:th(?:is|e (?:next|following|previous|rest of this)) (?:sub)?(?:section|chapter)"
    r"|sections? \d+(?:\.\d+)* (?:\w+s|we)\b|is organi[sz]ed as|as follows"
    r"|^(?:\w+, )?we (?:next|now|then|first)\b"
    r"|(?:described|discussed|listed|shown) (?:below|above))",
    re.IGNORECASE,
)


class Spread:
    """The parts of a text are its dates, or its documents' outermost sections."""

    def __init__(self, features: Features, labels: Labels, worth: np.ndarray) -> None:
        self.labels, self._features, text = labels, features, features.text
        self._end_matter = np.array(
            [bool(each.heading and _END_MATTER.match(each.heading.text)) for each in labels.shown]
        )
        is_title = [bool(each.heading and each.heading.is_title) for each in labels.shown]
        self.part = np.array(
            [path[min(is_title[path[0]], len(path) - 1)] if path else -1 for path in labels.paths]
        )
        """For each sentence, the label of its part; -1 before the first."""
        self._is_part = np.isin(np.arange(len(labels.shown)), self.part) | is_title
        self._tells = np.array([0.3 if _SIGNPOST.search(each) else 1 for each in text.texts])
        self._merit = merit(features, worth.clip(0)) * self._tells
        self._merit[list(labels.withheld)] = 0

    def levelled(self) -> np.ndarray:
        """A factor for each sentence's worth, which favours the start of a text less."""
        best = np.zeros(len(self.labels.shown) + 1)
        np.maximum.at(best, self.part, self._merit)
        factor = (best.max() / best.clip(best.max() / 9 or 1)) ** LEVELLING
        factor[:-1][self._end_matter] = LEVELLING
        return np.maximum(factor[self.part], LEVELLING) * self._tells

    def rows(self, wanted: np.ndarray) -> sparse.csc_array:
        """Coverage rows over the sentences, in words. `wanted` is from 0 to 1 for each sentence."""
        merits = self._merit * _speaks_for_label(self._features, self.labels) * wanted
        rows, columns, values = [], [], []
        for row, (reward, members) in enumerate(self._groups()):
            if (best := merits[members].max(initial=0)) > 0:
                rows.append(np.full(len(members), row))
                columns.append(members)
                values.append(reward * merits[members] / best * wanted[members].max())
        if not rows:
            return sparse.csc_array((0, len(merits)))
        cells = np.concatenate(rows), np.concatenate(columns)
        found = sparse.csc_array((np.concatenate(values), cells), (cells[0][-1] + 1, len(merits)))
        found.eliminate_zeros()
        return found

    def _groups(self) -> Iterator[tuple[float, np.ndarray]]:
        """Each reward, with the sentences that can earn it."""
        pairs, count = self.labels.pairs(), len(self.labels.shown)
        sentences, label = pairs[pairs[:, 1].argsort(stable=True)].T
        edges = label.searchsorted(np.arange(count + 1))
        sizes = np.bincount(
            label, (self._features.text.words * (self._merit > 0))[sentences], count
        )
        usual = np.median(sizes[self._is_part]).clip(1)
        for number, (start, end) in enumerate(pairwise(edges.tolist())):
            if not self._end_matter[number]:
                weight = min(np.sqrt(sizes[number] / usual), 1.25)
                reward = SECTION if self._is_part[number] else SUBSECTION
                cost = count_words(self.labels.shown[number].text)
                yield weight * (reward + cost * self._is_part[number]), sentences[start:end]
        if any(each.heading is None for each in self.labels.shown):
            yield from self._periods()

    def _periods(self) -> Iterator[tuple[float, np.ndarray]]:
        times = np.array([each.timestamp() if each else np.nan for each in self.labels.moments])
        times[self._merit == 0] = np.nan
        if np.isnan(times).all() or not (span := np.nanmax(times) - np.nanmin(times)):
            return
        share = (times - np.nanmin(times)) / span
        for edge in (0, 1):
            yield EDGE, (share == edge).nonzero()[0]
        for count in _SPLITS:
            period = np.minimum(np.floor(share * count), count - 1)
            yield from ((PERIOD, (period == each).nonzero()[0]) for each in range(count))


def _speaks_for_label(features: Features, labels: Labels) -> np.ndarray:
    """High for a sentence that stands alone, comes early under its label, or states an outcome."""
    if not features.reviewed:
        return np.ones(len(features.text))
    text, words, found = features.text, mentions(features.text), outcomes(features.text)
    innermost = np.array([path[-1] if path else -1 for path in labels.paths])
    before = features.before(features.prose)
    place = before - before[latest(changes(innermost) | changes(text.document))]
    has_figure = words.count(has(words.initial, c.DIGIT)) > 0
    states = (1 + (found.result | found.decision) + 0.2 * has_figure) * np.exp(-clutter(text) / 12)
    return states * np.sqrt(standing(text)) / (1 + place) ** 0.2
