"""Each scorer against numbers worked out by hand, or by its formula on a dense matrix."""

import datetime
import math
from itertools import permutations

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from optsum import Document, InputError, Prepared, Settings, UsageError
from optsum.objectives.scorers import clusters, indicators, scorer
from optsum.objectives.scorers.recency import recency
from optsum.objectives.scorers.signature import Signature, log_likelihood_ratio

# A large theme, a small one, and a sentence that shares nothing.
THEMES = [
    "river flood levee town",
    "river flood levee",
    "river flood rain rain storm night cloud",
    "flood levee town mayor",
    "river town levee boat pump",
    "violin concert hall",
    "violin concert ticket",
    "river flood town",
    "zebra",
]
FLOOD = [0, 1, 2, 3, 4, 7]


def features(units, **settings):
    return Prepared(units).features(Settings(**{"split": False, "language": "en", **settings}))


def scores(name, units, **settings):
    return scorer(name)(features(units, **settings))


def tfidf(units):
    words = sorted({word for unit in units for word in unit.split()})
    counts = np.array([[unit.split().count(word) for word in words] for unit in units])
    weighted = counts * np.log(len(units) / (counts > 0).sum(axis=0))
    return weighted / np.linalg.norm(weighted, axis=1, keepdims=True)


def pagerank(edges, landing=None, jump=0.15, votes=1):
    edges = edges - np.diag(edges.diagonal())
    landing = np.ones(len(edges)) if landing is None else landing
    steps = edges / np.maximum(edges.sum(axis=0), 1e-300) * votes
    rank = np.linalg.solve(np.eye(len(edges)) - (1 - jump) * steps, landing)
    return pytest.approx(rank / rank.sum(), abs=1e-7)


def test_position_starts_again_in_each_document():
    found = scores("position", ["Dogs bark. Cats purr. Cows low.", "Owls hoot."], split=True)
    assert found == pytest.approx([1, 2**-0.5, 3**-0.5, 1])


def test_probability_is_the_mean_over_content_words():
    found = scores("probability", ["the cat and the dog", "cats", "a cat, a cow", "of the"])
    assert found == pytest.approx([2 / 5, 3 / 5, 2 / 5, 0])


def test_luhn_takes_the_best_cluster_and_breaks_it_after_four_other_words():
    units = ["cat of cat cat", "cat a b c d cat", "cat e f g h j cat", "dog"]
    assert scores("luhn", units) == pytest.approx([9 / 4, 4 / 6, 1, 0])


def test_centroid():
    idf = np.log([3 / 2, 3, 3])  # cat, dog, owl
    whole = idf * [2, 1, 1] / np.linalg.norm(idf * [2, 1, 1])
    expected = [whole[0], whole[:2] @ idf[:2] / np.linalg.norm(idf[:2]), whole[2]]
    assert scores("centroid", ["cat", "cat dog", "owl"]) == pytest.approx(expected)


def test_query():
    assert scores("query", ["cat", "dog cow", "owl"], query="dogs") == pytest.approx(
        [0, 0.5**0.5, 0]
    )


def test_embedding_without_a_query_is_closeness_to_the_mean():
    found = scores("embedding", ["cat", "dog", "owl"], embeddings=[[2, 0], [1, 0], [0, 5]])
    assert found == pytest.approx([2 / 3, 2 / 3, 1 / 3])


def test_log_likelihood_ratio_is_the_g_statistic_of_words_more_frequent_here():
    table = [[12, 88], [30, 9970]]
    expected = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
    found = log_likelihood_ratio(np.array([12, 1]), 100, np.array([30, 900]), 10_000)
    assert found == pytest.approx([expected, 0])


def test_signature_words_depend_on_the_background():
    text = features(["levee levee market", "levee market market market", "market levee"])
    assert Signature("markets rose " * 500).scores(text) == pytest.approx([2 / 3, 1 / 4, 1 / 2])
    assert Signature(["levees fell"] * 500).scores(text) == pytest.approx([1 / 3, 3 / 4, 1 / 2])
    for background in ("", [3]):
        with pytest.raises(InputError, match="background"):
            Signature(background)


def test_signature_without_a_background_takes_long_repeated_words():
    units = ["earthquake earthquake day", "earthquake man", "earthquake", "old car"]
    assert scores("signature", units) == pytest.approx([2 / 3, 1 / 2, 1, 0])


def test_lsa_is_length_in_the_leading_singular_vectors():
    units = [f"{first} {second}" for first, second in permutations(THEMES[:5], 2)][:17]
    units = [" ".join(unit.split()[index % 3 :]) for index, unit in enumerate(units)]
    left, strengths, _ = np.linalg.svd(tfidf([*units, "violin", "violin"]))
    expected = np.linalg.norm(left[:, :2] * strengths[:2], axis=1)
    assert scores("lsa", [*units, "violin", "violin"]) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("name", ["nmf", "lda"])
