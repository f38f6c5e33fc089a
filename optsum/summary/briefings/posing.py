"""A briefing's problem: a summary's, with other weights, more items and more rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from optsum.errors import InputError, UsageError
from optsum.objectives.novelty import Novelty
from optsum.objectives.reading.flow import Flow
from optsum.objectives.reading.pricing import USUAL_BUDGET
from optsum.objectives.scorers.recency import recency
from optsum.objectives.terms import Terms
from optsum.problem import Problem
from optsum.summary.briefings import trimming, updates
from optsum.summary.briefings.items import Items
from optsum.summary.briefings.spreading import Spread, by_date
from optsum.summary.posing import Posing
from optsum.summary.rules import Links, Strictness
from optsum.summary.task import Task


@dataclass(eq=False)
class Briefing(Posing):
    """`items` are the ruler's candidates. Weights change first, as reading is priced by them."""

    items: Items
    novelty: Novelty | None

    def __post_init__(self) -> None:
        labels, pool = self.items.labels, self.pool
        pool.withheld, pool.known = labels.withheld, labels.retold
        if self.novelty is not None:
            pool.known = pool.known | dict.fromkeys(
                self.novelty.known.nonzero()[0].tolist(), "known"
            )
        self.terms, self._spread = self._reweighted(), None
        if labels.shown:
            self._check_objective()
            self._spread = Spread(
                self.features, labels, self.terms.worth * pool.without(pool.known)
            )
            if not pool.claims.any():
                self.terms = self.terms.scaled(self._spread.levelled())

    def task(self) -> Task:
        """As for any summary, unless nothing is new."""
        if not self.features.text.words[self.pool.without(self.pool.withheld)].any():
            raise InputError("there is no text under the headings")
        if self.novelty is None or not self.novelty.known.any() or updates.has_news(self.pool):
            return super().task()
        return Task(
            problem=Problem(self.items.words, np.inf, exclude=range(len(self.items))),
            settings=self.settings.replace(minimum_words=None, cover=None),
            features=self.features,
            terms=self.terms,
            ruler=self.ruler,
            caps=self.caps,
            pinned=np.zeros(0, dtype=np.intp),
            reasons=self.pool.known | self.pool.barred(),
            why_empty="nothing is new: the known documents say all that these do",
        )

    def whole(self) -> Task | None:
        """Even if all of it fits, the reader is spared what is known in any words."""
        is_heard = self.novelty is not None and (self.novelty.heard > updates.REWORDED).any()
        return None if is_heard else super().whole()

    def over_items(
        self, terms: Terms, links: Links, usable: np.ndarray
    ) -> tuple[Terms, Links, np.ndarray]:
        """With each clause's own worth and needs, and the rewards for news and for spread."""
        items, size = self.items, len(self.items)
        if self.novelty is not None and terms.for_reading:
            rewards = self._price * updates.rewards(self.novelty, self.features)
            terms = replace(
                terms, relevance=rewards + (0 if terms.relevance is None else terms.relevance)
            )
        terms, links, offered = super().over_items(terms, links, usable)
        if items.trims.by_sentence:
            terms = trimming.split_terms(terms, self.terms, items, self.features, self._price)
            links = trimming.with_parts(links, items)
            offered[items.first_part :] = usable[items.trims.sentence]
        if self._spread is not None:
            rows = self._price * self._spread.rows(usable * self._wanted)
            rows.resize(rows.shape[0], size)
            both = rows if terms.coverage is None else sparse.vstack([terms.coverage, rows])
            terms = replace(terms, coverage=sparse.csc_array(both))
        return terms, links, offered

    def links(self, strictness: Strictness) -> Links:
        """A heading that is shown as a label is needed as nothing else."""
        links, is_label = super().links(strictness), ~self.pool.without(self.pool.withheld)
        return links._replace(requires=links.requires[~is_label[links.requires[:, 1]]])

    def arrangement(self, order: str) -> Callable[[Sequence[int]], list[int]]:
        """Labels set the order."""
        return self.items.arranged if self.items.labels.shown else super().arrangement(order)

    @cached_property
    def flow(self) -> Flow | None:
        """Clutter that is cut costs the reader nothing, and an opening that is known earns less."""
        if (found := super().flow) is None:
            return None
        if self.items.trims.by_sentence:
            found = replace(found, own=found.own - trimming.spared_clutter(self.items.trims))
        if self.novelty is not None:
            found = replace(found, reward=found.reward * (1 - self.novelty.heard))
        return found

    @property
    def keeps_order(self) -> bool:
        return super().keeps_order or (self.settings.sections and self.settings.order != "time")

    @property
    def first_document(self) -> int:
        if self.settings.order != "time":
            return super().first_document
        return int(self.features.text.document[self.items.labels.rank.argmin()])

    @property
    def familiar(self) -> np.ndarray:
        """The reader has met the names in the known documents."""
        return super().familiar | (self.novelty is not None and self.novelty.stems)

    def _reweighted(self) -> Terms:
        terms, settings = self.terms, self.settings
        has_concepts = settings.objective == "coverage" and terms.coverage is not None
        if self.novelty is not None:
            terms = updates.discounted(terms, self.novelty) if has_concepts else terms
            terms = terms.scaled(1 - self.novelty.heard**2)
        if settings.order == "time":
            return by_date(terms, self.features, self.items.labels) if has_concepts else terms
        return terms if settings.dates is None else terms.scaled(np.sqrt(recency(self.features)))

    @property
    def _wanted(self) -> np.ndarray:
        """From 0 to 1: how far each sentence may stand for its section or date."""
        asked = self.pool.claims
        wanted = (asked / asked.max()) ** 2 if asked.any() else np.ones(len(asked))
        return wanted if self.novelty is None else wanted * (1 - self.novelty.heard)

    @cached_property
    def _price(self) -> float:
        """What a word earns in the best sentences that fill the budget, or a usual one."""
        words = np.maximum(self.features.text.words, 1)
        density = self.terms.worth * self.pool.without(self.pool.known) / words
        room = max(self.ruler.room(self.caps), min(USUAL_BUDGET, words.sum() / 4))
        best = np.argsort(-density)
        best = best[: words[best].cumsum().searchsorted(room) + 1]
        return float(np.average(density[best], weights=words[best]).clip(0))

    def _check_objective(self) -> None:
        terms = self.terms
        takes_rows = terms.coverage is None or sparse.issparse(terms.coverage)
        if terms.pairwise_relevance or terms.function or not takes_rows:
            raise UsageError(
                f"the objective {self.settings.objective_name} cannot share a budget among"
                " sections or dates; use coverage or pairwise"
            )
