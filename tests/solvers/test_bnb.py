"""Branch-and-bound against enumeration and an independent solver, whole and stopped early."""

import itertools

import numpy as np
import pytest
from scipy import optimize, sparse

from optsum import BranchAndBound, Problem, Search, certify, solve
from optsum.problem import relative_gap
from optsum.solvers.bnb import direct, effort, explorer, selector, semidefinite
from optsum.solvers.kernels.model import reduce
from tests.solvers.problems import chained_problem, enumerate_optimum, hard_problem, random_problem


def assert_exact(problem, result):
    optimum = enumerate_optimum(problem)
    if optimum is None:
        assert result.status == "infeasible"
        assert result.cause
    else:
        assert result.status == "optimal"
        assert result.value == pytest.approx(optimum.value, rel=1e-9, abs=0)
        assert problem.violation(result.selected) is None


@pytest.mark.parametrize("first", range(0, 3000, 500))
def test_equals_enumeration(first):
    for seed in range(first, first + 500):
        problem = random_problem(seed)
        assert_exact(problem, solve(problem))


def test_runs_equal_enumeration():
    for seed in range(600):
        problem = chained_problem(seed)
        assert_exact(problem, solve(problem))


@pytest.mark.parametrize("seed", range(8))
def test_long_chains_equal_an_integer_program(seed):
    """So many items fit that the chain is cut, and a branch takes several items at once."""
    problem = chained_problem(seed, 110, constraints=["requires_any"], lengths="whole")
    problem = problem.replace(budget=0.6 * problem.lengths.sum())
    ours, peer = solve(problem, BranchAndBound(effort=2)), solve(problem, "ilp")
    assert (ours.status, peer.status) == ("optimal", "optimal")
    assert ours.value == pytest.approx(peer.value, rel=2e-6)


def test_neighbourhoods_improve_a_selection_and_prove_nothing(monkeypatch):
    monkeypatch.setattr(explorer, "FREED", 4)
    improved = 0
    for seed in range(60):
        problem = chained_problem(seed, 40, constraints=[])
        search = Search(problem)
        search.offer(solve(problem, "mmr").selected)
        start, improver = (
            search.value,
            explorer.Improver(explorer.Explorer(reduce(problem), search)),
        )
        for _ in range(5):
            improver.advance(1e6)
        assert (search.bound, search.cause) == (np.inf, None)
        improved += search.value > start
    assert improved > 30


def test_the_convex_bound_is_valid_at_every_step_and_often_tight():
    gaps = []
    for seed in range(60):
        problem = random_problem(seed, size=12, terms=["relevance", "redundancy"], negative=False)
        search, reduction, optimum = Search(problem), reduce(problem), enumerate_optimum(problem)
        if optimum is not None and semidefinite.applies(reduction.model):
            convex = semidefinite.Semidefinite(reduction, search)
            for _ in range(15):
                convex.advance()
            assert search.bound >= optimum.value, seed
            gaps.append(relative_gap(optimum.value, search.bound))
    assert len(gaps) > 20
    assert np.percentile(gaps, 20) < 0.01


def test_the_default_stops_once_work_buys_next_to_nothing(monkeypatch):
    monkeypatch.setattr(effort, "CHEAP_IF_LONG", 1e7)
    holds = sparse.random_array((3000, 800), density=0.006, rng=0) > 0
    problem = Problem(np.ones(800), 150, coverage=holds)
    default, patient = solve(problem), solve(problem, BranchAndBound(effort=0.5))
    assert default.status == "feasible"
    assert default.nodes < patient.nodes
    assert default.value > 0.99 * patient.value


@pytest.mark.parametrize("lists", [2, 16])
@pytest.mark.parametrize("work", [0, 1500, 1e8])
def test_direct_search_and_its_fallback_equal_enumeration(monkeypatch, work, lists):
    monkeypatch.setattr(selector, "DIRECT_WORK", work)
    monkeypatch.setattr(direct, "LISTS", lists)
    constraints = ["rows", "include", "exclude", "conflicts", "requires", "requires_any"]
    for seed in range(300):
        kinds = {
            "terms": ["relevance", "redundancy"],
            "constraints": constraints[seed % 7 :][: 2 + seed % 5],
        }
        problem = random_problem(seed, negative=False, **kinds)
        relevance = problem.relevance - seed % 2 * problem.relevance.max(initial=0) / 4
        problem = problem.replace(relevance=relevance)
        assert_exact(problem, solve(problem))


