"""What `front()` returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from optsum.problem import OPTIMAL_GAP, relative_gap
from optsum.problem.matrices import Floats
from optsum.solvers.front.chart import BENEFIT, BETTER, Chart
from optsum.studies.table import Table, column, plural

MARGIN = 0.1  # A hypervolume's reference point is this share of each range worse than the worst.


@dataclass(frozen=True)
class FrontRow:
    """One point of a front."""

    point: int
    """Its number, from 1, in order of rising redundancy."""
    benefit: float
    redundancy: float
    length: float = column(style="g")
    gap: float | None = column(style=".2%")
    """How much more benefit, at most, a selection has that is no worse on the other axes."""
    supported: bool | None = column()
    """Whether some weighting of the two axes prefers it. None if that is not known."""
    selected: tuple[int, ...] = column()
    text: str | None = column(shown=False)
    sentences: tuple[str, ...] | None = column(shown=False)


Wording = Callable[[Sequence[int]], tuple[str, tuple[str, ...]]]


class Front(Table[FrontRow]):
    """Selections of which none is better than another on every axis.

    Attributes:
        gap: No selection beats all rows by more than this share of an axis: proved, or None.
        complete: Whether the gap is 0, so that every efficient point is here.
        axes: The columns that are traded against each other.
        rival: NSGA-II's front, if both methods were run.
    """

    rival: "Front | None" = None

    def __init__(self, chart: Chart, count: int | None, wording: Wording | None = None) -> None:
        places = sorted(chart.spread(count), key=lambda place: chart.points[place][2:])
        self.gap = chart.gap(places)
        self.complete = self.gap == 0
        self.axes = ("benefit", "redundancy", "length")[: 3 if chart.tradeoff.by_length else 2]
        two_axes = not chart.tradeoff.by_length
        supported = chart.supported() if two_axes and chart.is_complete() else None
        rows = []
        for number, place in enumerate(places, 1):
            point = chart.points[place]
            text, sentences = wording(point.selected) if wording else (None, None)
            rows.append(
                FrontRow(
                    point=number,
                    **point._asdict(),
                    gap=_own_gap(chart, chart.values[place]),
                    supported=None if supported is None else bool(supported[place]),
                    text=text,
                    sentences=sentences,
                )
            )
        super().__init__(rows, title=f"{plural(len(rows), 'point')}: {self.proof}")

    @property
    def proof(self) -> str:
        """What is proved, in words."""
        if self.gap is None:
            return "nothing is proved about the rest"
        if self.complete:
            return "the whole front, proved"
        return f"every selection is matched to within {self.gap:.2%} on each axis, proved"

    def hypervolume(self, other: "Front | None" = None) -> float:
        """The volume that the rows dominate; as a share of another front's, if one is given.

        The reference point is a tenth of each axis's range worse than the worst row of both.
        """
        from moocore import hypervolume

        own = self._costs(self.axes)
        both = own if other is None else np.vstack([own, other._costs(self.axes)])
        ranges = np.ptp(both, axis=0)
        reference = both.max(axis=0) + np.where(ranges > 0, MARGIN * ranges, 1)
        volume = float(hypervolume(own, ref=reference))
        return volume if other is None else volume / hypervolume(both[len(own) :], ref=reference)

    def _costs(self, axes: Sequence[str]) -> Floats:
        return -BETTER[: len(axes)] * np.column_stack([self.column(axis) for axis in axes])


def _own_gap(chart: Chart, value: Floats) -> float | None:
    benefit, redundancy, length = value.tolist()
    within = length if chart.tradeoff.by_length else np.inf
    bound = float(chart.ceilings(np.nextafter([redundancy], np.inf), within)[0])
    if bound == np.inf:
        return None
    return (
        0.0
        if bound - benefit <= OPTIMAL_GAP * chart.scale[BENEFIT]
        else relative_gap(benefit, bound)
    )
