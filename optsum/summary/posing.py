"""From a text's terms, rules and caps to the problem that a selector sees."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from optsum.errors import MismatchError, UsageError
from optsum.objectives.features import Features
from optsum.objectives.reading.flow import Flow, flow
from optsum.objectives.reading.pricing import with_flow
from optsum.objectives.terms import Terms
from optsum.settings import Settings
from optsum.summary.budgets import Ruler, caps_in_force, length_rows
from optsum.summary.doubts import NEVER, claims, losses
from optsum.summary.ordering import arranged
from optsum.summary.rules import Links, Strictness, copies, reading_links, structural_links
from optsum.summary.task import Task
from optsum.text.document import Kind
from optsum.text.rules.eligibility import review
from optsum.text.rules.repeats import repeats


def pose(features: Features, terms: Terms, ruler: Ruler, settings: Settings) -> Task:
    """The whole text if it fits, and otherwise a choice under every rule that applies."""
    caps = caps_in_force(settings, int(ruler.candidates.words.sum()))
    pinned, banned = pins_and_bans(settings, features.text.words)
    ruler.check_room(caps, pinned, banned)
    posing = _Posing(features, terms, ruler, settings, caps, pinned, banned)
    return posing.whole() or posing.choice(posing.strictest)


def pins_and_bans(settings: Settings, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Masks over the sentences, which have these numbers of words."""
    pinned, banned = (_marked(getattr(settings, name), name, len(words)) for name in ("pin", "ban"))
    if (pinned & banned).any():
        raise UsageError(f"sentence {np.argmax(pinned & banned)} is both pinned and banned")
    return pinned & (words > 0), banned  # A blank unit must not pass for a summary.


