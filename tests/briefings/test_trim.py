import json
import re

import pytest

import optsum
from optsum import Prepared, Settings, UsageError, summarize

DAM = (
    "The old dam, which was built of brick\nand clay in 1862, failed during the storm. "
    "The storm flooded the lower town and closed the main road, leaving the valley in darkness. "
    "Engineers had inspected the old dam in May."
)


def offered(text, **settings):
    items = Prepared(text).task(Settings(trim=True, words=20, **settings)).candidates
    return [part.text for part in items.trims.parts]


def test_a_sentence_that_is_too_long_fits_once_it_is_trimmed():
    summary = summarize(DAM, words=7, trim=True)
    (sentence,) = summary.sentences
    assert summary.text == sentence.shown == sentence.text == "The old dam failed during the storm."
    assert [DAM[start:end] for start, end in sentence.spans] == [
        "The old dam",
        " failed during the storm.",
    ]
    assert [each.text for each in sentence.cut] == [", which was built of brick\nand clay in 1862,"]
    assert sentence.contribution == pytest.approx(summary.result.value)
    record = json.loads(json.dumps(summary.to_dict()))["sentences"][0]
    assert record["spans"] == [[0, 11], [55, 80]] and record["cut"][0]["start"] == 11
    assert f"<del>{sentence.cut[0].text}</del>" in optsum.report(summary).html


def test_nothing_is_cut_without_need_or_without_trim():
    assert summarize(DAM, words=100, trim=True).text == " ".join(DAM.split())
    for each in summarize(DAM, words=30).sentences:
        assert (each.spans, each.cut) == (((each.start, each.end),), ())


def test_citations_always_go():
    text = "The dam failed in the storm [3]. Engineers had inspected it in May (Sato, 2011)."
    assert summarize(text, trim=True).text == re.sub(r" [\[(].*?[\])]", "", text)


def test_other_languages_are_left_whole():
    assert offered(DAM) and not offered(DAM, language="de")


def test_what_the_query_asks_for_stays():
    assert "brick" in summarize(DAM, words=18, trim=True, query="brick").text


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("The dam, which Ana Ruiz designed in 1962, failed in the storm.", "Later Ruiz resigned."),
        ("Engineer Ana Ruiz, who designed the dam, resigned in May.", "Police questioned Ruiz."),
        ("The team measured the heart rate (HRT) of forty divers.", "A low HRT was common."),
    ],
)
def test_what_introduces_a_name_or_abbreviation_stays_if_that_is_used(first, later):
    assert offered(f"{first} Nothing more is known of the matter.")
    assert not offered(f"{first} {later}")


def test_a_surname_is_completed_in_place_of_its_introduction():
    text = (
        "Crowds gathered for a long and rainy afternoon of speeches by Mayor Ana Ruiz and others. "
        "In the evening Ruiz said that the harbour will close."
    )
    summary = summarize(text, words=12, trim=True, ban=[0], clean=True)
    assert summary.text == "In the evening [Mayor Ana] Ruiz said that the harbour will close."
    assert "[" not in summarize(text, words=40, trim=True, clean=True).text


@pytest.mark.parametrize("other", [{"objective": "pairwise"}, {"split": False}])
def test_settings_at_odds_with_trim(other):
    with pytest.raises(UsageError, match="trim"):
        summarize(DAM, trim=True, **other)
