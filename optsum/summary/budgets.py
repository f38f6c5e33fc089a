"""Caps on a summary, as length rows of a problem and as checks on the final text."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from optsum.errors import InputError, MismatchError, UsageError
from optsum.settings import Settings
from optsum.summary.candidates import Candidates
from optsum.text import lengths
from optsum.text.analysis import Text

log = logging.getLogger("optsum")

MAX_SHARE_CELLS = 20_000_000
"""Shares make a length row for each source: this is the limit on sources times sentences."""

Rows = tuple[np.ndarray, np.ndarray, np.ndarray]
"""Lengths (rows by items), and a budget and a minimum for each row."""


def caps_in_force(settings: Settings, total_words: int) -> dict[str, int]:
    """The cap for each unit. A ratio becomes words, and so does the absence of any cap."""
    units = ("words", "tokens", "characters", "sentences")
    caps = {unit: int(cap) for unit in units if (cap := getattr(settings, unit)) is not None}
    if settings.ratio is not None:
        share = int(settings.ratio * total_words + 1e-9)
        caps = {"words": 0, **caps} | {"words": min(share, caps.get("words", share))}
    if not caps:
        usual = total_words if settings.cover else min(max(total_words // 5, 60), 250)
        caps = {"words": max(usual, 2 * (settings.minimum_words or 0))}
    if (settings.minimum_words or 0) > caps.get("words", np.inf):
        fault = MismatchError if settings.ratio is not None else UsageError
        raise fault(f"minimum_words is above the cap of {caps['words']} words")
    return caps


@dataclass(eq=False)
class Ruler:
    """Measures candidates, apart and joined, in any unit."""

    candidates: Candidates
    tokenizer: Any = None

    @property
    def text(self) -> Text:
        return self.candidates.text

    def measure(self, unit: str, items: Sequence[int]) -> int:
        """The length of these items once joined."""
        sentences = len(self.candidates.sentences(items))
        return self.count(
            unit, "" if unit == "sentences" else self.candidates.join(items), sentences
        )

    def count(self, unit: str, joined: str, sentences: int) -> int:
        """The length of a text that was joined from so many sentences."""
        if unit == "sentences":
            return sentences
        if unit == "words":
            return lengths.count_words(joined)
        return len(joined) if unit == "characters" else self._count_tokens(joined)

    def row(self, unit: str) -> tuple[np.ndarray, int]:
        """Each item's length with the join after it, and the join that the last one saves."""
        if unit == "words":
            return self.candidates.words, 0
        if unit == "sentences":
            return (np.arange(len(self.candidates)) < len(self.text)).astype(int), 0
        return self._characters if unit == "characters" else self._tokens

    def alone(self, unit: str) -> np.ndarray:
        """Each sentence's length on its own, with what it cannot be shown without."""
        row, join = self.row(unit)
        own = self._sizes if unit == "characters" else row - join
        item, needed = self.candidates.requires.T
        return (own + np.bincount(item, row[needed], len(row)))[: len(self.text)]

    def fits(self, caps: dict[str, int]) -> np.ndarray:
        """True for the sentences that are within every cap on their own."""
        return np.all([self.alone(unit) <= cap for unit, cap in caps.items()], axis=0)

    def holds(self, caps: dict[str, int], chosen: np.ndarray) -> bool:
        """Whether the marked sentences together are within every cap."""
        items = self.candidates.with_required(chosen)
        rows = ((*self.row(unit), cap) for unit, cap in caps.items())
        return all(row[items].sum() <= cap + join for row, join, cap in rows)

    def room(self, caps: dict[str, int]) -> float:
        """About how many words the caps allow."""
        share = min(cap / max(self.row(unit)[0].sum(), 1) for unit, cap in caps.items())
        return float(share * self.candidates.words.sum())

    def check_room(self, caps: dict[str, int], pinned: np.ndarray, banned: np.ndarray) -> None:
        """Raise an error that says what would work, if the caps leave room for no summary."""
        offered = ~banned & (self.text.words > 0)
        if not offered.any():
            raise InputError("every sentence is banned")
        if pinned.any() and not self.holds(caps, pinned):
            subject, indices = "the pinned sentences have", pinned.nonzero()[0].tolist()
        elif not (self.fits(caps) & offered).any():
            need = np.max([self.alone(unit) / max(cap, 0.5) for unit, cap in caps.items()], axis=0)
            subject = "no sentence fits: the shortest has"
            indices = [int(np.where(offered, need, np.inf).argmin())]
        else:
            return
        sizes = {unit: self.measure(unit, indices) for unit in caps}
        over = {unit: size for unit, size in sizes.items() if size > caps[unit]}
        if over:
            has = " and ".join(f"{size} {unit} (cap: {caps[unit]})" for unit, size in over.items())
            works = " and ".join(f"{size} {unit}" for unit, size in over.items())
            raise InputError(f"{subject} {has}; a budget of {works} would work")

    @cached_property
    def _pieces(self) -> list[str]:
        return list(map(self.candidates.piece, range(len(self.candidates))))

    @cached_property
    def _sizes(self) -> np.ndarray:
        return np.array(list(map(len, self._pieces)))

    @cached_property
    def _characters(self) -> tuple[np.ndarray, int]:
        joins = [len(lengths.separator(piece)) if self.text.split else 2 for piece in self._pieces]
        return self._sizes + joins, max(joins)

    @cached_property
    def _tokens(self) -> tuple[np.ndarray, int]:
        """Tokens merge at joins, so a join's cost is a guess from the first few."""
        alone = np.array(list(map(self._count_tokens, self._pieces)))
        places = np.arange(len(self.text))
        pairs = ((places == first) | (places == first + 1) for first in places[:-1][:20])
        shown = map(self.candidates.with_required, pairs)
        joins = [
            (self.measure("tokens", items.nonzero()[0].tolist()) - alone[items].sum())
            / (items.sum() - 1)
            for items in shown
        ]
        join = max(int(np.median(joins or 0)), 0)
        return alone + join, join

    @cached_property
    def _count_tokens(self) -> Callable[[str], int]:
        return lengths.token_counter(self.tokenizer)


