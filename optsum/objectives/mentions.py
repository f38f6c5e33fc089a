"""Context from outside: what other texts say of the documents, and what replies quote."""

from typing import NamedTuple

import numpy as np

from optsum.errors import InputError
from optsum.objectives.concepts import Concepts, find_concepts
from optsum.text.analysis import Text, analyze
from optsum.text.document import Kind
from optsum.text.sources import Sources, as_documents

# What the concept that is mentioned most gains, as a multiple of its own weight. Quotations count
# unasked, and must not drown the replies themselves.
ABOUT_GAIN, QUOTED_GAIN = 15, 3
_FLOOR = 0.03  # A lighter concept gains as if it had this share of the heaviest weight.
SHORT_QUOTATION = 40  # A reply that quotes more words than this has chosen less, and counts less.


class Emphasis(NamedTuple):
    """What each concept gains, and a factor up to 1 for each sentence's relevance."""

    gains: np.ndarray | None = None
    sentences: np.ndarray | float = 1.0

    def raised(self, weights: np.ndarray) -> np.ndarray:
        """The concepts' weights with their gains. What the text says in passing can rise too."""
        if self.gains is None:
            return weights
        return weights + self.gains * np.maximum(weights, _FLOOR * weights.max())


def emphasis(text: Text, concepts: Concepts, about: Sources | None) -> Emphasis:
    """Raise what the texts in `about` mention or, if there is no such list, what replies quote."""
    if about is None:
        mentions, gain = _quoted(text, concepts), QUOTED_GAIN
    else:
        mentions, gain = _mentioned(text, concepts, about), ABOUT_GAIN
    if mentions is None or not (heard := np.log1p(mentions) * ~concepts.is_stock).any():
        return Emphasis()
    heard *= gain / max(heard.max(), np.log(2))
    held = np.maximum(concepts.by_sentence(1.0 * ~concepts.is_stock), 1)
    sentences = 1 + concepts.by_sentence(heard) / held
    return Emphasis(heard, sentences / sentences.max())


def _quoted(text: Text, concepts: Concepts) -> np.ndarray | None:
    """For each concept, the quoted sentences that hold it."""
    if not (quoted := text.is_in(Kind.QUOTED)).any():
        return None
    length = np.bincount(text.document, text.words * quoted)[text.document]
    votes = quoted * (SHORT_QUOTATION / np.maximum(length, SHORT_QUOTATION)) ** 2
    return concepts.total(votes[concepts.holders])


def _mentioned(text: Text, concepts: Concepts, about: Sources) -> np.ndarray | None:
    """For each concept, the sentences of the other texts that hold it."""
    try:
        documents = as_documents(about)
    except InputError as error:
        raise type(error)(f"about: {error}") from None
    if not documents:
        return None
    other = analyze(documents, language=text.language)
    theirs, size = find_concepts(other), len(text.stems) + 1
    index = {stem: number for number, stem in enumerate(text.stems)}
    ours = np.array([index.get(stem, size - 1) for stem in other.stems], dtype=np.int64)

    def keys(some: Concepts, stems: np.ndarray) -> np.ndarray:
        return (stems[some.first] * size + stems[some.last]) * 2 + some.is_unigram

    _, here, there = np.intersect1d(
        keys(concepts, np.arange(size)), keys(theirs, ours), return_indices=True
    )
    return np.bincount(here, theirs.count[there], len(concepts))
