"""The front, against enumeration."""

import numpy as np
import pytest
from scipy import sparse

from optsum import Factors, InputError, Problem, UsageError, front, generate_problem
from optsum.solvers.front.tradeoff import Tradeoff
from tests.solvers.problems import enumerate_values, random_problem

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def everything(problem, length=False):
    """Return benefit, minus redundancy and minus length, for every subset; -inf if infeasible."""
    benefit = enumerate_values(problem.replace(redundancy=None))
    free = Problem(np.zeros(problem.size), 1, redundancy=problem.redundancy)
    inside = np.arange(len(benefit))[:, None] >> np.arange(problem.size) & 1
    if problem.function is not None:
        benefit += [problem.function(row.nonzero()[0].tolist()) for row in inside]
    return np.column_stack([benefit, enumerate_values(free), -length * inside @ problem.lengths[0]])


def places(result, values):
    return values[[sum(1 << item for item in row.selected) for row in result]]


def lead(values, found):
    """Return the most by which any selection beats all that were found, as a share of an axis."""
    scale = np.abs(found).max(axis=0)
    leads = (values[values[:, 0] > -np.inf, None] - found) / np.where(scale > 0, scale, 1e-30)
    return leads.max(axis=2).min(axis=1).max()


def check(problem, length):
    values = everything(problem, length)
    if values[:, 0].max() == -np.inf:
        with pytest.raises(InputError, match="no selection meets"):
            front(problem, length=length)
        return
    result = front(problem, length=length)
    found = places(result, values)
    assert result.complete
    assert result.column("gap") == [0] * len(result)
    assert result.column("benefit") == pytest.approx(found[:, 0], rel=1e-9, abs=1e-25)
    assert lead(values, found) < 1e-8
    assert ((found[:, None] >= found).all(axis=2).sum(axis=1) == 1).all()  # None beats another.


@pytest.mark.parametrize("length", [False, True])
def test_the_front_is_that_of_enumeration(length):
    for seed in range(40 if length else 100):
        terms = [("relevance", "redundancy"), ("coverage", "redundancy"), None][seed % 3]
        check(random_problem(seed, terms=terms), length)


def test_a_tie_for_the_most_benefit_may_shorten_the_other_axis():
    check(random_problem(521, terms=("coverage", "redundancy")), False)


@pytest.mark.parametrize("submodular", [True, False])
def test_a_function_is_part_of_the_benefit(submodular):
    for seed in range(8):
        problem = random_problem(seed, size=8, terms=["redundancy"], scale=1)
        weights, power = np.random.default_rng(seed).random(8), 0.5 if submodular else 2

        def function(items, weights=weights, power=power):
            return weights[items].sum() ** power

        check(problem.replace(function=function, submodular=submodular), False)


def test_rewards_between_neighbours_may_be_part_of_the_benefit():
    from optsum.solvers.front.exact import FrontSearch

    for seed in range(15):
        problem = random_problem(seed, size=11, terms=["coverage", "redundancy"], scale=1)
        pairs = sparse.diags_array(np.random.default_rng(seed).normal(size=10), offsets=1)
        benefit = problem.replace(redundancy=pairs + pairs.T)
        values = everything(problem)
        values[:, 0] = enumerate_values(benefit)
        tradeoff = Tradeoff(benefit, problem.redundancy)
        chart = FrontSearch(tradeoff, 1, None).run(0, 0)
        assert chart.is_complete()
        if chart.points:
            assert lead(values, places(chart.points, values)) < 1e-8
            point = chart.points[0]
            weighted = tradeoff.weighted(2).value(point.selected)
            assert weighted == pytest.approx(point.benefit - 2 * point.redundancy)


def test_points_that_no_weighting_finds_are_there():
    overlap = np.zeros((4, 4))
    overlap[0, 1:] = overlap[1:, 0] = 0, 9, 10
    conflicts = [(1, 2), (1, 3), (2, 3)]
    problem = Problem([1] * 4, 2, relevance=[5, 1, 2, 5], redundancy=overlap, conflicts=conflicts)
    rows = [(row.selected, row.supported) for row in front(problem)]
    assert rows == [((0, 1), True), ((0, 2), False), ((0, 3), True)]


@pytest.mark.parametrize("length", [False, True])
@pytest.mark.parametrize("limit", [{"points": 3}, {"effort": 0}, {"effort": 0.002}, {"gap": 0.1}])
def test_a_stated_gap_holds(limit, length):
    for seed in range(4):
        problem = random_problem(
            seed, size=13, terms=["coverage", "redundancy"], constraints=[], negative=False
        )
        result, values = front(problem, length=length, **limit), everything(problem, length)
        whole = places(front(problem, length=length), values)
        found, scale = places(result, values), np.abs(whole).max(axis=0) + 1e-30
        beaten = ((whole[:, None] - found) / scale).max(axis=2).min(axis=1).max()
        assert len(result) <= limit.get("points", 1000)
        assert beaten <= result.gap + 1e-8 <= limit.get("gap", 2) + 1e-8
        for row, own in zip(result, found, strict=True):
            best = values[(values[:, 1:] >= own[1:]).all(axis=1), 0].max()
            assert best - row.benefit <= (row.gap + 1e-6) * max(best, scale[0])


def test_a_large_problem_gives_the_points_asked_for_and_a_gap():
    problem = generate_problem(300, "pairwise", budget=250)
    result = front(problem, points=6, effort=0.2)
    assert (len(result), result.complete) == (6, False)
    assert 0 < result.gap < 0.3
    assert all(problem.violation(row.selected) is None for row in result)


def test_factors_too_large_for_the_tree_still_give_points():
    rng = np.random.default_rng(0)
    overlap = Factors(rng.random((2100, 3)) / 3)
    problem = Problem(np.ones(2100), 3, relevance=rng.random(2100), redundancy=overlap)
    assert len(front(problem, effort=0.01, points=2)) == 2


@pytest.mark.parametrize("length", [False, True])
def test_nsga2_comes_near_and_proves_nothing(length):
    problem = generate_problem(30, "pairwise", budget=90)
    exact = front(problem, length=length, method="both", effort=0.5)
    assert exact.complete
    assert (exact.rival.gap, exact.rival[0].gap) == (None, None)
    assert 0.95 < exact.rival.hypervolume(exact) <= 1 + 1e-9


def test_the_hypervolume_of_two_points():
    problem = Problem([1, 1], 2, relevance=[10, 10], redundancy=[[0, 5], [5, 0]])
    assert front(problem).hypervolume() == pytest.approx(1 * 5.5 + 10 * 0.5)


@pytest.mark.parametrize("bad", [{"points": 0}, {"method": "x"}, {"words": 5}, {"length": "yes"}])
def test_a_bad_keyword_is_named(bad):
    with pytest.raises(UsageError, match=next(iter(bad))):
        front(Problem([1], 1), **bad)
