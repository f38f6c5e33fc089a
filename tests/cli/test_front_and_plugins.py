"""The front of documents, and a user's own objective and selector."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest
from lxml import html

import optsum

FLOOD = Path(__file__).parents[2] / "instances" / "flood"
PLUGIN = """
import optsum

def longest(features, settings):
    words = features.text.words
    return optsum.Terms(function=lambda items: words[items].max(initial=0) - len(items) / 100)

class First:
    def select(self, problem, search):
        for item in range(problem.size):
            if search.offer([item]):
                return
"""


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(PLUGIN)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    sys.modules.pop("mine", None)


def test_the_front_of_documents_runs_from_no_shared_word_to_the_best_summary():
    front = optsum.front(FLOOD, words=80)
    assert front.complete
    assert len(front) > 2
    assert front[0].redundancy == 0
    assert front[-1].benefit == pytest.approx(optsum.summarize(FLOOD, words=80).result.value)
    assert all(0 < len(row.text.split()) <= 80 for row in front)


def test_a_text_that_fits_whole_has_shorter_points_but_no_empty_one():
    text = "The river rose in the night. The river fell by noon. The old town stayed dry."
    front = optsum.front(text, length=True)
    assert len(front) > 1
    assert all(row.text for row in front)


def test_every_point_keeps_a_cap_on_tokens_that_joining_adds_to():
    def count(text):
        return len(text.split()) + 3 * text.count(". ")

    assert all(count(row.text) <= 60 for row in optsum.front(FLOOD, tokens=60, tokenizer=count))


def test_the_command_exports_the_points_and_a_page_in_which_text_stays_text(run, tmp_path):
    source, table, page = tmp_path / "a.txt", tmp_path / "f.json", tmp_path / "f.html"
    source.write_text("The <b>river</b> rose in the night. The river fell by noon. It was dry.")
    assert run("front", source, "--length", "--export", table, "--report", page)[0] == 0
    rows, tree = json.loads(table.read_text()), html.fromstring(page.read_text())
    shown = [each.text_content().strip() for each in tree.xpath("//section/p[@class='lead']")]
    assert shown == [row["text"] for row in rows]
    assert len(tree.xpath("//input[@type='radio']")) == len(rows)
    assert "<b>river</b>" in shown[-1]


@pytest.mark.parametrize("objective", ["saturated", "dpp"])
def test_the_compiled_objectives_are_proved_and_refused_by_linear_models(objective, run):
    summary = optsum.summarize(FLOOD, words=70, objective=objective)
    assert summary.result.status == "optimal"
    assert sum(each.contribution for each in summary.sentences) == pytest.approx(
        summary.result.value
    )
    code, _, error = run("summarize", FLOOD, "--objective", objective, "--solver", "ilp")
    assert code != 0
    assert "given as a function" in error


def test_an_objective_sees_sentences_and_never_their_speakers_labels():
    talk = "".join(
        f"{name}: We sell {n} boats a year.\n" for n, name in enumerate(["Al", "Bo"] * 3)
    )

    def last(features, settings):
        places = np.arange(len(features.text))
        return optsum.Terms(function=lambda items: places[items].sum())

    summary = optsum.summarize(talk, words=8, objective=last)
    assert (summary.text, summary.to_dict()["objective"]) == ("Bo: We sell 5 boats a year.", "last")


@pytest.mark.parametrize(
    ("terms", "cause"), [(None, "must return optsum.Terms"), (optsum.Terms([1]), "must have shape")]
)
def test_an_objectives_mistake_is_named(terms, cause):
    with pytest.raises((optsum.UsageError, optsum.InputError), match=cause):
        optsum.summarize(FLOOD, objective=lambda features, settings: terms)


def test_the_command_loads_module_and_name(run, plugin):
    options = "--objective", "mine:longest", "--solver", "mine:First", "--format", "json"
    code, output, _ = run("summarize", FLOOD, *options)
    assert (code, *map(json.loads(output).get, ["objective", "solver"])) == (0, "longest", "First")
    code, _, error = run("summarize", FLOOD, "--solver", "mine:Missing")
    assert code != 0
    assert "cannot load mine:Missing" in error


@pytest.mark.parametrize("line", ['objective = "mine:longest"', 'solver = "mine:First"'])
def test_a_config_file_loads_no_code(run, plugin, line):
    Path("c.toml").write_text(line)
    assert run("summarize", FLOOD, "--config", "c.toml")[0] == 2
    assert "mine" not in sys.modules


def test_tune_writes_a_config_without_the_users_code(run, plugin):
    corpus = FLOOD.parent / "corpus.jsonl"
    assert run("tune", corpus, "--solver", "mine:First", "--words", "30,40", "--workers", 1)[0] == 0
    assert "solver" not in Path("tuned.toml").read_text()


def test_an_objective_of_the_wrong_shape_is_wrong_usage(run, plugin):
    code, _, error = run("summarize", FLOOD, "--objective", "json:loads")
    assert (code, "features and settings" in error) == (2, True)


def test_a_front_says_when_nothing_is_new():
    with pytest.raises(optsum.InputError, match="nothing is new"):
        optsum.front(FLOOD, known=FLOOD)
