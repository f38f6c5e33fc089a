"""Models that give a sentence's relevance from its indicators. Each checks its own fields."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias

import numpy as np

from optsum.errors import InputError
from optsum.objectives.features import Features
from optsum.objectives.markov import forward_backward
from optsum.objectives.model_checks import (
    LARGEST,
    check_array,
    check_fields,
    check_number,
    check_numbers,
)
from optsum.objectives.scorers.indicators import INDICATORS, indicators

DEEPEST = 32
# Limits on log odds and on transitions, so that no state's weight overflows or vanishes.
_SUREST, _FAINTEST = 30, 1e-30
_BLOCK = 2000

Inputs: TypeAlias = Mapping[str, np.ndarray]
DecisionTree: TypeAlias = float | Mapping[str, Any]
"""A leaf's value, or `{"if": indicator, "at_most": number, "then": tree, "else": tree}`."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RelevanceModel:
    """What all such models share."""

    kind: ClassVar[str]
    reads_query: bool = False
    """Whether it was trained with queries. If not, a query is blended in beside it."""

    def __post_init__(self) -> None:
        if not isinstance(self.reads_query, bool):
            raise InputError("reads_query must be true or false")

    def predict(self, inputs: Inputs) -> np.ndarray:
        """For each sentence, the log odds that a summary keeps it."""
        raise NotImplementedError

    def scores(self, features: Features) -> np.ndarray:
        """The chance that a summary keeps each sentence."""
        return np.exp(-np.logaddexp(0, -self.predict(indicators(features))))


@dataclass(frozen=True, eq=False, repr=False)
class OddsModel(RelevanceModel):
    """A linear function of the indicators, plus a sum of trees."""

    kind: ClassVar[str] = "odds"
    intercept: float
    coefficients: Mapping[str, float]
    trees: Sequence[DecisionTree] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number(self.intercept, "intercept")
        check_numbers(self.coefficients, "coefficients", INDICATORS)
        if not isinstance(self.trees, list | tuple):
            raise InputError("trees must be a list")
        for tree in self.trees:
            _check_tree(tree, DEEPEST)

    def predict(self, inputs: Inputs) -> np.ndarray:
        total = np.full(len(inputs[INDICATORS[0]]), float(self.intercept))
        for name, coefficient in self.coefficients.items():
            total += coefficient * inputs[name]
        for tree in self.trees:
            total += _descend(tree, inputs)
        return total


class SentenceModel(OddsModel):
    """The same function, read not as log odds but as what a sentence earns a word."""

    kind: ClassVar[str] = "sentences"

    def scores(self, features: Features) -> np.ndarray:
        return np.maximum(self.predict(indicators(features)), 0)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ChainModel(OddsModel):
    """A chain of states through each document. A sentence in an odd state is kept.

    The function gives the log of the ratio of a sentence's weights in odd states and even ones.
    """

    kind: ClassVar[str] = "chain"
    start: Sequence[float]
    transitions: Sequence[Sequence[float]]

    def __post_init__(self) -> None:
        super().__post_init__()
        size = len(start := check_array(self.start, "start", None))
        weights = np.vstack([start, check_array(self.transitions, "transitions", size, size)])
        if weights.min() < 0:
            raise InputError("start and transitions must be at least 0")

    def scores(self, features: Features) -> np.ndarray:
        emissions = state_weights(self.predict(indicators(features)), len(self.start))
        chain = np.maximum(self.start, _FAINTEST), np.maximum(self.transitions, _FAINTEST)
        return forward_backward(emissions, *chain, features.position).states[:, 1::2].sum(axis=1)


def state_weights(log_odds: np.ndarray, states: int) -> np.ndarray:
    """Sentences by states: 1 in the even states, and the odds in the odd ones."""
    return np.exp(np.outer(log_odds.clip(-_SUREST, _SUREST), np.arange(states) % 2))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class NetworkModel(RelevanceModel):
    """A feed-forward network with one hidden layer of tanh units."""

    kind: ClassVar[str] = "network"
    inputs: Sequence[str]
    hidden: Sequence[Sequence[float]]
    """Inputs by units, and a last row of biases."""
    output: Sequence[float]
    """A weight for each unit, then a bias."""

    def __post_init__(self) -> None:
        super().__post_init__()
        hidden = check_array(self.hidden, "hidden", _count_inputs(self.inputs) + 1, None)
        check_array(self.output, "output", hidden.shape[1] + 1)

    def predict(self, inputs: Inputs) -> np.ndarray:
        rows = np.column_stack([inputs[name] for name in self.inputs])
        return (
            np.tanh(rows @ self.hidden[:-1] + self.hidden[-1]) @ self.output[:-1] + self.output[-1]
        )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class MixtureModel(RelevanceModel):
    """A mixture of Gaussians for the sentences that are kept, and one for the others.

    Each holds `weights`, which include the prior, and `means` and `variances`, Gaussians by inputs.
    """

    kind: ClassVar[str] = "mixtures"
    inputs: Sequence[str]
    kept: Mapping[str, Any]
    others: Mapping[str, Any]

    def __post_init__(self) -> None:
        super().__post_init__()
        for mixture in (self.kept, self.others):
            check_fields(mixture, "a mixture", "weights", "means", "variances")
            weights = check_array(mixture["weights"], "weights", None)
            shape = len(weights), _count_inputs(self.inputs)
            check_array(mixture["means"], "means", *shape)
            variances = check_array(mixture["variances"], "variances", *shape)
            if weights.min() <= 0 or variances.min() < 1 / LARGEST:
                raise InputError(f"weights must be above 0, and variances at least {1 / LARGEST:g}")

    def predict(self, inputs: Inputs) -> np.ndarray:
        rows = np.column_stack([inputs[name] for name in self.inputs])
        return _log_density(rows, **self.kept) - _log_density(rows, **self.others)


def _log_density(rows: np.ndarray, weights: Any, means: Any, variances: Any) -> np.ndarray:
    """Up to a constant that depends only on the number of inputs."""
    means, precisions = np.array(means), 1 / np.array(variances)
    offsets = np.log(weights) + (np.log(precisions) - means**2 * precisions).sum(axis=1) / 2
    blocks = np.split(rows, range(_BLOCK, len(rows), _BLOCK))
    logs = (each @ (means * precisions).T - each**2 @ precisions.T / 2 + offsets for each in blocks)
    return np.concatenate([np.logaddexp.reduce(each, axis=1) for each in logs])


def _descend(tree: DecisionTree, inputs: Inputs) -> np.ndarray | float:
    if not isinstance(tree, Mapping):
        return tree
    low, high = _descend(tree["then"], inputs), _descend(tree["else"], inputs)
    return np.where(inputs[tree["if"]] <= tree["at_most"], low, high)


def _check_tree(tree: Any, depth: int) -> None:
    if not isinstance(tree, Mapping):
        check_number(tree, "a leaf")
        return
    if not depth:
        raise InputError(f"a tree is at most {DEEPEST} deep")
    check_fields(tree, "a branch", "if", "at_most", "then", "else")
    check_numbers({str(tree["if"]): tree["at_most"]}, "a branch", INDICATORS)
    _check_tree(tree["then"], depth - 1)
    _check_tree(tree["else"], depth - 1)


def _count_inputs(names: Any) -> int:
    if not isinstance(names, list | tuple) or not names:
        raise InputError("inputs must be a list of indicators")
    check_numbers(dict.fromkeys(map(str, names), 0), "inputs", INDICATORS)
    return len(names)
