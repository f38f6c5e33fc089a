"""Plots of a comparison."""

from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter, PercentFormatter

from optsum.problem import relative_gap
from optsum.reports.plots.style import label, labelled_axes, styles, with_legend
from optsum.studies.scoring.rouge import SCORES
from optsum.studies.scoring.statistics import share_interval
from optsum.studies.table import Table

if TYPE_CHECKING:
    from optsum.studies.compare.comparison import Comparison
    from optsum.studies.compare.rows import RunRow

_MARKERS = "osD^vP"


def plot_convergence(comparison: "Comparison", ax: Axes | None = None) -> Axes:
    """Each selector's mean gap as its time or evaluations pass, in a band that spans its seeds.

    Without a selection the gap is 100%.
    """
    cost = _cost(comparison)
    ax = labelled_axes(ax, cost, "mean gap")
    spent = [getattr(step, cost) for run in comparison.runs for step in (*run.history, run)]
    spent = [each for each in spent if each] or [1]
    marks = np.geomspace(min(spent), 1.05 * max(spent), 150)
    for (name, runs), style in zip(comparison.by_solver.items(), styles(), strict=False):
        seeds = Table(run for run in runs if run.gap is not None).grouped("seed").values()
        if gaps := [np.mean([_gaps_at(run, cost, marks) for run in own], axis=0) for own in seeds]:
            ax.step(marks, np.mean(gaps, axis=0), where="post", label=label(name), **style)
            band = np.min(gaps, axis=0), np.max(gaps, axis=0)
            ax.fill_between(marks, *band, step="post", color=style["color"], alpha=0.18, lw=0)
    _scale_costs(ax, marks)
    _scale_gaps(ax, "y")
    return with_legend(ax)


def plot_profile(comparison: "Comparison", ax: Axes | None = None, *, within: float = 1e-6) -> Axes:
    """A performance profile of the cost of coming `within` a share of the best value known.

    At x, it shows the share of a selector's runs that took at most x times the cheapest one's cost.
    """
    cost = _cost(comparison)
    ax = labelled_axes(ax, f"{cost} to the best value, over the least needed", "share of runs")
    costs = np.array(
        [
            [_cost_to_best(run, cost, within) for run in runs]
            for runs in comparison.by_solver.values()
        ]
    )
    least = costs.min(axis=0)
    ratios = costs / np.where(np.isfinite(least), least, 1)
    marks = np.geomspace(1, 2 * ratios[np.isfinite(ratios)].max(initial=1), 200)
    for name, own, style in zip(comparison.by_solver, ratios, styles(), strict=False):
        shares = np.sort(own).searchsorted(marks, side="right") / len(own)
        ax.step(marks, shares, where="post", label=label(name), **style)
    ax.set_ylim(-0.03, 1.03)
    _scale_costs(ax, marks)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    return with_legend(ax)


def plot_gaps(comparison: "Comparison", ax: Axes | None = None) -> Axes:
    """The final gaps of each selector's runs: median, quartiles and range."""
    ax = labelled_axes(ax, "final gap", "")
    for place, (runs, style) in enumerate(
        zip(comparison.by_solver.values(), styles(), strict=False)
    ):
        if gaps := [run.gap for run in runs if run.gap is not None]:
            least, low, middle, high, most = np.percentile(gaps, [0, 25, 50, 75, 100])
            ax.hlines([place] * 2, [least, low], [most, high], style["color"], linewidth=[1, 9])
            ax.plot(middle, place, "o", color=style["color"], markerfacecolor="white")
    ax.set_yticks(range(len(comparison)), map(label, comparison.by_solver))
    ax.set_ylim(len(comparison) - 0.5, -0.5)
    _scale_gaps(ax, "x")
    return ax


def plot_settings(comparison: "Comparison", ax: Axes | None = None) -> Axes:
    """Each selector's mean ROUGE under each setting, or its mean gap without references."""
    measure = "rouge" if comparison.has_rouge else "gap"
    ax = labelled_axes(ax, SCORES[comparison.score] if comparison.has_rouge else "mean gap", "")
    shifts = np.linspace(-0.4, 0.4, len(comparison) + 2)[1:-1]
    looks = zip(shifts, styles(), cycle(_MARKERS), strict=False)
    for (name, runs), (shift, style, marker) in zip(
        comparison.by_solver.items(), looks, strict=True
    ):
        known = Table(run for run in runs if run.setting and getattr(run, measure) is not None)
        places, means = [], []
        for (setting,), own in known.grouped("setting").items():
            groups = [comparison.groups[run.problem] for run in own]
            mean, low, high = share_interval(Table(own).column(measure), groups=groups)
            places.append(comparison.settings.index(setting) + shift)
            means.append(mean)
            if low is not None and high is not None:
                ax.hlines(places[-1], low, high, style["color"], linewidth=1)
        ax.plot(means, places, marker, ms=5, color=style["color"], label=label(name))
    ax.set_yticks(range(len(comparison.settings)), map(label, comparison.settings))
    ax.set_ylim(len(comparison.settings) - 0.5, -0.5)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(False, axis="y")
    return with_legend(ax)


def _scale_costs(ax: Axes, marks: np.ndarray) -> None:
    """Logarithmic. Over a short range, powers of ten would be too few to read it by."""
    ax.set_xscale("log")
    ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if marks[-1] < 100 * marks[0] else (1,)))
    ax.xaxis.set(major_formatter="{x:g}", minor_formatter=NullFormatter())


def _scale_gaps(ax: Axes, axis: str) -> None:
    """Logarithmic, but for a linear stretch that has room for 0."""
    most = max(1.3, 1.3 * getattr(ax.dataLim, f"{axis}1"))
    getattr(ax, f"set_{axis}scale")("symlog", linthresh=1e-3, linscale=0.5)
    getattr(ax, f"set_{axis}ticks")([0, 1e-3, 1e-2, 0.1, 1], ["0", "0.1%", "1%", "10%", "100%"])
    ax.set(**{f"{axis}lim": (-2e-4, most)})


def _cost(comparison: "Comparison") -> str:
    return "seconds" if comparison.evaluations is None else "evaluations"


def _gaps_at(run: "RunRow", cost: str, marks: np.ndarray) -> np.ndarray:
    mark = (run.best if run.bound is None else run.bound) or 0
    gaps = np.array([1, *(relative_gap(step.value, mark) for step in run.history)])
    return gaps[np.searchsorted([getattr(step, cost) for step in run.history], marks, side="right")]


def _cost_to_best(run: "RunRow", cost: str, within: float) -> float:
    good = (step for step in run.history if relative_gap(step.value, run.best or 0) <= within)
    least = 1 if cost == "evaluations" else 1e-6
    return next((max(getattr(step, cost), least) for step in good), np.inf)
