"""Second opinions: a reranker's scores, the cosines of embeddings, or the caller's own scores."""

from enum import IntEnum

import numpy as np

from optsum.objectives.answers.coefficients import COEFFICIENTS, OPINIONS
from optsum.objectives.answers.model import Estimate, weighted
from optsum.objectives.answers.passages import passages
from optsum.objectives.answers.signals import Signals
from optsum.text.analysis import Text
from optsum.text.arrays import changes

_LEAD = 0.5  # In log chance.


class Judge(IntEnum):
    """Whose weights an opinion gets: a column of `OPINIONS`."""

    EMBEDDINGS = 0
    RERANKER = 1


def with_opinion(
    text: Text, before: Estimate | None, scores: np.ndarray, judge: Judge
) -> Estimate | None:
    """The estimate once these scores, on any scale, are known. NaN stands for no score."""
    if len(np.unique(scores[~np.isnan(scores)])) < 2:
        return before
    signals = opinion_signals(text, before, scores)
    if before is None:  # Then nothing may overturn the scores' own order.
        logs = 2 * (signals["score"] + signals["rank"])
        return Estimate(logs - logs.max(), 0)
    logs = weighted(signals, OPINIONS, judge)
    if judge is Judge.RERANKER or before.on_topic < 0.5:
        # The first choice of a judge who knows better than the words stays first.
        first = signals["rank"] == 0
        logs[first] += max(logs[~first].max() + _LEAD - logs[first].max(), 0)
    return before._replace(logs=logs - logs.max())


def opinion_signals(text: Text, before: Estimate | None, scores: np.ndarray) -> Signals:
    """`coefficients.py` says what each one means."""
    logs, on_topic, evidence = before or Estimate(np.zeros(len(text)), 0)
    unscored, lines = np.isnan(scores), passages(text)
    known = scores[~unscored] / np.abs(scores[~unscored]).max()
    standard = np.empty(len(text))
    standard[~unscored] = (known - known.mean()) / known.std()
    standard[unscored] = standard[~unscored].min()
    levels = np.unique(standard)
    opens = changes(lines.heading) | changes(text.document)
    section_best = np.maximum.reduceat(standard, opens.nonzero()[0])[opens.cumsum() - 1]
    hop = evidence and weighted(evidence.second_hop(standard + logs / 2), COEFFICIENTS, 1)
    return {
        "chance": logs,
        "chance_on_topic": logs * on_topic,
        "score": standard,
        "rank": -np.log(len(levels) - levels.searchsorted(standard)),
        "previous_score": np.where(opens, standard, np.maximum(standard, np.roll(standard, 1))),
        "section_score": section_best,
        "second_hop": np.zeros(len(text)) if hop is None else hop,
        "unscored": unscored,
    }
