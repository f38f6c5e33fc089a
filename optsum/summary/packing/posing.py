"""From a text and the options of `pack` to the problem that a selector sees."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from optsum.errors import InputError
from optsum.objectives.features import Features
from optsum.objectives.terms import Terms
from optsum.pack_settings import PackSettings
from optsum.problem import Problem
from optsum.summary.budgets import length_rows
from optsum.summary.packing.given import Given
from optsum.summary.packing.items import ItemRuler, Items
from optsum.summary.packing.links import affordable, parents, sequels, tied_pairs
from optsum.summary.packing.values import Appraisal, appraise
from optsum.summary.task import Task

_BUDGETS_OFFERED = 3  # The selector chooses among enough of the best text to fill so many.


class Loads(NamedTuple):
    """Caps by sentences: shares of each cap."""

    bare: np.ndarray
    added: np.ndarray
    """With its mark and its block's label."""
    alone: np.ndarray
    """As the whole context."""

    @property
    def rooms(self) -> np.ndarray:
        """How many times each sentence would fit beside its marks and labels."""
        return ((1 - self.alone + self.bare) / self.bare.clip(1e-9)).min(axis=0)


@dataclass(eq=False)
class Packing:
    """One text's items under some caps."""

    items: Items
    options: PackSettings
    caps: dict[str, int]
    count_tokens: Any

    @cached_property
    def ruler(self) -> ItemRuler:
        return ItemRuler(self.items, self.count_tokens)

    @cached_property
    def loads(self) -> Loads:
        items, size = self.items, len(self.items.text)
        rows = ((*self.ruler.row(unit), cap) for unit, cap in self.caps.items())
        shares = np.array([row / max(cap + join, 0.5) for row, join, cap in rows]) * (1 - 1e-12)
        own = shares[:, :size].copy()
        own[:, items.later] += shares[:, items.marks]
        own[:, items.requires[:, 0]] += shares[:, items.requires[:, 1]]
        ending = shares[:, items.end_marks[:1]].sum(axis=1, keepdims=True) * ~items.layout.closes
        return Loads(shares[:, :size], own, own + shares[:, items.frame] + ending)

    def whole(self) -> Task | None:
        """The task of keeping everything, if that fits and nothing asks for less."""
        items, options, size = self.items, self.options, len(self.items.text)
        if self._has_shares or options.floor or len(options.ban):
            return None
        words = items.text.words.sum()
        if words > min(self.caps.get("words", words), 4 * self.caps.get("tokens", words)):
            return None
        joined = "\n\n".join(items.layout.whole.values())
        if any(self.ruler.count(unit, joined, size) > cap for unit, cap in self.caps.items()):
            return None
        items.is_whole = True
        everything = (~self._blank(tied_pairs(options.ties, np.arange(size)))).nonzero()[0]
        lengths = items.words * (np.arange(len(items)) < size)
        terms = Terms(relevance=lengths / words)
        problem = terms.problem(lengths, lengths.sum(keepdims=True), include=everything)
        return self._task(problem, Features(items.text), terms, everything, {})

    def task(self, given: Given) -> Task:
        """The task of choosing."""
        items, text, options = self.items, self.items.text, self.options
        too_long = (self.loads.alone.max(axis=0) > 1) & ~given.pinned
        ties = tied_pairs(options.ties, given.origin)
        barred = given.banned | too_long | self._blank(ties)
        is_full = not text.words[~barred].any()
        if is_full or given.pinned.any():
            self.ruler.check_room(self.caps, given.pinned, given.banned)
        if is_full:
            raise InputError("the caps leave no room for text beside its marks and labels")
        features = Features(text, options.query, embeddings=given.embeddings)
        loads = np.where(barred, np.inf, self.loads.added.max(axis=0).clip(1e-9))
        found = appraise(items, features, given, options, loads)
        masks = {"repeat": found.is_copy, "below the floor": found.is_low, "too long": too_long}
        masks["banned"] = given.banned
        reasons = {at: why for why, mask in masks.items() for at in mask.nonzero()[0].tolist()}

        parent = parents(text)
        parent[barred[parent] | barred] = -1
        parent = affordable(text, parent, self.loads.added, self.loads.alone)
        offered = np.ones(len(items), dtype=bool)
        offered[: len(text)] = self._contenders(found, loads, given, parent, ties) & ~barred
        offered[items.marks] = offered[items.later]
        offered[items.frame] = False
        offered[items.frame[offered[: len(text)]]] = True
        offered[items.end_marks] = offered[items.frame[items.sentence[items.end_marks]]]
        owed = offered & (np.arange(len(items)) < len(text))
        lengths, budget, minimum = length_rows(self.ruler, self.caps, options.shared, owed)
        pinned, exempt = given.pinned.nonzero()[0], given.pinned | found.stands_out
        exempt[ties[:, 0]] = True

        def posed(parent: np.ndarray) -> Task:
            above = np.where(parent >= 0, parent, items.frame)
            links = np.column_stack([np.arange(len(text)), above])[offered[: len(text)]]
            problem = found.terms.problem(
                lengths,
                budget,
                minimum=minimum,
                include=pinned,
                exclude=(~offered).nonzero()[0],
                requires=np.concatenate([links, items.requires, ties]),
                requires_any=items.needs(offered, *sequels(text, parent, exempt)),
            )
            return self._task(problem, features, found.terms, pinned, reasons)

        # Pins and shares may leave no room for headings.
        return replace(posed(parent), looser=lambda: posed(np.full(len(text), -1)))

    def _blank(self, ties: np.ndarray) -> np.ndarray:
        """The units without text, but for tied ones: a tool call's message often has none."""
        blank = self.items.text.words == 0
        blank[ties[:, 0]] = False
        return blank

    def _contenders(
        self,
        found: Appraisal,
        loads: np.ndarray,
        given: Given,
        parent: np.ndarray,
        ties: np.ndarray,
    ) -> np.ndarray:
        """The sentences that earn most for their length, with the pinned and all that they need."""
        wanted = found.rates > 0
        if not self._has_shares:
            order = (-found.rates).argsort(stable=True)
            count = loads[order].cumsum().searchsorted(_BUDGETS_OFFERED)
            # Sentences that cover the same concepts crowd each other out, so more are needed.
            wanted[order[max(count, 30 if found.terms.coverage is None else 150) :]] = False
        wanted |= given.pinned
        wanted[ties[:, 0]] = True
        needed = parent[wanted]
        while len(needed := needed[needed >= 0]):
            wanted[needed], needed = True, parent[needed]
        return wanted

    @property
    def _has_shares(self) -> bool:
        return self.options.max_share is not None or self.options.min_share is not None

    def _task(
        self,
        problem: Problem,
        features: Features,
        terms: Terms,
        pinned: np.ndarray,
        reasons: dict[int, str],
    ) -> Task:
        return Task(
            problem=problem,
            settings=self.options.shared,
            features=features,
            terms=terms,
            ruler=self.ruler,
            caps=self.caps,
            pinned=pinned,
            reasons=reasons,
        )
