"""The scorers that build a structure over the text, on texts small enough to work out by hand."""

import math
from itertools import combinations

import numpy as np
import pytest
from scipy import sparse

from optsum.objectives.scorers import (
    activation,
    causal,
    chains,
    cst,
    graphsum,
    lattice,
    rank_cluster,
    set_type,
)
from optsum.objectives.scorers.set_type import SetType
from optsum.objectives.similarity import similar_pairs
from tests.objectives.scorers.test_known_answers import FLOOD, THEMES, features, pagerank, scores

HOLDS = np.random.default_rng(0).random((12, 6)) < 0.5


def test_chains_reward_the_sentence_that_introduces_each():
    document = "River flood. Violin hall. River flood. Zebra. Violin hall. River flood."
    # Strengths are 6 - 2 and 4 - 2, and the second chain is weak.
    expected = [4, 2 / 4, 4 / 2, 0, 2 / 4 / 2, 4 / 3]
    found = features([document], split=True)
    found.prose = np.ones(6, dtype=bool)
    assert chains.chains(found) == pytest.approx(expected)


def test_embeddings_chain_words_that_never_meet():
    units, terms = ["car", "car", "auto", "auto", "owl", "owl"], np.arange(3)
    assert chains.chain_of(features(units), terms).tolist() == [0, 1, 2]
    vectors = [[1, 0]] * 4 + [[0, 1]] * 2
    assert chains.chain_of(features(units, embeddings=vectors), terms).tolist() == [0, 0, 1]


def test_frequent_sets_are_those_found_by_enumeration():
    members, holders = graphsum.frequent_sets(sparse.csr_array(HOLDS, dtype=float))
    found = [tuple(row.nonzero()[0]) for row in members.toarray()]
    every = (each for size in (1, 2, 3) for each in combinations(range(6), size))
    assert sorted(found) == sorted(each for each in every if HOLDS[:, each].all(axis=1).sum() > 1)
    assert holders.T.toarray().tolist() == [HOLDS[:, each].all(axis=1).tolist() for each in found]


def test_graphsum_ranks_by_positive_links_and_discounts_by_negative_ones():
    # The sets are cat, dog, owl and {cat, dog}. Cat and dog attract; owl repels all three.
    edges = np.zeros((4, 4))
    edges[0, 1] = edges[1, 0] = 1
    rank = pagerank(edges).expected * [2 / 3, 2 / 3, 1 / 4, 1 / 2]
    expected = [rank[[0, 1, 3]].sum() / 2**0.5] * 4 + [rank[2]] * 4
    assert scores("graphsum", ["cat dog"] * 4 + ["owl"] * 4) == pytest.approx(expected)


def test_progressive_takes_the_general_before_the_specific():
    # "Storm" subsumes "roof" and "tile", so unit 0 counts for nothing until a storm is said.
    units = ["roof tile", "storm", "storm roof tile a a a a a a a a a a a a a", "storm", "owl"]
    units += [units[2], "storm"]
    found = scores("progressive", units)
    assert found[[1, 0]] == pytest.approx([1, 2**-0.5])


def test_the_lattices_nodes_are_the_closed_sets_from_the_largest_down():
    holders = [sum(1 << int(row) for row in column.nonzero()[0]) for column in HOLDS.T]
    found = list(lattice.nodes(holders))
    closed = set()
    for words in (each for size in range(1, 7) for each in combinations(range(6), size)):
        if (rows := HOLDS[:, words].all(axis=1)).sum() > 1:
            closed.add(tuple(HOLDS[rows].all(axis=0).nonzero()[0]))
    assert sorted(tuple(words) for words, _ in found) == sorted(closed)
    sizes = [sentences.bit_count() for _, sentences in found]
    assert sizes == sorted(sizes, reverse=True)


def test_lattice():
    cat, dog = math.log(4 / 3), math.log(2)
    top, below = cat * math.log(3), (cat + dog) * math.log(2)
    expected = [(top + below) / 2**0.5] * 2 + [top, 0]
    assert scores("lattice", ["cat dog", "cat dog", "cat", "owl"]) == pytest.approx(expected)


def test_context_lifts_a_sentence_by_its_neighbour():
    found = scores("context", ["River flood town. Zebra. Violin. Owl. River."], split=True)
    assert (found >= 1).tolist()[:2] == [True, True] and found[2] < 1
    assert found[1] == pytest.approx(1 + 2**-0.5 / 4)  # Its place is all that it has.


