"""The proved front: weighted sums for its outline, then a search of what they leave open."""

import math
from collections.abc import Iterator
from heapq import heappop, heappush

import numpy as np

from optsum.problem import Problem, Status
from optsum.problem.matrices import Floats
from optsum.solvers.bnb import BranchAndBound
from optsum.solvers.compiled import clock
from optsum.solvers.front.chart import BENEFIT, BETTER, EXACT, REDUNDANCY, Chart
from optsum.solvers.front.corners import CornerSearch
from optsum.solvers.front.tradeoff import Point, Tradeoff
from optsum.solvers.presolve import MOST_PAIRED, decided_items
from optsum.solvers.solving import solve

SECOND = 1e9  # In units of work, roughly.
SLICE = 20_000_000  # Work between two looks at the limits.
WEIGHTINGS = 10  # At each length of the outline, unless more points are asked for.
OUTLINE_LENGTHS = 0.75, 0.5, 0.25  # Shares of the longest point, if length is an axis.
# Each round proves a smaller gap and costs far more than the last, so a cut-off wastes little.
GAPS = 0.16, 0.08, 0.04, 0.02, 0.01, 0.004


class FrontSearch:
    """Fills a chart until it is complete to within `gap`, or the effort or time is spent."""

    def __init__(self, tradeoff: Tradeoff, effort: float, time_limit: float | None) -> None:
        self.tradeoff, self.chart = tradeoff, Chart(tradeoff)
        self._effort, self._timed = effort if time_limit is None else time_limit, time_limit
        self._deadline = math.inf if time_limit is None else clock() + time_limit

    def run(self, gap: float, points: int) -> Chart:
        """Search, and return the chart."""
        weightings, chart = max(points, WEIGHTINGS), self.chart
        self._outline(math.inf, weightings, 1 / weightings)
        for share in OUTLINE_LENGTHS if self.tradeoff.by_length and chart.points else ():
            self._outline(share * chart.scale[-1], WEIGHTINGS // 2, 0.5 / WEIGHTINGS)
        if len(decided_items(self.tradeoff.problem)[1]) <= MOST_PAIRED:
            search = CornerSearch(self.tradeoff.problem, self.tradeoff.redundancy)
            for each in (*(wide for wide in GAPS if wide > gap), max(0.98 * gap, EXACT)):
                slack = each * chart.scale
                if not all(self._close(search, slack, length) for length in chart.lengths(slack)):
                    break
        return chart

    def _outline(self, length: float, weightings: int, share: float) -> None:
        """Solve both ends, then weightings that split the largest stretch between two points."""
        high, low = self._solve(0, length, share), self._solve(math.inf, length, share)
        stretches = [(0.0, low, high)] if low and high else []
        while stretches and weightings and clock() < self._deadline:
            _, low, high = heappop(stretches)
            rise, run = high.benefit - low.benefit, high.redundancy - low.redundancy
            if min(rise, run) <= 0:
                continue
            middle, weightings = self._solve(rise / run, length, share), weightings - 1
            if middle and low.redundancy <= middle.redundancy < high.redundancy:
                for one, other in ((low, middle), (middle, high)):
                    area = (other.benefit - one.benefit) * (other.redundancy - one.redundancy)
                    if middle[1:3] != low[1:3]:
                        heappush(stretches, (-area, one, other))

    def _solve(self, price: float, length: float, share: float) -> Point | None:
        """Chart the best selection at a price for redundancy, which may be infinite."""
        problem = self.tradeoff.penalty if price == math.inf else self.tradeoff.weighted(price)
        effort = max(share * self._effort / 2, 1e-3)
        limit = None if self._timed is None else effort
        result = solve(_within(problem, length), BranchAndBound(effort=effort), time_limit=limit)
        if result.status is Status.INFEASIBLE:
            self.chart.prove(-math.inf, 0, math.inf, length)
        elif result.bound is not None and price == math.inf:
            self.chart.prove(-math.inf, 0, -result.bound, length)
        elif result.bound is not None:
            self.chart.prove(result.bound, price, math.inf, length)
        found = result.status in (Status.OPTIMAL, Status.FEASIBLE)
        return self.chart.add(result.selected) if found else None

    def _close(self, search: CornerSearch, slack: Floats, length: float) -> bool:
        """Close every corner of the staircase at a length, and say whether that was done."""
        chart = self.chart
        while len(corners := chart.open_corners(chart.stairs(chart.values, slack, length), length)):
            edges = _hull_edges(chart.stairs(chart.values, slack, length))
            price, reach = next(edge for edge in edges if edge[1] >= corners[0, REDUNDANCY])
            search.begin(price, length)
            within, found = (BETTER * (EXACT * chart.scale - slack))[:2], True
            while search.running:
                if self._is_spent(search):
                    return False
                if found:
                    corners = chart.open_corners(chart.stairs(chart.values, slack, length), length)
                    corners = corners[corners[:, REDUNDANCY] <= reach]
                selected = search.advance(corners, corners + within, SLICE)
                found = selected is not None and not self.tradeoff.problem.violation(selected)
                if found and selected is not None:
                    chart.add(selected)
            if not search.finished:
                return False
            for benefit, redundancy in corners:
                chart.prove(benefit, 0, redundancy, length)
        return True

    def _is_spent(self, search: CornerSearch) -> bool:
        if self._timed is None:
            return search.work >= self._effort * SECOND
        return clock() >= self._deadline


def _within(problem: Problem, length: float) -> Problem:
    if length >= problem.budget[0]:
        return problem
    return problem.replace(budget=np.append(length, problem.budget[1:]))


def _hull_edges(stairs: Floats) -> Iterator[tuple[float, float]]:
    """Yield the slope of each edge of a staircase's upper hull, and the redundancy at its end."""
    if len(stairs):
        yield 0.0, stairs[0, REDUNDANCY]
    while len(stairs) > 1:
        rises = stairs[1:] - stairs[0]
        slopes = rises[:, BENEFIT] / rises[:, REDUNDANCY]
        stairs = stairs[1 + slopes.argmax() :]
        yield float(slopes.max()), stairs[0, REDUNDANCY]
    yield 0.0, math.inf
