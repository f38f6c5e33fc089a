"""No rule loses a fact. The texts are model-written."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optsum import Document, InputError, Prepared, Settings, summarize
from optsum.text.document import UNREADABLE, Kind
from optsum.text.readers.parts import Part, assemble, row
from tests.samples import ARTICLE, sentences_of

PADDING = " ".join(sentences_of(*[12] * 12))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The dose for an adult is one tablet a day.", "The dose for a child is one tablet a day."),
        ("The new drug is safe during pregnancy.", "The new drug is not safe during pregnancy."),
        ("The Basic plan includes email support.", "The Pro plan includes email support."),
        ("The final reading was -5 degrees.", "The final reading was 5 degrees."),
        ("The limit is 5 mW for each laser.", "The limit is 5 MW for each laser."),
        ("Leeds beat York in the final match.", "York beat Leeds in the final match."),
    ],
)
@pytest.mark.parametrize("split", [True, False])
def test_sentences_that_differ_in_one_word_are_both_kept(one, other, split):
    documents = [one, other, PADDING]
    summary = summarize(documents, words=24, split=split, relevance=[1, 1, 0], relevance_weight=3)
    assert one in summary.text and other in summary.text


def test_four_quarters_stay_four():
    quarters = [
        f"Revenue in the {quarter} quarter was {amount} million, by the audited company report."
        for quarter, amount in [("first", 10), ("second", 25), ("third", 31), ("fourth", 48)]
    ]
    summary = summarize([*quarters, PADDING], split=False, words=60, query="revenue by quarter")
    assert summary.result.selected == (0, 1, 2, 3)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from(["river", "the", "Park", "rose", "of", "mill", "7", "was"]), max_size=30
    ),
    st.integers(0, 30),
    st.sampled_from(
        [("4", "5"), ("4", "-4"), ("1.5", "15"), ("", "not"), ("is", "isn't"), ("", "no")]
    ),
    st.booleans(),
)
def test_another_number_or_a_negation_never_conflicts(words, place, change, split):
    pair = [" ".join(["Rain", *words[:place], word, *words[place:], "fell."]) for word in change]
    task = Prepared([*pair, PADDING]).task(Settings(words=70, split=split))
    assert len(task.problem.conflicts) == 0
    assert "repeat" not in task.reasons.values()


@pytest.mark.parametrize(
    "documents",
    [
        [f"Patient {who} was admitted. The biopsy result was malignant." for who in "AB"],
        [
            f"{who} came in with a cough. The biopsy was malignant and surgery was set for noon."
            for who in ("On Monday Ann Lee", "Old Bob Ray, 81,")
        ],
        [f"{who} came in. She was given Aspirin and sent home." for who in ("Mary", "Old Jane")],
        [
            f"{who}. The biopsy result was malignant and the tumour had spread."
            for who in ("The first patient had a cough", "A teacher came with pain in the back")
        ],
        ["The rod must be 6' long to fit.", 'The rod must be 6" long to fit.'],
        [f"The biopsy was malignant. Patient {who} was told." for who in "AB"],
        ["Ann: Is it signed?\nBob: Yes.\nAnn: Is it paid?\nBob: Yes."],
        ["# North\nSales rose by a tenth over the whole year.\n# South\n" * 2],
    ],
)
def test_a_text_that_fits_keeps_what_it_repeats_of_another_subject(documents):
    documents = [each.replace("# North", "# East", 1) for each in documents]
    assert (
        summarize(documents, words=100).text.split() == " ".join(documents).replace("#", "").split()
    )


def test_records_that_say_the_same_of_their_own_subjects_are_both_kept():
    records = [Document("The biopsy was malignant.", metadata={"patient": who}) for who in "AB"]
    assert len(summarize(records, words=20).sentences) == 2


def test_a_repeat_of_another_subject_comes_with_that_subject():
    notes = [f"Patient {who} was admitted. The biopsy result was malignant." for who in "AB"]
    summary = summarize([*notes, PADDING], words=10, relevance=[0, 1, 0], query="biopsy")
    assert summary.text == notes[1]


def test_any_place_of_a_repeat_may_be_chosen():
    shared = "The river broke through the eastern levee shortly before dawn on Tuesday."
    summary = summarize([shared, shared, PADDING], sentences=2, ban=[0], relevance=[1, 1, 0])
    assert summary.sentences[0].index == 1
    summary = summarize([shared, shared, PADDING], sentences=2, relevance=[1, 1, 0])
    assert [each.text for each in summary.set_aside if each.reason == "repeat"] == [shared]


def test_a_row_is_whole_and_under_its_header():
    table = [["Region", "Revenue"], ["North", "120"], ["South", "120"]]
    parts = [Part(Kind.PARAGRAPH, PADDING), row(table[0], header=True), *map(row, table[1:])]
    assert (
        summarize(assemble(parts), words=7, query="South").text == "Region | Revenue\nSouth | 120"
    )


@pytest.mark.parametrize(
    ("answer", "query"),
    [
        (
            "THE SUPPLIER IS NOT LIABLE FOR ANY DAMAGES THAT ARISE FROM THE PUMPS.",
            "liable for damages",
        ),
        ("Table 2: mortality fell from nine to four percent.", "By how much did mortality fall?"),
        ("Credit: the bank lowered its lending rate to four percent.", "lending rate"),
        ("Subscribe to the topic before you publish a message.", "What comes before publishing?"),
        ("Price: $40.", "price"),
    ],
)
def test_no_guess_by_form_hides_the_only_answer(answer, query):
    document = "\n\n".join([ARTICLE[0], answer, ARTICLE[1]])
    assert answer in summarize(document, words=30, query=query).text


def test_an_answer_inside_a_quotation_too_long_to_fit_is_kept():
    document = f'Park said: "{PADDING} The ferry costs four pounds a trip. {ARTICLE[1]}"'
    assert "ferry" in summarize(document, words=14, query="What does the ferry cost?").text


@pytest.mark.parametrize("typed", [True, False])
def test_a_list_item_keeps_its_lead_in(typed):
    lead, items = "The server does NOT trust:", ["cookies that the client sets", "any proxy header"]
    parts = [Part(Kind.PARAGRAPH, PADDING), Part(Kind.PARAGRAPH, lead)]
    document = assemble([*parts, *(Part(Kind.ITEM, item, 1) for item in items)])
    plain = "\n".join([PADDING, "", lead, *(f"- {item}" for item in items)])
    summary = summarize(document if typed else plain, words=10, query="proxy header")
    assert summary.text.split() == f"{lead} - {items[1]}".split()


@pytest.mark.parametrize("words", [14, 22, 30, 60])
@pytest.mark.parametrize(
    ("lead", "items"),
    [
        ("The server does NOT trust:", "- old cookies\n- any proxy header"),
        ("The server does NOT trust:", "old cookies\nany proxy header"),
        ("The server does NOT trust:", "\n- old cookies\n\n  They expire.\n\n- any proxy header"),
        ("The server does NOT trust:", "\nAny proxy header that is set."),
        ("Never do any of the following.", "1. Share keys.\n2. Accept a proxy header."),
        ("## Not supported", "\n- old cookies\n- any proxy header"),
    ],
)
def test_a_short_answer_in_any_list_comes_with_what_reverses_it(lead, items, words):
    document = f"{ARTICLE[0]}\n\n{lead}\n{items}\n\n{ARTICLE[1]}"
    text = summarize(document, words=words, query="proxy header settings").text
    assert "proxy header" in text and lead.lstrip("# ") in text


def test_short_units_that_follow_other_subjects_are_no_repeats():
    units = ["Patient A came in.", "It was malignant.", "Patient B came in.", "It was malignant."]
    assert summarize(units, split=False, words=50).text.split("\n\n") == units


def test_a_question_keeps_its_bare_answer():
    document = f"{ARTICLE[0]}\n\nAre there refunds? No.\n\n{ARTICLE[1]}"
    assert "refunds? No." in summarize(document, words=30, query="refunds").text


def test_what_a_format_sets_apart_stays_out_even_of_a_text_that_fits():
    apart = [Kind.REFERENCE, Kind.FURNITURE, Kind.QUOTED, Kind.CAPTION]
    parts = [Part(kind, f"The {kind.name.lower()} is a whole sentence too.") for kind in apart]
    parts += [Part(Kind.PARAGRAPH, f"It holds while {UNREADABLE} is small. The bridge is closed.")]
    summary = summarize(assemble(parts), words=100)
    assert summary.text == "The bridge is closed."
    assert [each.reason for each in summary.set_aside] == [
        *(kind.name.lower() for kind in apart),
        "unreadable",
    ]


def test_more_room_takes_more_chunks_with_scores_and_vectors():
    rng = np.random.default_rng(0)
    chunks, vectors = sentences_of(*[10] * 100), rng.normal(2, 1, (100, 16))
    options = {"split": False, "relevance": rng.uniform(0.2, 1, 100), "embeddings": vectors}
    assert len(summarize(chunks, words=2000, **options).sentences) == 100
    assert len(summarize(chunks, words=900, **options).sentences) == 90


def test_a_minimum_share_is_met_or_refused():
    heading, long = "Flood news from the valley", sentences_of(40)[0]
    summary = summarize([PADDING, f"{heading}\n\n© The Courier"], words=30, min_share=[0, 0.1])
    assert any(each.document == 1 for each in summary.sentences)
    with pytest.raises(InputError, match="min_share cannot be met for source 1: none of its"):
        summarize([PADDING, long], words=30, min_share=[0, 0.1])


@pytest.mark.parametrize(("asks", "answers"), [("Q", "A"), ("Ann", "Bob")])
def test_a_question_in_talk_keeps_its_reply(asks, answers):
    pairs = [
        ("Did the board approve the merger?", "No."),
        ("Did it approve the budget for the year?", "Yes."),
        ("Where is the office of the firm?", "It is in Leeds."),
    ]
    talk = "".join(f"{asks}: {one}\n{answers}: {other}\n" for one, other in pairs)
    assert f"merger?\n{answers}: No." in summarize(talk, words=16, query="merger").text
