"""Learners that tell the sentences that are kept from the others, one sentence at a time."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from optsum.errors import InputError
from optsum.objectives.scorers.indicators import INDICATORS
from optsum.objectives.scorers.vectors import evenly_spaced
from optsum.objectives.sentence_models import DecisionTree, MixtureModel, NetworkModel, OddsModel
from optsum.studies.train.examples import MOST_SENTENCES, Sentences, pooled

BINS = 4
HIDDEN_UNITS = 20
PATTERNS = 300  # The sentences of each class that a probabilistic network remembers.
GAUSSIANS = 3
_LEAST_VARIANCE = 0.01  # Many indicators are 0 or 1, and a Gaussian would collapse on one value.


def labelled(examples: Sequence[Sentences]) -> Sentences:
    """The topics end to end, if there is enough of both classes to learn from."""
    sentences = pooled(examples)
    if np.bincount(sentences.kept, minlength=2).min() < 2:
        raise InputError("this learner needs two sentences that references keep and two others")
    return sentences


def bayes(examples: Sequence[Sentences]) -> OddsModel:
    """Naive Bayes over discrete features (Kupiec, Pedersen and Chen 1995): here, quartiles."""
    from sklearn.naive_bayes import CategoricalNB

    sentences = labelled(examples)
    columns, shares = sentences.inputs.T, np.arange(1, BINS) / BINS
    # With its least value as a cut, an indicator that is mostly 0 still has two bins.
    cuts = [np.setdiff1d(np.quantile(each, [0, *shares]), each.max()) for each in columns]
    bins = np.column_stack([at.searchsorted(each) for at, each in zip(cuts, columns, strict=True)])
    fitted = CategoricalNB().fit(bins, sentences.kept)
    odds = [kept - others for others, kept in fitted.feature_log_prob_]
    steps = list(map(_steps, INDICATORS, cuts, odds))
    return OddsModel(np.diff(fitted.class_log_prior_).item(), {}, steps)


def _steps(name: str, cuts: np.ndarray, values: np.ndarray) -> DecisionTree:
    if not len(cuts):
        return values.item()
    above = _steps(name, cuts[1:], values[1:])
    return {"if": name, "at_most": cuts[0].item(), "then": values[0].item(), "else": above}


def network(examples: Sequence[Sentences]) -> NetworkModel:
    """A feed-forward network (Fattah and Ren 2009)."""
    from sklearn.neural_network import MLPClassifier

    sentences = labelled(examples).sample(MOST_SENTENCES)
    fitted = MLPClassifier(
        [HIDDEN_UNITS], "tanh", solver="lbfgs", alpha=1, max_iter=60, random_state=0
    )
    _fit_quietly(fitted, sentences.inputs, sentences.kept)
    hidden, output = map(np.vstack, zip(fitted.coefs_, fitted.intercepts_, strict=True))
    return NetworkModel(inputs=INDICATORS, hidden=hidden.tolist(), output=output[:, 0].tolist())


def pnn(examples: Sequence[Sentences]) -> MixtureModel:
    """A probabilistic network (Fattah and Ren 2009): a Gaussian around each remembered sentence."""
    sentences = labelled(examples)
    variance = sentences.inputs.var(axis=0) + _LEAST_VARIANCE

    def kernels(rows: np.ndarray) -> tuple[np.ndarray, ...]:
        means = rows[evenly_spaced(len(rows), PATTERNS)]
        return np.full(len(means), 1 / len(means)), means, np.broadcast_to(variance, means.shape)

    return _mixtures(sentences, kernels)


def gmm(examples: Sequence[Sentences]) -> MixtureModel:
    """A Gaussian mixture for each class (Fattah and Ren 2009)."""
    from sklearn.mixture import GaussianMixture

    def gaussians(rows: np.ndarray) -> tuple[np.ndarray, ...]:
        count = min(GAUSSIANS, len(rows))
        fitted = GaussianMixture(
            count, covariance_type="diag", reg_covar=_LEAST_VARIANCE, random_state=0
        )
        _fit_quietly(fitted, rows[evenly_spaced(len(rows), MOST_SENTENCES)])
        return fitted.weights_, fitted.means_, fitted.covariances_

    return _mixtures(labelled(examples), gaussians)


def _mixtures(
    sentences: Sentences, fit: Callable[[np.ndarray], tuple[np.ndarray, ...]]
) -> MixtureModel:
    def mixture(members: np.ndarray) -> dict[str, Any]:
        weights, means, variances = fit(sentences.inputs[members])
        return {
            "weights": (weights * members.mean()).tolist(),
            "means": means.round(5).tolist(),
            "variances": variances.round(5).tolist(),
        }

    kept = sentences.kept
    return MixtureModel(inputs=INDICATORS, kept=mixture(kept), others=mixture(~kept))


def _fit_quietly(estimator: Any, *data: np.ndarray) -> None:
    """Stopping early is meant, and so are fewer distinct sentences than Gaussians."""
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        estimator.fit(*data)
