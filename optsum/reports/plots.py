"""Plots of a study's result. Each draws on given or new axes, and returns them."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter, PercentFormatter

from optsum.problem import relative_gap
from optsum.studies.grid import describe
from optsum.studies.scoring.rouge import SCORES
from optsum.support.escapes import escaped

if TYPE_CHECKING:
    from optsum.studies.compare.comparison import Comparison, RunRow
    from optsum.studies.sweep.curves import Sweep
    from optsum.studies.tune.tuning import Tuning

# Told apart with the common kinds of colour blindness, and by the dashes without colour.
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333", "#8c6d31")
DASHES = ("-", "--", "-.", ":", (0, (5, 1)))
LEGEND_ENTRIES = 12
_PLAIN = FuncFormatter(lambda value, _: f"{value:g}")


def plot_convergence(comparison: "Comparison", ax: Axes | None = None) -> Axes:
    """Each selector's mean gap as its time or evaluations pass. Without a selection it is 100%."""
    cost = _cost(comparison)
    ax = _axes(ax, cost, "mean gap")
    spent = [getattr(step, cost) for run in comparison.runs for step in (*run.history, run)]
    spent = [each for each in spent if each] or [1]
    marks = np.geomspace(min(spent), 1.05 * max(spent), 150)
    for (name, runs), style in zip(comparison.by_solver.items(), _styles(), strict=False):
        if gaps := [_gaps_at(run, cost, marks) for run in runs if run.bound is not None]:
            ax.step(marks, np.mean(gaps, axis=0), where="post", label=_label(name), **style)
    ax.set_xscale("log")
    ax.xaxis.set(major_formatter=_PLAIN, minor_formatter=NullFormatter())
    _scale_gaps(ax)
    return _legend(ax)


def plot_profile(comparison: "Comparison", ax: Axes | None = None, *, within: float = 1e-6) -> Axes:
    """A performance profile of the cost of coming `within` a share of the best value known.

    At x, it shows the share of a selector's runs that took at most x times the cheapest one's cost.
    """
    cost = _cost(comparison)
    ax = _axes(ax, f"{cost} to the best value, over the least needed", "share of runs")
    costs = np.array(
        [
            [_cost_to_best(run, cost, within) for run in runs]
            for runs in comparison.by_solver.values()
        ]
    )
    least = costs.min(axis=0)
    ratios = costs / np.where(np.isfinite(least), least, 1)
    marks = np.geomspace(1, 2 * ratios[np.isfinite(ratios)].max(initial=1), 200)
    for name, own, style in zip(comparison.by_solver, ratios, _styles(), strict=False):
        shares = np.sort(own).searchsorted(marks, side="right") / len(own)
        ax.step(marks, shares, where="post", label=_label(name), **style)
    ax.set(xscale="log", ylim=(-0.03, 1.03))
    ax.xaxis.set(major_formatter=_PLAIN, minor_formatter=NullFormatter())
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    return _legend(ax)


def plot_gaps(comparison: "Comparison", ax: Axes | None = None) -> Axes:
    """The final gaps of each selector's runs: median, quartiles and range."""
    ax = _axes(ax, "", "final gap")
    for place, (runs, style) in enumerate(
        zip(comparison.by_solver.values(), _styles(), strict=False)
    ):
        if gaps := [run.gap for run in runs if run.gap is not None]:
            least, low, middle, high, most = np.percentile(gaps, [0, 25, 50, 75, 100])
            ax.vlines([place] * 2, [least, low], [most, high], style["color"], linewidth=[1, 9])
            ax.plot(place, middle, "o", color=style["color"], markerfacecolor="white")
    names = list(map(_label, comparison.by_solver))
    ax.set_xticks(range(len(names)), names, rotation=30, horizontalalignment="right")
    _scale_gaps(ax)
    return ax


def plot_curve(sweep: "Sweep", ax: Axes | None = None, *, measure: str = "value") -> Axes:
    """The "value", "coverage", "redundancy" or "rouge" along the sweep, with each knee ringed."""
    ax = _axes(ax, sweep.axis, SCORES[sweep.score] if measure == "rouge" else measure)
    for (name, rows), style in zip(sweep.curves.items(), _styles(), strict=False):
        points = {getattr(row, sweep.axis): getattr(row, measure) for row in rows}
        marker = "o" if len(points) <= 40 else ""
        ax.plot(list(points), list(points.values()), marker=marker, ms=3.5, label=name, **style)
        if (knee := sweep.knees[name]) is not None and points[knee] is not None:
            ax.plot(knee, points[knee], "o", ms=12, markerfacecolor="none", color=style["color"])
            if len(sweep.curves) == 1:
                place = knee, points[knee]
                ax.annotate(f"knee: {knee:g}", place, (8, -16), textcoords="offset points")
    if measure != "value":
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    return _legend(ax) if len(sweep.curves) > 1 else ax


