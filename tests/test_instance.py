import json
import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from optsum import Factors, InputError, Instance, Problem, read_instance, solve, write_instance
from optsum.problem import instance as module
from optsum.solvers.solving import SELECTORS
from tests.solvers.problems import enumerate_values, random_problem

FIELDS = {
    "format": "optsum-instance",
    "version": 1,
    "about": {"title": "three items"},
    "optimum": 4.5,
    "lengths": [[2, 3, 4], [1, 1, 1]],
    "budget": [7, None],
    "minimum": [0, 1],
    "include": [0],
    "exclude": [2],
    "conflicts": [[1, 2]],
    "requires": [[1, 0]],
    "pairwise_relevance": False,
    "relevance": [1, 2, 3],
    "redundancy": {"left": [[1, 0], [0.5, 1], [0, 1]], "middle": [[1, 0], [0, 2]]},
    "coverage": {"shape": [2, 3], "rows": [0, 0, 1], "columns": [0, 1, 1], "values": [1, 1, 1]},
    "sentences": ["Één.", "二。", "Three."],
}
JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.just(10**400)
    | st.floats()
    | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)
EXTREMES = st.sampled_from([0, -1, 1, 2, 7, 5e-324, 1e-300, 1e-12, 1e15, 1e89, -1e89, 1.7e308])
EXAMPLES = int(os.environ.get("OPTSUM_EXAMPLES", 300))
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=EXAMPLES)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("instance") / "problem.json"


def read(path, **changes):
    path.write_text(json.dumps(FIELDS | changes))
    return read_instance(path)


def damaged(value, junk, data, whole=True):
    """Replace one number or text inside a value or, with `whole`, possibly a larger part."""
    if not isinstance(value, list | dict) or (whole and data.draw(st.integers(0, 3)) == 3):
        return data.draw(junk)
    keys = list(value) if isinstance(value, dict) else range(len(value))
    key, copy = data.draw(st.sampled_from(keys)), value.copy()
    copy[key] = damaged(value[key], junk, data, whole)
    return copy


def test_every_problem_comes_back_the_same(path):
    for seed in range(150):
        problem = random_problem(seed)
        write_instance(problem, path)
        again = read_instance(path).problem
        assert np.array_equal(enumerate_values(again), enumerate_values(problem)), seed
        for name in ("coverage", "redundancy"):
            one, other = getattr(problem, name), getattr(again, name)
            assert type(one) is type(other) or not problem.size


def test_sentences_and_notes_come_back_the_same(path):
    sentences = ['"Quoted"\n', "洪水", "half a pair \ud83d"]
    write_instance(Instance(Problem([1, 2, 3], 3), sentences, 0, {"seed": 0}), path)
    again = read_instance(path)
    assert (again.sentences, again.optimum, again.about) == (sentences, 0, {"seed": 0})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_typed_file_is_read_however_it_was_saved(path, encoding):
    text = json.dumps(FIELDS, indent=2, ensure_ascii=False)
    path.write_text(text, encoding=encoding, newline="\r\n")
    instance = read_instance(path)
    assert instance.sentences == FIELDS["sentences"]
    assert enumerate_values(instance.problem).max() == 4.5


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": "other"}, "not an instance file"),
        ({"version": 3}, "version must be 1 or 2"),
        ({"requires_any": [[0, 1]]}, "requires_any must be a list"),
        ({"requires_any": [[0, [True]]]}, "requires_any must hold only numbers"),
        ({"budgets": 3}, "unknown field 'budgets'"),
        ({"budget": "7"}, "budget must hold only numbers"),
        ({"relevance": [1, True, 3]}, "relevance must hold only numbers"),
        ({"relevance": [1, np.nan, 3]}, "relevance holds NaN"),
        ({"relevance": [1, 1e308, 3]}, "relevance holds a number beyond"),
        ({"lengths": [[1, 2, 3], [1]]}, "lengths must have rows of equal size"),
        ({"include": [0.5]}, "include must hold whole-number"),
        ({"sentences": "abc"}, "sentences must be a list of 3"),
        ({"redundancy": {"middle": [[1]]}}, "redundancy.left is missing"),
        ({"redundancy": np.triu(np.ones((3, 3))).tolist()}, "redundancy must be symmetric"),
        ({"coverage": FIELDS["coverage"] | {"rows": [0, 0, 2]}}, "coverage.rows must hold"),
        ({"coverage": FIELDS["coverage"] | {"rows": [0, 0, 0]}}, "coverage lists the same"),
        ({"coverage": FIELDS["coverage"] | {"shape": [10**12, 3]}}, "coverage.shape"),
    ],
)
def test_a_damaged_field_is_named(path, changes, message):
    with pytest.raises(InputError, match=f"problem.json: {message}"):
        read(path, **changes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (json.dumps(FIELDS).partition('"values"')[0], "not valid JSON in or after coverage"),
        (json.dumps(FIELDS)[:-1] + ', "budget": 3}', "'budget' appears twice"),
        ("", "not valid JSON"),
        pytest.param("[" * 100_000, "not valid JSON", id="deep"),
    ],
)
def test_broken_json_is_explained(path, text, message):
    path.write_text(text)
    with pytest.raises(InputError, match=message):
        read_instance(path)