@pytest.mark.parametrize("probing", [False, True])
def test_bound_is_valid_after_every_round(monkeypatch, probing):
    monkeypatch.setattr(explorer, "SLICE", 1)
    monkeypatch.setattr(selector, "PROBE_AFTER", 0 if probing else np.inf)
    open_gaps = 0
    for seed in range(300):
        problem, seen = (random_problem if seed % 3 else chained_problem)(seed, size=15), []
        assert_exact(problem, solve(problem, callback=seen.append))
        if (optimum := enumerate_optimum(problem)) is not None:
            bounds = [each.bound for each in seen if each.bound is not None]
            assert bounds == sorted(bounds, reverse=True)
            assert min(bounds) >= optimum.value - 1e-9 * abs(optimum.value), seed
            open_gaps += sum(bound > optimum.value + 1e-6 * abs(optimum.value) for bound in bounds)
    assert open_gaps > 300


@pytest.mark.parametrize("seed", range(6))
def test_coverage_equals_a_plain_integer_program(seed):
    rng = np.random.default_rng(seed)
    holds, weights = sparse.random_array((150, 60), density=0.06, rng=rng) > 0, rng.random(150)
    lengths = rng.integers(3, 30, 60)
    rows = sparse.block_array([[-1.0 * holds, sparse.eye_array(150)], [lengths[None], None]])
    peer = optimize.milp(
        -np.append(np.zeros(60), weights),
        constraints=optimize.LinearConstraint(rows, ub=np.append(np.zeros(150), 120)),
        integrality=np.arange(210) < 60,
        bounds=optimize.Bounds(0, 1),
        options={"mip_rel_gap": 0},
    )
    result = solve(Problem(lengths, 120, coverage=holds * weights[:, None]))
    assert result.status == "optimal"
    assert result.value == pytest.approx(-peer.fun)


@pytest.mark.parametrize("penalty", [1e6, 1e12, 1e18, 1e30, 1e80])
def test_a_vast_penalty_acts_as_a_conflict(penalty):
    for seed, terms in itertools.product(range(25), (["relevance", "redundancy"], ["mcmr"])):
        problem = random_problem(seed, size=9, terms=terms, constraints=[], layout="dense", scale=1)
        if problem.redundancy is None:
            continue
        redundancy = problem.redundancy.copy()
        redundancy[[0, 1, 2, 5], [1, 0, 5, 2]] = penalty
        result = solve(problem.replace(redundancy=redundancy))
        optimum = enumerate_optimum(problem.replace(conflicts=[(0, 1), (2, 5)]))
        assert (result.status, result.value) == ("optimal", pytest.approx(optimum.value))


@pytest.mark.parametrize("penalty", [1e7, 1e25])
def test_vast_penalties_that_a_minimum_may_force(penalty):
    forced = 0
    for seed in range(300):
        problem = random_problem(seed, size=9, constraints=["minimum", "requires"], scale=1)
        relevance = np.where(np.arange(9) < seed % 6, -penalty, problem.relevance)
        problem = problem.replace(relevance=relevance, pairwise_relevance=False)
        result = solve(problem)
        assert_exact(problem, result)
        forced += result.value < -penalty / 2
    assert forced > 10


def test_lengths_near_the_smallest_float():
    lengths = np.array([7, 6, 5, 3, 3, 1, 1]) * 1e-309
    result = solve(Problem(lengths, 12.5e-309, relevance=[1, 4, 16, 13, 18, 10, 12]))
    assert (result.value, result.status) == (59, "optimal")


def test_default_limit_is_on_work_and_so_repeats():
    problem = hard_problem()
    one, other = (solve(problem, BranchAndBound(effort=0.02)) for _ in range(2))
    assert one.status == "feasible"
    assert (one.selected, one.bound, one.nodes) == (other.selected, other.bound, other.nodes)
    assert one.value < solve(problem, BranchAndBound(effort=0.5)).bound < one.bound


@pytest.mark.parametrize("gap", [0.01, 0.2])
def test_a_gap_is_certified_and_saves_work(monkeypatch, gap):
    monkeypatch.setattr(explorer, "SLICE", 1)
    saved = 0
    for seed in range(200):
        problem = (random_problem if seed % 3 else chained_problem)(seed, size=14)
        if (optimum := enumerate_optimum(problem)) is not None:
            result = solve(problem, gap=gap)
            assert result.gap <= gap, seed
            assert result.bound >= optimum.value - 1e-9 * abs(optimum.value), seed
            saved += solve(problem).evaluations - result.evaluations
    assert saved > 0


def test_certify_bounds_a_heuristic_and_keeps_its_selection():
    statuses = set()
    for seed in range(40):
        problem = random_problem(seed, size=12, constraints=[])
        guess, optimum = solve(problem, "mmr"), enumerate_optimum(problem)
        certified = certify(problem, guess)
        assert (certified.selected, certified.solver) == (guess.selected, "mmr")
        assert certified.bound == pytest.approx(optimum.value, rel=1e-9, abs=0)
        statuses.add(certified.status)
    assert statuses == {"optimal", "feasible"}
