"""Outlines and timelines, alone and with everything else."""

import datetime
import re
from itertools import product
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import optsum
from optsum import Document, InputError, Prepared, Settings, UsageError, summarize
from optsum.summary.briefings.markdown import as_heading, as_text

INSTANCES = Path(__file__).parents[2] / "instances"
REPORT, FERRY = INSTANCES / "library-report.md", INSTANCES / "ferry"
EVENTS = ["The bridge was closed to lorries.", "A survey found rust in the cables.", "Work began."]


def headings(summary):
    return re.findall(r"^#+ .*", summary.text, re.MULTILINE)


def days(summary):
    return re.findall(r"^(\d{4}-[\d :-]+):\s", summary.text, re.MULTILINE)


def test_an_outline_reaches_across_the_report():
    outline = summarize(REPORT, words=100, sections=True)
    found, written = headings(outline), re.findall(r"^#+ .*", REPORT.read_text("utf-8"), re.M)
    assert found == [each for each in written if each in found] and len(found) >= 5
    assert found[0] == written[0] and found[-1] == "## Recommendations"
    for each in outline.sentences:
        above = outline.text[: outline.text.index(each.shown)]
        assert re.findall(r"^#+ (.*)", above, re.MULTILINE)[-1] == each.section


def test_a_query_decides_which_sections_are_shown():
    outline = summarize(REPORT, words=45, sections=True, query="roof of the east branch")
    assert "## Buildings" in headings(outline) and "## Finance" not in headings(outline)


def test_headings_of_plain_text_are_guessed_and_nested_by_number():
    body = "The {} was inspected in the spring and found to be in good order for its age."
    parts = ["1. Bridges", "1.1 North", body.format("deck"), "2. Roads", body.format("tarmac")]
    found = headings(summarize("\n\n".join(parts), sections=True))
    assert found == ["## 1. Bridges", "### 1.1 North", "## 2. Roads"]


def test_several_documents_stand_under_their_names():
    documents = [Document(EVENTS[0], name="a.txt"), Document(EVENTS[1], title="Survey"), EVENTS[2]]
    assert headings(summarize(documents, sections=True)) == ["# a.txt", "# Survey", "# Document 3"]


@pytest.mark.parametrize(
    "string",
    [
        "<script>alert(1)</script> and <a@b.org> &amp; &#35;",
        "![x](y.png) [x](y) [x]: y",
        "*one* **two** _three_ `four` ~~five~~ a*b*c \\* \\_",
        *("# no heading #", "> no quotation", "- no item", "12. no item", "---", "***", "~~~"),
    ],
)
def test_text_stays_text_in_markdown(string):
    parser = MarkdownIt().enable("strikethrough")
    for written, tag in ((as_text(string), "p"), (as_heading(string, 2), "h2")):
        opening, inline, _ = parser.parse(written)
        assert opening.tag == tag
        assert [(each.type, each.content) for each in inline.children] == [("text", string)]


def test_ordinary_text_gets_no_escapes():
    assert as_text(plain := "Use max_size [1] if 3 * 4 < 13 & x > 2 (C:\\tmp).") == plain


def test_a_timeline_is_oldest_first_whatever_the_dates_are_written_as():
    dates = [datetime.datetime(2024, 3, 1, 23), "2023-12-31T23:30-05:00", datetime.date(2024, 1, 9)]
    own = [Document(text, date=date) for text, date in zip(EVENTS, dates, strict=True)]
    for summary in (summarize(own, order="time"), summarize(EVENTS, order="time", dates=dates)):
        assert summary.text.split("\n\n") == [
            f"2023-12-31: {EVENTS[1]}",
            f"2024-01-09: {EVENTS[2]}",
            f"2024-03-01: {EVENTS[0]}",
        ]
        assert summary.sentences[1].date == datetime.date(2024, 1, 9)


def test_entries_of_one_day_have_their_times():
    dates = ["2024-03-01T12:00+01:00", "2024-03-01T09:00+01:00", "2024-03-01T10:30Z"]
    found = days(summarize(EVENTS, order="time", dates=dates))
    assert found == ["2024-03-01 09:00", "2024-03-01 11:30", "2024-03-01 12:00"]


