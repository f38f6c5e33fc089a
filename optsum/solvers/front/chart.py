"""What is known of a front: the best points found, and where no selection can lie.

The points within a length form a staircase. A selection that none of them matches lies beyond one
of its inner corners: it has more benefit than the corner, and less redundancy. A corner is closed
once that is proved impossible, and the front is complete when every corner is closed.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from optsum.problem.matrices import Floats
from optsum.solvers.front.tradeoff import Point, Tradeoff

EXACT = 1e-9  # Points closer than this share of an axis count as one.
BENEFIT, REDUNDANCY, LENGTH = range(3)
BETTER = np.array([1, -1, -1])


class Chart:
    """The points that no other point found so far beats, and the proofs."""

    def __init__(self, tradeoff: Tradeoff) -> None:
        self.tradeoff = tradeoff
        self.points: list[Point] = []
        self.values = np.zeros((0, 3))
        self._limits = np.zeros((0, 4))

    @property
    def scale(self) -> Floats:
        """The largest magnitude on each axis, of which a gap is a share."""
        return np.abs(self.values).max(axis=0, initial=0)

    def add(self, selected: Iterable[int]) -> Point:
        """Keep a feasible selection unless another is as good on every axis."""
        point = self.tradeoff.point(selected)
        value = self.place(point)
        leads, tie = (value - self.values) * BETTER, EXACT / 10 * self.scale
        if not (leads <= tie).all(axis=1).any():
            kept = (leads < -tie).any(axis=1)
            self.points = [*(self.points[place] for place in kept.nonzero()[0]), point]
            self.values = np.vstack([self.values[kept], value])
        return point

    def place(self, point: Point) -> Floats:
        """Return a point's values. Its length counts as 0 unless that is an axis."""
        length = point.length if self.tradeoff.by_length else 0
        return np.array([point.benefit, point.redundancy, length])

    def prove(self, bound: float, price: float, redundancy: float, length: float) -> None:
        """Record that `benefit - price * redundancy <= bound`, below a redundancy and a length."""
        self._limits = np.vstack([self._limits, [bound, price, redundancy, length]])

    def ceilings(self, redundancies: Floats, length: float) -> Floats:
        """Return the most benefit possible below each redundancy, within a length."""
        bound, price, reach, _ = self._limits[self._limits[:, 3] >= length].T[:, :, None]
        bounds = bound + price * np.where(price > 0, redundancies, 0)
        return np.where(reach >= redundancies, bounds, np.inf).min(axis=0, initial=np.inf)

    def stairs(self, values: Floats, slack: Floats, length: float) -> Floats:
        """Improve points by some slack on each axis, and return their staircase within a length."""
        moved = values + BETTER * slack
        moved = moved[moved[:, LENGTH] <= length]
        moved = moved[np.lexsort((moved[:, LENGTH], -moved[:, BENEFIT], moved[:, REDUNDANCY]))]
        before = np.maximum.accumulate(np.append(-np.inf, moved[:, BENEFIT]))[:-1]
        return moved[moved[:, BENEFIT] > before]

    def open_corners(self, stairs: Floats, length: float) -> Floats:
        """Return the benefit and redundancy of each corner that is not closed."""
        benefits = np.append(-np.inf, stairs[:, BENEFIT])
        redundancies = np.append(stairs[:, REDUNDANCY], np.inf)
        corners = np.column_stack([benefits, redundancies])
        return corners[self.ceilings(redundancies, length) > benefits]

    def lengths(self, slack: Floats, values: Floats | None = None) -> Iterator[float]:
        """Yield the lengths whose staircases, if closed, leave nothing beyond the slack.

        Each is just too short for a step of the staircase before. Points may be added meanwhile.
        """
        problem, length = self.tradeoff.problem, np.inf
        least = max(problem.limits[0][0], problem.lengths[0, problem.include].sum() * (1 - EXACT))
        while length >= least:
            yield length
            stairs = self.stairs(self.values if values is None else values, slack, length)
            if not (self.tradeoff.by_length and len(stairs)):
                return
            length = np.nextafter(stairs[:, LENGTH].max(), -np.inf)

    def matches(self, values: Floats, gap: float) -> bool:
        """Say whether these points are proved to match every selection to within a gap."""
        slack = gap * self.scale
        return not any(
            len(self.open_corners(self.stairs(values, slack, length), length))
            for length in self.lengths(slack, values)
        )

    def is_complete(self) -> bool:
        """Say whether it is proved that no efficient point is missing."""
        return self.matches(self.values, 10 * EXACT)

    def supported(self) -> NDArray[np.bool_]:
        """Say which points are on the upper hull of benefit against redundancy."""
        hull = upper_hull(self.stairs(self.values, np.zeros(3), np.inf))
        heights = np.interp(self.values[:, REDUNDANCY], hull[:, REDUNDANCY], hull[:, BENEFIT])
        return self.values[:, BENEFIT] >= heights - EXACT * self.scale[BENEFIT]

    def gap(self, places: Sequence[int]) -> float | None:
        """Return a proved gap within which these points match every selection, on every axis."""
        values = self.values[list(places)]
        if self.matches(values, 10 * EXACT):
            return 0.0
        low, high = 0.0, 2.0
        for _ in range(16):
            middle = (low + high) / 2
            low, high = (low, middle) if self.matches(values, middle) else (middle, high)
        return high if high < 2 else None

    def spread(self, count: int | None) -> list[int]:
        """Choose points: the most benefit first, then always the one that the rest match worst."""
        if count is None or count >= len(self.points):
            return list(range(len(self.points)))
        scaled = self.values * BETTER / np.where(self.scale > 0, self.scale, 1)
        places, leads = [int(scaled[:, BENEFIT].argmax())], np.full(len(scaled), np.inf)
        while len(places) < count:
            leads = np.minimum(leads, (scaled - scaled[places[-1]]).max(axis=1))
            places.append(int(leads.argmax()))
        return places


def upper_hull(stairs: Floats) -> Floats:
    """Return the steps of a staircase that some weighting of benefit and redundancy prefers."""
    places = [0] if len(stairs) else []
    while places and places[-1] < len(stairs) - 1:
        rises = stairs[places[-1] + 1 :] - stairs[places[-1]]
        places.append(places[-1] + 1 + int((rises[:, BENEFIT] / rises[:, REDUNDANCY]).argmax()))
    return stairs[places]
