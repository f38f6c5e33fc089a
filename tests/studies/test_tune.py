from pathlib import Path

import numpy as np
import pytest

import optsum
from optsum import InputError, Settings, UsageError
from optsum.config import read_config
from optsum.studies.corpora.corpus import read_corpus
from optsum.studies.tune.tuning import Tuning
from tests.samples import sentences_of

CORPUS = Path(__file__).parents[2] / "instances/corpus.jsonl"


def test_a_planted_budget_is_found_and_written(tmp_path):
    topics = [
        {"documents": each.documents, "references": optsum.summarize(each.texts, words=35).text}
        for each in read_corpus(CORPUS)
    ]
    tuning = optsum.tune(topics, words=[25, 35, 70], seed=3)
    assert (tuning.score, tuning.best, tuning[1].score) == ("rouge2_f1", {"words": 35}, 1)
    assert tuning[0].score < 0.9 and "is significant" in tuning.verdict
    tuning.write_config(tmp_path / "tuned.toml")
    assert read_config(tmp_path / "tuned.toml") == {"words": 35, "seed": 3}


def test_scores_are_those_that_evaluate_gives():
    tuning = optsum.tune(CORPUS, words=50)
    assert tuning.score == "rouge2_recall" and len(tuning.candidates) == 10
    for settings, row in (({}, tuning[0]), (tuning.best, tuning.candidates[0])):
        evaluation = optsum.evaluate(CORPUS, words=50, yardsticks=False, **settings)
        assert row.score == pytest.approx(evaluation[0].score)


def test_a_fold_has_no_say_in_its_own_settings():
    scores = np.array([[0.4, 1.0, 0.0], [0.4, 0.0, 0.9]])  # Each topic's favourite fails the other.
    points = [{}, {"words": 10}, {"words": 20}]
    tuning = Tuning(Settings(), points, scores, [0, 1], np.array([0, 1]), "rouge2_f1")
    assert tuning.column("score") == [0.4, 0] and tuning.best == {"words": 10}
    assert "prefer the default" in tuning.verdict


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"words": [30, 60], "score": "rouge1_recall"}, "rouge1_f1"),
        ({"folds": 1}, "at least 2"),
        ({"words": 50, "alpha": 1, "relevance_weight": 1}, "nothing to tune"),
    ],
)
def test_wrong_usage(options, cause):
    with pytest.raises(UsageError, match=cause):
        optsum.tune(CORPUS, **options)


def test_corpora_that_cannot_be_tuned_on():
    topic = {"documents": ["The river rose."], "references": ["It rose."]}
    with pytest.raises(InputError, match="share no document"):
        optsum.tune([topic, topic])
    with pytest.raises(InputError, match="no references"):
        optsum.tune([topic, ["Rain fell."]])


def test_with_no_list_the_budget_alpha_and_a_weight_are_searched():
    parts = sentences_of(10, 10, 10, 10)
    corpus = [{"documents": parts[at : at + 2], "references": [parts[at]]} for at in (0, 2)]
    candidates = optsum.tune(corpus, workers=1).candidates
    assert set(candidates.column("words")) == {None, 5, 10, 15}
    assert set(candidates.column("alpha")) == {None, 0, 0.5, 1}
    assert set(candidates.column("relevance_weight")) == {None, 0, 0.5, 2}
    assert {row.score for row in candidates if row.words == 5} == {0}  # No sentence fits.


def test_what_the_length_gives_is_told_apart():
    points = [{}, {"words": 20}, {"alpha": 1, "words": 20}]
    scores = np.array([[0.04, 0.1, 0.09 + 0.015 * (topic == 0)] for topic in range(8)])
    tuning = Tuning(Settings(), points, scores, range(8), np.arange(8) % 2, "rouge2_f1")
    assert tuning.column("system") == ["default", "length alone", "tuned"]
    assert tuning.column("difference")[1:] == pytest.approx([0.06, 0])
    assert "Only the length is shown to help, so prefer words=20" in tuning.verdict