def test_a_changelog_is_dated_by_its_headings():
    entries = (f"## 1.{3 - n} (2024-0{3 - n}-01)\n\n{text}" for n, text in enumerate(EVENTS))
    summary = summarize("\n\n".join(["All changes are listed here.", *entries]), order="time")
    assert days(summary) == ["2024-01-01", "2024-02-01", "2024-03-01"]
    assert summary.reasons[0] == "undated"


def test_entries_are_spread_over_the_period():
    things = ["roof", "wall", "gate", "floor", "stair", "lift", "door", "drain", "hall", "porch"]
    texts = [f"The flood damaged the {each} of the flooded town hall." for each in things]
    texts += ["Insurers paid for most of the repairs.", "A concert marked the reopening."]
    dates = [*(f"2024-01-{day + 1:02}" for day in range(10)), "2024-06-01", "2024-12-01"]
    assert days(summarize(texts, order="time", dates=dates, sentences=3))[1:] == dates[-2:]


def test_a_repeated_sentence_stands_under_its_first_date():
    summary = summarize(optsum.read(FERRY)[::-1], order="time", words=1000)
    (repeated,) = (each for each in summary.sentences if "3,100" in each.text)
    assert repeated.date == datetime.date(2024, 2, 5)


def test_undated_input_is_told_how_to_give_dates():
    with pytest.raises(InputError, match=r"document 2 has none.*--dates"):
        summarize([Document(EVENTS[0], date="2024-01-01"), EVENTS[1]], order="time")


def test_dates_alone_favour_the_latest_and_are_checked():
    texts = ["The north bridge was closed to lorries.", "The south tunnel was opened to cyclists."]
    dates = ["2024-01-01", "2024-02-01"]
    assert summarize(texts, sentences=1, dates=dates).text == texts[1]
    assert summarize(texts, sentences=1, dates=dates[::-1]).text == texts[0]
    with pytest.raises(UsageError, match="ISO 8601"):
        summarize(texts[0], dates=["March"])


@pytest.mark.parametrize("objective", ["mcmr", "facility", "saturated"])
def test_objectives_that_cannot_share_a_budget(objective):
    with pytest.raises(UsageError, match="coverage or pairwise"):
        summarize(REPORT, sections=True, objective=objective)


def test_every_cap_holds_on_the_final_text_of_every_combination():
    prepared = Prepared([*optsum.read(FERRY), optsum.read(REPORT)[0].text])
    dates = [*(each.date for each in prepared.documents[:-1]), "2024-07-01"]
    count = {"words": str.split, "characters": list, "tokens": re.compile(r"\w+|\S").findall}
    caps = {"words": 47, "characters": 333, "tokens": 71}
    known = prepared.documents[:1]
    for trim, seen, sections, dated, unit in product(*[(False, True)] * 4, caps):
        settings = Settings(
            **{unit: caps[unit]},
            **({"order": "time", "dates": dates} if dated else {}),
            trim=trim,
            known=known if seen else None,
            sections=sections,
            query="repairs" if unit == "tokens" else None,
            tokenizer=count["tokens"],
        )
        summary = prepared.summarize(settings)
        assert 0 < len(count[unit](summary.text)) == summary.lengths[unit] <= caps[unit]
        assert summary.result.status == "optimal"
        if unit == "words":
            paid = summary.problem.lengths[0, list(summary.result.selected)].sum()
            assert summary.lengths[unit] <= paid


def test_an_independent_solver_agrees_on_the_optimum():
    settings = Settings(words=70, trim=True, order="time", known=FERRY / "2024-02-05-fire.txt")
    problem = Prepared(FERRY).task(settings).problem
    assert optsum.solve(problem).value == pytest.approx(optsum.solve(problem, "ilp").value)


def test_a_sweep_of_outlines():
    rows = optsum.sweep(REPORT, words=[40, 80], sections=True, workers=1)
    assert [row.summary for row in rows] == [
        summarize(REPORT, words=words, sections=True).text for words in (40, 80)
    ]
