"""Caps, minimums, shares and `cover`, and the caller's own units, scores and vectors."""

from itertools import combinations

import numpy as np
import pytest

from optsum import InputError, UsageError, solve, summarize
from tests.samples import FLOOD, sentences_of

TOTAL = sum(len(each.split()) for each in FLOOD)


def pieces(string):
    """A token is four characters, spaces included, so counts do not add up across joins."""
    return -(-len(string) // 4)


def words_by_document(summary):
    documents = [each.document for each in summary.sentences]
    return np.bincount(documents, [len(each.text.split()) for each in summary.sentences], 5)


def test_a_cap_between_the_lengths_of_sentences():
    summary = summarize(" ".join(sentences_of(5, 12, 40)), words=20)
    assert 12 <= len(summary.text.split()) <= 20


def test_a_ratio_that_fits_nothing_says_what_would_work():
    with pytest.raises(InputError, match=r"shortest has 9 words \(cap: 8\); a budget of 9 words"):
        summarize(" ".join(sentences_of(9, 10, 11, 12)), ratio=0.2)


CAPS = {"words": 70, "characters": 330, "tokens": 75, "sentences": 3, "ratio": 0.07}


@pytest.mark.parametrize("names", [c for n in (1, 2, 5) for c in combinations(CAPS, n)], ids=str)
def test_caps_hold_in_any_combination(names):
    summary = summarize(FLOOD, tokenizer=pieces, **{name: CAPS[name] for name in names})
    words = len(summary.text.split())
    sizes = {
        "words": words,
        "characters": len(summary.text),
        "tokens": pieces(summary.text),
        "sentences": len(summary.sentences),
        "ratio": words / TOTAL,
    }
    assert 0.8 < max(sizes[name] / CAPS[name] for name in names) <= 1


def test_without_a_cap_a_fifth_is_kept():
    assert summarize(FLOOD).caps == {"words": TOTAL // 5}


def test_joining_spaces_count_and_the_last_sentence_needs_none():
    parts = sentences_of(3, 3, 3)
    exact = len(" ".join(parts[:2]))
    assert len(summarize(" ".join(parts), characters=exact).sentences) == 2
    assert len(summarize(" ".join(parts), characters=exact - 1).sentences) == 1


@pytest.mark.parametrize("cap", range(30, 130, 11))
def test_a_token_cap_holds_where_joins_cost_more_than_they_seemed_to(cap):
    def count(string):
        return len(string.split()) + 6 * max(string.count(". ") - 1, 0)

    assert cap / 2 < count(summarize(FLOOD, tokens=cap, tokenizer=count).text) <= cap


def test_a_text_that_only_seemed_to_fit_whole_is_cut():
    def count(string):
        return len(string.split()) + 5 * (string.count(".") > 2)

    summary = summarize(" ".join(sentences_of(4, 4, 4)), tokens=12, tokenizer=count)
    assert len(summary.sentences) == 2


@pytest.mark.parametrize(
    "options",
    [
        {"words": 0},
        {"words": 2.5},
        {"sentences": True},
        {"ratio": 1.5},
        {"alpha": -0.1},
        {"cover": 0},
        {"tokens": 50},
        {"order": "best"},
        {"objective": "rouge"},
        {"coverage_weight": 0},
        {"pin": [999]},
        {"ban": "3"},
        {"max_share": 2},
        {"min_share": 0.5},
        {"minimum_words": 90, "words": 50},
    ],
    ids=str,
)
def test_wrong_settings_are_named(options):
    with pytest.raises(UsageError, match=next(iter(options)).removesuffix("_weight")):
        summarize(FLOOD, **options)


def test_own_units_are_never_split_or_rewrapped():
    units = ["First part. Second\npart of it.", "Another unit. With two stops.", "A third one."]
    summary = summarize(units, split=False, sentences=2, relevance=[1, 1, 0], coverage_weight=0)
    assert summary.text == "\n\n".join(units[:2])


@pytest.mark.parametrize("scores", [[0.1, 0.9, 0.2, 0.8], [-9, -1, -8, -2]])
def test_own_scores_decide_between_equals(scores):
    summary = summarize(sentences_of(6, 6, 6, 6), split=False, words=12, relevance=scores)
    assert summary.result.selected == (1, 3)


@pytest.mark.parametrize(("weight", "selected"), [(0, (0, 1)), (1, (0, 2))])
def test_own_vectors_reveal_redundancy_at_any_weight_but_zero(weight, selected):
    summary = summarize(
        sentences_of(6, 6, 6),
        split=False,
        sentences=2,
        objective="pairwise",
        relevance=[1, 0.9, 0.6],
        embeddings=[[1, 0], [1, 0.05], [0, 1]],
        redundancy_weight=weight,
    )
    assert summary.result.selected == selected


@pytest.mark.parametrize("name", ["relevance", "embeddings"])
def test_own_numbers_of_the_wrong_shape_are_named(name):
    with pytest.raises(InputError, match=name):
        summarize(sentences_of(6, 6, 6), split=False, words=6, **{name: [1, 2]})


def test_pins_outrank_the_rules_and_bans_hold():
    free = summarize(FLOOD, words=60)
    heading = next(each.index for each in free.set_aside if each.reason == "heading")
    chosen = summarize(FLOOD, words=60, pin=[heading], ban=free.result.selected).result.selected
    assert heading in chosen
    assert not set(chosen) & set(free.result.selected)


def test_a_pinned_blank_is_no_summary():
    assert summarize(["", "?", "! !"], split=False, words=1, pin=[0]).text == "?"


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"pin": [0, 1]}, InputError, "pinned sentences have 12 words"),
        ({"ban": [0, 1, 2]}, InputError, "every sentence is banned"),
        ({"pin": [1], "ban": [1]}, UsageError, "both pinned and banned"),
        ({"minimum_words": 7}, InputError, "no summary meets"),
    ],
)
def test_impossible_demands_are_explained(options, error, message):
    with pytest.raises(error, match=message):
        summarize(sentences_of(6, 6, 6), split=False, words=10, **options)


