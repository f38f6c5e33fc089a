"""Problems too large to hold whole: the bound still covers every selection."""

import tracemalloc
from functools import partial

import numpy as np
import pytest
from scipy import sparse

from optsum import Factors, Problem, solve
from optsum.solvers import ceilings, shortlist
from optsum.solvers.kernels.excess import column_excess
from optsum.solvers.presolve import decided_items
from tests.solvers.problems import enumerate_optimum, random_problem


@pytest.mark.parametrize("solver", ["bnb", "tabu", "mmr"])
def test_nothing_is_claimed_beyond_the_shortlist(monkeypatch, solver):
    monkeypatch.setattr(shortlist, "_capacity", lambda problem: 6)
    monkeypatch.setattr(shortlist, "CHOICE", 1)
    missed = 0
    for seed in range(600 if solver == "bnb" else 40):
        problem = random_problem(seed, size=12)
        result, optimum = solve(problem, solver), enumerate_optimum(problem)
        if optimum is None:
            assert result.status in ("infeasible", "unknown")
            continue
        slack = 1e-6 * abs(optimum.value)
        assert result.status != "infeasible"
        assert result.bound is None or result.bound >= optimum.value - slack, seed
        if result.status == "unknown" or result.value < optimum.value - slack:
            assert result.status != "optimal"
            missed += 1
    assert missed > 0


@pytest.mark.parametrize("term", ["redundancy", "coverage"])
def test_factors_are_never_formed_whole(term):
    rng = np.random.default_rng(0)
    size, vectors = 12_000, rng.random((12_000, 4)) / 4
    terms = {"relevance": rng.random(size), term: Factors(vectors)}
    problem = Problem(rng.integers(5, 30, size), 30, **terms)
    solve(problem.restrict(exclude=range(20, size)), "greedy")  # Compiling takes memory too.
    tracemalloc.start()
    result = solve(problem, "greedy")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 0 < result.value <= result.bound
    assert peak < size * size * 8 / 4


def test_a_long_selection_is_not_cut_to_the_shortlist(monkeypatch):
    monkeypatch.setattr(shortlist, "MOST_PAIRED", 40)
    rng = np.random.default_rng(0)
    redundancy = Factors(rng.random((300, 3)) / 100)
    problem = Problem(np.ones(300), 150, relevance=1 + rng.random(300), redundancy=redundancy)
    result = solve(problem)
    assert len(result.selected) == 150
    assert result.gap < 0.01


@pytest.mark.parametrize("with_middle", [False, True])
def test_compiled_excess_is_that_of_the_whole_matrix(with_middle):
    rng, inner = np.random.default_rng(0), 7 if with_middle else 9
    left, middle, right = (
        sparse.random_array(shape, density=0.4, rng=rng) for shape in ((30, 9), (9, 7), (50, inner))
    )
    matrix = Factors(left, middle if with_middle else None, right)
    floors, columns = rng.random(30) / 2, rng.permutation(50)[:37]
    expected = (matrix.toarray()[:, columns] - floors[:, None]).clip(0).sum(axis=0)
    assert expected.any()
    assert column_excess(matrix, floors)(columns) == pytest.approx(expected)


def test_stepping_the_row_prices_lowers_the_bound(monkeypatch):
    monkeypatch.setattr(shortlist, "_capacity", lambda problem: 200)
    rng = np.random.default_rng(0)
    vectors = rng.random((600, 12)) ** 4
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    problem = Problem(rng.integers(5, 40, 600), 50, coverage=Factors(vectors))
    stepped = solve(problem, "greedy")
    monkeypatch.setattr(shortlist, "CHOICE", np.inf)
    assert stepped.gap < 0.7 * solve(problem, "greedy").gap


def most_profit(problem, profits):
    return enumerate_optimum(ceilings.linear(problem, profits)).value


def test_each_ceiling_holds_and_says_something():
    ratios = {"convex": [], "size": [], "ruled": [], "filler": []}
    for seed in range(150):
        rng, items = np.random.default_rng(seed), np.arange(10)
        problem = random_problem(seed, size=10, terms=["relevance"], scale=1)
        words, vectors = rng.random((10, 3)) / 4, rng.normal(size=(10, 2)) / 3
        middle = sparse.block_diag([np.full((3, 3), rng.random()), rng.random() * np.eye(2)])
        signed = problem.replace(redundancy=Factors(np.c_[words, vectors], middle))
        plain = problem.replace(redundancy=Factors(words))
        paired = plain.replace(pairwise_relevance=True)
        if enumerate_optimum(problem) is None:
            continue
        bounds = [
            ("convex", signed, ceilings.convex_ceiling(signed, items, np.zeros(10))),
            ("size", paired, ceilings.size_ceiling(paired, items)),
            ("ruled", paired, ceilings.ruled_size_ceiling(paired, partial(most_profit, paired))),
        ]
        dropped = np.intersect1d(decided_items(plain)[1], items[::2])
        if (filled := ceilings.with_filler(plain, dropped)) is not None:
            bounds.append(("filler", plain, enumerate_optimum(filled[0]).value + filled[1]))
        for name, bounded, bound in bounds:
            optimum = enumerate_optimum(bounded).value
            assert bound >= optimum - 1e-9, (name, seed)
            ratios[name].append(bound / max(optimum, 1e-9))
    assert all(np.median(each) < 3 for each in ratios.values())
