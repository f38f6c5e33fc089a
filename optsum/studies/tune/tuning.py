"""What `tune()` returns: the best settings, and how they did on folds that did not choose them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from optsum.config import write_config
from optsum.settings import Settings
from optsum.studies.grid import BUDGETS, GridPoint, GridRow, describe
from optsum.studies.scoring.gains import GainRow, gain_over_default
from optsum.studies.scoring.rouge import SCORES
from optsum.studies.scoring.statistics import PairedTest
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
        searched: The names of the settings that vary.
        best: The searched settings that score best on the whole corpus.
        settings: Those together with the fixed ones.
        test: The tuned settings against the default.
        length_test, rest_test: Its two parts, if a budget and other settings were searched.
        folds: A row for each fold.
        candidates: A row for each point, best first. These scores are not from unseen topics.
    """

    def __init__(
        self,
        fixed: Settings,
        points: Sequence[GridPoint],
        scores: np.ndarray,
        groups: Sequence[int],
        folds: np.ndarray,
        score: str,
    ) -> None:
        """`scores` is topics by points, of which the first is the default."""
        self.score, self.searched = score, list(points[-1])
        default = scores[:, 0]
        unseen, chosen = _cross_validated(scores, folds)
        self.folds = Table(
            FoldRow(
                fold=fold + 1,
                topics=int((folds == fold).sum()),
                default=float(default[folds == fold].mean()),
                tuned=float(unseen[folds == fold].mean()),
                chosen=describe(points[place]),
            )
            for fold, place in enumerate(chosen)
        )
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
        title = (
            f"{SCORES[score]} on unseen folds: {plural(len(scores), 'topic')}, "
            f"{len(chosen)} folds, {len(points):,} candidates"
        )
        self.length_test: PairedTest | None = None
        self.rest_test: PairedTest | None = None
        plain = [place for place, point in enumerate(points) if point.keys() <= set(BUDGETS)]
        self._length = points[plain[int(means[plain].argmax())]]
        if 1 < len(plain) < len(points):
            sized, _ = _cross_validated(scores[:, plain], folds)
            systems, self.length_test = gain_over_default("length alone", sized, default, groups)
            (_, tuned), self.rest_test = gain_over_default("tuned", unseen, sized, groups)
            systems.append(tuned)
            title += "; each row is tested against the one above"
        super().__init__(systems, title=title)

    @property
    def verdict(self) -> str:
        """Whether the tuned settings are worth using, in a few sentences."""
        if not self.best:
            return "No candidate beats the default."
        found = f"Best on all topics: {describe(self.best)}."
        if self.length_test and self.rest_test:
            parts = f"the length gives {_gain(self.length_test)}, and the other settings"
            found += f" On unseen folds {parts} {_gain(self.rest_test)}."
            if self.rest_test.is_gain:
                return found
            if self.length_test.is_gain:
                return (
                    f"{found} Only the length is shown to help, so prefer {describe(self._length)}."
                )
            if not self.test.is_gain:
                return f"{found} Neither is shown to help, so prefer the default."
        if self.gain <= 0:
            return f"{found} Tuning did not help on unseen folds, so prefer the default."
        sure = "is significant" if self.test.is_gain else "may be chance"
        return f"{found} The whole gain on unseen folds {sure}."

    def write_config(self, path: str | os.PathLike[str]) -> None:
        """Write `settings` as TOML, for `--config` or `optsum.config.read_config`."""
        write_config(path, self.settings)


def _cross_validated(scores: np.ndarray, folds: np.ndarray) -> tuple[np.ndarray, list[int]]:
    """Each topic's score at the point that the other folds chose, and that point for each fold."""
    chosen = [int(scores[folds != fold].mean(axis=0).argmax()) for fold in range(folds.max() + 1)]
    return scores[np.arange(len(scores)), np.array(chosen)[folds]], chosen


def _gain(test: PairedTest) -> str:
    return f"{100 * test.difference:+.2f} points"
