"""Redundancy by entailment (Lloret and Palomar 2013): no sentence beside one that implies it."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import softmax

from optsum.errors import InputError, LoadError, UsageError
from optsum.objectives.features import Features
from optsum.objectives.networks.cross_encoder import load_cross_encoder
from optsum.objectives.salience import concept_weights
from optsum.problem.matrices import as_floats

Judge = Callable[[list[tuple[str, str]]], Any]
"""For each (premise, hypothesis), the chance that the first implies the second."""

IMPLIED = 0.5
SHORTLIST = 60  # Pairs that are judged before the search, among the most promising sentences.
PROMISING = 60
MOST_CHECKED = 200  # Of the pairs in a summary: all of them, up to 20 sentences.


@dataclass(eq=False)
class Implications:
    """The pairs of a text's sentences in which one implies the other. Each is judged once."""

    features: Features
    source: Judge | str | os.PathLike[str]
    _known: dict[tuple[int, int], bool] = field(default_factory=dict)

    @cached_property
    def likely(self) -> np.ndarray:
        """Those that are found among the sentences that a summary would most like to hold."""
        features = self.features
        worth = features.concepts.by_sentence(concept_weights(features)) * features.prose
        best = np.argsort(-worth / np.maximum(features.text.words, 1), stable=True)[:PROMISING]
        return self.among(best, SHORTLIST)

    def among(self, sentences: Sequence[int] | np.ndarray, most: int = MOST_CHECKED) -> np.ndarray:
        """Those among the `most` most alike pairs of these sentences."""
        features, rows = self.features, np.sort(sentences).astype(np.intp)
        first, second = np.triu_indices(len(rows), 1)
        if features.embeddings is None:
            likeness = (features.tfidf[rows] @ features.tfidf[rows].T).toarray()
        else:
            likeness = features.embedded[0][rows] @ features.embedded[0][rows].T
        nearest = np.argsort(-likeness[first, second], stable=True)[:most]
        pairs = list(
            zip(rows[first[nearest]].tolist(), rows[second[nearest]].tolist(), strict=True)
        )
        if new := [pair for pair in pairs if pair not in self._known]:
            self._known.update(zip(new, self._either_way(new), strict=True))
        return np.array([pair for pair in pairs if self._known[pair]], np.intp).reshape(-1, 2)

    def _either_way(self, pairs: list[tuple[int, int]]) -> list[bool]:
        texts = self.features.text.texts
        asked = [(texts[one], texts[other]) for pair in pairs for one, other in (pair, pair[::-1])]
        chances = as_floats(self._judge(asked), "entailment")
        if chances.shape != (len(asked),) or not ((chances >= 0) & (chances <= 1)).all():
            raise InputError(
                f"entailment must give one number from 0 to 1 for each pair ({len(asked)})"
            )
        return (chances.reshape(-1, 2).max(axis=1) > IMPLIED).tolist()

    @cached_property
    def _judge(self) -> Judge:
        if isinstance(self.source, str | os.PathLike):
            return load_judge(self.source)
        if not callable(self.source):
            kind = type(self.source).__name__
            raise UsageError(
                f"entailment must be a function, a model's name or a folder, not {kind}"
            )
        return self.source


def load_judge(source: str | os.PathLike[str]) -> Judge:
    """A cross-encoder for natural language inference, by its name on the hub or its folder."""
    model = load_cross_encoder(source)
    labels = [label.lower() for label in model.labels]
    if "entailment" not in labels or len(labels) < 2:
        raise LoadError(
            f"'{source}' is not an entailment model: its config.json must name the label"
            f" entailment among others, but names {', '.join(model.labels) or 'none'}"
        )
    return lambda pairs: softmax(model.logits(pairs), axis=1)[:, labels.index("entailment")]
