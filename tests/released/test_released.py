"""Files that release 0.1 stored from the samples open whole, and mean what they meant."""

import io
import json
import shutil
from pathlib import Path

import pytest

import optsum
from optsum.cli import main
from optsum.config import read_config
from tests.samples import ARTICLE, FLOOD, INSTANCES

STORED = Path(__file__).parent
SUMMARY = json.loads((STORED / "summary.json").read_bytes())
ROWS = [json.loads(line) for line in (STORED / "rows.jsonl").read_bytes().splitlines()]


def assert_has_the_fields_of(new, old):
    for name, value in old.items():
        assert type(new[name]) is type(value), name
    for name, value in old.get("sentences", [{}])[0].items():
        assert type(new["sentences"][0][name]) is type(value), name


def test_an_instance_keeps_its_fields_and_its_optimum(tmp_path):
    instance = optsum.read_instance(STORED / "instance.json")
    result = optsum.solve(instance.problem)
    assert result.value == pytest.approx(SUMMARY["value"])
    assert " ".join(instance.sentences[item] for item in result.selected) == SUMMARY["text"]
    optsum.write_instance(instance, tmp_path / "again.json")
    again, stored = (tmp_path / "again.json").read_bytes(), (STORED / "instance.json").read_bytes()
    assert json.loads(again) == json.loads(stored)


def test_both_kinds_of_model_give_the_same_weights():
    features = optsum.Prepared(ARTICLE).features(optsum.Settings())
    weights = optsum.load_model(STORED / "concepts.json").weights(features)
    assert features.concepts.coverage(weights).sum(axis=0).tolist() == pytest.approx(
        [2.7139, 7.5558, 2.5514, 1.954, 1.5999, 8.1597], abs=1e-4
    )
    assert optsum.load_model(STORED / "relevance.json").scores(features).tolist() == pytest.approx(
        [0.8211, 1.4941, 0.4198, 0.8094, 0.3756, 1.2032], abs=1e-4
    )


def test_a_config_gives_the_same_settings():
    settings = read_config(STORED / "config.toml")
    assert 1 in [sentence.index for sentence in optsum.summarize(FLOOD, **settings).sentences]
    solver = settings.pop("solver")
    assert (type(solver), solver.particles, solver.iterations) == (optsum.Pso, 20, 1200)
    assert settings == {
        "words": 50,
        "objective": "pairwise",
        "relevance": "centroid:2,position:1",
        "alpha": 0.25,
        "pin": [1],
        "order": "source",
        "seed": 3,
    }


def test_json_output_keeps_its_fields_and_its_spans(capsys):
    path = INSTANCES / "flood" / "1-wire.txt"
    assert main(["summarize", str(path), "--words=50", "--format=json"]) == 0
    assert_has_the_fields_of(json.loads(capsys.readouterr().out), SUMMARY)
    text = optsum.read(path)[0].text
    assert all(text[each["start"] : each["end"]] == each["text"] for each in SUMMARY["sentences"])


def test_batch_rows_keep_their_fields_and_can_be_scored():
    output = io.BytesIO()
    optsum.batch(STORED / "corpus.jsonl", output, words=30)
    for new, old in zip(map(json.loads, output.getvalue().splitlines()), ROWS, strict=True):
        assert_has_the_fields_of(new, old)
        assert (new["id"], new["input"]) == (old["id"], old["input"])
    evaluation = optsum.evaluate(
        STORED / "corpus.jsonl", words=40, summaries={"old": STORED / "rows.jsonl"}
    )
    scored = [row.summary for row in evaluation.topics if row.system == "old"]
    assert scored == [row.get("text", "") for row in ROWS]


def test_a_batch_of_another_version_is_left_as_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr("optsum.studies.batch.ledger.version", lambda _: "0.2.0")
    output = Path(shutil.copy(STORED / "rows.jsonl", tmp_path))
    with pytest.raises(optsum.InputError, match="another version"):
        optsum.batch(STORED / "corpus.jsonl", output, words=30)
    assert output.read_bytes() == (STORED / "rows.jsonl").read_bytes()
