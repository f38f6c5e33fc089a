import numpy as np

from optsum.text.analysis import analyze
from optsum.text.rules import near_duplicates


def duplicates(*documents):
    return near_duplicates(analyze(documents)).tolist()


def test_near_copies_and_contained_sentences_conflict():
    assert duplicates(
        "The dam broke on Monday and flooded three villages, officials said.",
        "Crews moved forty tonnes of sand before dawn.",
        "Officials said the dam broke Monday, flooding three nearby villages.",
        "Working by torchlight in heavy rain, crews moved forty tonnes of sand before dawn and "
        "saved the library, the school and most of Main Street.",
        "The dam was built in 1950 to supply three villages with power.",
    ) == [[0, 2], [1, 3]]


def alike(count):
    return " ".join(
        f"Heavy rain flooded the old town bridge near marker {n}." for n in range(count)
    )


def test_every_pair_of_a_small_crowd_conflicts():
    assert len(duplicates(alike(60))) == 60 * 59 // 2


def test_a_large_crowd_gives_few_pairs_that_reach_every_member():
    pairs = near_duplicates(analyze([alike(20_000)]))
    assert len(pairs) < 10 * 20_000
    assert len(np.unique(pairs)) == 20_000
