import json
import math
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import pytest

import optsum
from optsum import InputError, Instance, Problem, UsageError
from optsum.problem import Result, Status
from optsum.studies.compare.runs import Job, _outcome
from optsum.studies.corpora.cases import gather_cases
from optsum.studies.corpora.corpus import read_corpus
from optsum.studies.scoring.rouge import rouge
from optsum.studies.scoring.statistics import holm

INSTANCES = Path(__file__).parents[2] / "instances"
KNAPSACK = Problem([2, 3, 4, 5], 9, relevance=[3, 4, 5, 6])  # The best is 0, 1, 2, worth 12.


@dataclass
class Picks:
    by_seed: list

    def select(self, problem, search):
        search.offer(self.by_seed[search.seed % len(self.by_seed)])


class Crashes:
    def select(self, problem, search):
        raise RuntimeError("no licence")


def test_measures_of_known_picks():
    solvers = {"bnb": "bnb", "mine": Picks([[0, 1, 2], [0, 3]])}
    comparison = optsum.compare(KNAPSACK, solvers=solvers, seeds=2, evaluations=1000)
    exact, mine = comparison
    assert (exact.value, exact.gap, exact.solved, exact.proved) == (12, 0, 1, 1)
    assert (mine.value, mine.gap, mine.worst_gap) == (10.5, 0.125, 0.25)
    assert (mine.solved, mine.proved, mine.overlap) == (0.5, 0, (1 + 1 / 4) / 2)
    assert mine.spread == pytest.approx(0.25 / 2**0.5)
    assert comparison.pairs[0].gap_difference == -0.125
    assert json.loads(comparison.runs.to_json())[3]["selected"] == [0, 3]


def test_gaps_are_to_the_optimum_even_among_heuristics_and_despite_a_false_claim():
    problem = (
        optsum.Prepared([path.read_text() for path in sorted((INSTANCES / "trial").iterdir())[:1]])
        .task(optsum.Settings(words=50, objective="mcmr"))
        .problem
    )
    subsets = (each for size in range(7) for each in combinations(range(problem.size), size))
    optimum = max(problem.value(each) for each in subsets if problem.violation(each) is None)
    comparison = optsum.compare(Instance(problem, optimum=optimum / 2), solvers=["mmr"], seeds=1)
    assert comparison.runs[0].bound == pytest.approx(optimum)


def test_a_failure_is_a_row(caplog):
    comparison = optsum.compare(KNAPSACK, solvers=[Crashes(), "greedy"], seeds=2, evaluations=1000)
    assert (comparison[0].notes, comparison[0].gap, comparison[0].value) == ("2 failed", 1, None)
    assert comparison.runs[0].error == "RuntimeError: no licence"
    assert comparison[1].value == 12 and "Crashes failed in 2" in caplog.text


def test_an_infeasible_problem_has_no_gap():
    problems = {"none": KNAPSACK.replace(include=[1, 2, 3]), "some": KNAPSACK}
    comparison = optsum.compare(problems, solvers=["bnb", "greedy"], seeds=1, evaluations=1000)
    assert comparison.runs.column("gap") == [None, None, 0, 0]
    assert comparison[0].notes == "1 infeasible"


@pytest.mark.parametrize(
    ("seconds", "evaluations", "outcome"),
    [(0.1, 5, "finished"), (1, 5, "time limit"), (0.1, 100, "evaluation limit"), (2, 5, "overran")],
)
def test_how_a_run_ended(seconds, evaluations, outcome):
    found = {"selected": (0,), "value": 3, "bound": None, "status": Status.FEASIBLE, "solver": "x"}
    result = Result(**found, seconds=seconds, evaluations=evaluations)
    assert _outcome(result, Job(KNAPSACK, None, 0, 1.0, 100)) == outcome


def test_equal_evaluations_on_a_corpus_match_single_runs():
    corpus, calls = INSTANCES / "corpus.jsonl", []
    options = {"words": 50, "evaluations": 2000}
    comparison = optsum.compare(
        corpus,
        solvers=["pso:particles=5"],
        seed=4,
        progress=lambda *at: calls.append(at),
        **options,
    )
    topic = json.loads(corpus.read_text().splitlines()[0])
    alone = optsum.summarize(topic["documents"], solver=optsum.Pso(particles=5), seed=5, **options)
    run = comparison.runs[1]
    assert (run.problem, run.seed, run.summary) == (topic["id"], 5, alone.text)
    assert run.rouge == rouge(alone.text, topic["references"])["rouge2"].recall
    assert calls[-1] == (32, 32)


def test_problems_are_paired_and_seeds_do_not_inflate_significance():
    solvers = {"good": Picks([[0, 1, 2]]), "poor": Picks([[0]]), "poor too": Picks([[0]])}
    comparison = optsum.compare([KNAPSACK] * 6, solvers=solvers, seeds=4)
    assert comparison.test("good", "poor").p_value == 2 / 2**6
    assert comparison.pairs.column("p_value") == [6 / 2**6, 6 / 2**6, 1]


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


