"""What each item of a context is worth."""

from typing import NamedTuple

import numpy as np

from optsum.objectives.answers.passages import passages
from optsum.objectives.features import Features
from optsum.objectives.recipes.registry import recipe
from optsum.objectives.terms import Terms
from optsum.pack_settings import PackSettings
from optsum.settings import Settings
from optsum.summary.packing.copies import discounts, exact_copies
from optsum.summary.packing.given import Given
from optsum.summary.packing.items import Items
from optsum.summary.packing.relevance import relevance

_TOGETHER = 0.3  # The share of the lesser neighbour's worth that two earn for staying together.
_TAIL_SHARE, _TAIL_POWER = 0.2, 0.25
_BREAK = 3  # A new run costs the worth of this many words at the margin.
_STANDING_OUT = 0.5  # Of the best sentence's worth.
_LOWEST_LOG = -60


class Appraisal(NamedTuple):
    """The objective, and for each sentence what it says."""

    terms: Terms
    rates: np.ndarray
    """Its worth for its share of the budget."""
    stands_out: np.ndarray
    """It may well be the answer, whatever it looks like."""
    is_copy: np.ndarray
    is_low: np.ndarray
    """Below the floor."""


def appraise(
    items: Items, features: Features, given: Given, options: PackSettings, loads: np.ndarray
) -> Appraisal:
    """By relevance or, if nothing speaks for any sentence, by the concepts of a summary.

    A load is a sentence's share of the budget, and infinite for one that is barred.
    """
    text, floor, overview = items.text, options.floor or 0, None
    if (found := relevance(features, given, options, loads)) is None:
        overview = recipe("coverage")(features, Settings())
        worth = overview.worth + 1e-4 * text.words * (overview.worth.mean() or 1)
        is_low = np.full(len(text), bool(floor and options.query))
    else:
        worth, is_low = found.logs, found.level < floor
    is_open = np.isfinite(loads)
    loads, order = np.where(is_open, loads, 1), np.lexsort((-worth, ~given.pinned))
    order = order[is_open[order]]
    if found is not None:
        logs = found.logs + discounts(features, order)
        worth = np.exp((logs - logs[order].max(initial=logs.min())).clip(_LOWEST_LOG, 0))
        if found.is_order:
            worth *= loads
            worth[order[~given.pinned[order]][:1]] += 2  # More than all else that fits.
    is_copy, is_low = exact_copies(text, order), is_low & ~given.pinned
    worth = worth * (is_open & ~is_copy & ~is_low)
    stands_out = (worth >= _STANDING_OUT * worth.max()) & (overview is None)
    values = _filling(items, worth, loads)
    if overview is None:
        terms = Terms(values + _own(items, worth))
    else:
        terms = Terms(values, overview.widened(len(items)).coverage)
    return Appraisal(terms, worth / loads, stands_out, is_copy, is_low)


def _own(items: Items, worth: np.ndarray) -> np.ndarray:
    """A reward for two neighbours is paid to the second, and taken back by its mark."""
    later, paragraph, values = items.later, items.text.paragraph, np.zeros(len(items))
    together = _TOGETHER * np.minimum(worth[later], worth[later - 1])
    together *= paragraph[later] == paragraph[later - 1]
    values[: len(worth)] = worth
    values[later] += together
    values[items.marks] = -together
    return values


def _filling(items: Items, worth: np.ndarray, loads: np.ndarray) -> np.ndarray:
    """Chances fall so steeply that a solver's tolerance would hide most of a large budget.

    So a sentence also earns by its length, in the same order but far more evenly. A mark costs
    enough to keep stray fragments out of the last few words. A heading is there for its section.
    """
    text, rates = items.text, (worth / loads) ** _TAIL_POWER
    order = (-rates).argsort()
    best = order[: loads[order].cumsum().searchsorted(1) + 1]
    rates *= _TAIL_SHARE * worth[best].sum() / (rates[best] @ loads[best] or 1)
    margin = rates[best][rates[best] > 0].min(initial=rates.max()) or 1
    break_cost = _BREAK * margin * loads[best].sum() / max(text.words[best].sum(), 1)
    values = np.full(len(items), -1e-3 * break_cost)
    earned = rates * loads * ~passages(text).is_heading
    values[: len(text)][earned > 0] = earned[earned > 0]
    values[items.marks] = -break_cost
    return values
