"""The costs of reading as terms of the objective. A word costs what a word of its sentence adds."""

import numpy as np

from optsum.objectives.features import Features
from optsum.objectives.reading.echoes import echoes
from optsum.objectives.reading.flow import Flow
from optsum.objectives.terms import Terms, pair_matrix
from optsum.text.arrays import distinct

ECHO = 0.8  # The share of its worth that a sentence loses beside one that surely says the same.
CROWD = 0.2  # The chance that another holder of a concept is chosen too.
SHARE = 0.5  # Of a sentence's relevance, which the price follows too.
USUAL_SENTENCE = 20  # Words. Where sentences are shorter, so are the costs.
_RIVALS, _MOST_RIVALS = 60, 400  # Echoes are sought among the best sentences: more in a long text.


def with_flow(terms: Terms, flow: Flow, features: Features, usable: np.ndarray) -> Terms:
    """The terms, less what it costs to read a choice of the usable sentences."""
    words, coverage = np.maximum(features.text.words, 1), terms.coverage
    holders = np.bincount(coverage.indices, minlength=coverage.shape[0])
    added = coverage.T @ (1 / (1 + CROWD * (holders - 1).clip(0)))
    if terms.relevance is not None:
        added += SHARE * terms.relevance
    price = added / words * min(words[usable].mean() / USUAL_SENTENCE, 1)
    best = np.argsort(-price * usable)[: min(_RIVALS + len(words) // 20, _MOST_RIVALS)]
    reward = flow.reward * price[best[:10]].mean()
    start, end = price * flow.start, price * flow.end

    later = (usable & (flow.before >= 0) & usable[flow.before] & (flow.start > 0)).nonzero()[0]
    earlier = flow.before[later]
    first, second, sure = echoes(features, distinct(best, reward.nonzero()[0]))
    repeated = ECHO * sure * np.minimum(added[first], added[second])
    pairs = pair_matrix(
        np.append(earlier, first),
        np.append(later, second),
        np.append(-start[later] - end[earlier], repeated),
        len(words),
    )
    return terms.plus(relevance=reward - price * flow.own - start - end, redundancy=pairs)
