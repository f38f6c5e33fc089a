"""What the caller says of each sentence."""

from typing import Any, NamedTuple

import numpy as np

from optsum.objectives.embeddings import is_model
from optsum.objectives.features import Features
from optsum.pack_settings import PackSettings
from optsum.summary.pool import pins_and_bans
from optsum.text.analysis import Text


class Given(NamedTuple):
    """For each sentence, or for each part once some are cut."""

    origin: np.ndarray
    """The caller's number of the sentence."""
    pinned: np.ndarray
    banned: np.ndarray
    scores: np.ndarray | None
    embeddings: Any
    """A model, vectors or None."""

    def by_part(self, origin: np.ndarray) -> "Given":
        """The same for a text whose part i is from sentence `origin[i]`."""
        return Given._make(each[origin] if isinstance(each, np.ndarray) else each for each in self)


def read_given(text: Text, options: PackSettings) -> Given:
    """The options that count sentences, checked against the text."""
    features, scores, embeddings = Features(text), options.relevance, options.embeddings
    if scores is not None:
        scores = scores(text.texts) if callable(scores) else scores
        scores = features.per_sentence(scores, "relevance")
    if embeddings is not None and not is_model(embeddings):
        embeddings = features.per_sentence(embeddings, "embeddings", dimensions=2)
    pinned, banned = pins_and_bans(options.shared, text.words)
    return Given(np.arange(len(text)), pinned, banned, scores, embeddings)