def length_rows(ruler: Ruler, caps: dict[str, int], settings: Settings, owed: np.ndarray) -> Rows:
    """A row for each cap, in the order of `caps`, then rows for the minimum and the shares."""
    rows: list[tuple[np.ndarray, float, float]] = []
    for unit, cap in caps.items():
        row, join = ruler.row(unit)
        rows.append((row, cap + join, (settings.minimum_words or 0) if unit == "words" else 0))
    if settings.minimum_words and "words" not in caps:
        rows.append((ruler.candidates.words, np.inf, settings.minimum_words))
    if settings.max_share is not None or settings.min_share is not None:
        source = source_numbers(ruler.text, settings)[ruler.candidates.sentence]
        rows += _share_rows(source, *rows[0][:2], settings, owed)
    row_lengths, budgets, minimums = (
        np.array(each, dtype=float) for each in zip(*rows, strict=True)
    )
    return row_lengths, budgets, minimums


def source_numbers(text: Text, settings: Settings) -> np.ndarray:
    """Each sentence's source, numbered in order of appearance. By default, its document."""
    if settings.sources is None:
        return text.document
    if len(settings.sources) != len(text.documents):
        raise InputError(
            f"sources has {len(settings.sources)} labels for {len(text.documents)} documents"
        )
    numbers = {label: number for number, label in enumerate(dict.fromkeys(settings.sources))}
    return np.array([numbers[label] for label in settings.sources])[text.document]


def _share_rows(
    source: np.ndarray, row: np.ndarray, budget: float, settings: Settings, owed: np.ndarray
) -> list[Any]:
    """Shares of the first cap. A source too short for its guarantee gives all that it has."""
    count = int(source.max()) + 1
    most = np.floor(_shares(settings.max_share, 1, "max_share", count) * budget + 1e-9)
    least = _shares(settings.min_share, 0, "min_share", count)
    if least.sum() > 1 + 1e-9:
        raise MismatchError(
            f"min_share adds up to {least.sum():g} of the budget over {count} sources"
        )
    offered, least = np.bincount(source, row * owed), np.ceil(least * budget - 1e-9)
    shortest = np.full(count, np.inf)
    np.minimum.at(shortest, source[owed], row[owed])
    for each in np.flatnonzero((least > 0) & (shortest > budget)):
        cause = (
            "none of its sentences fits the budget" if offered[each] else "it has no text to give"
        )
        raise InputError(f"min_share cannot be met for source {each}: {cause}")
    if short := np.flatnonzero(offered < least).tolist():
        log.warning("min_share asks more than source %d has: it gives all its text", short[0])
    least = np.minimum(least, offered)
    binding = np.flatnonzero((least > 0) | (most < np.minimum(np.bincount(source, row), budget)))
    if len(binding) * len(row) > MAX_SHARE_CELLS:
        raise InputError(f"{len(binding)} sources are too many for shares: group them by `sources`")
    return [(row * (source == each), most[each], least[each]) for each in binding]


def _shares(given: Any, default: float, name: str, count: int) -> np.ndarray:
    try:
        shares = np.asarray(default if given is None else given, dtype=float)
    except (TypeError, ValueError):
        shares = np.array(np.nan)
    if shares.ndim > 1 or not ((shares >= 0) & (shares <= 1)).all():
        raise UsageError(f"{name} must be from 0 to 1, not {given!r}")
    if shares.ndim and len(shares) != count:
        raise MismatchError(f"{name} has {len(shares)} shares for {count} sources")
    return np.broadcast_to(shares, count)
