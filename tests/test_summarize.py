"""summarize() on ordinary and awkward text."""

import json
import random
import textwrap

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import optsum
from optsum import InputError, Prepared, Settings, UsageError, summarize
from optsum.objectives.recipes.registry import OBJECTIVES
from optsum.text.lengths import count_words
from tests.samples import FLOOD, TRIAL, sentences_of
from tests.text.test_any_text import documents as any_documents

each_objective = pytest.mark.parametrize("objective", OBJECTIVES)
SHARED = "The river broke through the eastern levee shortly before dawn on Tuesday."
OTHERS = [
    "Volunteers filled sandbags outside the library for most of the night.",
    "Insurers expect claims from farms to pass nine million euros this year.",
    "Two schools will stay closed until inspectors have checked their wiring.",
]


def texts(summary):
    return [sentence.text for sentence in summary.sentences]


@each_objective
def test_a_summary_is_proved_and_made_of_spans(objective):
    summary = summarize(FLOOD, words=50, objective=objective)
    assert summary.result.status == "optimal"
    assert 35 <= len(summary.text.split()) <= 50
    for each in summary.sentences:
        assert each.text == FLOOD[each.document][each.start : each.end]
    assert sum(each.contribution for each in summary.sentences) == pytest.approx(
        summary.problem.value(summary.result.selected)
    )


def test_json_names_what_was_set_aside():
    record = json.loads(json.dumps(summarize(TRIAL, words=60).to_dict(), allow_nan=False))
    reasons = {each["text"]: each["reason"] for each in record["set_aside"]}
    assert reasons["What the new migraine trial means for you"] == "heading"
    assert record["lengths"]["words"] == len(record["text"].split())


@pytest.mark.parametrize("documents", ["", " \n", [], ["", "\t"]])
def test_no_text_is_an_error(documents):
    with pytest.raises(InputError, match="no text"):
        summarize(documents)


@pytest.mark.parametrize("documents", [None, b"Bytes.", {"a": "Text."}, ["Text.", 3]])
def test_other_things_than_text_are_errors(documents):
    with pytest.raises(InputError, match=r"not (NoneType|bytes|dict|text)"):
        summarize(documents)


def test_a_notebook_shows_markup_as_text():
    page = summarize("The <b>river</b> rose & fell.")._repr_html_()
    assert "&lt;b&gt;river&lt;/b&gt; rose &amp; fell" in page


def test_a_misspelt_setting_gets_a_hint():
    with pytest.raises(UsageError, match="did you mean 'words'"):
        summarize(FLOOD, word=50)


@each_objective
@pytest.mark.parametrize("count", [1, 2])
def test_one_or_two_sentences(objective, count):
    summary = summarize(" ".join(OTHERS[:count]), words=12, objective=objective)
    assert summary.text in OTHERS[:count]


def test_mcmr_takes_the_most_relevant_sentence_if_only_one_fits():
    summary = summarize(OTHERS, words=12, objective="mcmr", relevance=[1, 3, 2])
    assert summary.text == OTHERS[1]


def test_a_text_within_the_budget_is_kept_whole():
    text = "Go. Stop now. Go. It is. Why?"
    assert summarize(text, words=9).text == text


def test_wrapping_changes_nothing():
    wrapped = ["\n\n".join(textwrap.fill(p, 72) for p in each.split("\n\n")) for each in FLOOD]
    assert summarize(wrapped, words=80).text == summarize(FLOOD, words=80).text


def test_reviews_without_stops_are_chosen_by_the_line():
    lines = ["battery life is great", "the screen is too dim", "great battery life for the price"]
    chosen = texts(summarize("\n".join(lines), words=11))
    assert len(chosen) == 2
    assert set(chosen) < set(lines)


def test_abbreviations_do_not_make_pieces_to_choose():
    long = "Dr. Aas moved 3.5 tonnes from U.S. ports to cities (e.g. Oslo) in May."
    with pytest.raises(InputError, match="shortest has 14 words"):
        summarize(long, words=10)


def test_capitals_give_an_ordinary_summary():
    summary = summarize([each.upper() for each in FLOOD], words=60)
    assert len(summary.text.split()) > 45
    assert "LEVEE" in summary.text


def test_chinese_with_one_latin_capital():
    parts = ["洪水淹没了城东的A区。", "政府已经转移了四千名居民。", "专家预计洪水将在周末退去。"]
    summary = summarize("".join(parts), sentences=2)
    assert summary.text == "".join(part for part in parts if part in texts(summary))
    assert len(summary.sentences) == 2


@each_objective
@pytest.mark.parametrize(
    "parts",
    [
        sentences_of(4, 4, 4, 4),
        ["It is so.", "We were there.", "They are not.", "You should be."],
        ["The river rose again."] * 6,
        ["?!", "* * *", "..."],
    ],
    ids=["nothing shared", "stop words", "all the same", "no terms"],
)
def test_degenerate_text_gives_a_summary_without_repeats(objective, parts):
    summary = summarize("\n\n".join(parts), sentences=2, objective=objective)
    assert np.isfinite(summary.result.value)
    assert 1 <= len(set(texts(summary))) == len(summary.sentences)


@each_objective
def test_a_sentence_that_articles_share_appears_once(objective):
    summary = summarize([f"{SHARED} {each}" for each in OTHERS], words=40, objective=objective)
    assert summary.text.count(SHARED) == 1


@pytest.mark.parametrize("objective", sorted(OBJECTIVES.keys() - {"saturated"}))  # It rewards them.
@pytest.mark.parametrize("split", [True, False])
def test_near_copies_are_not_both_chosen(objective, split):
    units = [SHARED, SHARED.replace("shortly", "just"), *OTHERS[:2]]
    summary = summarize(units, sentences=3, split=split, objective=objective)
    assert summary.text.count("eastern levee") == 1


