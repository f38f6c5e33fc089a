"""From a text's terms, rules and caps to the problem that a selector sees."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from optsum.objectives.features import Features
from optsum.objectives.reading.flow import Flow, flow
from optsum.objectives.reading.pricing import with_flow
from optsum.objectives.terms import Terms
from optsum.settings import Settings
from optsum.summary.budgets import Ruler, caps_in_force, length_rows
from optsum.summary.doubts import claims
from optsum.summary.ordering import arranged
from optsum.summary.pool import Pool, Reasons, pins_and_bans
from optsum.summary.rules import Links, Strictness, copies, reading_links, structural_links
from optsum.summary.task import Task

_MOST_ANSWERS = 3  # More sentences than this that match equally well are no single answer.


@dataclass(eq=False)
class Posing:
    """Terms and rules are about sentences until `over_items` turns them into a problem's."""

    features: Features
    terms: Terms
    ruler: Ruler
    settings: Settings

    def task(self) -> Task:
        """The whole text if it fits, and otherwise a choice under every rule that applies."""
        pool = self.pool
        self.ruler.check_room(self.caps, pool.pinned, ~pool.without(pool.barred()))
        return self.whole() or self.choice(self.strictest)

    def whole(self) -> Task | None:
        """All of the main text, once, if that is within the caps and nothing speaks against it."""
        pool, settings = self.pool, self.settings
        shares = settings.max_share is not None or settings.min_share is not None
        if self.terms.penalizes or settings.cover or settings.clean or shares:
            return None
        reasons = (pool.not_main_text() if self.strictest else {}) | pool.known | pool.barred()
        reasons |= pool.said_before(pool.without(reasons))
        kept = pool.without(reasons)
        items = self.ruler.candidates.in_full(kept)
        if not kept.any() or not self.ruler.holds(self.caps, items):
            return None
        task = self.posed(self.terms, kept, reasons, Links(), include=items)
        looser = partial(self.choice, self.strictest)
        return replace(task, arrange=self.arrangement("source"), looser=looser)

    def choice(self, strictness: Strictness) -> Task:
        """The problem under these rules, or under fewer if these leave nothing to choose."""
        pool, terms, links = self.pool, self.terms, Links()
        reasons = pool.known | pool.barred()
        fits = self.ruler.fits(self.caps)
        usable = pool.without(reasons) & fits
        if strictness:
            allowed = pool.without(pool.unshowable() | pool.barred()) & fits
            reasons, links = pool.doubted() | reasons, self.links(strictness)
            usable = links.reach(allowed & (pool.loss < 1) | pool.pinned) & allowed
            terms = terms.scaled(1 - pool.loss * (usable & ~pool.pinned))
        looser = partial(self.choice, Strictness(strictness - 1)) if strictness else None
        least = max(self.settings.minimum_words or 0, 1)
        if looser and self.features.text.words[usable].sum() < least:
            return looser()
        if strictness is Strictness.ALL and self.flow is not None:
            terms = with_flow(terms, self.flow, self.features, usable, self.ruler.room(self.caps))
        return replace(self.posed(terms, usable, reasons, links, pool.pinned), looser=looser)

    def posed(
        self, terms: Terms, usable: np.ndarray, reasons: Reasons, links: Links, include: np.ndarray
    ) -> Task:
        """The task of choosing among the usable sentences, with the marked items included."""
        candidates, pool = self.ruler.candidates, self.pool
        conflicts, surplus = copies(self.features.text, usable)
        terms, links, offered = self.over_items(terms, links, usable & pool.without(surplus))
        owed = pool.owed(main_only=bool(self.strictest) and self.settings.min_share is not None)
        lengths, budget, minimum = length_rows(
            self.ruler, self.caps, self.settings, candidates.in_full(owed)
        )
        problem = terms.problem(
            lengths,
            budget,
            minimum=minimum,
            include=include.nonzero()[0],
            exclude=(~offered).nonzero()[0],
            conflicts=conflicts[~pool.pinned[conflicts].all(axis=1)],
            **links.plus(Links(candidates.requires)).sparing(~offered)._asdict(),
        )
        return Task(
            problem=problem,
            settings=self.settings,
            features=self.features,
            terms=self.terms,
            ruler=self.ruler,
            caps=self.caps,
            pinned=pool.pinned.nonzero()[0],
            reasons=reasons | dict.fromkeys(surplus, "repeat"),
            arrange=self.arrangement(self.settings.order),
        )

    def over_items(
        self, terms: Terms, links: Links, usable: np.ndarray
    ) -> tuple[Terms, Links, np.ndarray]:
        """The terms and links over all the candidates, and a mask of those on offer."""
        candidates = self.ruler.candidates
        return terms.widened(len(candidates)), links, candidates.in_full(usable)

    def links(self, strictness: Strictness) -> Links:
        """A pinned sentence needs nothing, and the best answer nothing that crowds it out."""
        links = structural_links(self.features.text)
        if strictness is Strictness.ALL:
            more = reading_links(self.features.text, self.first_document, self.familiar)
            links = links.plus(more.sparing(self._crowded_answers(links.plus(more))))
        return links.sparing(self.pool.pinned)

    def arrangement(self, order: str) -> Callable[[Sequence[int]], list[int]]:
        """What puts the chosen items in this order."""
        return partial(arranged, self.features, order, self.first_document)

    @cached_property
    def caps(self) -> dict[str, int]:
        return caps_in_force(self.settings, self.ruler.candidates.input_words)

    @cached_property
    def pool(self) -> Pool:
        asked = claims(self.features, self.terms, self.settings)
        return Pool(self.features, *pins_and_bans(self.settings, self.features.text.words), asked)

    @cached_property
    def flow(self) -> Flow | None:
        """Only concept coverage is charged for reading: the other objectives are as published."""
        is_charged = self.strictest and self.terms.for_reading and self.features.text.split
        if not is_charged or self.settings.cover:
            return None
        steered = self.settings.model is not None or self.settings.about is not None
        asked = steered or bool(self.pool.claims.any())
        return flow(self.features, self.terms.worth, keep_order=self.keeps_order, asked=asked)

    @property
    def strictest(self) -> Strictness:
        text = self.features.text
        clean = text.split if self.settings.clean is None else self.settings.clean
        return Strictness.ALL if clean and len(text.tokens) else Strictness.REPEATS

    @property
    def keeps_order(self) -> bool:
        """Whether the documents are shown in the order of the input."""
        return self.settings.order == "source"

    @property
    def first_document(self) -> int:
        return 0 if self.flow is None else self.flow.first_document

    @property
    def familiar(self) -> np.ndarray:
        """The stems that need no introduction."""
        return self.features.query_counts > 0

    def _crowded_answers(self, links: Links) -> np.ndarray:
        asked, banned = self.pool.claims, self.pool.banned
        crowded = np.zeros(len(asked), dtype=bool)
        best = (asked >= max(asked.max(), 1e-9)).nonzero()[0]
        for index in best[:_MOST_ANSWERS].tolist():
            needed = links.reach(np.arange(len(crowded)) == index)
            crowded[index] = (needed & banned).any() or not self.ruler.holds(self.caps, needed)
        return crowded
