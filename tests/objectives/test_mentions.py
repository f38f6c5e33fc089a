"""`about`, and the quotations of a thread."""

from pathlib import Path

import pytest

import optsum
from optsum import Document, InputError, Prepared, Settings
from optsum.cli import main
from optsum.objectives.recipes.registry import OBJECTIVES
from optsum.text.document import Block, Kind

FLOOD = Path("instances/flood")
COMMENTS = [
    "Shocking that the hospital moved 85 patients.",
    "Why had the hospital basement generators?",
]


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_what_comments_mention_is_raised(objective):
    settings = {"objective": objective, "words": 100, "evaluations": 20_000}
    assert "hospital" not in optsum.summarize(FLOOD, **settings).text
    assert "hospital" in optsum.summarize(FLOOD, about=COMMENTS, **settings).text


def test_strings_paths_and_documents_are_alike(tmp_path, capsys):
    (path := tmp_path / "comments.txt").write_text(said := " ".join(COMMENTS))
    (text,) = {
        optsum.summarize(FLOOD, words=100, about=each).text
        for each in (said, path, [Document(said)])
    }
    assert main(["summarize", str(FLOOD), "--words", "100", "--about", str(path)]) == 0
    assert capsys.readouterr().out.strip() == text
    with pytest.raises(InputError, match=r"about: .*int"):
        optsum.summarize(FLOOD, about=3)


@pytest.mark.parametrize("about", ["", [], "Violins, of the cellos!"])
def test_texts_that_mention_nothing_change_nothing(about):
    assert Prepared(FLOOD).features(Settings(about=about)).emphasis == (None, 1)


def emphasis_of_reply(quoted, **settings):
    answer = "I will see to that."
    start = len(quoted) + 2
    blocks = Block(Kind.QUOTED, 0, len(quoted)), Block(Kind.PARAGRAPH, start, start + len(answer))
    reply = Document(f"{quoted}\n\n{answer}", blocks=blocks)
    message = "Lunch is served at noon. The boiler needs a new valve."
    return Prepared([message, reply]).features(Settings(**settings)).emphasis


def test_a_reply_raises_what_it_picks_out_and_not_a_whole_history():
    picked = "The boiler needs a new valve."
    lunch, boiler = emphasis_of_reply(picked).sentences[:2]
    assert boiler == pytest.approx(4 * lunch)
    history = " ".join(f"Item {number} was noted by the board." for number in range(60))
    lunch, boiler = emphasis_of_reply(f"{picked} {history}").sentences[:2]
    assert boiler < 1.1 * lunch
    assert emphasis_of_reply(picked, about=[]).gains is None
