"""What every selector promises."""

import _thread
import random
import threading
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pytest

from optsum import Problem, UsageError, generate_problem, solve
from optsum.problem.generate import OBJECTIVES
from optsum.solvers.solving import SELECTORS, selector_class
from tests.solvers.problems import enumerate_values, hard_problem, random_problem

EXACT = ("bnb", "ilp", "cpsat")
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(params=SELECTORS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def hard():
    return hard_problem()


def brief(name):
    """Keywords that cut a heuristic's default run short."""
    return {} if name in EXACT else {"evaluations": 1_500}


def outcome(result):
    return result.selected, result.value, result.bound, result.status, result.evaluations


def test_results_are_true_to_enumeration(name):
    missed = 0
    for seed in range(80):
        problem = random_problem(seed)
        values, result = enumerate_values(problem), solve(problem, name, **brief(name))
        optimum = values.max()
        assert result.solver == name
        if name in EXACT:
            assert result.status == ("optimal" if optimum > -np.inf else "infeasible"), seed
        if result.status in ("infeasible", "unknown"):
            assert result.selected == ()
            assert result.status == "unknown" or (optimum == -np.inf and result.cause), seed
            missed += optimum > -np.inf
            continue
        assert list(result.selected) == sorted(set(result.selected))
        true_value = values[sum(1 << item for item in result.selected)]
        assert result.value == pytest.approx(true_value, rel=1e-9, abs=0), seed
        assert result.bound is None or result.bound >= optimum - 1e-9 * abs(optimum), seed
        if result.status == "optimal":
            assert result.value == pytest.approx(optimum, rel=1e-6, abs=0), seed
    assert missed <= 8


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_history_rises_to_the_result(name, objective):
    problem = generate_problem(25, objective, budget=60)
    result = solve(problem, name, **brief(name))
    assert problem.violation(result.selected) is None
    assert result.history[-1].value == result.value == problem.value(result.selected) > 0
    for before, after in pairwise(result.history):
        assert before.value < after.value
        assert before.seconds <= after.seconds <= result.seconds
        assert before.evaluations <= after.evaluations <= result.evaluations
    assert result.evaluations + result.nodes > 0


def test_a_seed_repeats_and_global_generators_are_left_alone(name, capfd):
    problem, results = generate_problem(40, "pairwise", budget=80), []
    for disturbance in (1, 2):
        random.seed(disturbance)
        np.random.seed(disturbance)  # noqa: NPY002
        results.append(outcome(solve(problem, name, seed=0, **brief(name))))
        assert random.random() == random.Random(disturbance).random()
        assert np.random.random() == np.random.RandomState(disturbance).random()  # noqa: NPY002
    assert results[0] == results[1]
    assert capfd.readouterr().out == ""


def test_the_problem_is_left_as_it_was(name):
    problem = random_problem(
        3, terms=["relevance", "coverage", "redundancy"], constraints=["include"]
    )
    before = enumerate_values(problem)
    solve(problem, name, **brief(name))
    assert np.array_equal(enumerate_values(problem), before)


@pytest.mark.parametrize("time_limit", [0, 0.001, 0.2])
def test_a_time_out_returns_a_selection_and_no_proof(name, hard, time_limit):
    result = solve(hard, name, time_limit=time_limit)
    assert result.status == "feasible"
    assert result.selected
    assert hard.violation(result.selected) is None


def test_an_evaluation_limit_is_overrun_by_at_most_one_step(name, hard):
    assert solve(hard, name, evaluations=100).evaluations < hard.size**2


def test_a_callback_sees_progress_and_stops_the_run(name, hard):
    seen = []
    result = solve(
        hard, name, time_limit=600, callback=lambda now: seen.append(now) or len(seen) == 2
    )
    assert len(seen) == 2
    assert seen[0].evaluations <= seen[1].evaluations <= result.evaluations
    assert result.status == "feasible"


@pytest.mark.parametrize("name", [*EXACT, "tabu", "pso", "ga"])
def test_ctrl_c_ends_the_run_and_its_threads(name, hard, interruptible):
    solve(hard, name, time_limit=0.01)  # Compile first.
    threads, timer = threading.active_count(), threading.Timer(0.3, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        solve(hard, name, time_limit=600)
    timer.join()
    assert threading.active_count() == threads


def test_a_start_is_never_lost(name):
    problem = generate_problem(12, "mcmr", budget=70)
    best = int(enumerate_values(problem).argmax())
    start = tuple(item for item in range(12) if best >> item & 1)
    assert solve(problem, name, start=start, evaluations=1).selected == start


def test_identical_items_are_each_chosen_once(name):
    problem = Problem([1] * 5, 10, relevance=[1] * 5, coverage=np.ones((3, 5)))
    assert solve(problem, name, **brief(name)).selected == (0, 1, 2, 3, 4)


def test_a_near_copy_is_not_chosen_with_its_original(name):
    similarity = np.full((4, 4), 0.05)
    similarity[0, 1] = similarity[1, 0] = 0.98
    problem = Problem([1] * 4, 3, relevance=[0.9, 0.89, 0.7, 0.6], redundancy=similarity)
    assert solve(problem, name, **brief(name)).selected == (0, 2, 3)


def test_when_one_item_fits_mcmr_takes_the_most_relevant(name):
    problem = Problem.mcmr([6, 6, 6], 10, relevance=[1, 3, 2], similarity=np.zeros((3, 3)))
    assert solve(problem, name, **brief(name)).selected == (1,)


@pytest.mark.parametrize("problem", [Problem([], 5), Problem([7, 8], 5, relevance=[1, 2])])
def test_with_nothing_to_choose_the_selection_is_empty(name, problem):
    result = solve(problem, name)
    assert (result.selected, result.value) == ((), 0)
    assert result.status in ("optimal", "feasible")


def test_settings_are_typed_and_documented(name):
    kind = selector_class(name)
    for setting in kind.__dataclass_fields__:
        assert f"{setting}:" in kind.__doc__
    with pytest.raises(TypeError, match="misspelt"):
        kind(misspelt=1)


@dataclass
class Careless:
    """A user's selector, whose offers and claims are not all sound."""

    bound: float

    def select(self, problem, search):
        for selected in ([0, 1, 2], [1, 1, 0], [2]):
            search.offer(selected)
            search.evaluations += 1
        search.prove_bound(self.bound)


@pytest.mark.parametrize(
    ("claim", "bound", "status"), [(5, 5, "optimal"), (9, 9, "feasible"), (1, None, "feasible")]
)
def test_a_users_selector_is_checked(claim, bound, status):
    result = solve(Problem([1, 1, 2], 2, relevance=[2, 3, 4]), Careless(claim))
    assert outcome(result) == ((0, 1), 5, bound, status, 3)
    assert result.solver == "Careless"


class Sampler:
    """A user's selector that counts nothing itself."""

    def select(self, problem, search):
        while not search.should_stop():
            best = [int(problem.restrict(exclude=[0]).gains([]).argmax())]
            problem.value(best)
            search.offer(best)


class Delegator:
    def select(self, problem, search):
        search.offer(solve(problem.replace(budget=3), "greedy").selected)


def test_a_users_selector_is_counted_without_its_help():
    problem = Problem(np.ones(20), 4, relevance=np.arange(20))
    result = solve(problem, Sampler(), evaluations=60)
    assert (result.selections, result.gains, result.evaluations) == (10, 200, 60)
    inner, outer = solve(problem.replace(budget=3), "greedy"), solve(problem, Delegator())
    assert (outer.selections, outer.gains) == (inner.selections + 1, inner.gains)


def test_at_equal_evaluations_the_gain_repair_beats_the_random_one():
    problem, kind = generate_problem(200, "mcmr", budget=150), selector_class("ga")
    by_gain, at_random = (
        solve(problem, kind(repair=repair), evaluations=3000) for repair in ("gain", "random")
    )
    assert at_random.gains == 0 < by_gain.gains
    assert by_gain.selections < at_random.selections == 3000
    assert by_gain.value > at_random.value


def test_an_unknown_name_lists_the_selectors():
    with pytest.raises(UsageError, match=", ".join(SELECTORS)):
        solve(Problem([1], 1), "simplex")
