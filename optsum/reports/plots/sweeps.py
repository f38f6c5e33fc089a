"""Plots of a sweep."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from optsum.reports.plots.style import COLORS, FAINT, label, labelled_axes, styles, with_legend
from optsum.studies.scoring.rouge import SCORES

if TYPE_CHECKING:
    from optsum.studies.sweep.curves import Sweep

_MOST_LABELS = 12


def plot_curve(sweep: "Sweep", ax: Axes | None = None, *, measure: str = "value") -> Axes:
    """The "value", "coverage", "redundancy" or "rouge" along the sweep, with each knee ringed."""
    ax = labelled_axes(ax, sweep.axis, SCORES[sweep.score] if measure == "rouge" else measure)
    for (name, rows), style in zip(sweep.curves.items(), styles(), strict=False):
        points = {getattr(row, sweep.axis): getattr(row, measure) for row in rows}
        marker = "o" if len(points) <= 40 else ""
        ax.plot(
            list(points), list(points.values()), marker=marker, ms=3.5, label=label(name), **style
        )
        if (knee := sweep.knees[name]) is not None and points[knee] is not None:
            ax.plot(knee, points[knee], "o", ms=12, markerfacecolor="none", color=style["color"])
            if len(sweep.curves) == 1:
                place = knee, points[knee]
                ax.annotate(f"knee: {knee:g}", place, (8, -16), textcoords="offset points")
    if measure in ("coverage", "rouge"):
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    return with_legend(ax) if len(sweep.curves) > 1 else ax


def plot_sentences(sweep: "Sweep", ax: Axes | None = None) -> Axes:
    """Which sentences are in at each point of the first problem's first curve."""
    ax = labelled_axes(ax, sweep.axis, "sentence, in order of entry")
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
    """Coverage against redundancy at the points tried, with those that none beats labelled."""
    ax = labelled_axes(ax, "redundancy", "coverage")
    means, front = sweep.means, sweep.front
    ax.plot(means.column("redundancy"), means.column("coverage"), "o", ms=4, color=FAINT)
    ax.plot(front.column("redundancy"), front.column("coverage"), "o", ms=6, color=COLORS[0])
    names = (*sweep.others, sweep.axis)
    for row in front[:: len(front) // _MOST_LABELS + 1]:
        text = ", ".join(f"{getattr(row, name):g}" for name in names)
        place = (row.redundancy or 0, row.coverage or 0)
        ax.annotate(text, place, (-6, 5), textcoords="offset points", ha="right")
    ax.set_title(f"labels: {', '.join(names).replace('_', ' ')}", fontsize="medium", loc="left")
    ax.margins(0.15)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    return ax


def _name_ticks(axis: Any, names: Sequence[float], most: int) -> None:
    axis.set_major_locator(MaxNLocator(most, integer=True, min_n_ticks=1))
    axis.set_major_formatter(lambda at, _: f"{names[int(at)]:g}" if 0 <= at < len(names) else "")
