"""Learners for which keeping a sentence depends on whether the one before it is kept."""

from collections.abc import Sequence

import numpy as np

from optsum.objectives.markov import forward_backward
from optsum.objectives.sentence_models import ChainModel, state_weights
from optsum.studies.train.classifiers import labelled
from optsum.studies.train.examples import Sentences, by_indicator

COUNTED = 3  # The hidden state knows whether 0, 1, or 2 or more sentences were kept before.
STRETCH = 50  # A field is fitted to stretches of this many sentences, which run side by side.
PULL = 1.0  # The loss for half the squared length of a field's parameters.
_RIDGE = 1e-3  # Keeps a covariance invertible where an indicator never varies.


def hmm(examples: Sequence[Sentences]) -> ChainModel:
    """A hidden Markov model (Conroy and O'Leary 2001).

    Kept sentences and others emit Gaussians with one covariance, so their log ratio is linear.
    """
    inputs, _, _, kept, position = labelled(examples)
    before = kept.cumsum() - kept
    before -= before[np.arange(len(kept)) - position]
    states = 2 * np.minimum(before, COUNTED - 1) + kept
    start, moves = _counts(states, position, 2 * COUNTED)
    every = np.arange(2 * COUNTED)
    start += every < 2  # One more of each step that can happen.
    moves += np.minimum((every[:, None] + 1) // 2, COUNTED - 1) == every // 2

    means = np.array([inputs[~kept].mean(axis=0), inputs[kept].mean(axis=0)])
    covariance = np.cov((inputs - means[1 * kept]).T) + _RIDGE * np.eye(inputs.shape[1])
    slope = np.linalg.solve(covariance, means[1] - means[0])
    return ChainModel(
        -float(slope @ means.mean(axis=0)),
        by_indicator(slope),
        start=(start / start.sum()).tolist(),
        transitions=(moves / moves.sum(axis=1, keepdims=True)).tolist(),
    )


def crf(examples: Sequence[Sentences]) -> ChainModel:
    """A linear-chain conditional random field (Shen, Sun, Li, Yang and Chen 2007)."""
    from scipy.optimize import minimize

    sentences = labelled(examples)
    sentences = sentences._replace(position=sentences.position % STRETCH)
    origin = np.zeros(5 + sentences.inputs.shape[1])
    found = minimize(field_loss, origin, (sentences,), "L-BFGS-B", True, options={"ftol": 1e-6})
    transitions, intercept, slope = _parameters(found.x)
    return ChainModel(
        intercept, by_indicator(slope), start=[1, 1], transitions=transitions.tolist()
    )


def field_loss(point: np.ndarray, sentences: Sentences) -> tuple[float, np.ndarray]:
    """Minus the penalized log likelihood of the labels, and its gradient."""
    inputs, _, _, kept, position = sentences
    transitions, intercept, slope = _parameters(point)
    emissions = state_weights(inputs @ slope + intercept, 2)
    expected = forward_backward(emissions, np.ones(2), transitions, position)
    moves = _counts(1 * kept, position, 2)[1]
    seen = (moves * np.log(transitions)).sum() + np.log(emissions[kept, 1]).sum()
    excess = expected.states[:, 1] - kept
    gradient = np.hstack([(expected.moves - moves).ravel(), excess.sum(), excess @ inputs])
    return expected.log_total - seen + PULL * point @ point / 2, gradient + PULL * point


def _parameters(point: np.ndarray) -> tuple[np.ndarray, float, np.ndarray]:
    return np.exp(point[:4].reshape(2, 2) - point[:4].max()), point[4].item(), point[5:]


def _counts(states: np.ndarray, position: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """How often each state opens a document, and how often each follows each."""
    inner = position.nonzero()[0]
    moves = np.bincount(states[inner - 1] * size + states[inner], minlength=size * size)
    return np.bincount(states[position == 0], minlength=size), moves.reshape(size, size)
