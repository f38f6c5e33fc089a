"""`optsum build`, `optsum solve` and `optsum warm`."""

import json
from pathlib import Path

import pytest

import optsum
from optsum.problem.instance import Instance, write_instance

FLOOD = Path(__file__).parents[2] / "instances/flood"


@pytest.fixture
def small(tmp_path):
    write_instance(optsum.Problem([2, 3, 4], 5, relevance=[3, 4, 6]), tmp_path / "small.json")
    return tmp_path / "small.json"


@pytest.mark.parametrize("objective", ["coverage", "pairwise"])
def test_build_then_solve_equals_summarize(run, tmp_path, objective):
    flags = [FLOOD, "--words", 50, "--objective", objective]
    assert run("build", *flags, "-o", tmp_path / "a.json")[:2] == (0, "")
    solved = json.loads(run("solve", tmp_path / "a.json", "--format", "json")[1])
    summary = json.loads(run("summarize", *flags, "--format", "json")[1])
    assert solved["value"] == pytest.approx(summary["value"])
    assert set(solved["sentences"]) == {each["text"] for each in summary["sentences"]}


def test_build_does_not_overwrite_documents(run, tmp_path):
    for name in ("a.json", "a.txt"):
        (tmp_path / name).write_text('["The river rose."]')
        for source in (tmp_path / name, tmp_path):
            assert run("build", source, "-o", tmp_path / name)[0] == 2
        assert (tmp_path / name).read_text() == '["The river rose."]'


def test_the_best_few_and_a_selectors_own_settings(run, small):
    assert run("solve", small, "--best", 3)[1] == "0 1\n2\n1\n"
    code, out, err = run("solve", small, "--solver", "pso:particles=5", "--seed", 1)
    assert (code, out) == (0, "0 1\n") and "(pso" in err


def test_linear_models_are_exported(run, small, tmp_path):
    assert run("solve", small, "--export", tmp_path / "a.mps")[0] == 0
    assert run("build", FLOOD, "-o", tmp_path / "a.LP")[0] == 0
    assert "ENDATA" in (tmp_path / "a.mps").read_text()
    assert "Subject To" in (tmp_path / "a.LP").read_text()


def test_an_infeasible_problem_exits_1(run, tmp_path):
    write_instance(optsum.Problem([9], 5, relevance=[1], include=[0]), tmp_path / "a.json")
    code, out, err = run("solve", tmp_path / "a.json")
    assert (code, out) == (1, "") and "a.json: infeasible" in err


def test_an_instances_text_stays_text(run, tmp_path):
    problem = optsum.Problem([1], 1, relevance=[1])
    write_instance(Instance(problem, ["Red\x1b[31m\nalert"]), tmp_path / "a.json")
    assert run("solve", tmp_path / "a.json")[1] == "0\tRed\ufffd[31m alert\n"


def test_warm(run):
    code, out, err = run("warm")
    assert (code, out) == (0, "") and "ready" in err
