"""The order in which a summary of several documents is read."""

from collections.abc import Sequence
from itertools import groupby, pairwise, permutations

import numpy as np

from optsum.objectives.features import Features
from optsum.text.arrays import distinct
from optsum.text.lexicons.discourse import Word
from optsum.text.rules.mentions import mentions

_EXACT = 6  # Sources after the first. Of more, each is followed by its best successor.
_FORECAST = 0.3  # What a forecast after a report costs; two paragraphs connect by at most 1.


def arranged(features: Features, order: str, first: int, selected: Sequence[int]) -> list[int]:
    """Ascending items, each document's together and in their own order, from document `first` on.

    Dated documents follow oldest first. Others are ordered for the closest connection between
    neighbours, with forecasts before reports.
    """
    text = features.text
    sentences = [item for item in selected if item < len(text)]
    parts = [list(own) for _, own in groupby(sentences, text.document.__getitem__)]
    if order == "source" or not text.split or len(parts) < 2 or not len(text.tokens):
        return list(selected)
    documents = [int(text.document[part[0]]) for part in parts]
    opening = documents.index(first) if first in documents else _most_general(features, parts)
    rest = [place for place in range(len(parts)) if place != opening]
    if (times := features.times) is not None:
        path: Sequence[int] = sorted(rest, key=lambda place: times[documents[place]])
    else:
        path = _best_path(_connections(features, parts), opening, rest)
    ordered = [index for place in [opening, *path] for index in parts[place]]
    return [*ordered, *selected[len(sentences) :]]


def _most_general(features: Features, parts: list[list[int]]) -> int:
    """The paragraph that starts early in its source, on terms that are frequent in all of them."""
    text = features.text

    def generality(place: int) -> float:
        index = parts[place][0]
        tokens = text.tokens[text.offsets[index] : text.offsets[index + 1]]
        content = distinct(tokens[~text.is_stop[tokens]])
        shared = features.log_frequency[content].sum() / np.sqrt(1 + len(content))
        return float(shared / np.sqrt(1 + features.words_before[index] / 10))

    return max(range(len(parts)), key=generality)


def _connections(features: Features, parts: list[list[int]]) -> list[list[float]]:
    """How well each paragraph (column) follows each other (row)."""
    text, words = features.text, mentions(features.text)
    future = words.holding(words.are(Word.FUTURE))
    stems = []
    for part in parts:
        tokens = np.concatenate([text.tokens[slice(*text.offsets[at : at + 2])] for at in part])
        stems.append(set(tokens[~text.is_stop[tokens]].tolist()))
    ahead = np.array([future[part].mean() for part in parts])
    shared = np.array([[len(a & b) / (len(a | b) or 1) for b in stems] for a in stems])
    return (shared - _FORECAST * np.maximum(ahead - ahead[:, None], 0)).tolist()


def _best_path(gains: list[list[float]], start: int, rest: list[int]) -> Sequence[int]:
    if len(rest) > _EXACT:
        path = [start]
        while rest:
            path.append(max(rest, key=gains[path[-1]].__getitem__))
            rest.remove(path[-1])
        return path[1:]
    return max(
        permutations(rest), key=lambda path: sum(gains[a][b] for a, b in pairwise((start, *path)))
    )
