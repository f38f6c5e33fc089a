import json
from pathlib import Path

import pytest

import optsum
from optsum import Document, InputError, Settings, summarize
from optsum.cli import main
from optsum.config import read_config, write_config

FERRY = sorted((Path(__file__).parents[2] / "instances" / "ferry").iterdir())
OLD = (
    "The harbour has served the island for two centuries. Its fishing fleet lands cod and herring."
    " {} The harbour master lives beside the lighthouse."
)
NEWS = " A new cafe sells fish soup on the harbour wall. Its fish comes from the fishing fleet."


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("The repairs will cost 4,000 euros.", "The repairs will cost 40,000 euros."),
        ("The repairs will take three weeks.", "The repairs will take nine weeks."),
        ("The council approved the dredging plan.", "The council rejected the dredging plan."),
        ("The council approved the dredging plan.", "The council has not approved the plan."),
        ("The council funded the dredging plan.", "The council shelved the dredging plan."),
        ("The fee rose from 5 to 7 euros.", "The fee fell from 7 to 5 euros."),
        ("The north pier may close in winter.", "The north pier will close in winter."),
        ("If the rain goes on, the north pier will close.", "The north pier will close."),
        ("Boats must leave before the tide turns.", "Boats must leave after the tide turns."),
        ("The council sued the operator.", "The operator sued the council."),
        ("The first boat leaves at 6:15.", "The first boat leaves at 6:45."),
    ],
)
def test_a_change_is_new_however_alike_the_wording(before, after):
    assert summarize(OLD.format(after), known=OLD.format(before)).text == after
    if "sued" not in after:  # Swapped roles are new, but earn no reward.
        assert after in summarize(OLD.format(after) + NEWS, known=OLD.format(before), words=12).text


def test_a_change_in_another_language():
    old = "Der Hafen liegt im Norden der Insel. Der Rat hat den Plan für die neue Fähre {}."
    summary = summarize(old.format("abgelehnt"), known=old.format("genehmigt"))
    assert summary.text == "Der Rat hat den Plan für die neue Fähre abgelehnt."


def test_the_same_words_under_another_heading_are_new():
    report = "## North\n\nThe pier is {} to all boats.\n\n## South\n\nThe pier is {} to all boats."
    summary = summarize(
        report.format("open", "closed"), known=report.format("closed", "open"), sections=True
    )
    assert summary.text == report.format("open", "closed")


@pytest.mark.parametrize(
    "again",
    [
        OLD.format("On Monday the council approved the plan."),
        OLD.format("The council approved the plan on Monday.").upper(),
        "Harbour news\n\nThe council approved the plan, they said.",
    ],
)
@pytest.mark.parametrize("more", [{}, {"minimum_words": 5}, {"trim": True, "sections": True}])
def test_nothing_new(again, more):
    again += " Its fishing fleet lands cod and herring."
    summary = summarize(again, known=OLD.format("The council approved the plan on Monday."), **more)
    assert (summary.text, summary.sentences, summary.result.status) == ("", (), "optimal")
    assert summary.to_dict()["why_empty"].startswith("nothing is new")


def test_the_command_and_the_page_say_that_nothing_is_new(capsys):
    assert main(["summarize", str(FERRY[0]), "--known", str(FERRY[0].parent)]) == 0
    printed = capsys.readouterr()
    assert not printed.out.strip() and "nothing is new" in printed.err
    assert "nothing is new" in optsum.report(summarize(FERRY[0], known=FERRY)).html


def test_known_sentences_stay_out_though_there_is_room():
    text = FERRY[0].read_text("utf-8")
    summaries = [
        summarize(FERRY[1], known=each, words=200) for each in (FERRY[0], text, [Document(text)])
    ]
    assert len({each.text for each in summaries}) == 1
    assert "fourteen weeks" in summaries[0].text and "3,100" not in summaries[0].text
    assert "known" in summaries[0].reasons.values()


def test_knowing_nothing_leaves_everything_new():
    assert summarize(FERRY[0], known=[], words=200).text == summarize(FERRY[0], words=200).text


def test_a_missing_file_is_named():
    with pytest.raises(InputError, match=r"known: .*absent"):
        summarize(FERRY[0], known=Path("absent.txt"))


def test_known_in_a_config_file_and_a_batch(tmp_path):
    write_config(tmp_path / "a.toml", Settings(known=FERRY[:1], trim=True))
    settings = read_config(tmp_path / "a.toml")
    assert settings == {"known": FERRY[:1], "trim": True}
    optsum.batch(FERRY[0].parent, tmp_path / "rows.jsonl", each=True, workers=1, **settings)
    rows = list(map(json.loads, (tmp_path / "rows.jsonl").read_text("utf-8").splitlines()))
    assert ["why_empty" in row for row in rows] == [True, False, False, False, False]
