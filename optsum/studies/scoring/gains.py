"""A change set beside the default, as `tune` and `train` report it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from optsum.studies.scoring.statistics import PairedTest, paired_test, share_interval
from optsum.studies.table import P_VALUE, column


@dataclass(frozen=True)
class GainRow:
    """A mean score on unseen topics, as a share from 0 to 1, and its lead over the default's."""

    system: str
    score: float = column(style=".2%")
    low: float | None = column("95% CI", ".2%", to="high")
    high: float | None = column(shown=False)
    difference: float | None = column(style="+.2%", default=None)
    p_value: float | None = column("p", P_VALUE, default=None)


def gain_over_default(
    system: str, scores: np.ndarray, default: np.ndarray, groups: Sequence[int]
) -> tuple[list[GainRow], PairedTest]:
    """The default's row and the system's, and the paired test between their topics' scores."""
    test = paired_test(scores, default, groups=groups)
    rows = [
        GainRow("default", *share_interval(default, groups=groups)),
        GainRow(system, *share_interval(scores, groups=groups), test.difference, test.p_value),
    ]
    return rows, test
