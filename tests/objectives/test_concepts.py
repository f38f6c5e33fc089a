"""Concepts, their weights, and the fit of those weights."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from optsum import Document, InputError, Prepared, Settings, UsageError, summarize
from optsum.objectives.coefficients import COEFFICIENTS
from optsum.objectives.concepts import find_concepts
from optsum.objectives.fitting import Example, example, fit
from optsum.objectives.query import subject
from optsum.objectives.salience import concept_weights, levels
from optsum.text.analysis import analyze
from tests.samples import FLOOD, TRIAL, sentences_of


def features_of(documents, **settings):
    return Prepared(documents).features(Settings(language="en", **settings))


def weigher(documents, **settings):
    features = features_of(documents, **settings)
    concepts, weights = features.concepts, concept_weights(features)

    def weight(phrase):
        first, last = features.text.encode(phrase)
        found = (concepts.first == first) & (concepts.last == last) & ~concepts.is_unigram
        return weights[found].item()

    return weight


def test_concepts_are_each_sentences_bigrams_and_content_words():
    features = features_of(FLOOD)
    text, concepts = features.text, features.concepts
    expected = defaultdict(set)
    for index, (start, end) in enumerate(pairwise(text.offsets)):
        stems = text.tokens[start:end].tolist()
        for key in [*pairwise(stems), *((stem,) for stem in stems if not text.is_stop[stem])]:
            expected[key].add(index)
    rows = concepts.coverage(np.ones(len(concepts))).toarray()
    keys = zip(concepts.first, concepts.last, concepts.is_unigram, strict=True)
    found = {
        (first,) if unigram else (first, last): set(row.nonzero()[0])
        for (first, last, unigram), row in zip(keys, rows, strict=True)
    }
    assert found == expected


def test_every_signal_has_a_coefficient_and_every_coefficient_a_signal():
    talk = "\n".join(f"{'AB'[at % 2]}nn: {line}" for at, line in enumerate(sentences_of(*[9] * 6)))
    features = features_of(
        [*FLOOD, talk, Document("The levee held.", title="Levee")], query="levee"
    )
    names = [name for signals, _ in levels(features) for name, _ in signals]
    assert sorted(names) == sorted(COEFFICIENTS)


def test_early_and_repeated_pairs_weigh_more():
    filler = " ".join(sentences_of(*[20] * 12))
    weight = weigher(
        f"Crews shut harbour gates today. {filler} Police found stolen copper there. "
        "Thieves sold stolen copper abroad. Judges heard tearful pleas later."
    )
    assert weight("harbour gates") > weight("tearful pleas") < weight("stolen copper")


def test_in_a_cluster_agreement_outweighs_one_documents_repetition():
    filler = iter(sentences_of(*[12] * 60))
    agreed = [f"{next(filler)} {next(filler)[:-1]} harbour gates." for _ in range(9)]
    insistent = " ".join(f"{next(filler)[:-1]} stolen copper." for _ in range(9))
    weight = weigher([insistent, *agreed])
    assert weight("harbour gates") > 2 * weight("stolen copper")


def test_a_query_raises_the_pairs_near_it():
    plain, asked = weigher(TRIAL), weigher(TRIAL, query="side effects")
    assert asked("were nausea") / asked("bus driver") > plain("were nausea") / plain("bus driver")


@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("Describe the role of insulin in the story", "the of insulin"),
        ("What did the mayor say about the plot?", "What did the mayor about the plot?"),
        ("Summarize the whole meeting.", ""),
        ("think tanks", "think tanks"),
    ],
)
def test_the_wording_of_a_request_is_not_its_subject(query, kept):
    assert subject(query).split() == kept.split()


@pytest.mark.parametrize("model", [{"colour": 1}, {"early": np.nan}, {"early": "1"}])
def test_faulty_coefficients_are_named(model):
    with pytest.raises(InputError, match=next(iter(model))):
        summarize(FLOOD, model=model)


@pytest.mark.parametrize("objective", ["pairwise", "mcmr", "facility"])
def test_coefficients_that_could_have_no_effect_are_refused(objective):
    with pytest.raises(UsageError, match="concepts"):
        summarize(FLOOD, model=COEFFICIENTS, objective=objective)


def test_the_fit_recovers_the_coefficients_that_made_its_data():
    rng = np.random.default_rng(0)
    truth = rng.normal(size=len(COEFFICIENTS)) / 3
    signals, copies = rng.normal(size=(500, len(truth))), rng.integers(1, 4, 500)
    mass = copies * np.exp(signals @ truth)
    fitted = fit([Example(signals, copies, mass @ signals / mass.sum())], prior={}, pull=1e-9)
    assert list(fitted.values()) == pytest.approx(truth, abs=0.01)


def test_a_fit_learns_where_references_come_from():
    endings = [each.strip().split("\n\n")[-1] for each in FLOOD + TRIAL]
    pairs = zip(FLOOD + TRIAL, endings, strict=True)
    examples = [example(features_of(document), [ending]) for document, ending in pairs]
    fitted = fit(examples, pull=0.01, fixed=["name"])
    assert fitted["name"] == COEFFICIENTS["name"]
    assert summarize(FLOOD[0], sentences=1).text not in endings[0]
    assert summarize(FLOOD[0], sentences=1, model=fitted).text in endings[0]


def test_references_that_share_nothing_teach_nothing():
    # Both words are in the text, but not as neighbours.
    nothing = example(features_of("The river rose."), ["River zebra rose."])
    with pytest.raises(InputError, match="no reference shares"):
        fit([nothing])


def test_a_vocabulary_too_large_to_pack_gives_the_same_concepts():
    text = analyze(FLOOD)
    packed, sorted_apart = find_concepts(text), find_concepts(replace(text, stems=range(2**30)))
    for part in ("first", "last", "is_broken", "count", "holders"):
        assert np.array_equal(getattr(packed, part), getattr(sorted_apart, part))