def test_a_minimum_outweighs_redundancy():
    options = {"objective": "pairwise", "redundancy_weight": 1000, "words": 120}
    assert len(summarize(FLOOD[0], **options).text.split()) < 110
    assert 110 <= len(summarize(FLOOD[0], minimum_words=110, **options).text.split()) <= 120


def test_shares_cap_and_guarantee_each_document():
    free = words_by_document(summarize(FLOOD, words=150))
    assert free.max() > 36 and free.min() < 21
    assert words_by_document(summarize(FLOOD, words=150, max_share=0.24)).max() <= 36
    assert words_by_document(summarize(FLOOD, words=150, min_share=0.14)).min() >= 21


def test_chunks_of_one_source_have_one_share():
    options = {"split": False, "words": 12, "relevance": [9, 8, 1], "max_share": 0.5}
    assert summarize(sentences_of(6, 6, 6), **options).result.selected == (0, 1)
    assert summarize(sentences_of(6, 6, 6), sources=list("aab"), **options).result.selected == (
        0,
        2,
    )


@pytest.mark.parametrize("share", [0.2, 0.5])
def test_cover_gives_the_shortest_summary_that_reaches_the_share(share):
    summary = summarize(FLOOD, cover=share)
    problem, words = summary.problem, len(summary.text.split())
    target = share * problem.value(np.setdiff1d(np.arange(problem.size), problem.exclude))
    assert summary.result.status == "optimal"
    assert solve(problem.replace(budget=words - 1)).value < target <= summary.result.value


def test_cover_stops_at_a_cap_and_says_so(caplog):
    assert len(summarize(FLOOD, cover=0.9, words=40).text.split()) <= 40
    assert "no more fits" in caplog.text


def test_cover_needs_coverage():
    with pytest.raises(UsageError, match="coverage term"):
        summarize(FLOOD, cover=0.5, objective="pairwise")


def test_a_minimum_holds_where_words_merge_at_a_join():
    documents = "red fox ran。blue hen sat。red fox and blue hen。"
    options = {"relevance": [1, 1, 0], "coverage_weight": 0, "clean": False, "sentences": 2}
    assert summarize(documents, **options).lengths["words"] == 5
    assert summarize(documents, minimum_words=6, **options).lengths["words"] >= 6
