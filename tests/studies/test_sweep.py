import json
from pathlib import Path

import numpy as np
import pytest

import optsum
from optsum import InputError, Problem, UsageError
from optsum.studies.sweep.curves import knee_index

INSTANCES = Path(__file__).parents[2] / "instances"
FLOOD = [path.read_text() for path in sorted((INSTANCES / "flood").iterdir())]


@pytest.mark.parametrize(
    ("name", "values", "fixed"),
    [
        ("words", [30, 60, 90, 2000], {}),
        ("characters", [200, 400], {}),
        ("sentences", [1, 3], {"words": 50}),
        ("tokens", [40, 80], {"tokenizer": lambda text: len(text) // 4}),
        ("ratio", [0.05, 0.1], {}),
        ("cover", [0.2, 0.4], {}),
        ("alpha", [0, 0.5, 1], {"objective": "mcmr", "words": 40}),
        ("redundancy_weight", [0, 1], {"words": 40}),
    ],
)
def test_each_point_is_as_good_as_a_separate_call(name, values, fixed):
    sweep = optsum.sweep(FLOOD, **{name: values}, **fixed)
    assert sweep.column(name) == values
    for row in sweep:
        alone = optsum.summarize(FLOOD, **row.point, **fixed)
        assert row.proved and row.value == pytest.approx(alone.result.value)
        assert name not in alone.caps or row.length <= alone.caps[name]


def test_the_text_is_analyzed_once(monkeypatch):
    calls, analyze = [], optsum.summary.prepared.analyze
    monkeypatch.setattr(
        "optsum.summary.prepared.analyze", lambda *a, **k: calls.append(1) or analyze(*a, **k)
    )
    optsum.sweep(FLOOD, words=np.arange(40, 100, 20), relevance_weight=[0, 1])
    assert len(calls) == 1


def test_a_weak_selector_never_loses_ground_as_the_budget_grows():
    values = optsum.sweep(FLOOD, words=range(60, 100, 2), solver="mmr").column("value")
    assert values == sorted(values)


def test_nor_does_a_search_that_is_cut_short():
    options = {"words": range(60, 140, 2), "evaluations": 1}
    values = optsum.sweep(FLOOD, **options).column("value")
    assert values == sorted(values)


def test_threads_change_no_result(monkeypatch):
    monkeypatch.setattr("optsum.studies.sweep.walks.SLOW_SECONDS", 0)
    grid = {"words": [30, 40, 50], "alpha": [0, 0.5, 1], "objective": "pairwise"}
    alone, shared = (optsum.sweep(FLOOD, workers=each, **grid) for each in (1, 4))
    assert all(alone.column(name) == shared.column(name) for name in ("summary", "value"))


def test_entries_and_exits_add_up_to_each_selection():
    held = set()
    sweep = optsum.sweep(FLOOD, words=range(30, 150, 10))
    for row in sweep:
        held = held - set(row.leaves) | set(row.enters)
        assert held == set(row.selected)
    assert any(sweep.column("leaves"))


def test_the_knee_of_an_instance():
    problem = Problem([1] * 6, 1, relevance=[10, 10, 10, 1, 1, 1])
    sweep = optsum.sweep(problem, words=range(1, 7))
    assert sweep.column("value") == [10, 20, 30, 31, 32, 33] and sweep.knee == 3


@pytest.mark.parametrize("values", [[1, 2, 3, 4], [1, 2, 4, 8], [5, 5, 5, 5]])
def test_a_curve_that_does_not_level_off_has_no_knee(values):
    assert knee_index([1, 2, 3, 4], values) is None


def test_cover_is_reached_and_one_word_less_falls_short():
    row = optsum.sweep(FLOOD, cover=[0.5])[0]
    shorter = optsum.sweep(FLOOD, words=[row.length - 1])[0]
    assert shorter.coverage < 0.5 <= row.coverage


def test_the_front_is_exactly_the_unbeaten_points():
    sweep = optsum.sweep(FLOOD, words=60, redundancy_weight=[0, 1, 4], relevance_weight=[0, 2])
    points = {(row.coverage, -row.redundancy) for row in sweep}
    unbeaten = {
        p for p in points if not any(q != p and min(np.subtract(q, p)) >= 0 for q in points)
    }
    assert {(row.coverage, -row.redundancy) for row in sweep.front} == unbeaten < points


def test_a_corpus_is_averaged():
    sweep = optsum.sweep(INSTANCES / "corpus.jsonl", words=[40, 60])
    evaluation = optsum.evaluate(INSTANCES / "corpus.jsonl", words=40, yardsticks=False)
    assert len(sweep) == 16 and sweep.means[0].rouge == pytest.approx(evaluation[0].rouge2_f1)


def test_a_budget_too_small_is_a_row_unless_all_are(caplog):
    text = "The river rose in the night. The town by the river stayed dry."
    sweep = optsum.sweep(text, words=[2, 8])
    assert "no sentence fits" in sweep[0].error and sweep[1].enters
    assert "1 of 2 points" in caplog.text
    with pytest.raises(InputError, match="no sentence fits"):
        optsum.sweep(text, words=[2, 3])


def test_an_alpha_without_effect_is_pointed_out(caplog):
    optsum.sweep(FLOOD, words=30, alpha=[0, 1])
    assert "alpha changes nothing" in caplog.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"words": 50}, "nothing to sweep"),
        ({"words": []}, "one or more"),
        ({"words": [10, 2.5]}, "whole number"),
        ({"alpha": [0, 2]}, "from 0 to 1"),
        ({"words": range(1, 10**12)}, "at most 10,000"),
        ({"wrds": [1, 2]}, "did you mean"),
    ],
)
def test_wrong_usage(options, cause):
    with pytest.raises(UsageError, match=cause):
        optsum.sweep(FLOOD, **options)


def test_a_sentence_model_is_swept_under_any_objective(tmp_path):
    model = tmp_path / "model.json"
    fields = {"kind": "sentences", "intercept": 0.1, "coefficients": {"numbers": 0.2}, "trees": []}
    model.write_text(json.dumps({"format": "optsum-model", "version": 1, **fields}))
    options = {"objective": "pairwise", "model": model}
    expected = [optsum.summarize(FLOOD, words=each, **options).result.value for each in (30, 60)]
    rows = optsum.sweep(FLOOD, words=[30, 60], **options)
    assert [row.value for row in rows] == pytest.approx(expected)


@pytest.mark.parametrize("objective", ["coverage", "pairwise", "mcmr"])
def test_redundancy_is_the_term_that_its_weight_presses_down(objective):
    options = {"words": 50, "objective": objective}
    sweep = optsum.sweep(FLOOD, redundancy_weight=[0, 0.5, 1, 2, 4], **options)
    falling = sweep.column("redundancy")
    assert falling == sorted(falling, reverse=True) and falling[0] > falling[-1]
    one, two = (optsum.summarize(FLOOD, redundancy_weight=each, **options) for each in (1, 2))
    paid = [each.problem.terms(two.result.selected).redundancy for each in (one, two)]
    assert falling[3] == pytest.approx(paid[1] - paid[0])


def test_strings_paths_and_documents_alike():
    folder = INSTANCES / "flood"
    mixed = [FLOOD[0], *sorted(folder.iterdir())[1:3], *optsum.read(folder)[3:]]
    sweeps = [optsum.sweep(each, words=[40]) for each in (FLOOD, folder, mixed)]
    assert len({(len(sweep), sweep[0].summary) for sweep in sweeps}) == 1