def test_a_cause_is_the_most_alike_of_the_sentences_just_before():
    told = "The levee was weak. Owls hoot at night. {} the levee broke. Cats purr all day."
    linked, plain = (features([told.format(word)], split=True) for word in ("Thus", "Later"))
    assert causal.causal_links(linked).tolist() == [[2, 0]]
    assert not len(causal.causal_links(plain))


def test_causal_is_pagerank_over_the_links():
    found = scores(
        "causal", ["Rain fell all day. Owls hoot. Roads shut because dams burst."], split=True
    )
    assert found == pagerank(np.array([[0, 0, 0], [0, 0, 1], [0, 1, 0]]))


def test_ranking_and_clustering_mend_a_wrong_first_guess():
    rows = features(THEMES[:8]).tfidf
    guess = np.eye(2)[[0, 1, 0, 0, 0, 1, 1, 0]]
    membership, _ = rank_cluster.refine(rows, guess)
    assert (membership.argmax(axis=1) == 0).nonzero()[0].tolist() == FLOOD


def test_the_ensemble_shares_rank_out_by_the_clusters_sizes():
    found = scores("rank-cluster", ["river flood levee town"] * 6 + ["violin hall cello bow"] * 2)
    assert [found[:6].sum(), found[6:].sum()] == pytest.approx([6, 2], abs=0.05)


def test_activation_fades_along_words_and_jumps_to_the_same_word():
    document = "Levee broke town. Owls hoot.\n\nCats purr.\n\nDogs bark.\n\nTown slept."
    found = features([document, "The town."], split=True, query="levee")
    weights = np.log1p(found.frequency) * (1 + found.idf)
    costs = {"leve": (0, 0), "town": (0, 0.4), "owl": (1, 1.4), "cat": (2, 3.6), "slept": (4, 1.6)}
    active = activation.active_words(found).toarray()
    for stem, (sentence, cost) in costs.items():
        column = found.text.stems.index(stem)
        assert active[sentence, column] == pytest.approx(weights[column] * math.exp(-cost)), stem
    assert not active[5].any()  # Each document has a graph of its own.


QUAKE = "A strong earthquake shook {} at dawn. Rescuers searched the rubble of {}."
SETS = {
    SetType.ONE_EVENT: [QUAKE.format("Lima", "Peru"), "Aid has reached Lima, in Peru."],
    SetType.LIKE_EVENTS: [QUAKE.format("Lima", "Peru"), QUAKE.format("Kobe", "Japan")],
    SetType.LOOSE: [QUAKE.format("Lima", "Peru"), "Violins sell well in Vienna. Cellos do not."],
}


@pytest.mark.parametrize("kind", SetType)
def test_the_type_of_a_set(kind):
    assert set_type.classify(features(SETS[kind], split=True)) is kind
    found = scores("set-type", SETS[kind], split=True)
    # Only in one event may a document go without a sentence of the top score.
    assert np.isclose(found, found.max()).sum() == (1 if kind is SetType.ONE_EVENT else 2)


def test_cross_document_relations():
    units = [
        "The levee failed at dawn.",
        "At dawn the levee failed.",
        "Soldiers brought sandbags.",
        "Soldiers brought sandbags and pumps.",
        "Farmers lost cattle and sheep.",
        "Farmers lost potatoes and wheat.",
        "Rescuers saved 300 pupils.",
        "Rescuers saved 450 pupils.",
        "Owls hoot.",
    ]
    links = cst.links(found := features(units))
    relations = [cst.Relation(each).name for each in links.relation]
    assert relations == ["IDENTITY", "SUBSUMPTION", "OVERLAP", "CONFLICT"]
    assert [links.first.tolist(), links.second.tolist()] == [[0, 3, 4, 6], [1, 2, 5, 7]]
    tie_break = 0.2 * found.centrality() / found.centrality().max()
    expected = [1, 1, 0.5, 1, links.cosine[2], links.cosine[2], 0.5, 0.5, 0]
    assert cst.cst(found) - tie_break == pytest.approx(expected)


def test_similar_pairs_are_each_rows_nearest_in_other_sources():
    rows = sparse.random_array((300, 40), density=0.1, rng=0, format="csr")
    source = np.arange(300) % 7
    products = (rows @ rows.T).toarray() * (source[:, None] != source)
    nearest = [(i, j) for i, row in enumerate(products) for j in np.argsort(-row)[:3]]
    expected = {tuple(sorted(pair)) for pair in nearest if products[pair] >= 0.5}
    assert list(zip(*similar_pairs(rows, 0.5, 3, source), strict=True)) == sorted(expected)
