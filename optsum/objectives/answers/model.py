"""From a query's signals to each sentence's chance of holding or supporting the answer."""

import math
from typing import NamedTuple

import numpy as np

from optsum.objectives.answers.coefficients import COEFFICIENTS, PRESENCE
from optsum.objectives.answers.matching import Matches
from optsum.objectives.answers.passages import passages
from optsum.objectives.answers.signals import Evidence, Signals
from optsum.text.analysis import Text, analyze


class Estimate(NamedTuple):
    """Where the answer is, if it is in the text at all."""

    logs: np.ndarray
    """The log of each sentence's chance, as a share of the best one's."""
    on_topic: float
    """The chance that the text is about the query, going by their words."""
    evidence: Evidence | None = None
    """What it was made from, if that was sentence by sentence."""


def estimate(text: Text, query: str) -> Estimate | None:
    """From the words alone. A caller's unit has the chances of all its sentences."""
    if not len(text.tokens) or not query:
        return None
    if not text.split:
        return _by_unit(analyze(text.documents, language=text.language), query)
    matches = Matches(passages(text), query)
    if not matches.any:
        return None
    evidence = Evidence(matches)
    signals = evidence.direct()
    signals |= evidence.second_hop(weighted(signals, COEFFICIENTS, 0))
    constant, slope = PRESENCE["on_topic"]
    on_topic = 1 / (1 + math.exp(-constant - slope * matches.share_found))
    return Estimate(weighted(signals, COEFFICIENTS, 1), on_topic, evidence)


def weighted(signals: Signals, table: dict[str, tuple[float, float]], column: int) -> np.ndarray:
    """The sum of coefficient times signal, less its highest value."""
    logs = np.array([table[name][column] for name in signals]) @ np.array(list(signals.values()))
    return logs - logs.max()


def _by_unit(sentences: Text, query: str) -> Estimate | None:
    if (found := estimate(sentences, query)) is None:
        return None
    chances = np.exp(found.logs)
    sums = np.bincount(sentences.document, chances, len(sentences.documents)).clip(chances.min())
    return Estimate(np.log(sums / sums.max()), found.on_topic)