def test_a_topic_that_cannot_be_posed_is_named_and_the_rest_go_on(caplog):
    topics = [["This one sentence is far too long for the cap."], ["The river rose."]]
    assert optsum.compare(topics, solvers="greedy", words=4).problems == ["2"]
    assert "1 is left out: no sentence fits" in caplog.text
    with pytest.raises(InputError, match="no sentence fits"):
        optsum.compare(topics[:1], words=4)


def test_every_kind_of_path(tmp_path):
    for name in ("a/1.txt", "a/deep/2.txt", "3.txt", "4.txt", "tree/t/documents/5.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("The river rose.")
    (tmp_path / "set").mkdir()
    (tmp_path / "set/README.md").write_text("Not a problem.")
    optsum.write_instance(KNAPSACK, tmp_path / "set/k.json")
    (tmp_path / "c.jsonl").write_text('{"id": "t", "documents": ["Rain fell."]}', "utf-16")
    (tmp_path / "records.jsonl").write_text('{"text": "The \\"documents\\": lost."}')
    given = ["a", "3.txt", "set", "tree", "c.jsonl", "4.txt", "records.jsonl"]
    cases = gather_cases([tmp_path / name for name in given])
    names = [Path(case.name).name for case in cases]
    assert names == ["a", "k.json", "t", "t (2)", "3.txt and 2 more"]
    assert [len(cases[at].source.documents) for at in (0, 4)] == [2, 3]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"solvers": ["magic"]}, "solver must be one of"),
        ({"solvers": ["pso", "pso"]}, "two solvers"),
        ({"solvers": []}, "at least one"),
        ({"solvers": [3]}, "select method"),
        ({"seeds": 0}, "seeds"),
        ({"cover": 0.5}, "series of problems"),
        ({"score": "bleu"}, "score must be"),
    ],
)
def test_wrong_usage(options, cause):
    with pytest.raises(UsageError, match=cause):
        optsum.compare(KNAPSACK, **options)


def test_seeds_are_draws_only_where_they_change_the_search():
    solvers = {"good": Picks([[0, 1, 2]]), "poor": Picks([[0]]), "random": Picks([[0], [1]])}
    comparison = optsum.compare(KNAPSACK, solvers=solvers, seeds=12)
    assert comparison.test("good", "poor") == (-0.75, None, None, 1)
    assert comparison.test("good", "random").p_value == 2 / 2**12
    assert comparison.pairs.column("draws") == [1, 12, 12]
    assert comparison.friedman.p_value is None


def test_wins_ranks_and_the_friedman_test():
    problems = [KNAPSACK] * 3 + [KNAPSACK.replace(relevance=[6, 5, 4, 3])]
    solvers = {name: Picks([[item]]) for item, name in enumerate("abc")}
    comparison = optsum.compare(problems, solvers=solvers, seeds=2)
    pair = comparison.pairs[0]
    assert (pair.wins, pair.ties, pair.losses, pair.draws) == (1, 0, 3, 4)
    assert pair.gap_low < pair.gap_difference < pair.gap_high
    assert [tuple(row.values()) for row in comparison.ranks.to_dicts()] == [
        ("c", 1.5),
        ("b", 2),
        ("a", 2.5),
    ]
    # 12 n / (k (k + 1)) times the squared distances from rank 2; the tabled q for three is 2.343.
    assert comparison.friedman[2:] == pytest.approx((2, math.exp(-1), 2.343 / 2**0.5), rel=1e-3)


def test_selectors_are_crossed_with_their_settings_objectives_and_budgets():
    topics = list(read_corpus(INSTANCES / "corpus.jsonl"))[:2]
    grid = {"objective": ["mcmr", "pairwise"], "alpha": [0, 1], "words": [30, 50]}
    solvers = ["greedy", "pso:particles=3/4"]
    comparison = optsum.compare(topics, solvers=solvers, seeds=1, evaluations=300, **grid)
    assert comparison.column("solver") == ["greedy", "pso:particles=3", "pso:particles=4"]
    assert (len(comparison.runs), len(comparison.by_setting)) == (48, 24)
    run = comparison.runs[-1]
    options = {"objective": run.objective, "solver": "pso:particles=4", "evaluations": 300}
    assert run.setting == "objective=pairwise alpha=1 words=50"
    assert run.summary == optsum.summarize(topics[1].documents, **run.point, **options).text
    assert set(comparison.pairs.column("draws")) == {2}
    # Recall does not compare budgets, which leaves the pairs in objective and in alpha.
    assert len(comparison.setting_pairs) == 8


def test_a_selector_that_cannot_take_a_problem_sits_it_out(caplog):
    class Refuses:
        def select(self, problem, search):
            raise UsageError("linear terms only")

    comparison = optsum.compare([KNAPSACK] * 2, solvers=["bnb", Refuses()], seeds=1)
    assert (comparison[1].gap, comparison[1].notes) == (None, "2 unsuited")
    assert comparison.ranks.column("solver") == ["bnb"] and "linear terms only" in caplog.text


def test_texts_paths_and_documents_alike():
    path = INSTANCES / "flood" / "1-wire.txt"
    given = (path, str(path), path.read_text(), optsum.read(path))
    runs = [optsum.compare(each, solvers="greedy", seeds=1, words=40).runs for each in given]
    assert len({(len(each), each[0].summary) for each in runs}) == 1
