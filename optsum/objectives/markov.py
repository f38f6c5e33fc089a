"""The forward-backward algorithm, for many chains of sentences at once."""

from typing import NamedTuple

import numpy as np


class Marginals(NamedTuple):
    states: np.ndarray
    """Sentences by states: the chance of each."""
    moves: np.ndarray
    """States by states: the expected number of steps from one to the other."""
    log_total: float
    """The log of the weight of all paths, summed over the chains."""


def forward_backward(
    emissions: np.ndarray, start: np.ndarray, transitions: np.ndarray, position: np.ndarray
) -> Marginals:
    """A path's weight is the product of its start, its transitions and its emissions.

    Args:
        emissions: Sentences by states.
        start: One weight for each state.
        transitions: From states to states.
        position: Each sentence's place in its chain, from 0. Chains lie end to end.
    """
    firsts, *later = np.split(position.argsort(stable=True), np.bincount(position).cumsum()[:-1])
    forward, backward = emissions.copy(), np.ones_like(emissions)
    totals = np.empty((len(position), 1))
    for rows in (firsts, *later):
        reached = emissions[rows] * (start if rows is firsts else forward[rows - 1] @ transitions)
        totals[rows] = reached.sum(axis=1, keepdims=True)
        forward[rows] = reached / totals[rows]
    scaled = emissions / totals
    for rows in reversed(later):
        backward[rows - 1] = (scaled[rows] * backward[rows]) @ transitions.T
    inner = position.nonzero()[0]
    moves = transitions * (forward[inner - 1].T @ (scaled * backward)[inner])
    return Marginals(forward * backward, moves, float(np.log(totals).sum()))
