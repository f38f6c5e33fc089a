"""Sharing a budget among sections or dates: each earns a reward for its best chosen sentence."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy import sparse

from optsum.objectives.features import Features
from optsum.objectives.reading.anchors import merit
from optsum.objectives.terms import Terms
from optsum.summary.briefings.labels import Labels
from optsum.summary.briefings.speaking import speaks_for_label, weight_of_place
from optsum.text.arrays import distinct
from optsum.text.lengths import count_words

# Rewards, in words of a good sentence.
SECTION = 16.0  # Beside what its heading costs.
DATE = 16.0  # Less where there are more than `_FEW_DATES`, as not all of them can be shown.
PERIOD = 8.0  # For each half, quarter and eighth of a timeline, and its first and last date.
LEVELLING = 0.5  # How far a part's sentences are raised towards those of the best part.
RETOLD = 0.4  # The share of its weight that a concept keeps after its first date.
_FEW_DATES = 4
_SPLITS = (2, 4, 8)

Group = tuple[float, np.ndarray]
"""A reward, and the sentences that can earn it."""


def by_date(terms: Terms, features: Features, labels: Labels) -> Terms:
    """Concepts as a timeline counts them: where they are first told, unless they are routine."""
    concepts, old = features.concepts, terms.coverage
    names = [labels.shown[path[0]].text if path else "~" for path in labels.paths]
    days, day = np.unique(names, return_inverse=True)
    held = distinct(concepts.concept * len(days) + day[concepts.holders])
    starts = held.searchsorted(np.arange(len(concepts) + 1) * len(days))
    first, dates = held[starts[:-1]] % len(days), np.diff(starts)
    is_routine = dates > max(_FEW_DATES, len(days) / 20)
    factor = np.where(is_routine, _FEW_DATES / 2 / concepts.count, 1)[old.indices]
    factor[day.repeat(np.diff(old.indptr)) > first[old.indices]] *= RETOLD
    return replace(
        terms, coverage=sparse.csc_array((factor * old.data, old.indices, old.indptr), old.shape)
    )


class Spread:
    """The parts of a text are its dates, or else its documents' outermost sections."""

    def __init__(self, features: Features, labels: Labels, worth: np.ndarray) -> None:
        self._features, self._labels = features, labels
        is_title = [bool(each.heading and each.heading.is_title) for each in labels.shown]
        own = (path[min(is_title[path[0]], len(path) - 1)] if path else -1 for path in labels.paths)
        self._part = np.fromiter(own, np.intp, len(worth))
        """For each sentence, the label of its part; -1 before the first."""
        self._weight = weight_of_place(features.text)
        self._merit = merit(features, worth.clip(0))
        self._merit[list(labels.withheld)] = 0

    def levelled(self) -> np.ndarray:
        """A factor for each sentence's worth, so that the start of a text is favoured less."""
        best = np.zeros(len(self._labels.shown) + 1)
        np.maximum.at(best, self._part, self._merit)
        return (best.max() / best.clip(best.max() / 9 or 1))[self._part] ** LEVELLING * self._weight

    def rows(self, wanted: np.ndarray) -> sparse.csc_array:
        """Coverage rows over the sentences, in words. `wanted` is from 0 to 1 for each sentence."""
        speaks = speaks_for_label(self._features, self._part, 0.25 if self._is_timeline else 0.1)
        merits, rows = self._merit * self._weight * speaks * wanted, []
        for reward, members in (*self._parts(), *self._documents(), *self._periods()):
            if len(members := members[merits[members] > 0]):
                best = members[merits[members].argmax()]
                due = reward * wanted[members].max() * min(self._weight[best], 1.5)
                rows.append((members, due * (merits[members] / merits[best]) ** 1.5))
        columns = np.concatenate([np.zeros(0, np.intp), *(members for members, _ in rows)])
        values = np.concatenate([np.zeros(0), *(values for _, values in rows)])
        starts = np.cumsum([0, *(len(members) for members, _ in rows)])
        return sparse.csr_array((values, columns, starts), (len(rows), len(merits))).tocsc()

    def _parts(self) -> Iterator[Group]:
        """A part that is shorter than most earns less."""
        parts, words = _members(self._part), self._features.text.words * (self._merit > 0)
        sizes = np.array([words[members].sum() for members in parts])
        weights = np.minimum(np.sqrt(sizes / np.median(sizes).clip(1)), 1.25)
        for members, weight in zip(parts, weights, strict=True):
            label = self._labels.shown[part] if (part := self._part[members[0]]) >= 0 else None
            if label is not None and label.heading is None:
                yield weight * DATE * min(_FEW_DATES / len(parts), 1), members
            else:
                yield weight * (SECTION + (count_words(label.text) if label else 0)), members

    def _documents(self) -> Iterator[Group]:
        if len(self._features.text.documents) > 1 and not self._is_timeline:
            yield from ((SECTION / 2, each) for each in _members(self._features.text.document))

    def _periods(self) -> Iterator[Group]:
        moments = self._labels.moments
        dated = np.array([at for at in self._merit.nonzero()[0] if moments[at]], dtype=np.intp)
        times = np.array([moment.timestamp() for at in dated if (moment := moments[at])])
        if not (self._is_timeline and len(times) and np.ptp(times)):
            return
        share = (times - times.min()) / np.ptp(times)
        yield from ((PERIOD, dated[share == edge]) for edge in (0, 1))
        for count in _SPLITS:
            periods = _members(np.minimum(np.floor(share * count), count - 1))
            yield from ((PERIOD, dated[each]) for each in periods)

    @property
    def _is_timeline(self) -> bool:
        return any(each.heading is None for each in self._labels.shown)


def _members(keys: np.ndarray) -> list[np.ndarray]:
    """The ascending places of each distinct key."""
    order = keys.argsort(stable=True)
    return np.split(order, np.diff(keys[order]).nonzero()[0] + 1)
