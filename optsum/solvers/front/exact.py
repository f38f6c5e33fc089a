"""The proved front: a search of its corners, and weighted sums where that cannot finish."""

import math
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise

import numpy as np

from optsum.problem import Problem, Status
from optsum.problem.matrices import Floats
from optsum.solvers.bnb import BranchAndBound
from optsum.solvers.compiled import clock
from optsum.solvers.front.chart import BENEFIT, BETTER, EXACT, LENGTH, REDUNDANCY, Chart, upper_hull
from optsum.solvers.front.corners import CornerSearch
from optsum.solvers.front.tradeoff import Point, Tradeoff
from optsum.solvers.presolve import MOST_PAIRED, decided_items
from optsum.solvers.solving import solve

SECOND = 1e9  # In units of work, roughly.
SLICE = 20_000_000  # Work between two looks at the limits.
FIRST_TRY, OUTLINE = 0.3, 0.25  # Shares of the effort.
WEIGHTINGS = 10  # Of the outline, unless more points are asked for.
OUTLINE_LENGTHS = 0.75, 0.5, 0.25  # Shares of the longest point, if length is an axis.
# Each round proves a smaller gap and costs far more than the last, so a cut-off wastes little.
GAPS = 0.16, 0.08, 0.04, 0.02, 0.01, 0.004


class FrontSearch:
    """Fills a chart until it is complete to within `gap`, or the effort or time is spent."""

    def __init__(self, tradeoff: Tradeoff, effort: float, time_limit: float | None) -> None:
        self.tradeoff, self.chart = tradeoff, Chart(tradeoff)
        self._effort = effort if time_limit is None else time_limit
        self._time_limit, self._started = time_limit, clock()

    def run(self, gap: float, points: int) -> Chart:
        """Search, and return the chart. Weightings are dear, so the tree has the first try."""
        chart, weightings = self.chart, max(points, WEIGHTINGS)
        ends = self._ends(math.inf, 2 / WEIGHTINGS)
        if not self._close_all(gap, FIRST_TRY):
            self._outline(ends, math.inf, weightings, 1 / weightings)
            for share in OUTLINE_LENGTHS if self.tradeoff.by_length and chart.points else ():
                length, each = share * chart.scale[LENGTH], 0.5 / WEIGHTINGS
                self._outline(self._ends(length, each), length, WEIGHTINGS // 3, each)
            self._close_all(gap, 1 - OUTLINE)
        return chart

    @cached_property
    def _tree(self) -> CornerSearch:
        return CornerSearch(self.tradeoff.problem, self.tradeoff.redundancy)

    def _ends(self, length: float, share: float) -> list[Point]:
        """Return the points of least redundancy and of most benefit, or those that were found."""
        return [end for price in (math.inf, 0) if (end := self._solve(price, length, share))]

    def _outline(self, ends: list[Point], length: float, weightings: int, share: float) -> None:
        """Solve the weighting that splits the largest stretch between two points, in turn."""
        stretches = [(0.0, ends[0], ends[1])] if len(ends) == 2 else []
        while stretches and weightings and not self._is_late(1):
            _, low, high = heappop(stretches)
            rise, run = high.benefit - low.benefit, high.redundancy - low.redundancy
            if min(rise, run) <= 0:
                continue
            middle, weightings = self._solve(rise / run, length, share), weightings - 1
            if middle and low.benefit < middle.benefit < high.benefit:
                for one, other in pairwise((low, middle, high)):
                    area = (other.benefit - one.benefit) * (other.redundancy - one.redundancy)
                    heappush(stretches, (-area, one, other))

    def _solve(self, price: float, length: float, share: float) -> Point | None:
        """Chart the best selection at a price for redundancy, which may be infinite."""
        problem = self.tradeoff.penalty if price == math.inf else self.tradeoff.weighted(price)
        effort = max(share * OUTLINE * self._effort, 1e-3)
        limit = None if self._time_limit is None else effort
        result = solve(_within(problem, length), BranchAndBound(effort=effort), time_limit=limit)
        if result.status is Status.INFEASIBLE:
            self.chart.prove(-math.inf, 0, math.inf, length)
        elif result.bound is not None and price == math.inf:
            self.chart.prove(-math.inf, 0, -result.bound, length)
        elif result.bound is not None:
            self.chart.prove(result.bound, price, math.inf, length)
        found = result.status in (Status.OPTIMAL, Status.FEASIBLE)
        return self.chart.add(result.selected) if found else None

    def _close_all(self, gap: float, share: float) -> bool:
        """Prove ever smaller gaps until a share of the effort is spent; say if the last is."""
        if len(decided_items(self.tradeoff.problem)[1]) > MOST_PAIRED:
            return False
        chart, last = self.chart, max(0.98 * gap, EXACT)
        # The last may come again: a gap is a share of the axes, which new points can shorten.
        for each in (*(wide for wide in GAPS if wide > gap), last, last, last):
            if chart.matches(chart.values, max(gap, 10 * EXACT)):
                break
            slack = each * chart.scale
            for length in chart.lengths(slack):
                while len(corners := self._corners(slack, length, math.inf)):
                    if not self._close(corners[0, REDUNDANCY], slack, length, share):
                        return False
        return True

    def _close(self, redundancy: float, slack: Floats, length: float, share: float) -> bool:
        """Close the corners under the hull's edge above a redundancy; say if that was done."""
        chart, tree = self.chart, self._tree
        price, reach = _edge(upper_hull(chart.stairs(chart.values, slack, length)), redundancy)
        corners = self._corners(slack, length, reach)
        unmoved = (BETTER * (EXACT * chart.scale - slack))[:LENGTH]
        tree.begin(price, length)
        while tree.running and not self._is_spent(share):
            found = tree.advance(corners, corners + unmoved, SLICE)
            if found is not None and self.tradeoff.problem.violation(found) is None:
                chart.add(found)
                corners = self._corners(slack, length, reach)
        for benefit, redundancy in corners if tree.finished else ():
            chart.prove(benefit, 0, redundancy, length)
        return tree.finished

    def _corners(self, slack: Floats, length: float, reach: float) -> Floats:
        chart = self.chart
        corners = chart.open_corners(chart.stairs(chart.values, slack, length), length)
        return corners[corners[:, REDUNDANCY] <= reach]

    def _is_spent(self, share: float) -> bool:
        if self._time_limit is None:
            return self._tree.work >= share * self._effort * SECOND
        return self._is_late(share if share == FIRST_TRY else 1)

    def _is_late(self, share: float) -> bool:
        return self._time_limit is not None and clock() - self._started >= share * self._time_limit


def _within(problem: Problem, length: float) -> Problem:
    if length >= problem.budget[0]:
        return problem
    return problem.replace(budget=np.append(length, problem.budget[1:]))


def _edge(hull: Floats, redundancy: float) -> tuple[float, float]:
    """Return the slope of a hull at a redundancy, and the redundancy at which that edge ends."""
    end = int(hull[:, REDUNDANCY].searchsorted(redundancy))
    if end == len(hull):
        return 0.0, math.inf
    rise = hull[end] - hull[end - 1]
    return float(rise[BENEFIT] / rise[REDUNDANCY]) if end else 0.0, hull[end, REDUNDANCY]
