"""What holds for every scorer, and the ways to ask for one."""

import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import optsum
from optsum import InputError, Prepared, Settings, UsageError
from optsum.objectives.recipes.registry import OBJECTIVES
from optsum.objectives.scorers import SCORERS, score

FLOOD = [path.read_text("utf-8") for path in sorted(Path("instances/flood").glob("*.txt"))]
STANDALONE = [name for name in SCORERS if name not in ("query", "embedding")]
AWKWARD = {
    "one sentence": ["The river rose."],
    "no terms": ["?!", "..."],
    "only stop words": ["It is so.", "And so it was."],
    "no shared words": ["Cats purr.", "Dogs bark.", "Owls hoot.", "Cows low."],
    "all the same": ["The river rose."] * 20,
    "two kinds": ["River rose.", "Prices fell."] * 20,
    "one shared word": ["River rose.", "River fell.", "Owls hoot."],
    "an empty unit": ["", "River rose.", "River fell.", "Owls hoot."],
    "Chinese": ["河水上涨了。", "河水淹没了城镇。", "市长发表讲话。"],
}


def flood(**settings):
    return Prepared(FLOOD).features(Settings(**settings))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", STANDALONE)
def test_awkward_texts_get_scores_from_0_to_1(name):
    for kind, units in AWKWARD.items():
        for query in (None, "river"):
            found = score(name, Prepared(units).features(Settings(split=False, query=query)))
            assert found.shape == (len(units),), kind
            assert found.min() >= 0 and found.max() == 1, kind


@pytest.mark.parametrize("name", STANDALONE)
def test_scores_repeat_and_a_query_moves_them(name):
    plain, asked = score(name, flood()), score(name, flood(query="cattle"))
    assert np.array_equal(plain, score(name, flood()))
    assert "cattle" in flood().text.texts[np.argmax(asked - plain)].lower()


@pytest.fixture(scope="module")
def long_text():
    words = np.random.default_rng(0).zipf(1.3, size=(6000, 8)) % 5000
    units = [" ".join(f"w{word}" for word in row) for row in words]
    features = Prepared(units).features(Settings(split=False, language="en"))
    for name in ("nmf", "cluster-hits"):
        score(name, flood())  # Imports are not counted.
    return features


@pytest.mark.parametrize("name", [name for name in STANDALONE if name != "lda"])
def test_no_matrix_of_all_pairs_is_made(name, long_text):
    tracemalloc.start()
    score(name, long_text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(long_text.text) ** 2 / 4


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_every_scorer_changes_every_objective(objective):
    prepared, values = Prepared(FLOOD), set()
    for name in [None, *STANDALONE]:
        problem = prepared.task(Settings(objective=objective, relevance=name, words=60)).problem
        values.add(round(problem.value([1, 12, 25]), 9))
    assert len(values) == len(STANDALONE) + 1


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_a_function_steers_every_objective(objective):
    def about_cattle(sentences):
        return ["cattle" in sentence.lower() for sentence in sentences]

    settings = {"objective": objective, "words": 50}
    assert "cattle" in optsum.summarize(FLOOD, relevance=about_cattle, **settings).text.lower()


def test_a_blend_is_a_weighted_sum_of_rescaled_scores():
    def lengths(sentences):
        return [len(sentence) for sentence in sentences]

    text = flood()
    expected = 3 * score("luhn", text) + score("position", text)
    for blend in ("luhn:3, position", {"luhn": 1.5, "position": 0.5, "lsa": 0}):
        assert score(blend, text) == pytest.approx(expected / expected.max())
    expected = score("luhn", text) + 2 * score(lengths, text)
    assert score({"luhn": 1, lengths: 2}, text) == pytest.approx(expected / expected.max())


def test_a_blend_can_say_how_much_the_query_counts():
    asked = flood(query="cattle")
    assert score("luhn", asked) == pytest.approx(score("luhn,query", asked))
    assert score("luhn,query:0", asked) == pytest.approx(score("luhn", flood()))


@pytest.mark.parametrize(
    ("relevance", "error", "message"),
    [
        ("lexrnak", UsageError, "unknown relevance 'lexrnak'; choose from position"),
        ("luhn,lexrnak:0", UsageError, "unknown relevance"),
        ("", UsageError, "unknown relevance"),
        ("luhn:much", UsageError, "not a blend"),
        ("luhn,luhn:2", UsageError, "twice"),
        ("luhn:-1", UsageError, "at least 0"),
        ("luhn:nan", UsageError, "at least 0"),
        ({"luhn": 0}, UsageError, "not all 0"),
        ("query", UsageError, "needs a query"),
        ("embedding", UsageError, "needs embeddings"),
        (lambda sentences: [1, 2], InputError, "one number for each sentence"),
        (lambda sentences: [np.nan] * len(sentences), InputError, "NaN"),
    ],
)
def test_faults_are_named(relevance, error, message):
    with pytest.raises(error, match=message):
        optsum.summarize(FLOOD, relevance=relevance)
