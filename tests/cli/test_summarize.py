import json
import shutil
from pathlib import Path

import pytest

import optsum

SAMPLES = Path(__file__).parents[2] / "instances"
FLOOD = SAMPLES / "flood"


def texts(folder):
    return [path.read_text() for path in sorted(folder.iterdir())]


@pytest.mark.parametrize("topic", ["flood", "trial", "reviews"])
def test_a_sample_gets_the_proved_summary_that_python_gives(run, topic):
    code, out, err = run("summarize", SAMPLES / topic, "--words", 60)
    assert (code, out) == (0, optsum.summarize(texts(SAMPLES / topic), words=60).text + "\n")
    assert err.splitlines()[-1].startswith("optimal: ")
    assert err.endswith(f"{len(out.split())} of 60 words\n")


def test_the_corpus_holds_the_sample_folders():
    topics = map(json.loads, (SAMPLES / "corpus.jsonl").read_text().splitlines())
    documents = {topic["id"]: topic["documents"] for topic in topics}
    for name in ("flood", "trial", "reviews"):
        assert documents[name] == [text.strip() for text in texts(SAMPLES / name)]


def test_json_spans_and_citations_point_into_the_files(run):
    record = json.loads(run("summarize", FLOOD, "--words", 60, "--format", "json")[1])
    for each in record["sentences"]:
        assert Path(each["source"]).read_text()[each["start"] : each["end"]] == each["text"]
    cited = ["{text} [{source}, line {line}, {section}]".format(**s) for s in record["sentences"]]
    assert run("summarize", FLOOD, "--words", 60, "--cite")[1].splitlines() == cited


def test_flags_override_the_config_file(run, tmp_path):
    (tmp_path / "a.toml").write_text("words = 90\nsentences = 2\nseed = 4\nsolver = 'mmr'")
    flags = ["--config", tmp_path / "a.toml", "--words", 50, "--solver", "greedy", "--pin", "1,2"]
    record = json.loads(run("summarize", FLOOD, "--format", "json", *flags)[1])
    assert (record["caps"], record["solver"]) == ({"words": 50, "sentences": 2}, "greedy")
    assert sorted(each["index"] for each in record["sentences"]) == [1, 2]


def test_a_bad_file_in_a_folder_is_named_and_the_rest_go_on(run, tmp_path):
    shutil.copytree(FLOOD, tmp_path, dirs_exist_ok=True)
    (tmp_path / "0.pdf").write_text("Not found")
    code, out, err = run("summarize", tmp_path)
    assert (code, out) == (1, run("summarize", FLOOD)[1])
    assert "0.pdf: not a PDF" in err


def test_each_file_on_its_own(run, tmp_path):
    (tmp_path / "long.txt").write_text("word " * 50)
    arguments = ["summarize", "missing", tmp_path, FLOOD, "--each", "--words", 30]
    code, out, err = run(*arguments, "--format", "json")
    summaries = [optsum.summarize(text, words=30).text for text in texts(FLOOD)]
    assert [json.loads(line)["text"] for line in out.splitlines()] == summaries
    assert code == 1 and "missing: No such file" in err and "long.txt: " in err
    assert run(*arguments)[1].startswith(f"==> {FLOOD / '1-wire.txt'} <==\n{summaries[0]}\n\n")


@pytest.mark.parametrize("flags", [["--cite"], ["--each"], ["--format", "json"]])
def test_control_characters_never_reach_the_terminal(run, tmp_path, flags):
    (tmp_path / "a\x1b[2J\x9b\n\udcff.txt").write_text("The \x1b]0;title\x07river\x08 rose \x9b1m.")
    (tmp_path / "b\x1b[2J\r.txt").touch()
    _, out, err = run("summarize", tmp_path, *flags)
    assert "river" in out and "empty" in err
    assert (out + err).replace("\n", "").isprintable()


@pytest.mark.parametrize("style", ["text", "json"])
def test_direction_overrides_stay_out_and_right_to_left_text_stays_in(run, tmp_path, style):
    (tmp_path / "a.txt").write_text("\u202bارتفع النهر\u200f ليلا.\u202c It \u202erose\u2066 fast.")
    out = run("summarize", tmp_path / "a.txt", "--words", "50", "--format", style)[1]
    assert "ارتفع النهر\u200f ليلا." in out
    assert not set(out) & set("\u202b\u202c\u202e\u2066")
