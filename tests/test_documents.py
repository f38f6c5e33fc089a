"""Documents keep their structure, and each chosen sentence knows where it is from."""

import json
import pickle
import subprocess
import sys

import pytest

from optsum import Document, InputError, summarize
from optsum.text.analysis import analyze
from optsum.text.document import Block, Kind
from optsum.text.readers.parts import Part, assemble, row
from tests.samples import FLOOD

CRACKS = "The cracks in the steel beams are deeper than the first survey showed."
REFUSAL = "I refuse to approve four million pounds for the repairs to the bridge."
VOTE = "We agree to vote on the cost of the repairs in October."


def test_strings_paths_and_documents_mix(tmp_path):
    path = tmp_path / "survey.txt"
    path.write_text(f"Survey\n\n{CRACKS}\n")
    own = Document(VOTE, name="minutes", date="2026-05-01", metadata={"id": 7})
    summary = summarize([path, own, REFUSAL], words=100)
    *_, cracks, vote, refusal = summary.sentences
    assert cracks.cite() == f"{path}, line 3, Survey"
    assert (vote.source, vote.metadata, refusal.source) == ("minutes", {"id": 7}, None)
    record = json.loads(json.dumps(summary.to_dict()))["sentences"][-2]
    assert (record["date"], record["metadata"]) == ("2026-05-01", {"id": 7})


def test_a_typed_heading_stays_out_though_it_reads_as_a_sentence():
    heading = "The steel beams of the bridge have cracks and need repairs."
    parts = [Part(Kind.HEADING, heading, 1), Part(Kind.PARAGRAPH, f"{CRACKS} {VOTE}", line=3)]
    (chosen,) = summarize(assemble(parts), sentences=1).sentences
    assert (chosen.section, chosen.line) == (heading, 3)


def test_rows_and_code_are_never_split_or_rewrapped():
    code = "  make clean. Then\n  make debug-\n  build"
    parts = [row(["It rose. It fell.", "2"]), Part(Kind.CODE, code), Part(Kind.PARAGRAPH, VOTE)]
    assert analyze([assemble(parts)]).texts == ["It rose. It fell. | 2", code, VOTE]


def test_plain_text_shows_its_marked_blocks():
    table = "| a | b |\n|---|---|\n| 1 | 2 |"
    text = analyze([f"# Build\nRun it.\n```sh\nmake. All\n```\n{table}\nEnd."])
    assert text.texts == ["Build", "Run it.", "make. All", "| a | b |", "| 1 | 2 |", "End."]
    assert [Kind(kind).name[:4] for kind in text.kind] == [
        "HEAD",
        "PARA",
        "CODE",
        "HEAD",
        "ROW",
        "PARA",
    ]


def test_a_log_stays_lines():
    lines = [f"2026-01-0{day} 10:00:00 ERROR disk {day} failed. retrying" for day in (1, 2, 3)]
    assert summarize("\n".join(lines), words=100).text.splitlines() == lines


@pytest.mark.parametrize(
    ("label", "time"),
    [
        ("{}: ", None),
        ("{}:\n", None),
        ("**{}**: ", None),
        ("[0:03] {}: ", "0:03"),
        ("{} (0:03): ", "0:03"),
        ("3/1/24, 10:15 - {}: ", "3/1/24, 10:15"),
        ("{}  0:03\n", "0:03"),
        ("0:0:3.120 --> 0:0:8.450\n{}\n", "0:0:3.120"),
        ("<{}> ", None),
        ("{}. ", None),
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n"])
def test_turns_are_found_however_their_labels_are_written(label, time, gap):
    turns = [("ANN", f"Thanks. {CRACKS}"), ("BOB", REFUSAL), ("ANN", VOTE), ("BOB", "Very well.")]
    summary = summarize(gap.join(label.format(who) + said for who, said in turns), words=100)
    assert summary.text.splitlines() == [f"{who}: {said}" for who, said in turns]
    assert {each.time for each in summary.sentences} == {time}


@pytest.mark.parametrize("objective", ["coverage", "pairwise", "facility", "mcmr"])
@pytest.mark.parametrize("words", range(16, 45, 4))
def test_every_sentence_stands_under_its_speaker_within_the_cap(objective, words):
    turns = {
        "Chief Engineer": f"Thanks. I will be brief. {CRACKS} The repairs will take nine weeks.",
        "Treasurer": f"Well, yes. I see. {REFUSAL}",
        "Chair": f"All right. Thank you both. {VOTE}",
    }
    transcript = "\n".join(f"{who}: {said}" for who, said in turns.items())
    summary = summarize(transcript, words=words, objective=objective)
    assert len(summary.text.split()) <= words
    lines = dict(line.split(": ") for line in summary.text.splitlines())
    for each in summary.sentences:
        assert each.text in lines[each.speaker] and each.text in turns[each.speaker]
    assert sum(each.contribution for each in summary.sentences) == pytest.approx(
        summary.result.value
    )


def test_notes_in_prose_are_no_speakers():
    text = analyze([f"{CRACKS}\nNote: {VOTE}\nWarning: {REFUSAL}\nNote: {VOTE}\nWarning: {CRACKS}"])
    assert Kind.TURN not in text.kind


def test_blocks_must_lie_in_order_within_the_text():
    with pytest.raises(InputError, match="blocks"):
        Document("Short.", blocks=(Block(Kind.PARAGRAPH, 0, 9),))


def test_a_summary_pickles_without_its_analysis():
    summary = summarize(FLOOD, words=60, relevance=lambda texts: list(map(len, texts)))
    stored = pickle.dumps(summary)
    assert pickle.loads(stored).to_dict() == summary.to_dict()
    assert len(stored) < 12 * sum(map(len, FLOOD))


def test_a_type_checker_sees_the_keywords(tmp_path):
    pytest.importorskip("mypy")
    program = """import optsum
optsum.summarize(documents="x", words=3)
optsum.summarize("x", wrods=3, words="ten")"""
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--config-file=",
        "--follow-imports=silent",
        "-c",
        program,
    ]
    said = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert ":2:" not in said
    assert 'argument "wrods"' in said and 'Argument "words"' in said
