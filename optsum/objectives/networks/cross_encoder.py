"""A model that reads two texts together."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from optsum.errors import InputError
from optsum.objectives.networks.files import Files, load
from optsum.objectives.networks.network import Network

_MOST_TOKENS = 512
_QUERY_TOKENS = 128


class CrossEncoder:
    """Classifies pairs of texts. Called with a query and texts, it is a reranker."""

    def __init__(self, files: Files) -> None:
        self._network = Network(files)
        names = self._network.config.get("id2label", {})
        self.labels: list[str] = [names[number] for number in sorted(names, key=int)]
        trial = self.logits([("A trial?", "A trial.")])
        if trial.ndim != 2 or trial.shape[1] > max(len(names), 2):
            raise InputError("it is not a cross-encoder: it gives no score for a pair of texts")

    def __call__(self, query: str, texts: Sequence[str]) -> np.ndarray:
        """A score for each text. A long one is read in pieces, and scores as its best."""
        query = next(self._network.pieces(query, _QUERY_TOKENS))
        pieces = [list(self._network.pieces(text, _MOST_TOKENS - _QUERY_TOKENS)) for text in texts]
        logits = self.logits((query, piece) for each in pieces for piece in each)
        if logits.shape[1] > 2:
            raise InputError(f"a reranker gives one score, not the labels {', '.join(self.labels)}")
        scores = logits[:, -1] - logits[:, :-1].sum(axis=1)
        return np.maximum.reduceat(scores, np.cumsum([0, *map(len, pieces[:-1])]))

    def logits(self, pairs: Iterable[tuple[str, str]]) -> np.ndarray:
        """Pairs by labels. Of a pair that is too long, the longer text loses its end."""
        return self._network.run([self._truncated(*pair) for pair in pairs])

    def _truncated(self, first: str, second: str) -> Any:
        while len((encoding := self._network.tokenize(first, second)).ids) > _MOST_TOKENS:
            most = int(0.9 * max(len(first), len(second)))
            first, second = first[:most], second[:most]
        return encoding


def load_cross_encoder(source: str | os.PathLike[str]) -> CrossEncoder:
    """The model in a folder, or of that name on the Hugging Face hub."""
    return load(CrossEncoder, source, "cross-encoder")
