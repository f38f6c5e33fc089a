import numpy as np

from optsum.studies.folds import deal_folds


def test_groups_stay_whole_and_folds_are_even():
    groups = [0] * 6 + list(range(1, 13))
    folds = deal_folds(groups, 3, seed=0)
    assert len(set(folds[:6])) == 1
    assert np.bincount(folds).tolist() == [6, 6, 6]


def test_the_seed_alone_decides():
    first, again, other = (deal_folds(range(20), 4, seed).tolist() for seed in (1, 1, 2))
    assert first == again != other


def test_there_are_no_more_folds_than_groups():
    assert sorted(deal_folds([0, 1, 0], 5, seed=0)) in ([0, 0, 1], [0, 1, 1])
