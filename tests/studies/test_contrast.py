"""What documents share, where they differ, and their conflicting figures."""

import json

import pytest

import optsum
from optsum import InputError
from optsum.cli import main
from optsum.text.numbers import find_numbers

REPORTS = [
    "The levee failed at dawn and flooded the town. The flood damaged 1,200 homes."
    " Farmers near the levee lost their cattle.",
    "The town was flooded when the levee failed. The flood damaged 1,500 homes."
    " Inspectors had warned about the levee.",
]


def test_shared_and_own():
    found = optsum.contrast(REPORTS, query="levee")
    assert found.shared.words[0] == "levee" and "cattle" not in found.shared.words
    assert all("failed" in each.text for each in found.shared.sentences)
    farm, inspection = found.own
    assert {"farmers", "cattle"} < set(farm.words) and set(inspection.words) == {
        "inspectors",
        "warned",
    }
    assert farm.sentences[0].text == "Farmers near the levee lost their cattle."


@pytest.mark.parametrize(
    ("one", "other", "figures"),
    [
        ("Two people died.", "Three people died in the flood.", ("Two people", "Three people")),
        (
            "The repairs cost $6 million.",
            "Repairs cost 9,000,000 dollars.",
            ("$6 million", "9,000,000 dollars"),
        ),
        ("The death toll rose to 12.", "Officials put the death toll at 15.", ("12", "15")),
        ("The levee was built in 1962.", "The old levee was built in 1960.", ("1962", "1960")),
        ("Prices rose 5% in May.", "In May prices rose 7 per cent.", ("5%", "7 per cent")),
        ("Two people died.", "2 people died.", None),
        ("About 4,000 people fled.", "3,950 people fled.", None),
        ("Two people died.", "Nine people were rescued.", None),
        ("The storm damaged 40 homes.", "The storm damaged 25 cars.", None),
        ("The storm killed 5 people in Lyon.", "The storm killed 8 people in Nice.", None),
        ("The gates opened at 08:30.", "The gates opened at 08:45.", None),
        ("Then 12 people died. Now 15 people died.", "So far 15 people died.", None),
    ],
)
def test_conflicting_figures(one, other, figures):
    found = optsum.contrast([one, other], language="en").conflicts
    assert [each.figures for each in found] == ([figures] if figures else [])


@pytest.mark.parametrize(
    ("language", "string", "values"),
    [
        ("en", "1,200.5 or -3, twelve and 2 billion", [1200.5, -3, 12, 2e9]),
        ("en", "B-52, 3-4, 10:30, 1.2.3, 5th, twenty-five, twenty-one", []),
        ("de", "1.200,5 oder Fünf, 7,4 Millionen", [1200.5, 5, 7.4e6]),
        ("fr", "4 000 personnes", [4000]),
        ("zh", "有3万人", [3e4]),
    ],
)
def test_numbers_as_each_language_writes_them(language, string, values):
    assert [each.value for each in find_numbers(string, language)] == values


def test_awkward_documents():
    assert "nothing near the topic" in str(optsum.contrast(["?!", "", "It is so."]))
    with pytest.raises(InputError, match="two documents"):
        optsum.contrast(REPORTS[0])


def test_the_commands_show_it(tmp_path, capsys):
    for name, report in zip(("a.txt", "b.txt"), REPORTS, strict=True):
        (tmp_path / name).write_text(report)
    conflict = "Conflicting figures: 1,200 homes against 1,500 homes"
    assert main(["contrast", str(tmp_path)]) == 0
    assert conflict in capsys.readouterr().out
    assert main(["contrast", str(tmp_path), "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["conflicts"][0]["sentences"][1]["document"] == 1
    for scorer, line in (("cst,position", conflict), ("activation", "Only in")):
        assert main(["summarize", str(tmp_path), "--relevance", scorer]) == 0
        shown = capsys.readouterr()
        assert line in shown.err and line not in shown.out


def test_a_reply_disputes_a_figure_that_it_quotes(tmp_path):
    first = "The yard quoted 200,000 euros for the work."
    bodies = [first, f"> {first}\n\nThe yard now quotes 260,000 euros for the work."]
    for number, body in enumerate(bodies):
        (tmp_path / f"{number}.eml").write_text(f"From: a@example.org\nSubject: Ferry\n\n{body}\n")
    assert len(optsum.contrast(tmp_path).conflicts) == 1
