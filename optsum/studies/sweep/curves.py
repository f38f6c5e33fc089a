"""What `sweep()` returns: a row for each point, and the curves and knees through them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from optsum.studies.grid import BUDGETS, Axes, GridRow, describe
from optsum.studies.scoring.rouge import SCORES
from optsum.studies.scoring.statistics import mean_of_known
from optsum.studies.table import Table, column, plural

LEAST_BEND = 0.02  # A curve that rises less than this share above its chord has no knee.


@dataclass(frozen=True, kw_only=True)
class _Measured(GridRow):
    length: float | None = column(style=".5g", default=None)
    """What the summary uses, in the unit that is swept, or else in that of the first cap."""
    value: float | None = column(style=".6g", default=None)
    coverage: float | None = column(style=".1%", default=None)
    """The share of the eligible sentences' concept weight that the summary holds."""
    redundancy: float | None = column(style=".4g", default=None)
    """The objective's own redundancy term, at weight 1."""
    rouge: float | None = column("ROUGE", ".2%", default=None)
    gap: float | None = column(style=".2%", default=None)


@dataclass(frozen=True, kw_only=True)
class SweepRow(_Measured):
    """One problem's summary at one point. Where there is none, `error` says why."""

    problem: str = column(shown=False)
    proved: bool = column(shown=False, default=False)
    enters: tuple[int, ...] = ()
    """The sentences that the point before on the same curve did not have."""
    leaves: tuple[int, ...] = ()
    error: str | None = None
    seconds: float | None = column(shown=False, default=None)
    selected: tuple[int, ...] = column(shown=False, default=())
    texts: tuple[str, ...] = column(shown=False, default=(), repr=False)
    """The text of each selected sentence."""
    summary: str | None = column(shown=False, default=None)


@dataclass(frozen=True, kw_only=True)
class MeanRow(_Measured):
    """The means at one point, over the problems that have a summary there."""

    problems: int


class Sweep(Table[SweepRow]):
    """A row for each problem and point. `means` averages them over the problems."""

    def __init__(self, rows: Sequence[SweepRow], axes: Axes, score: str) -> None:
        self.axes, self.score = axes, score
        self.axis = ([name for name in axes if len(axes[name]) > 1] or list(axes))[-1]
        """What the curves run along: a budget if one varies."""
        self.others = [name for name in axes if name != self.axis and len(axes[name]) > 1]
        self.problems = list(dict.fromkeys(row.problem for row in rows))
        super().__init__(self._with_changes(rows))
        named = (
            self.problems[0] if len(self.problems) == 1 else plural(len(self.problems), "problem")
        )
        self.title = f"{named} by {', '.join([*self.others, self.axis])}"
        if self.knee is not None:
            self.title += f"; knee at {self.axis}={self.knee:g}"
        if any(row.rouge is not None for row in rows):
            self.title += f"; {SCORES[score]}"
        self.means.title = self.title

    @cached_property
    def means(self) -> Table[MeanRow]:
        return Table(map(_mean_row, self.grouped(*self.axes).values()))

    @cached_property
    def curves(self) -> dict[str, list[MeanRow]]:
        """The means along `axis`, for each combination of the other settings that vary."""
        return {
            describe(dict(zip(self.others, key, strict=True))): [
                row for row in rows if row.problems
            ]
            for key, rows in self.means.grouped(*self.others).items()
        }

    @cached_property
    def knees(self) -> dict[str, float | None]:
        """For each curve, the budget after which more length buys less than it did on average."""
        if self.axis not in BUDGETS:
            return dict.fromkeys(self.curves)
        return {name: self._knee(rows) for name, rows in self.curves.items()}

    @property
    def knee(self) -> float | None:
        """The knee, if there is just one curve and it bends."""
        return next(iter(self.knees.values())) if len(self.curves) == 1 else None

    @cached_property
    def front(self) -> Table[MeanRow]:
        """Of the points tried, those unbeaten in coverage and redundancy. See `optsum.front`."""
        known = [row for row in self.means if None not in (row.coverage, row.redundancy)]
        front: list[MeanRow] = []
        for row in sorted(known, key=lambda row: (row.redundancy, -(row.coverage or 0))):
            if not front or (row.coverage or 0) > (front[-1].coverage or 0):
                front.append(row)
        return Table(front, title="Unbeaten among the points tried", row_type=MeanRow)

    def _repr_html_(self) -> str:
        return self.means._repr_html_() if len(self.problems) > 1 else super()._repr_html_()

    def _knee(self, rows: Sequence[MeanRow]) -> float | None:
        budgets = [getattr(row, self.axis) for row in rows]
        lengths = [row.length or 0 for row in rows] if self.axis == "cover" else budgets
        place = knee_index(lengths, [row.value or 0 for row in rows])
        return None if place is None else budgets[place]

    def _with_changes(self, rows: Sequence[SweepRow]) -> list[SweepRow]:
        last: dict[tuple, set[int]] = {}
        changed = []
        for row in rows:
            if row.error is None:
                curve = (row.problem, *(getattr(row, name) for name in self.others))
                before, now = last.get(curve, set()), set(row.selected)
                last[curve] = now
                row = replace(
                    row, enters=tuple(sorted(now - before)), leaves=tuple(sorted(before - now))
                )
            changed.append(row)
        return changed


def _mean_row(rows: list[SweepRow]) -> MeanRow:
    means = rows[0].point
    for name in ("length", "value", "coverage", "redundancy", "rouge", "gap"):
        means[name] = mean_of_known(getattr(row, name) for row in rows)
    return MeanRow(problems=sum(row.error is None for row in rows), **means)


def knee_index(lengths: Sequence[float], values: Sequence[float]) -> int | None:
    """The point that lies farthest above the chord from the first point to the last."""
    if len(values) < 3 or values[-1] <= values[0] or lengths[-1] <= lengths[0]:
        return None
    along, up = ((np.array(each) - each[0]) / (each[-1] - each[0]) for each in (lengths, values))
    return int((up - along).argmax()) if (up - along).max() > LEAST_BEND else None
