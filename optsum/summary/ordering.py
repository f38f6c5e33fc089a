"""The order in which a summary of several documents is read."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from optsum.objectives.features import Features
from optsum.summary.rules import Rules, Strictness
from optsum.text.arrays import distinct


def arranged(features: Features, rules: Rules, order: str, selected: Sequence[int]) -> list[int]:
    """Ascending items in the order that the settings ask for."""
    if order == "source" or not features.text.split:
        return list(selected)
    sentences = [item for item in selected if item < len(features.text)]
    ordered = reading_order(features, sentences, rules.requires(Strictness.ALL)[:, 0])
    return [*ordered, *selected[len(sentences) :]]


def reading_order(features: Features, selected: Sequence[int], leaning: np.ndarray) -> list[int]:
    """Open with the most general sentence, and keep each document's sentences in their order.

    The rest follow by how far into its document each comes, as documents on one subject tend to
    unfold alike. Nothing comes between neighbours, or before a sentence that is `leaning` on one.
    """
    document, tied = features.text.document, set(leaning.tolist())
    runs: list[list[int]] = []
    for index in selected:
        same = runs and document[index] == document[runs[-1][-1]]
        if same and (index == runs[-1][-1] + 1 or index in tied):
            runs[-1].append(index)
        else:
            runs.append([index])
    openers = [next(own) for _, own in groupby(runs, lambda run: document[run[0]])]
    if len(openers) < 2:
        return list(selected)
    opener = max(openers, key=lambda run: _generality(features, run[0]))
    runs.sort(key=lambda run: (run is not opener, features.position[run[0]]))
    return [index for run in runs for index in run]


def _generality(features: Features, index: int) -> float:
    """High for an early sentence whose terms are frequent in the whole collection."""
    text = features.text
    tokens = text.tokens[text.offsets[index] : text.offsets[index + 1]]
    content = distinct(tokens[~text.is_stop[tokens]])
    shared = features.log_frequency[content].sum() / np.sqrt(1 + len(content))
    return float(shared / (1 + features.words_before[index] / 10) ** 0.5)
