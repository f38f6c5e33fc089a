"""The folds of a cross-validation."""

from collections.abc import Sequence

import numpy as np


def deal_folds(groups: Sequence[int], folds: int, seed: int) -> np.ndarray:
    """Each topic's fold, from 0. A group stays whole, so there are no more folds than groups."""
    from sklearn.model_selection import GroupKFold

    # Its own shuffle evens out groups and not topics, so the groups are renamed at random instead.
    names = np.random.default_rng(seed).permutation(max(groups) + 1)[list(groups)]
    splits = GroupKFold(min(folds, len(set(groups)))).split(names, groups=names)
    fold_of = np.empty(len(groups), dtype=int)
    for fold, (_, held) in enumerate(splits):
        fold_of[held] = fold
    return fold_of
