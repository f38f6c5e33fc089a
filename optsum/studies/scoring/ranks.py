"""Mean ranks over problems, the Friedman test on them, and Nemenyi's critical difference."""

import math
from typing import NamedTuple

import numpy as np

from optsum.studies.scoring.statistics import SIGNIFICANCE


class Ranking(NamedTuple):
    """Rank 1 is the best. There is a test only for three systems or more, on two draws or more."""

    means: list[float]
    draws: int
    statistic: float | None = None
    p_value: float | None = None
    critical_difference: float | None = None


def rank(losses: np.ndarray) -> Ranking:
    """Rank the columns within each row, lowest first. Ties share their ranks."""
    from scipy import stats

    draws, systems = losses.shape
    means = stats.rankdata(losses, axis=1).mean(axis=0).tolist()
    if draws < 2 or systems < 3:
        return Ranking(means, draws)
    all_tied = not np.ptp(losses, axis=1).any()
    statistic, p_value = (0, 1) if all_tied else stats.friedmanchisquare(*losses.T)
    quantile = stats.studentized_range.ppf(1 - SIGNIFICANCE, systems, np.inf) / math.sqrt(2)
    critical = quantile * math.sqrt(systems * (systems + 1) / (6 * draws))
    return Ranking(means, draws, float(statistic), float(p_value), float(critical))
