"""What each item of a context is worth."""

import numpy as np

from optsum.summary.packing.items import Items

TOGETHER = 0.3  # The share of the lesser neighbour's worth that two earn for staying together.
_TAIL_SHARE, _TAIL_POWER = 0.2, 0.25
_BREAK = 3  # A new run costs the worth of this many words at the margin.


def item_values(
    items: Items, worth: np.ndarray, loads: np.ndarray, fills: np.ndarray, *, counted: bool = True
) -> np.ndarray:
    """The relevance term, from each sentence's worth and its share of the budget.

    Chances fall so steeply that a solver's tolerance would hide most of a large budget. So the
    sentences that `fills` marks also earn by length, in the same order but far more evenly. That
    is all that they earn here if their worth is not `counted`, being in another term.
    """
    text, rates = items.text, worth / loads
    order = (-rates).argsort()
    best = order[: loads[order].cumsum().searchsorted(1) + 1]
    even = rates**_TAIL_POWER
    even *= _TAIL_SHARE * worth[best].sum() / (even[best] @ loads[best] or 1)
    margin = even[best][even[best] > 0].min(initial=even.max()) or 1
    break_cost = _BREAK * margin * loads.sum() / text.words.sum()

    values = np.full(len(items), -1e-3 * break_cost)
    own = worth * counted + even * loads * fills
    values[: len(text)] = np.where(own > 0, own, values[0])
    # A reward for two neighbours is paid to the second, and taken back by its mark.
    later = items.later
    together = TOGETHER * counted * np.minimum(worth[later], worth[later - 1])
    together *= text.paragraph[later] == text.paragraph[later - 1]
    values[later] += together
    values[items.marks] = -together - break_cost
    return values
