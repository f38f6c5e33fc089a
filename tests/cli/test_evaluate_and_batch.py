import csv
import json

import pytest

from optsum.support.escapes import printable

HOSTILE = "=1+1\x1b[2J\x9b"
TOPIC = {
    "id": HOSTILE,
    "documents": "The river rose all night. The town closed its bridge. Rain is due again.",
    "references": "The river rose.",
}


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus.jsonl").write_text(json.dumps(TOPIC) + "\n")
    return tmp_path / "corpus.jsonl"


def test_evaluate_prints_and_exports(run, corpus, tmp_path):
    (tmp_path / "short.toml").write_text("words = 5")
    (tmp_path / "tool.txt").write_text("@river rose")
    code, out, _ = run(
        *("evaluate", corpus, "--words", 10, "--score", "rouge1_recall", "--no-yardsticks"),
        *("--system", "solver=greedy query='river level'", "--system", tmp_path / "short.toml"),
        *("--summaries", tmp_path / "tool.txt"),
        *("--export", tmp_path / "systems.json", "--export-topics", tmp_path / "topics.csv"),
    )
    assert code == 0
    assert "ROUGE-1 recall on 1 topic" in out
    assert out.count("ROUGE-SU4") == 4
    systems = json.loads((tmp_path / "systems.json").read_text())
    assert systems[3]["score"] == pytest.approx(2 / 3)
    rows = list(csv.DictReader((tmp_path / "topics.csv").read_text("utf-8").splitlines()))
    assert len(rows[2]["summary"].split()) <= 5 < len(rows[0]["summary"].split())
    assert (rows[3]["topic"], rows[3]["summary"]) == (f"'{printable(HOSTILE)}", "'@river rose")


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (["--system", "mcmr"], 2, "NAME=VALUE"),
        (["--system", "wrods=5"], 2, "did you mean 'words'"),
        (["--export", "scores.xlsx"], 2, ".csv or .json"),
        (["--export", "absent/scores.csv"], 1, "absent"),
        (["--summaries", "absent.txt"], 1, "absent.txt"),
        (["--workers", 0], 2, "workers"),
    ],
)
def test_evaluate_refuses_before_it_runs(run, corpus, options, status, cause):
    code, out, err = run("evaluate", corpus, *options)
    assert (code, out) == (status, "")
    assert cause in err


def test_batch_goes_on_past_a_bad_record(run, corpus):
    corpus.write_text("{broken\n" + corpus.read_text())
    code, out, err = run("batch", corpus, "--words", 5)
    bad, good = map(json.loads, out.splitlines())
    assert code == 1
    assert "line 1: not valid JSON" in bad["error"]
    assert bad["error"] in err
    assert (good["id"], good["status"]) == (HOSTILE, "optimal")
    assert all(line.isprintable() for line in (out + err).split("\n"))


def test_batch_keeps_its_exit_status_on_resuming(run, corpus, tmp_path):
    command = ("batch", corpus, "--output", tmp_path / "out.jsonl", "--field", "references")
    assert run(*command)[0] == 0
    corpus.write_text(corpus.read_text() + "{}\n")
    assert run(*command)[0] == 1
    code, _, err = run(*command)
    assert code == 1
    assert "2 rows, 2 of them from an earlier run" in err


def test_batch_never_writes_over_its_input(run, corpus):
    before = corpus.read_bytes()
    assert run("batch", corpus, "--output", corpus)[0] == 1
    assert corpus.read_bytes() == before


@pytest.mark.parametrize("path", [r"C:\models\a.json", r'"C:\my models\#1.json"'])
def test_a_system_keeps_the_backslashes_of_a_path(run, tmp_path, path):
    (tmp_path / "a.jsonl").write_text('{"text": "The river rose.", "references": ["It rose."]}\n')
    code, _, err = run("evaluate", tmp_path / "a.jsonl", "--system", f"model={path}")
    assert code and path.strip('"') in err


def test_a_function_is_a_system(run, corpus):
    code, out, _ = run("evaluate", corpus, "--system", "optsum:summarize")
    assert code == 0 and "optsum:summarize" in out