def test_two_pure_topics_score_in_the_ratio_of_their_sizes(name):
    found = scores(name, ["river flood levee town"] * 12 + ["violin concert hall ticket"] * 4)
    expected = [1] * 12 + [1 / 3] * 4
    assert found / found.max() == pytest.approx(expected, abs=0.01 if name == "nmf" else 0.15)


def test_lexrank():
    assert scores("lexrank", THEMES) == pagerank(tfidf(THEMES) @ tfidf(THEMES).T)


def test_textrank_with_many_lengths():
    random = np.random.default_rng(0)
    units = [" ".join(f"w{k}" for k in random.integers(300, size=n)) for n in range(2, 60)]
    words = [unit.split() for unit in units]
    edges = [[len({*a} & {*b}) / math.log(len(a) * len(b)) for a in words] for b in words]
    assert scores("textrank", units) == pagerank(np.array(edges))


def test_a_query_biases_the_walk():
    vectors, asked = tfidf(THEMES), scores("query", THEMES, query="ticket")
    assert scores("lexrank", THEMES, query="ticket") == pagerank(vectors @ vectors.T, asked, 0.7)
    assert list(np.argsort(-scores("textrank", THEMES, query="ticket"))[:2]) == [6, 5]


def test_dates_weight_the_walk():
    dates = ["2024-01-01"] * 5 + ["2024-01-21"] * 2 + ["2024-01-11"] * 2
    recent = np.array([1 / 4] * 5 + [1] * 2 + [1 / 2] * 2)
    cosines = tfidf(THEMES) @ tfidf(THEMES).T
    assert scores("lexrank", THEMES, dates=dates) == pagerank(cosines, recent, votes=recent)
    assert scores("textrank", THEMES).argmax() in FLOOD
    assert scores("textrank", THEMES, dates=dates).argmax() in (5, 6)


def test_documents_own_dates_serve_if_all_have_one():
    dated = [Document("cat", date="2024-01-01"), Document("dog", date="2024-01-21")]
    assert recency(features(dated)) == pytest.approx([1 / 4, 1])
    assert recency(features([*dated, "owl"])) == pytest.approx([1, 1, 1])


def test_dates_of_any_kind_and_zone():
    dates = [datetime.date(2024, 3, 1), "2024-03-02T02:00+02:00", np.datetime64("2024-03-01T12")]
    assert recency(features(THEMES[:3], dates=dates)) == pytest.approx([0.5, 1, 0.5**0.5])
    with pytest.raises(UsageError, match=r"ISO 8601.*'01/02/2024'"):
        recency(features(THEMES[:1], dates=["01/02/2024"]))
    with pytest.raises(UsageError, match=r"each document \(2\), not 1"):
        recency(features(THEMES[:2], dates="2024-01-01"))


def theme_vectors():
    theme = clusters.themes(features(THEMES))[0]
    assert theme[5] == theme[6] not in theme[FLOOD]
    sums = np.array([tfidf(THEMES)[theme == each].sum(axis=0) for each in range(3)])
    return theme, sums / np.linalg.norm(sums, axis=1, keepdims=True)


def test_cluster_walk():
    (theme, centres), vectors = theme_vectors(), tfidf(THEMES)
    whole = vectors.sum(axis=0) / np.linalg.norm(vectors.sum(axis=0))
    standing = (centres @ whole)[theme] * (vectors * centres[theme]).sum(axis=1)
    edges = vectors @ vectors.T * np.add.outer(standing, standing) / 2
    assert scores("cluster-walk", THEMES) == pagerank(edges)


def test_cluster_hits():
    links, authority = tfidf(THEMES) @ theme_vectors()[1].T, np.ones(len(THEMES))
    for _ in range(200):
        authority = links @ (links.T @ authority)
        authority /= authority.max()
    found = scores("cluster-hits", THEMES)
    assert found / found.max() == pytest.approx(authority, abs=1e-6)


def test_indicators():
    document = (
        "Levee breach\n\nThe levee breach cost 40 homes. "
        'Mayor Ann Berg said "homes will return". In conclusion, nobody knows.'
    )
    text = features([document], split=True, query="mayor")
    found = indicators.indicators(text)
    assert tuple(found) == indicators.INDICATORS
    expected = {
        "query": [0, 0, 1, 0],
        "length": np.array([2, 6, 7, 4]) / 30,
        "numbers": [0, 1 / 6, 0, 0],
        "names": [0, 0, 2 / 7, 0],
        "cues": [0, 0, 0, 1],
        "quotation": [0, 0, 1, 0],
        "paragraph": [1, 1, 0, 0],
        "title": [1, (2 / 11) ** 0.5, 0, 0],
        "bushy_path": [1, 1, 0, 0],  # "homes" alone is too weak a link.
    }
    for name, values in expected.items():
        assert found[name] == pytest.approx(values), name
    title, homes = (2 / 11) ** 0.5, (11 * 21) ** -0.5
    aggregate = np.array([title, title + homes, homes, 0]) / (title + homes)
    assert found["aggregate_similarity"] == pytest.approx(aggregate)
    assert scorer("features")(text)[3] == pytest.approx(2 / 2 + 0.5 * 4 / 30 + 0.5)
