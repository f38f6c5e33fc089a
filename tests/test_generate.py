from pathlib import Path

import numpy as np
import pytest

from optsum import Factors, UsageError, generate_problem, read_instance, solve
from optsum.problem.generate import OBJECTIVES
from tests.solvers.problems import enumerate_optimum

PROBLEMS = Path(__file__).parents[1] / "instances" / "problems"


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("size", [1, 2, 60])
def test_a_seed_gives_one_problem(objective, size):
    gains = [generate_problem(size, objective, seed=seed).gains([0]) for seed in (0, 0, 1)]
    assert gains[0].shape == (size,)
    assert np.array_equal(gains[0], gains[1])
    assert size == 1 or not np.array_equal(gains[0], gains[2])


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_sentences_overlap_as_in_text(objective):
    problem = generate_problem(100, objective)
    result = solve(problem, "greedy")
    assert 3 <= len(result.selected) <= 15
    alone = sum(problem.value([item]) for item in result.selected)
    assert result.value < alone or problem.terms(result.selected).redundancy > 0


def test_large_similarities_are_held_as_factors():
    assert isinstance(generate_problem(20_000, "facility").coverage, Factors)


@pytest.mark.parametrize("wrong", [{"size": 0}, {"size": 10**9}, {"objective": "x"}, {"seed": -1}])
def test_a_bad_argument_is_named(wrong):
    with pytest.raises(UsageError, match=next(iter(wrong))):
        generate_problem(**{"size": 5} | wrong)


@pytest.mark.parametrize("name", [*OBJECTIVES, "constrained"])
def test_the_sample_problems_have_their_stated_optima(name):
    instance = read_instance(PROBLEMS / f"{name}.json")
    optimum = pytest.approx(instance.optimum, rel=1e-6)
    for solver in ("bnb", "ilp", "cpsat"):
        result = solve(instance.problem, solver)
        assert (result.status, result.value) == ("optimal", optimum)
    if instance.problem.size < 16:
        assert enumerate_optimum(instance.problem).value == optimum
