"""Learners that predict what a sentence earns a word."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from optsum.objectives.scorers.indicators import INDICATORS
from optsum.objectives.sentence_models import DecisionTree, SentenceModel
from optsum.studies.train.examples import MOST_SENTENCES, Sentences, by_indicator, pooled


def regression(examples: Sequence[Sentences]) -> SentenceModel:
    from sklearn.linear_model import Ridge

    return _linear(_fitted(Ridge(alpha=0.3), pooled(examples)))


def svm(examples: Sequence[Sentences]) -> SentenceModel:
    """Squared loss outside the margin: absolute loss fits the median, which is mostly 0."""
    from sklearn.svm import LinearSVR

    machine = LinearSVR(epsilon=0.5, C=2, loss="squared_epsilon_insensitive", dual=False)
    return _linear(_fitted(machine, pooled(examples)))


def trees(examples: Sequence[Sentences]) -> SentenceModel:
    from sklearn.ensemble import GradientBoostingRegressor

    forest = GradientBoostingRegressor(
        learning_rate=0.05,
        subsample=0.5,
        max_features=0.3,
        min_weight_fraction_leaf=0.01,
        random_state=0,
    )
    _fitted(forest, pooled(examples).sample(MOST_SENTENCES))
    grown = [_branch(each.tree_, 0, forest.learning_rate) for each in forest.estimators_[:, 0]]
    return SentenceModel(forest.init_.constant_.item(), {}, grown)


def _fitted(estimator: Any, sentences: Sentences) -> Any:
    return estimator.fit(sentences.inputs, sentences.targets, sentences.weights)


def _linear(fitted: Any) -> SentenceModel:
    return SentenceModel(np.asarray(fitted.intercept_).item(), by_indicator(fitted.coef_))


def _branch(tree: Any, node: int, scale: float) -> DecisionTree:
    if tree.children_left[node] < 0:
        return scale * tree.value[node].item()
    return {
        "if": INDICATORS[tree.feature[node]],
        "at_most": tree.threshold[node].item(),
        "then": _branch(tree, tree.children_left[node], scale),
        "else": _branch(tree, tree.children_right[node], scale),
    }
