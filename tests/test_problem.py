import itertools

import numpy as np
import pytest
from scipy import sparse

from optsum import Factors, InputError, Problem, UsageError, solve
from optsum.problem import Needs
from tests.solvers.problems import enumerate_values, random_problem

LENGTHS = [2, 3, 4]
LOPSIDED = [[0, 1, 0], [0, 0, 0], [0, 0, 0]]


def test_value_of_each_term():
    problem = Problem(
        LENGTHS,
        9,
        relevance=[1, 2, 4],
        coverage=[[3, 1, 0], [0, 5, 6]],
        redundancy=[[9, 0.5, 0], [0.5, 9, -1], [0, -1, 9]],
    )
    assert problem.terms([0, 1]) == (3, 8, 0.5)
    assert problem.value([1, 2]) == 6 + 7 + 1
    assert problem.value([]) == 0


def test_mcmr_sums_over_pairs():
    relevance, similarity = [1, 2, 4], np.full((3, 3), 0.25)
    problem = Problem.mcmr(LENGTHS, 9, relevance=relevance, similarity=similarity)
    pairs = itertools.combinations(range(3), 2)
    assert problem.value([0, 1, 2]) == sum(relevance[i] + relevance[j] - 0.25 for i, j in pairs)


def test_mcmr_with_room_for_one_takes_the_most_relevant():
    problem = Problem.mcmr([3, 3, 4], 4, relevance=[1, 5, 2], similarity=np.eye(3))
    assert solve(problem).selected == (1,)


@pytest.mark.parametrize("seed", range(60))
def test_scores_agree_with_enumeration(seed):
    problem = random_problem(seed, size=6, scale=1)
    for subset, expected in enumerate(enumerate_values(problem)):
        chosen = [item for item in range(6) if subset >> item & 1]
        value = problem.value(chosen)
        assert (problem.violation(chosen) is None) == np.isfinite(expected)
        assert value == pytest.approx(expected) or not np.isfinite(expected)
        if subset % 7 == 0:
            assert problem.contributions(chosen).sum() == pytest.approx(value)
            gains = [problem.value([*chosen, item]) - value for item in range(6)]
            assert problem.gains(chosen) == pytest.approx(gains)


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("lengths", [1, -1, 1]),
        ("lengths", [1, np.nan, 1]),
        ("lengths", [[1, 2], [3]]),
        ("budget", -1),
        ("budget", np.nan),
        ("budget", [1, 2]),
        ("minimum", np.inf),
        ("relevance", [1, 2]),
        ("relevance", ["a", "b", "c"]),
        ("relevance", [1, 1e308, 1]),
        ("relevance", [1, 1j, 1]),
        ("redundancy", LOPSIDED),
        ("redundancy", sparse.csr_array(LOPSIDED)),
        ("redundancy", Factors(np.eye(3), LOPSIDED)),
        ("redundancy", np.eye(2)),
        ("coverage", [[1, -1, 0]]),
        ("coverage", sparse.csr_array([[1, np.nan, 0]])),
        ("coverage", [1, 2, 3]),
        ("include", [3]),
        ("exclude", [0.5]),
        ("conflicts", [(1, 1)]),
        ("requires", [0, 1]),
        ("requires_any", [(0, 1)]),
        ("requires_any", [(0, [1, 3])]),
        ("requires_any", [(0, [[1], [2]])]),
        ("requires_any", Needs(np.array([0]), np.array([0, 1]), np.array([1, 2]))),
    ],
)
def test_an_error_names_the_argument(name, wrong):
    with pytest.raises(InputError, match=name):
        Problem(**{"lengths": LENGTHS, "budget": 5, name: wrong})


@pytest.mark.parametrize(
    ("constraints", "cause"),
    [
        ({"include": [0], "exclude": [0]}, "item 0 is excluded"),
        ({"include": [1, 2]}, "over the budget of 5"),
        ({"include": [0], "requires": [(0, 1)], "conflicts": [(1, 0)]}, "items 1 and 0 conflict"),
        ({"minimum": 6}, "minimum of 6"),
        ({"minimum": 5, "conflicts": [(0, 1)]}, "minimum lengths"),
        ({"include": [0], "exclude": [1, 2], "requires_any": [(0, [1, 2])]}, "none of [1, 2]"),
    ],
)
def test_infeasible_gives_the_cause(constraints, cause):
    result = solve(Problem(LENGTHS, 5, relevance=[1, 1, 1], **constraints))
    assert (result.status, result.selected, result.gap) == ("infeasible", (), None)
    assert cause in result.cause


def test_requires_any_is_the_same_as_a_list_and_as_arrays():
    marks = sparse.csr_array([[0, 1, 1], [1, 0, 1], [1, 0, 0]])
    arrays = Needs(np.array([0, 2, 1]), marks.indptr, marks.indices)
    for given in ([(0, [2, 1, 2]), (2, [0, 2]), (1, {0})], arrays):
        problem = Problem(LENGTHS, 9, requires_any=given)
        assert list(problem.requires_any) == [(0, [1, 2]), (1, [0])]
        assert problem.violation([0]) == "item 0 requires one of the items [1, 2]"
        assert problem.violation([0, 2]) is None


@pytest.mark.parametrize("name", ["value", "terms", "violation"])
def test_a_subclass_may_not_change_what_is_proved(name):
    mixin = type("Mixin", (), {name: lambda self, selected: None})
    with pytest.raises(UsageError, match=f"must not override Problem.{name}"):
        type("Changed", (mixin, Problem), {})
    assert solve(type("Named", (Problem,), {})([1], 1, relevance=[2])).value == 2


def test_decimal_lengths_fit_their_sum():
    assert solve(Problem([0.1, 0.2], 0.3, relevance=[1, 1])).selected == (0, 1)


@pytest.mark.parametrize(
    "wrong", [{"solver": "best"}, {"time_limit": -1}, {"seed": 0.5}, {"gap": 1}]
)
def test_solve_names_a_wrong_argument(wrong):
    with pytest.raises(UsageError, match=next(iter(wrong))):
        solve(Problem(LENGTHS, 5), **wrong)
