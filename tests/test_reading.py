"""What makes a summary readable is in the problem. The texts are model-written."""

import pytest

from optsum import Document, summarize
from tests.samples import FLOOD, TRIAL

VIEWS = [
    "Participants observed that {0} had slowed over the period and that {1} remained firm.",
    "The staff reported that {0} was weaker than expected in most regions of the country.",
    "Several participants noted that {1} could keep inflation above the target for some time.",
    "Market measures of {0} and {1} were little changed on balance since the last meeting.",
    "Many participants judged that risks to {0} and to inflation had moved into better balance.",
    "Contacts in business said that {1} was easing, though inflation in services stayed high.",
]
NOTICE = "Printed copies may be ordered from the publications office during opening hours."


def minutes(month, rate, *subjects):
    views = " ".join(view.format(*subjects) for view in VIEWS)
    return f"""Minutes of the Policy Committee, {month}

{NOTICE}

The Policy Committee met in {month} to review inflation and set the bank rate. {views}

The Committee voted by seven to two to hold the bank rate at {rate} percent. Two members voted
against the decision and preferred to raise the bank rate to fight inflation.

Present were Ann Lee, Bob Ray, Cy Todd, Di Fox, Ed Poe and Flo Day."""


def test_minutes_keep_their_decision():
    summary = summarize(minutes("March", 4.5, "hiring", "wage growth"), words=45)
    assert "hold the bank rate at 4.5" in summary.text


def test_what_recurs_in_every_document_does_not_win_as_agreement():
    folder = [
        minutes("March", 4.5, "hiring", "wage growth"),
        minutes("May", 4.25, "spending", "demand for housing"),
        minutes("July", 4, "lending", "the price of energy").replace("Participants", "Members"),
    ]
    text = summarize(folder, words=90).text
    assert "bank rate at" in text
    assert "Printed copies" not in text and "Present were" not in text


@pytest.mark.parametrize("words", [40, 80, 120])
@pytest.mark.parametrize("documents", [FLOOD, TRIAL], ids=["flood", "trial"])
def test_a_summary_opens_early_and_gives_each_source_its_own_paragraphs(documents, words):
    summary = summarize(documents, words=words)
    assert summary.result.status == "optimal"
    assert summary.lengths["words"] > 0.6 * words
    assert summary.sentences[0].line <= 5
    sources = [
        {each.document for each in summary.sentences if each.shown in paragraph}
        for paragraph in summary.text.split("\n\n")
    ]
    assert all(len(each) == 1 for each in sources)


@pytest.mark.parametrize("share", [0.3, 0.6, 0.8])
def test_the_costs_of_reading_leave_no_large_budget_unused(share):
    summary = summarize(FLOOD, ratio=share)
    assert summary.lengths["words"] > 0.9 * summary.caps["words"]


def test_a_surname_never_comes_without_its_introduction():
    text = f"{FLOOD[0]}\n\nCrews were led by Helen Park, a county engineer.\n\n{FLOOD[1]}"
    text += "\n\nThe pumps that Park ordered cost nine million euros."
    summary = summarize(text, words=30, query="cost of the pumps")
    assert summary.text.index("Helen Park") < summary.text.index("Park ordered")


def test_later_reports_follow_in_the_order_of_their_dates():
    days = ["2026-03-05", "2026-03-04", "2026-03-03", "2026-03-02", "2026-03-01"]
    documents = [Document(text, date=day) for text, day in zip(FLOOD, days, strict=True)]
    dates = list(dict.fromkeys(each.date for each in summarize(documents, words=300).sentences))
    assert len(dates) > 2 and dates[1:] == sorted(dates[1:])


def test_a_headline_that_runs_into_the_text_is_left_out():
    text = f"Thousands flee as the levee gives way The {FLOOD[1].split('The ', 1)[1]}"
    assert "flee" not in summarize(text, words=60).text


def test_embeddings_find_an_answer_that_shares_no_word_with_the_query():
    def embed(texts):
        return [[1, 0] if "price" in text or "dear" in text else [0.1, 1] for text in texts]

    assert "6,000" in summarize(TRIAL, words=60, query="Is it dear?", embeddings=embed).text
