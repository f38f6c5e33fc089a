"""Fit the concept model to reference summaries.

Within a topic, a bigram's share of all the weight should be its share of the bigrams that the
references hold. That is a multinomial regression, convex in the coefficients.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from optsum.errors import InputError
from optsum.objectives.coefficients import COEFFICIENTS
from optsum.objectives.features import Features
from optsum.objectives.salience import levels

_SAMPLE = 600  # About this many of a topic's rare, unused bigrams stand for them all.


class Example(NamedTuple):
    """One topic's bigrams."""

    signals: np.ndarray
    """Bigrams by signals, in the order of `COEFFICIENTS`."""
    stands_for: np.ndarray
    """How many bigrams each row stands for."""
    wanted: np.ndarray
    """The mean signals of the bigrams that the references hold."""


def example(features: Features, references: Sequence[str]) -> Example | None:
    """What a topic teaches, or None if its references share no bigram with it."""
    concepts = features.concepts
    uses = np.zeros(len(concepts))
    size = len(features.text.stems) + 1
    for reference in references:
        stems = features.text.encode(reference, missing=size - 1)
        uses += np.isin(concepts.first * size + concepts.last, stems[:-1] * size + stems[1:])
    uses[concepts.is_unigram] = 0
    if not uses.any():
        return None
    chance = np.where((uses > 0) | (concepts.count > 2), 1, min(1, _SAMPLE / len(concepts)))
    kept = ~concepts.is_unigram & (np.random.default_rng(0).random(len(concepts)) < chance)
    columns = dict.fromkeys(COEFFICIENTS, np.zeros(kept.sum()))
    for signals, to_concepts in levels(features):
        columns.update((name, to_concepts(values.astype(float))[kept]) for name, values in signals)
    rows = np.column_stack(list(columns.values()))
    return Example(rows.astype(np.float32), 1 / chance[kept], uses[kept] @ rows / uses.sum())


def fit(
    examples: Iterable[Example | None],
    *,
    prior: Mapping[str, float] = COEFFICIENTS,
    pull: float = 0.5,
    weights: Sequence[float] | None = None,
    fixed: Collection[str] = (),
) -> dict[str, float]:
    """The most likely coefficients, by Newton's method in a trust region.

    Args:
        examples: The topics. None is passed over.
        prior: Where the coefficients stay without evidence; 0 for a signal that it lacks.
        pull: The loss, in topics, for half the squared distance from the prior.
        weights: How many topics each example counts as. Default: 1.
        fixed: Signals that keep the prior's coefficient.
    """
    from scipy.optimize import minimize

    examples = list(examples)
    pairs = zip([1.0] * len(examples) if weights is None else weights, examples, strict=True)
    topics = [(weight, each) for weight, each in pairs if each is not None]
    if not topics:
        raise InputError("no reference shares a pair of words with its documents")
    start = np.array([prior.get(name, 0) for name in COEFFICIENTS], dtype=float)
    free = np.array([name not in fixed for name in COEFFICIENTS])

    def filled(values: np.ndarray) -> np.ndarray:
        point = start.copy()
        point[free] = values
        return point

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        point = filled(values)
        away = point - start
        total, slope = pull * away @ away / 2, pull * away
        for weight, each in topics:
            log_mass, shares = _shares(each, point)
            total += weight * (log_mass - each.wanted @ point)
            slope += weight * (shares @ each.signals - each.wanted)
        return total, slope[free]

    def curvature(values: np.ndarray) -> np.ndarray:
        point, total = filled(values), pull * np.eye(len(start))
        for weight, each in topics:
            shares = _shares(each, point)[1]
            centred = each.signals - shares @ each.signals
            total += weight * (centred.T * shares) @ centred
        return total[np.ix_(free, free)]

    point = filled(minimize(loss, start[free], method="trust-exact", jac=True, hess=curvature).x)
    return dict(zip(COEFFICIENTS, point.tolist(), strict=True))


def _shares(topic: Example, point: np.ndarray) -> tuple[float, np.ndarray]:
    """The log of the weight of all a topic's bigrams, and each row's share of it."""
    scores = topic.signals @ point
    mass = topic.stands_for * np.exp(scores - scores.max())
    return np.log(mass.sum()) + scores.max(), mass / mass.sum()