@seeded
@given(data=st.data())
def test_junk_in_any_field_is_read_or_named(path, data):
    name = data.draw(st.sampled_from(list(FIELDS)))
    try:
        problem = read(path, **{name: damaged(FIELDS[name], JUNK, data)}).problem
    except InputError as error:
        # Other lengths may be sound in themselves, and at odds with another field.
        assert name in str(error).removeprefix(str(path)) or name == "lengths"
    else:
        assert problem.size == 3


@seeded
@given(start=st.integers(0, 500), cut=st.integers(0, 20), noise=st.binary(max_size=4))
def test_damaged_bytes_are_read_or_refused(path, start, cut, noise):
    content = json.dumps(FIELDS).encode()
    path.write_bytes(content[:start] + noise + content[start + cut :])
    try:
        assert read_instance(path).problem.size == 3
    except InputError as error:
        assert str(error).startswith(str(path))


@seeded
@given(data=st.data(), solver=st.sampled_from(list(SELECTORS)), mcmr=st.booleans())
def test_damaged_numbers_are_refused_or_solved_truly(path, data, solver, mcmr):
    fields = FIELDS | {"pairwise_relevance": mcmr}
    fields |= dict.fromkeys(data.draw(st.sets(st.sampled_from(["include", "exclude", "requires"]))))
    names = "lengths", "budget", "minimum", "conflicts", "relevance", "redundancy", "coverage"
    for name in data.draw(st.lists(st.sampled_from(names), min_size=1, max_size=3)):
        fields[name] = damaged(fields[name], EXTREMES, data, whole=False)
    try:
        problem = read(path, **fields).problem
    except InputError:
        return
    values, result = enumerate_values(problem), solve(problem, solver, evaluations=2000)
    best = values.max()
    if result.status in ("infeasible", "unknown"):
        assert best == -np.inf or (result.status == "unknown" and result.bound is None)
        return
    assert result.value == pytest.approx(values[sum(1 << item for item in result.selected)])
    assert result.bound is None or result.bound >= best - 1e-6 * abs(best)


def test_a_missing_file_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match=r"absent\.json: No such file"):
        read_instance(tmp_path / "absent.json")


def test_the_size_limit_holds_both_ways_and_loses_nothing(path, monkeypatch):
    read(path)
    before = path.read_bytes()
    monkeypatch.setattr(module, "MAX_BYTES", 200)
    with pytest.raises(InputError, match="at most"):
        read_instance(path)
    with pytest.raises(InputError, match="at most"):
        write_instance(Problem(np.arange(100), 5), path)
    assert path.read_bytes() == before


def test_a_write_that_fails_leaves_the_old_file(tmp_path, monkeypatch):
    def fill_the_disk(self, content):
        self.write_text("{")
        raise OSError("No space left on device")

    write_instance(Problem([1], 1), tmp_path / "problem.json")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        write_instance(Problem([1, 2], 1), tmp_path / "problem.json")
    assert [read_instance(file).problem.size for file in tmp_path.iterdir()] == [1]


def test_factors_stay_small(path):
    factors = Factors(sparse.eye_array(20_000))
    write_instance(Problem(np.ones(20_000), 5, redundancy=factors), path)
    assert path.stat().st_size < 400_000
    assert read_instance(path).problem.redundancy.shape == (20_000, 20_000)


def test_only_requires_any_calls_for_version_2(tmp_path):
    path = tmp_path / "problem.json"
    for rows, version in (([], 1), ([(0, [1, 2]), (1, [])], 2)):
        write_instance(Problem([1, 2, 3], 4, requires_any=rows), path)
        assert json.loads(path.read_text())["version"] == version
        assert list(read_instance(path).problem.requires_any) == rows
