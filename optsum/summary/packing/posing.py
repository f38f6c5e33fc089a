"""From a text and the options of `pack` to the problem that a selector sees."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from optsum.objectives.answers.passages import passages
from optsum.objectives.features import Features
from optsum.objectives.recipes.registry import recipe
from optsum.objectives.terms import Terms
from optsum.pack_settings import PackSettings
from optsum.problem import Problem
from optsum.settings import Settings
from optsum.summary.budgets import length_rows
from optsum.summary.packing.copies import discounts, exact_copies
from optsum.summary.packing.items import ItemRuler, Items
from optsum.summary.packing.links import affordable, parents, tied_pairs
from optsum.summary.packing.relevance import relevance
from optsum.summary.packing.values import item_values
from optsum.summary.task import Task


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
    def loads(self) -> tuple[np.ndarray, np.ndarray]:
        """Caps by sentences: the share that each adds with its mark, and that it takes alone."""
        items, size = self.items, len(self.items.text)
        rows = ((*self.ruler.row(unit), cap) for unit, cap in self.caps.items())
        shares = np.array([row / max(cap + join, 0.5) for row, join, cap in rows]) * (1 - 1e-12)
        own = shares[:, :size].copy()
        own[:, items.later] += shares[:, items.marks]
        own[:, items.requires[:, 0]] += shares[:, items.requires[:, 1]]
        ending = shares[:, items.end_marks[:1]].sum(axis=1, keepdims=True) * ~items.layout.closes
        return own, own + shares[:, items.frame] + ending

    def whole(self) -> Task | None:
        """The task of keeping everything, if that fits and nothing asks for less."""
        items, options, size = self.items, self.options, len(self.items.text)
        shares = options.max_share is not None or options.min_share is not None
        if shares or options.floor or len(options.ban):
            return None
        words = items.text.words.sum()
        if words > min(self.caps.get("words", words), 4 * self.caps.get("tokens", words)):
            return None
        joined = "\n\n".join(items.layout.whole().values())
        if any(self.ruler.count(unit, joined, size) > cap for unit, cap in self.caps.items()):
            return None
        items.is_whole = True
        everything = (items.text.words > 0).nonzero()[0]
        lengths = items.words * (np.arange(len(items)) < size)
        terms = Terms(relevance=lengths / words)
        problem = terms.problem(lengths, words * np.ones(1) + lengths.sum(), include=everything)
        return self._task(problem, Features(items.text), terms, everything, {})

    def task(self, given: "Given") -> Task:
        """The task of choosing."""
        items, text, size = self.items, self.items.text, len(self.items.text)
        features = Features(text, self.options.query, embeddings=given.embeddings)
        self.ruler.check_room(self.caps, given.pinned, given.banned)
        too_long = (self.loads[1].max(axis=0) > 1) & ~given.pinned
        barred = given.banned | too_long | (text.words == 0)
        terms, is_copy, is_low = self._terms(features, given, barred)

        parent = parents(text)
        parent[barred[parent] | barred] = -1
        parent = affordable(text, parent, *self.loads)
        ties = tied_pairs(self.options.ties, given.origin)
        needed = given.pinned.copy()
        needed[parent[parent >= 0]] = needed[ties[:, 1]] = True
        excluded = barred | (is_copy | is_low) & ~needed
        masks = {"repeat": is_copy, "below the floor": is_low, "too long": too_long}
        reasons = {
            index: reason
            for reason, mask in (masks | {"banned": given.banned}).items()
            for index in mask.nonzero()[0].tolist()
        }
        offered = np.ones(len(items), dtype=bool)
        offered[:size], offered[items.marks] = ~excluded, ~excluded[items.later]
        owed = offered & (np.arange(len(items)) < size)
        lengths, budget, minimum = length_rows(self.ruler, self.caps, self.options.shared, owed)

        def posed(parent: np.ndarray) -> Task:
            include, above = given.pinned.nonzero()[0], np.where(parent >= 0, parent, items.frame)
            links = np.column_stack([np.arange(size), above])
            if items.frame[0] == items.frame[-1] and not self.options.labels:
                include, links = np.append(include, items.frame[0]), links[parent >= 0]
            problem = terms.problem(
                lengths,
                budget,
                minimum=minimum,
                include=include,
                exclude=(~offered).nonzero()[0],
                requires=np.concatenate([links, items.requires, ties]),
                requires_any=items.needs,
            )
            return self._task(problem, features, terms, include, reasons)

        # Pins and shares may leave no room for headings.
        return replace(posed(parent), looser=lambda: posed(np.full(size, -1)))

    def _terms(
        self, features: Features, given: "Given", barred: np.ndarray
    ) -> tuple[Terms, np.ndarray, np.ndarray]:
        """The objective, and masks of the copies and of what is below the floor."""
        items, text, floor = self.items, features.text, self.options.floor or 0
        loads = self.loads[0].max(axis=0).clip(1e-9)
        found = relevance(features, given.scores, self.options, np.where(barred, 2, loads))
        if found is None:
            overview = recipe("coverage")(features, Settings())
            worth = overview.worth + 1e-3 * text.words * (overview.worth.mean() or 1) / 20
            is_low = np.full(len(text), bool(floor and self.options.query))
        else:
            worth, is_low = found.logs, found.level < floor
        order = np.lexsort((-worth, ~given.pinned))
        order = order[~barred[order]]
        is_copy = exact_copies(text, order)
        if found is not None:
            logs = found.logs + discounts(features, order)
            worth = np.exp((logs - logs[order].max(initial=logs.min())).clip(-60, 0))
            if found.is_order:
                worth *= loads
                worth[order[~given.pinned[order]][:1]] += 1
        is_low &= ~given.pinned
        worth = worth * ~(barred | is_copy | is_low)
        fills = ~passages(text).is_heading
        values = item_values(items, worth, loads, fills, counted=found is not None)
        if found is None:
            return Terms(values, overview.widened(len(items)).coverage), is_copy, is_low
        return Terms(values), is_copy, is_low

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


@dataclass(frozen=True)
class Given:
    """What the caller said of each sentence, for each of its parts."""

    origin: np.ndarray
    """The caller's number of the sentence."""
    pinned: np.ndarray
    banned: np.ndarray
    scores: np.ndarray | None
    embeddings: Any
    """A model, vectors or None."""

    def by_part(self, origin: np.ndarray) -> "Given":
        """The same once the text is cut, where part i is from sentence `origin[i]`."""
        values = (
            each[origin] if isinstance(each, np.ndarray) else each for each in vars(self).values()
        )
        return Given(*values)
