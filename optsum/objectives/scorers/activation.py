"""Spreading activation (Mani and Bloedorn 1997), through a graph of each document's words."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from optsum.objectives.features import Features
from optsum.objectives.scorers.vectors import grouped, per_root_length

TOPIC_WORDS = 5  # Without a query, the text's weightiest words are the topic.
# Activation falls by exp(-cost) along each link.
NEXT_WORD, NEXT_SENTENCE, NEXT_PARAGRAPH, SAME_WORD = 0.2, 1.0, 2.0, 1.0


def activation(features: Features) -> np.ndarray:
    """The activation of a sentence's words, which counts up to double if all documents have it."""
    active = active_words(features)
    sharing = (grouped(features.text.document) @ active).sign().mean(axis=0)
    return per_root_length(features, active @ (1 + sharing))


def active_words(features: Features) -> sparse.csr_array:
    """Sentences by stems: the activation that reaches a word there, times the word's weight."""
    text = features.text
    content = ~text.is_stop[text.tokens]
    stem, sentence = text.tokens[content], text.sentence[content]
    weight = np.log1p(features.frequency) * (1 + features.idf) * ~text.is_stop
    topic = features.query_counts.nonzero()[0]
    if not len(topic):
        topic = np.argsort(-features.frequency * (1 + features.idf) * ~text.is_stop, stable=True)
        topic = topic[:TOPIC_WORDS]
    entries = np.isin(stem, topic).nonzero()[0]
    costs = dijkstra(_graph(features, stem, sentence), False, entries, min_only=True)
    reached = np.exp(-costs[: len(stem)]) * weight[stem]
    return sparse.csr_array((reached, (sentence, stem)), shape=text.counts.shape)


def _graph(features: Features, stem: np.ndarray, sentence: np.ndarray) -> sparse.csr_array:
    """A node for each use of a word, then one for each document's word, which joins its uses."""
    text, uses = features.text, np.arange(len(stem))
    document = text.document[sentence]
    breaks = [np.diff(text.paragraph[sentence]) > 0, np.diff(sentence) > 0]
    onward = (np.diff(document) == 0).nonzero()[0]
    steps = np.select(breaks, [NEXT_PARAGRAPH, NEXT_SENTENCE], NEXT_WORD)[onward]
    words, word = np.unique(document * len(text.stems) + stem, return_inverse=True)
    costs = np.append(steps, np.full(len(uses), SAME_WORD / 2))
    ends = np.array([np.append(onward, uses), np.append(onward + 1, len(uses) + word)], np.int32)
    return sparse.csr_array((costs, ends), shape=(len(uses) + len(words),) * 2)
