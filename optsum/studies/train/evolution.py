"""Weights for the indicators, tuned by a genetic algorithm (Fattah and Ren 2009).

DEAP draws from the global generator and scores one member at a time; here a generation is an array.
"""

from collections.abc import Sequence

import numpy as np

from optsum.objectives.scorers.vectors import evenly_spaced
from optsum.objectives.sentence_models import SentenceModel
from optsum.studies.train.examples import Sentences, by_indicator, pooled

POPULATION, GENERATIONS = 50, 40
MUTATION, SPREAD = 0.15, 0.3  # The chance that a weight moves, and how far.
MOST_TOPICS = 300


def ga(examples: Sequence[Sentences]) -> SentenceModel:
    """The weights under which each topic's best-ranked sentences match its references best."""
    topics = [examples[at] for at in evenly_spaced(len(examples), MOST_TOPICS)]
    random, shape = np.random.default_rng(0), (POPULATION, topics[0].inputs.shape[1])
    members = random.uniform(-1, 1, shape)
    values = fitness(members, topics)
    for _ in range(GENERATIONS):
        rivals = random.integers(POPULATION, size=(2, 2, POPULATION))
        mothers, fathers = members[np.where(values[rivals[0]] > values[rivals[1]], *rivals)]
        children = np.where(random.random(shape) < 0.5, mothers, fathers)
        children += random.normal(0, SPREAD, shape) * (random.random(shape) < MUTATION)
        members = np.vstack([members, children])
        values = np.append(values, fitness(children, topics))
        survivors = np.argsort(-values, stable=True)[:POPULATION]
        members, values = members[survivors], values[survivors]
    # A ranking leaves the zero open. Put it at the average sentence.
    return SentenceModel(
        -float((pooled(topics).inputs @ members[0]).mean()), by_indicator(members[0])
    )


def fitness(members: np.ndarray, topics: Sequence[Sentences]) -> np.ndarray:
    """For each member, the mean target of the words in as many sentences as each topic keeps."""
    total = np.zeros(len(members))
    for topic in topics:
        count = topic.kept.sum()
        best = np.argpartition(-members @ topic.inputs.T, count - 1, axis=1)[:, :count]
        words = topic.weights[best]
        total += (topic.targets[best] * words).sum(axis=1) / np.maximum(words.sum(axis=1), 1e-9)
    return total
