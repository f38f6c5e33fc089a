import random

import numpy as np
import pytest
from deap import creator

from optsum import Problem, UsageError, certify, generate_problem, solve
from optsum.problem.generate import OBJECTIVES
from optsum.solvers.anneal import Anneal
from optsum.solvers.de import De
from optsum.solvers.ga import Ga
from optsum.solvers.mmr import Mmr
from optsum.solvers.pso import Pso
from tests.solvers.problems import enumerate_optimum

SHORT = [Pso(iterations=150), Ga(generations=150), De(generations=150), Anneal(steps=150)]


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("selector", SHORT)
def test_populations_reach_the_optimum_of_a_small_problem(selector, objective):
    problem = generate_problem(14, objective, budget=100)
    assert solve(problem, selector).value == pytest.approx(enumerate_optimum(problem).value)


@pytest.mark.parametrize(
    "selector",
    [
        *SHORT,
        Pso(rule="paper", iterations=60, repair="random"),
        Ga(generations=30, repair="random"),
    ],
)
def test_with_room_for_5_of_200_a_population_is_feasible_and_improves(selector):
    problem = Problem(np.ones(200), 5, relevance=np.random.default_rng(0).random(200) ** 4)
    result = solve(problem, selector)
    assert len(result.selected) == 5
    assert result.value > result.history[0].value


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("selector", [Pso(iterations=15), Ga(generations=15)])
def test_a_long_selection_comes_near_the_greedy_one(selector, objective):
    problem = generate_problem(800, objective, budget=1200)  # Members are repaired from a heap.
    assert solve(problem, selector).value > 0.9 * solve(problem, "greedy").value


@pytest.mark.parametrize(
    "selector", [Pso(iterations=0), Ga(generations=0), De(generations=0), Anneal(steps=0)]
)
def test_populations_start_at_random_without_help(selector):
    problem = generate_problem(300)
    values = {solve(problem, selector, seed=seed).value for seed in range(4)}
    assert len(values) == 4
    assert max(values) < solve(problem, "greedy").value


@pytest.mark.parametrize(("kind", "settings"), [(Pso, {"iterations": 1}), (Ga, {"generations": 1})])
def test_polishing_improves_a_short_run(kind, settings):
    problem = generate_problem(300)
    plain, polished = (solve(problem, kind(**settings, polish=flag)) for flag in (False, True))
    assert polished.value > plain.value


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_a_heuristics_answer_can_be_given_a_gap(objective):
    problem = generate_problem(14, objective, budget=100)
    result, optimum = solve(problem, "mmr"), enumerate_optimum(problem).value
    certified = certify(problem, result)
    assert (certified.selected, certified.solver, result.gap) == (result.selected, "mmr", None)
    assert certified.bound == pytest.approx(optimum)
    assert (certified.status == "optimal") == (result.value == pytest.approx(optimum))


def test_ga_leaves_deap_and_the_global_generator_alone_even_while_it_runs():
    names, state, unchanged = set(vars(creator)), random.getstate(), []

    def look(progress):
        unchanged.append(random.getstate() == state and set(vars(creator)) == names)

    solve(generate_problem(30), Ga(generations=3), callback=look)
    assert unchanged == [True] * 4


@pytest.mark.parametrize(("trade_off", "selected"), [(1, (0, 1)), (0.5, (0, 2)), (0, (0, 3))])
def test_mmr_trades_relevance_for_diversity(trade_off, selected):
    similarity = np.zeros((4, 4))
    similarity[0] = similarity[:, 0] = [1, 0.9, 0.2, 0]
    problem = Problem([1] * 4, 2, relevance=[1, 0.9, 0.8, 0.1], redundancy=similarity)
    assert solve(problem, Mmr(trade_off=trade_off)).selected == selected


def test_mmr_compares_coverage_columns_by_cosine():
    problem = Problem([1] * 3, 2, coverage=[[5, 4.9, 0], [0, 0, 4]])
    assert solve(problem, "mmr").selected == (0, 2)
    assert solve(problem, Mmr(trade_off=1)).selected == (0, 1)


@pytest.mark.parametrize(
    ("kind", "setting", "value"),
    [
        (Pso, "rule", "other"),
        (Pso, "particles", 0),
        (Pso, "inertia", float("nan")),
        (Ga, "population", 2.5),
        (Ga, "repair", None),
        (De, "population", 3),
        (Anneal, "cooling", 1.5),
        (Mmr, "trade_off", 1.1),
    ],
)
def test_a_bad_setting_is_named(kind, setting, value):
    with pytest.raises(UsageError, match=f"{setting} must be"):
        kind(**{setting: value})