@dataclass
class _Posing:
    features: Features
    terms: Terms
    ruler: Ruler
    settings: Settings
    caps: dict[str, int]
    pinned: np.ndarray
    banned: np.ndarray

    @property
    def strictest(self) -> Strictness:
        text = self.features.text
        clean = text.split if self.settings.clean is None else self.settings.clean
        return Strictness.ALL if clean and len(text.tokens) else Strictness.REPEATS

    def whole(self) -> Task | None:
        """All of the main text, once, if that is within the caps and nothing speaks against it."""
        text, settings = self.features.text, self.settings
        shares = settings.max_share is not None or settings.min_share is not None
        if self.terms.penalizes or settings.cover or settings.clean or shares:
            return None
        reasons = self._barred()
        if self.strictest:
            reasons = _not_main_text(self.features, self._loss) | reasons
        kept = self._without(reasons)
        original = repeats(text).original
        firsts = kept.nonzero()[0][np.unique(original[kept], return_index=True)[1]]
        again = np.setdiff1d(kept.nonzero()[0], firsts) if len(firsts) < kept.sum() else firsts[:0]
        reasons |= dict.fromkeys(again.tolist(), "repeat")
        kept = self._without(reasons)
        if not kept.any() or not self.ruler.holds(self.caps, kept):
            return None
        task = self._task(self.terms, kept, reasons, Links(), include=kept)
        return replace(task, arrange=list, looser=partial(self.choice, self.strictest))

    def choice(self, strictness: Strictness) -> Task:
        """The problem under these rules, or under fewer if these leave nothing to choose."""
        text, terms, reasons, links = self.features.text, self.terms, self._barred(), Links()
        allowed = usable = self._without(reasons) & self.ruler.fits(self.caps)
        if strictness:
            doubts = review(text).reasons
            allowed = allowed & self._without({i: why for i, why in doubts.items() if why in NEVER})
            reasons = {index: why for index, why in doubts.items() if self._loss[index]} | reasons
            links = self._links(strictness)
            usable = links.reach(allowed & (self._loss < 1) | self.pinned) & allowed
            terms = terms.scaled(1 - self._loss * (usable & ~self.pinned))
        looser = partial(self.choice, Strictness(strictness - 1)) if strictness else None
        if looser and text.words[usable].sum() < max(self.settings.minimum_words or 0, 1):
            return looser()
        if strictness is Strictness.ALL and self._flow is not None:
            terms = with_flow(terms, self._flow, self.features, usable, self.ruler.room(self.caps))
        return replace(self._task(terms, usable, reasons, links, self.pinned), looser=looser)

    def _task(
        self,
        terms: Terms,
        usable: np.ndarray,
        reasons: dict[int, str],
        links: Links,
        include: np.ndarray,
    ) -> Task:
        candidates = self.ruler.candidates
        conflicts, surplus = copies(self.features.text, usable)
        reasons = reasons | dict.fromkeys(surplus, "repeat")
        offered = candidates.with_required(usable & self._without(dict.fromkeys(surplus, "")))
        lengths, budget, minimum = length_rows(self.ruler, self.caps, self.settings, self._owed)
        links = links.plus(Links(candidates.requires)).sparing(~offered)
        problem = terms.widened(len(candidates)).problem(
            lengths,
            budget,
            minimum=minimum,
            include=include.nonzero()[0],
            exclude=(~offered).nonzero()[0],
            conflicts=conflicts[~self.pinned[conflicts].all(axis=1)],
            **links._asdict(),
        )
        return Task(
            problem=problem,
            settings=self.settings,
            features=self.features,
            terms=self.terms,
            ruler=self.ruler,
            caps=self.caps,
            pinned=self.pinned.nonzero()[0],
            reasons=reasons,
            arrange=partial(arranged, self.features, self.settings.order, self._first_document),
        )

    def _links(self, strictness: Strictness) -> Links:
        """A pinned sentence needs nothing, and the best answer nothing that crowds it out."""
        links = structural_links(self.features.text)
        if strictness is Strictness.ALL:
            more = reading_links(self.features, self._first_document)
            links = links.plus(more.sparing(self._crowded_answers(links.plus(more))))
        return links.sparing(self.pinned)

    def _crowded_answers(self, links: Links) -> np.ndarray:
        crowded = np.zeros(len(self._claims), dtype=bool)
        best = (self._claims >= max(self._claims.max(), 1e-9)).nonzero()[0]
        for index in best[:_MOST_ANSWERS].tolist():
            needed = links.reach(np.arange(len(crowded)) == index)
            crowded[index] = (needed & self.banned).any() or not self.ruler.holds(self.caps, needed)
        return crowded

    def _barred(self) -> dict[int, str]:
        empty = (self.features.text.words == 0).nonzero()[0].tolist()
        return dict.fromkeys(empty, "empty") | dict.fromkeys(
            self.banned.nonzero()[0].tolist(), "banned"
        )

    def _without(self, reasons: dict[int, str]) -> np.ndarray:
        """True for the pinned sentences, and for those without a reason against them."""
        kept = np.ones(len(self.pinned), dtype=bool)
        kept[list(reasons)] = False
        return kept | self.pinned

    @property
    def _owed(self) -> np.ndarray:
        """The sentences that a source can be held to give: its main text, or else any."""
        owed = ~self.banned & (repeats(self.features.text).original == np.arange(len(self.banned)))
        if self.strictest and self.settings.min_share is not None:
            document, main = self.features.text.document, owed & (self._loss < 1)
            owed = main | owed & (np.bincount(document, main) == 0)[document]
        return self.ruler.candidates.with_required(owed)

    @cached_property
    def _claims(self) -> np.ndarray:
        return claims(self.features, self.terms, self.settings)

    @cached_property
    def _loss(self) -> np.ndarray:
        return losses(self.features, self._claims)

    @cached_property
    def _flow(self) -> Flow | None:
        """Only concept coverage is charged for reading: the other objectives are as published."""
        if not (self.strictest and self.terms.for_reading and self.features.text.split):
            return None
        if self.settings.cover:
            return None
        in_order, asked = self.settings.order == "source", bool(self._claims.any())
        return flow(self.features, self.terms.worth, keep_order=in_order, asked=asked)

    @property
    def _first_document(self) -> int:
        return 0 if self._flow is None else self._flow.first_document


_MOST_ANSWERS = 3  # More sentences than this that match equally well are no single answer.


def _not_main_text(features: Features, loss: np.ndarray) -> dict[int, str]:
    """What the format sets apart, unless it is asked for. Code stays if a colon leads to it."""
    text, reasons = features.text, review(features.text).reasons
    apart = {index: why for index, why in reasons.items() if why in NEVER}
    has_prose = text.is_prose.any()
    for index in (
        ((text.kind == Kind.CAPTION) | (text.kind == Kind.CODE) & has_prose).nonzero()[0].tolist()
    ):
        led_to = text.kind[index] == Kind.CODE and index and text.unwrapped(index - 1).endswith(":")
        if loss[index] == 1 and not led_to:
            apart[index] = reasons[index]
    return apart


def _marked(given: Iterable[int], name: str, size: int) -> np.ndarray:
    indices = np.array(list(given) if isinstance(given, Iterable) else given)
    if indices.ndim != 1 or (indices.size and indices.dtype.kind not in "iu"):
        raise UsageError(f"{name} must be a list of sentence numbers, not {given!r}")
    if indices.size and not -size <= indices.min() <= indices.max() < size:
        raise MismatchError(f"{name} holds a number outside 0 to {size - 1}")
    marked = np.zeros(size, dtype=bool)
    marked[indices.astype(np.intp)] = True
    return marked
