"""Any set function as the objective."""

import _thread
import math
import threading
from itertools import count

import numpy as np
import pytest

from optsum import (
    BranchAndBound,
    InputError,
    Problem,
    UsageError,
    generate_problem,
    solve,
    solve_best,
    write_instance,
    write_model,
)
from optsum.problem.functions import LogDeterminant, OfFirst, Saturated
from tests.solvers.problems import enumerate_values, random_problem

HEURISTICS = ("greedy", "mmr", "tabu", "pso", "ga", "de", "anneal")


def bits(items):
    return sum(1 << item for item in items)


def with_function(seed, kind):
    """Return a random problem with a function added, and the value of every subset."""
    rng = np.random.default_rng(seed)
    terms = None if seed % 2 else []
    plain = random_problem(seed, size=int(rng.integers(2, 10)), terms=terms, scale=1)
    vectors = rng.random((plain.size, 5)) ** 3
    table = rng.normal(size=2**plain.size)
    function = {
        "arbitrary": lambda items: table[bits(items)],
        "concave": lambda items: np.sqrt(vectors[items].sum(axis=0)).sum() - 2,
        "saturated": OfFirst(Saturated(vectors[:-1], rng.random(5)), plain.size - 1),
        "dpp": LogDeterminant(3 * vectors @ vectors.T + 0.5 * np.eye(plain.size)),
    }[kind]
    subsets = ([i for i in range(plain.size) if k >> i & 1] for k in range(2**plain.size))
    values = enumerate_values(plain) + [function(subset) for subset in subsets]
    return plain.replace(function=function, submodular=kind != "arbitrary"), values


def facility(size):
    weights = np.random.default_rng(0).random((size, 30)) ** 4
    return weights.T, lambda items: weights[items].max(axis=0, initial=0).sum()


@pytest.mark.parametrize("kind", ["arbitrary", "concave", "saturated", "dpp"])
def test_bnb_proves_what_enumeration_finds(kind):
    for seed in range(50):
        problem, values = with_function(seed, kind)
        result = solve(problem)
        assert result.status == ("optimal" if values.max() > -np.inf else "infeasible"), seed
        if result.status == "optimal":
            assert result.value == pytest.approx(values.max()), seed
            assert values[bits(result.selected)] == pytest.approx(result.value), seed
            early = solve(problem, BranchAndBound(effort=1e-9))
            assert early.bound is None or early.bound >= values.max() - 1e-9, seed


@pytest.mark.parametrize("name", HEURISTICS)
def test_heuristics_keep_the_constraints_and_claim_no_proof(name):
    for seed in range(20):
        problem, values = with_function(seed, "arbitrary" if seed % 3 else "concave")
        result = solve(problem, name, evaluations=100)
        assert result.status != "optimal"
        if result.status == "feasible":
            assert values[bits(result.selected)] == pytest.approx(result.value), seed


@pytest.mark.parametrize("submodular", [True, False])
@pytest.mark.parametrize("name", HEURISTICS)
def test_a_heuristic_does_as_well_on_a_function_as_on_its_arrays(name, submodular):
    (coverage, function), lengths = facility(40), np.arange(40) % 7 + 5
    arrays = solve(Problem(lengths, 35, coverage=coverage), name, evaluations=1000)
    called = Problem(lengths, 35, function=function, submodular=submodular)
    slack = 0.1 if name == "mmr" else 0.02
    assert solve(called, name, evaluations=1000).value >= (1 - slack) * arrays.value


def test_a_submodular_function_is_proved_where_enumeration_is_hopeless():
    (coverage, function), lengths = facility(60), np.arange(60) % 7 + 5
    optimum = solve(Problem(lengths, 25, coverage=coverage), "ilp").value
    proved = solve(Problem(lengths, 25, function=function, submodular=True))
    assert (proved.status, proved.value) == ("optimal", pytest.approx(optimum))
    undeclared = solve(Problem(lengths, 60, function=function), evaluations=500)
    assert (undeclared.status, undeclared.bound) == ("feasible", None)


@pytest.mark.parametrize(
    "function", [lambda items: len(items) ** 2, lambda items: len(items) + 5 * ({3, 7} <= {*items})]
)
def test_a_false_claim_is_caught(function):
    with pytest.raises(InputError, match=r"declared submodular, but item \d+ adds"):
        solve(Problem(np.ones(20), 5, function=function, submodular=True))


@pytest.mark.parametrize("name", ["bnb", *HEURISTICS])
@pytest.mark.parametrize("after", [0, 45, 100])
def test_the_functions_own_error_comes_through(name, after, capfd):
    calls = count()

    def failing(items):
        return len(items) if next(calls) < after else 1 / 0

    with pytest.raises(ZeroDivisionError):
        solve(Problem(np.ones(30), 6, function=failing), name)
    assert capfd.readouterr().err == ""


def test_ctrl_c_is_not_lost_between_calls(interruptible):
    problem = Problem(np.ones(200), 20, function=len)
    solve(problem, "tabu", evaluations=500)  # Compile first.
    for _ in range(5):
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.02, _thread.interrupt_main).start()
            solve(problem, "tabu", time_limit=20)


@pytest.mark.parametrize("value", [math.nan, -math.inf, None, "3"])
def test_a_function_must_return_a_finite_number(value):
    with pytest.raises(InputError, match="must return a finite number"):
        solve(Problem([1, 1], 2, function=lambda items: value if items else 0), "greedy")


def test_what_cannot_take_a_function_says_so(tmp_path):
    problem = Problem([1, 1], 1, function=len)
    for attempt in (
        lambda: solve(problem, "ilp"),
        lambda: solve(problem, "cpsat"),
        lambda: write_model(problem, tmp_path / "a.lp"),
        lambda: write_instance(problem, tmp_path / "a.json"),
    ):
        with pytest.raises(UsageError, match="given as a function"):
            attempt()
    assert not list(tmp_path.iterdir())


def test_gains_contributions_and_ranks_follow_the_function():
    arrays = generate_problem(9, "coverage", budget=60)
    called = Problem(arrays.lengths, 60, function=arrays.value, submodular=True)
    assert called.gains([1, 4]) == pytest.approx(arrays.gains([1, 4]))
    assert called.contributions([1, 4, 5]).sum() == pytest.approx(arrays.value([1, 4, 5]))
    ranked = [[result.value for result in solve_best(each, 2)] for each in (called, arrays)]
    assert ranked[0] == pytest.approx(ranked[1])
