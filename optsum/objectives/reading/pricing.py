"""The costs of reading as terms of the objective, at the price of a word in a good sentence."""

import numpy as np

from optsum.objectives.features import Features
from optsum.objectives.reading.echoes import echoes
from optsum.objectives.reading.flow import Flow
from optsum.objectives.terms import Terms, column_sums, pair_matrix
from optsum.text.arrays import distinct

ECHO = 1.2  # The share of its worth that a sentence loses beside one that surely says the same.
CROWD = 0.2  # The chance that another holder of a concept is chosen too.
SMALL_BUDGET = 60  # Words. Below this, passages cost less and anchors earn less.
USUAL_BUDGET = 300  # Words. Up to here, and to a quarter of the text, every budget has one price.
REWARD = 0.8  # Of what a word earns in the ten best sentences: the least price of a reward.
LEVEL = 1.2  # Times what a word earns in the last sentence that fits.
USUAL_SENTENCE = 20  # Words. Where sentences are shorter, so are the costs.
_FILLER = 7  # Words.
_RIVALS, _MOST_RIVALS = 60, 400  # Echoes are sought among the best sentences: more in a long text.


def with_flow(
    terms: Terms, flow: Flow, features: Features, usable: np.ndarray, room: float
) -> Terms:
    """The terms, less what it costs to read a choice of the usable sentences in `room` words."""
    words, added = np.maximum(features.text.words, 1), _added(terms)
    offered, density = usable.nonzero()[0], added / words
    best_first = offered[(-density[offered]).argsort()]
    price, pressure = _price(density[best_first], words[best_first], room)
    if pressure < 1 or room > USUAL_BUDGET:
        costs = flow.own + flow.start / 2
        price = min(price, _bearable(added[offered], costs[offered], words[offered], room))
    # Where many sources agree, a sentence from each says more than a passage from one.
    price /= min(max(len(features.text.documents) / 2, 1), 4) ** 0.5
    best = best_first[: min(_RIVALS + len(words) // 20, _MOST_RIVALS)]
    reward = flow.reward * max(price, REWARD * density[best[:10]].mean())
    scale = min(room / SMALL_BUDGET, 1)  # One passage's cost must not outweigh all that fits.
    reward, start, end = scale * reward, scale * price * flow.start, scale * price * flow.end

    later = (usable & (flow.before >= 0) & usable[flow.before] & (flow.start > 0)).nonzero()[0]
    earlier = flow.before[later]
    rivals = distinct(best, flow.reward.nonzero()[0])
    first, second, repeated = _repetitions(features, rivals, added, pressure)
    pairs = pair_matrix(
        np.append(earlier, first),
        np.append(later, second),
        np.append(-start[later] - end[earlier], repeated),
        len(words),
    )
    return terms.plus(relevance=reward - price * flow.own - start - end, redundancy=pairs)


def _added(terms: Terms) -> np.ndarray:
    """What each sentence is likely to add, beside others that hold some of its concepts."""
    holders = np.bincount(terms.coverage.indices, minlength=terms.coverage.shape[0])
    covered = column_sums(terms.coverage, 1 / (1 + CROWD * np.maximum(holders - 1, 0)))
    return covered if terms.relevance is None else covered + terms.relevance


def _repetitions(
    features: Features, rivals: np.ndarray, added: np.ndarray, pressure: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Pairs of the rivals that echo each other, and what it costs to choose both."""
    first, second, sure = echoes(features, rivals)
    if pressure < 1:  # Then a sentence's echoes together must cost no more than it adds.
        crowd = np.bincount(first, sure, len(added)) + np.bincount(second, sure, len(added))
        sure = sure / np.maximum(crowd[first], crowd[second]).clip(1)
    return first, second, ECHO * pressure * sure * np.minimum(added[first], added[second])


def _price(densities: np.ndarray, words: np.ndarray, room: float) -> tuple[float, float]:
    """What a word earns in the last sentence that fits, and how hard the budget presses.

    So that room is used, both fall to 0 as the budget grows from a quarter of the text to all.
    """
    filled = words.cumsum()
    room = max(room, min(USUAL_BUDGET, filled[-1] / 4))
    last = densities[min(filled.searchsorted(room), len(words) - 1)]
    pressure = min(max((1 - room / filled[-1]) / 0.75, 0), 1)
    return float(LEVEL * last * pressure * min(words.mean() / USUAL_SENTENCE, 1)), pressure


def _bearable(added: np.ndarray, costs: np.ndarray, words: np.ndarray, room: float) -> float:
    """The highest price at which enough sentences outweigh their costs to fill a large budget."""
    prices = added / np.maximum(costs, 1)
    fillers = words < min(words.mean() / 2, _FILLER)
    prices[fillers] = prices.max()  # They are not needed for that.
    dearest_first = (-prices).argsort()
    last = min(words[dearest_first].cumsum().searchsorted(3 * room), len(words) - 1)
    return float(prices[dearest_first[last]])
