"""What `tune()` returns: the best settings, and how they did on folds that did not choose them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from optsum.config import write_config
from optsum.settings import Settings
from optsum.studies.grid import GridRow, Point, describe
from optsum.studies.scoring.gains import GainRow, gain_over_default
from optsum.studies.scoring.rouge import SCORES
from optsum.studies.table import Table, column, plural


@dataclass(frozen=True, kw_only=True)
class FoldRow:
    fold: int
    topics: int
    default: float = column(style=".2%")
    tuned: float = column(style=".2%")
    chosen: str = column("chosen on the other folds")


@dataclass(frozen=True, kw_only=True)
class CandidateRow(GridRow):
    """One point's mean score on all topics. The row without settings is the default."""

    score: float = column(style=".2%")


class Tuning(Table[GainRow]):
    """The default beside the tuned settings, on unseen folds.

    Attributes:
        best: The searched settings that score best on the whole corpus.
        settings: Those together with the fixed ones.
        folds: A row for each fold.
        candidates: A row for each point, best first. These scores are not from unseen topics.
    """

    def __init__(
        self,
        fixed: Settings,
        points: Sequence[Point],
        scores: np.ndarray,
        groups: Sequence[int],
        folds: np.ndarray,
        score: str,
    ) -> None:
        """`scores` is topics by points, of which the first is the default."""
        self.score = score
        default, unseen, rows = scores[:, 0], np.zeros(len(scores)), []
        for fold in range(folds.max() + 1):
            held = folds == fold
            chosen = int(scores[~held].mean(axis=0).argmax())
            unseen[held] = scores[held, chosen]
            rows.append(
                FoldRow(
                    fold=fold + 1,
                    topics=int(held.sum()),
                    default=float(default[held].mean()),
                    tuned=float(unseen[held].mean()),
                    chosen=describe(points[chosen]),
                )
            )
        self.folds = Table(rows)
        means = scores.mean(axis=0)
        self.candidates = Table(
            (
                CandidateRow(score=float(means[place]), **points[place])
                for place in np.argsort(-means, kind="stable")
            ),
            title="Every candidate, on all topics",
        )
        self.best = self.candidates[0].point
        self.settings = fixed.replace(**self.best)
        systems, self.test = gain_over_default("tuned", unseen, default, groups)
        self.gain, self.p_value = self.test.difference, self.test.p_value
        super().__init__(
            systems,
            title=f"{SCORES[score]} on unseen folds: {plural(len(scores), 'topic')}, "
            f"{len(rows)} folds, {len(points):,} candidates",
        )

    @property
    def verdict(self) -> str:
        """Whether the tuned settings are worth using, in a sentence."""
        if not self.best:
            return "No candidate beats the default."
        found = f"Best on all topics: {describe(self.best)}."
        if self.gain <= 0:
            return f"{found} Tuning did not help on unseen folds, so prefer the default."
        sure = "is significant" if self.test.is_gain else "may be chance"
        return f"{found} The gain on unseen folds {sure}."

    def write_config(self, path: str | os.PathLike[str]) -> None:
        """Write `settings` as TOML, for `--config` or `optsum.config.read_config`."""
        write_config(path, self.settings)