def test_spans_tell_two_places_of_one_sentence_apart():
    document = f"{SHARED} {OTHERS[0]} {SHARED}"
    summary = summarize(document, words=100)
    (repeat,) = summary.set_aside
    assert (summary.sentences[0].start, repeat.start) == (0, document.rindex(SHARED))
    assert (repeat.text, repeat.reason) == (SHARED, "repeat")


def test_a_pronoun_brings_its_antecedent():
    document = f"{OTHERS[0]} Mayor Lund toured the flooded streets by boat. She {OTHERS[1].lower()}"
    scores = {"relevance": [2, 0, 9], "coverage_weight": 0, "sentences": 2}
    assert summarize(document, **scores).result.selected == (1, 2)
    assert summarize(document, clean=False, **scores).result.selected == (0, 2)


def test_spare_words_are_not_spent_on_a_filler_unless_it_is_asked_for():
    document = " ".join([SHARED, OTHERS[1], "Nobody rang the bells.", OTHERS[2]])
    assert summarize(document, words=16).text == SHARED
    assert "bells" in summarize(document, words=16, query="bells").text


def test_rules_give_way_before_the_summary_is_empty():
    heading = "Flood closes the valley road"
    assert summarize(f"{heading}\n\n{' '.join(OTHERS)}", words=6).text == heading


@each_objective
@pytest.mark.parametrize(
    ("query", "answer"),
    [("side effects", "constipation"), ("price", "6,000"), ("Who was excluded?", "pregnant")],
)
def test_a_summary_is_about_its_query(objective, query, answer):
    caps = {"words": 70, "sentences": 3}
    assert answer not in summarize(TRIAL, **caps).text
    assert answer in summarize(TRIAL, query=query, objective=objective, **caps).text


def test_a_query_that_matches_nothing_is_reported(caplog):
    plain = summarize(TRIAL, words=50).text
    assert summarize(TRIAL, words=50, query="Summarize the whole article.").text == plain
    assert not caplog.text
    assert summarize(TRIAL, words=50, query="volcanoes").text == plain
    assert "no word of the query" in caplog.text


def test_reading_order_opens_in_general_and_keeps_each_source_in_order():
    documents = [TRIAL[3], *TRIAL[:3]]
    reading, source = (summarize(documents, words=110, order=o) for o in ("reading", "source"))
    indices = [each.index for each in reading.sentences]
    assert [each.index for each in source.sentences] == list(source.result.selected)
    assert indices != sorted(indices)
    assert Prepared(documents).features(Settings()).words_before[indices[0]] == 0
    for document in range(len(documents)):
        own = [each.start for each in reading.sentences if each.document == document]
        assert own == sorted(own)


def test_no_other_source_comes_between_a_pronoun_and_its_antecedent():
    named = f"Mayor Lund toured the flooded streets by boat. He was calm. He {OTHERS[1].lower()}"
    summary = summarize([named, f"{OTHERS[0]} {OTHERS[2]}"], pin=[0, 4], ban=[1, 3], sentences=3)
    assert [each.index for each in summary.sentences] == [0, 2, 4]


def test_a_seed_of_zero_repeats_and_leaves_global_generators_alone():
    options = {"words": 60, "solver": "pso", "evaluations": 300, "seed": 0}
    first = summarize(FLOOD, **options).text
    random.seed(5)
    state = random.getstate()
    assert summarize(FLOOD, **options).text == first
    assert random.getstate() == state


def test_prepared_rebuilds_only_what_changed():
    prepared = Prepared(TRIAL)
    terms = prepared.terms(Settings(words=40))
    assert prepared.terms(Settings(words=90, solver="tabu")) is terms
    asked = Settings(words=40, query="price")
    assert prepared.summarize(asked).text == summarize(TRIAL, words=40, query="price").text


def test_two_thousand_sentences_are_proved():
    rng = np.random.default_rng(0)
    words = rng.zipf(1.3, (2000, 15)) % 5000
    document = " ".join("Item " + " ".join(f"w{word}x" for word in row) + "." for row in words)
    summary = summarize(document, words=100)
    assert (summary.problem.size, summary.result.status) == (2000, optsum.Status.OPTIMAL)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(
    any_documents,
    st.fixed_dictionaries(
        {"objective": st.sampled_from(list(OBJECTIVES)), "split": st.booleans()},
        optional={
            "words": st.integers(1, 30),
            "characters": st.integers(1, 150),
            "sentences": st.integers(1, 4),
            "query": st.sampled_from(["river", "the", "中国", ""]) | st.text(max_size=5),
            "clean": st.booleans(),
        },
    ),
)
def test_any_text_gives_a_summary_within_its_caps_or_a_true_reason(documents, options):
    try:
        summary = summarize(documents, **options)
    except InputError as error:
        blank = not "".join(documents).strip()
        assert str(error).startswith("there is no text" if blank else "no sentence fits")
        return
    assert summary.text.strip()
    assert count_words(summary.text) <= options.get("words", np.inf)
    assert len(summary.text) <= options.get("characters", np.inf)
    assert len(summary.sentences) <= options.get("sentences", np.inf)
    assert np.isfinite(summary.result.value)
    for each in summary.sentences:
        assert each.text == documents[each.document][each.start : each.end]


def test_a_selector_is_written_as_on_the_command_line():
    written = summarize(FLOOD, words=60, solver="pso:particles=3,iterations=2").result
    assert written.solver == "pso"
    assert written.evaluations < summarize(FLOOD, words=60, solver="pso").result.evaluations / 100