def plot_sentences(sweep: "Sweep", ax: Axes | None = None) -> Axes:
    """Which sentences are in at each point of the first problem's first curve."""
    ax = _axes(ax, sweep.axis, "sentence, in order of entry")
    rows = next(iter(sweep.grouped("problem", *sweep.others).values()))
    items = list(dict.fromkeys(item for row in rows for item in row.selected))
    if items:
        inside = np.array([np.isin(items, row.selected) for row in rows]).T
        for place, marks in enumerate(inside):
            edges = np.flatnonzero(np.diff(marks, prepend=False, append=False)).reshape(-1, 2)
            spans = [(start - 0.5, end - start) for start, end in edges]
            ax.broken_barh(spans, (place - 0.4, 0.8), facecolor=COLORS[0])
        ax.set(xlim=(-0.5, len(rows) - 0.5), ylim=(len(items) - 0.5, -0.5))
    _name_ticks(ax.xaxis, [getattr(row, sweep.axis) for row in rows], 8)
    _name_ticks(ax.yaxis, items, 18)
    ax.grid(False)
    return ax


def plot_front(sweep: "Sweep", ax: Axes | None = None) -> Axes:
    """Coverage against redundancy at every point, with a line through those that none beats."""
    ax = _axes(ax, "redundancy", "coverage")
    means, front = sweep.means, sweep.front
    ax.plot(means.column("redundancy"), means.column("coverage"), "o", ms=4, color="#aaaaaa")
    ax.plot(front.column("redundancy"), front.column("coverage"), "o-", ms=5, color=COLORS[0])
    ends = [(front[0], (8, -4), "left"), (front[-1], (-8, 4), "right")] if front else []
    for row, offset, side in ends[: len(front)]:
        name = describe({each: getattr(row, each) for each in (*sweep.others, sweep.axis)})
        place = (row.redundancy or 0, row.coverage or 0)
        ax.annotate(name, place, offset, textcoords="offset points", ha=side, fontsize="small")
    ax.margins(0.1)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    return ax


def plot_tuning(tuning: "Tuning", ax: Axes | None = None, *, setting: str | None = None) -> Axes:
    """Every candidate's score against one setting (default: the budget), and the best at each."""
    default = next(row for row in tuning.candidates if not row.point)
    rows = [row for row in tuning.candidates if row.point]
    setting = setting or list(rows[0].point)[-1]
    ax = _axes(ax, setting, f"{SCORES[tuning.score]}, all topics")
    values, scores = [row.point[setting] for row in rows], [row.score for row in rows]
    best = sorted(dict(zip(reversed(values), reversed(scores), strict=True)).items())
    ax.plot(values, scores, "o", ms=4, color="#aaaaaa")
    ax.plot(*zip(*best, strict=True), "o-", ms=5, color=COLORS[0], label="best")
    ax.axhline(default.score, color=COLORS[1], linestyle="--", label="default")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    return _legend(ax)


def _axes(ax: Axes | None, across: str, up: str) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(layout="constrained")[1]
    ax.set(xlabel=across.replace("_", " "), ylabel=up, axisbelow=True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(color="#e6e6e6")
    return ax


def _styles() -> Iterator[dict[str, Any]]:
    pairs = zip(cycle(COLORS), cycle(DASHES))
    return ({"color": color, "linestyle": dashes} for color, dashes in pairs)


def _label(text: str) -> str:
    """Matplotlib reads dollar signs as mathematics, and hides a label that starts with "_"."""
    text = escaped(text)
    text = text if len(text) <= 32 else text[:31] + "…"
    return (f" {text}" if text.startswith("_") else text).replace("$", r"\$")


def _legend(ax: Axes) -> Axes:
    lines, labels = ax.get_legend_handles_labels()
    if 0 < len(labels) <= LEGEND_ENTRIES:
        columns = max(1, min(4, 50 // (max(map(len, labels)) + 6)))
        above: Any = {"loc": "lower left", "bbox_to_anchor": (0, 1)}
        ax.legend(lines, labels, ncols=columns, frameon=False, fontsize="small", **above)
    return ax


def _name_ticks(axis: Any, names: Sequence[float], most: int) -> None:
    axis.set_major_locator(MaxNLocator(most, integer=True, min_n_ticks=1))
    axis.set_major_formatter(lambda at, _: f"{names[int(at)]:g}" if 0 <= at < len(names) else "")


def _scale_gaps(ax: Axes) -> None:
    ax.set_yscale("symlog", linthresh=1e-3, linscale=0.5)
    ax.set_yticks([0, 1e-3, 1e-2, 0.1, 1], ["0", "0.1%", "1%", "10%", "100%"])
    ax.set_ylim(-2e-4, max(1.3, 1.3 * ax.dataLim.y1))


def _cost(comparison: "Comparison") -> str:
    return "seconds" if comparison.evaluations is None else "evaluations"


def _gaps_at(run: "RunRow", cost: str, marks: np.ndarray) -> np.ndarray:
    gaps = np.array([1, *(relative_gap(step.value, run.bound or 0) for step in run.history)])
    return gaps[np.searchsorted([getattr(step, cost) for step in run.history], marks, side="right")]


def _cost_to_best(run: "RunRow", cost: str, within: float) -> float:
    good = (step for step in run.history if relative_gap(step.value, run.best or 0) <= within)
    least = 1 if cost == "evaluations" else 1e-6
    return next((max(getattr(step, cost), least) for step in good), np.inf)
