"""Each learner's stored model against the library that fitted it, or against enumeration."""

from itertools import pairwise, product

import numpy as np
import pytest
from scipy.optimize import check_grad
from scipy.stats import norm
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.mixture import GaussianMixture
from sklearn.naive_bayes import CategoricalNB
from sklearn.neural_network import MLPClassifier

from optsum import Prepared, Settings
from optsum.objectives.markov import forward_backward
from optsum.objectives.scorers.indicators import INDICATORS
from optsum.objectives.sentence_models import ChainModel
from optsum.studies.train import classifiers, evolution, regressions, sequences
from optsum.studies.train.examples import Sentences, all_sentences

ROWS = np.random.default_rng(0).random((200, len(INDICATORS)), dtype=np.float32).astype(float)
INPUTS = dict(zip(INDICATORS, ROWS.T, strict=True))
TARGETS = ROWS[:, 0] * ROWS[:, 3]
KEPT = TARGETS > 0.4
SENTENCES = Sentences(ROWS, TARGETS, np.ones(200), KEPT, np.arange(200) % 10)


def watch(monkeypatch, estimator):
    """Collects each estimator that is fitted, with its inputs."""
    calls, fit = [], estimator.fit
    monkeypatch.setattr(estimator, "fit", lambda *given: calls.append(given[:2]) or fit(*given))
    return calls


def test_the_sentences_most_like_the_reference_are_kept_until_they_are_as_long():
    units = ["red fox ran home", "blue owl sat still", "old dog ate late", *["a b c d e"] * 6]
    features = Prepared(units).features(Settings(split=False, language="en"))
    example = all_sentences(features, ["old dog ate late red fox sat"])
    assert example.kept.nonzero()[0].tolist() == [0, 2]


def test_trees_predict_as_scikit_learn_does(monkeypatch):
    calls = watch(monkeypatch, GradientBoostingRegressor)
    found = regressions.trees([SENTENCES]).predict(INPUTS)
    assert found == pytest.approx(calls[0][0].predict(ROWS))


@pytest.mark.parametrize(
    ("fit", "estimator"), [(classifiers.bayes, CategoricalNB), (classifiers.network, MLPClassifier)]
)
def test_classifiers_give_scikit_learns_odds(fit, estimator, monkeypatch):
    calls = watch(monkeypatch, estimator)
    found = fit([SENTENCES]).predict(INPUTS)
    ((fitted, inputs),) = calls
    assert found == pytest.approx(np.diff(fitted.predict_log_proba(inputs))[:, 0], abs=1e-6)


def test_mixtures_give_the_ratio_of_scikit_learns_densities(monkeypatch):
    calls = watch(monkeypatch, GaussianMixture)
    found = classifiers.gmm([SENTENCES]).predict(INPUTS)
    kept, others = (fitted.score_samples(ROWS) for fitted, _ in calls)
    assert found == pytest.approx(kept - others + np.log(KEPT.sum() / (~KEPT).sum()), abs=0.01)


def test_a_probabilistic_network_sums_a_kernel_for_each_sentence():
    kernels = norm.pdf(ROWS[:, None], ROWS, np.sqrt(ROWS.var(axis=0) + 0.01)).prod(axis=2)
    expected = np.log(kernels @ KEPT / (kernels @ ~KEPT))
    assert classifiers.pnn([SENTENCES]).predict(INPUTS) == pytest.approx(expected, abs=0.01)


def test_forward_backward_agrees_with_every_path():
    random = np.random.default_rng(1)
    emissions, start, transitions = random.random((6, 3)), random.random(3), random.random((3, 3))
    position = np.array([0, 1, 2, 0, 0, 1])
    states, moves, total = np.zeros((6, 3)), np.zeros((3, 3)), 0
    for path in product(range(3), repeat=6):
        steps = [step for step, place in zip(pairwise(path), position[1:], strict=True) if place]
        weight = emissions[range(6), path].prod() * start[[path[0], path[3], path[4]]].prod()
        weight *= np.prod([transitions[step] for step in steps])
        states[range(6), path] += weight
        np.add.at(moves, tuple(np.transpose(steps)), weight)
        total += weight
    found = forward_backward(emissions, start, transitions, position)
    assert found.states == pytest.approx(states / total)
    assert found.moves == pytest.approx(moves / total)
    assert found.log_total == pytest.approx(np.log(total))


def test_a_chain_that_is_sure_of_itself_stays_finite_on_a_long_document():
    features = Prepared("Owls hoot at night. " * 200).features(Settings())
    turn = {"if": "depth", "at_most": 0.5, "then": 100, "else": -100}
    model = ChainModel(0, {}, [turn], start=[1, 1], transitions=[[1, 0], [0, 1]])
    assert model.scores(features)[[0, -1]] == pytest.approx([1, 0])


def test_the_fields_gradient_is_that_of_its_loss():
    point = np.random.default_rng(2).normal(0, 0.3, 5 + len(INDICATORS))
    loss, gradient = (lambda x, at=at: sequences.field_loss(x, SENTENCES)[at] for at in (0, 1))
    assert check_grad(loss, gradient, point) < 1e-3


def test_the_hidden_states_count_the_sentences_kept():
    model = sequences.hmm([SENTENCES._replace(kept=np.isin(SENTENCES.position, [1, 2]))])
    assert model.start == pytest.approx(np.array([21, 1, 0, 0, 0, 0]) / 22)
    assert np.argmax(model.transitions, axis=1)[[0, 1, 3, 4]].tolist() == [1, 3, 4, 4]


def test_a_field_learns_that_kept_sentences_come_in_runs():
    model = sequences.crf([SENTENCES._replace(kept=SENTENCES.position > 4)])
    (stay_out, enter), (leave, stay_in) = model.transitions
    assert stay_out * stay_in > 10 * enter * leave


def test_evolution_finds_the_two_indicators_that_matter():
    topics = [SENTENCES.take(rows) for rows in np.arange(200).reshape(4, 50)]
    weights = np.array(list(evolution.ga(topics).coefficients.values()))
    assert set(np.argsort(-weights)[:2]) == {0, 3}
