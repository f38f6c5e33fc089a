"""Plots of ROUGE scores, from an evaluation or a tuning."""

from typing import TYPE_CHECKING

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from optsum.reports.plots.style import COLORS, FAINT, label, labelled_axes, with_legend
from optsum.studies.scoring.rouge import SCORES

if TYPE_CHECKING:
    from optsum.studies.evaluate.evaluation import Evaluation
    from optsum.studies.tune.tuning import Tuning


def plot_scores(evaluation: "Evaluation", ax: Axes | None = None, *, paired: bool = False) -> Axes:
    """Each system's mean score and its 95% interval; if `paired`, its lead over the baseline."""
    name = SCORES[evaluation.score]
    ax = labelled_axes(ax, f"{name}, less the baseline's" if paired else name, "")
    for place, row in enumerate(evaluation):
        lead = (row.difference, row.difference_low, row.difference_high)
        mean, low, high = lead if paired else (row.score, row.low, row.high)
        ax.plot(mean or 0, place, "o", color=FAINT if mean is None else COLORS[0])
        if low is not None and high is not None:
            ax.hlines(place, low, high, COLORS[0])
    if paired:
        ax.axvline(0, color=FAINT, linewidth=1, zorder=1)
    ax.set_yticks(range(len(evaluation)), map(label, evaluation.column("system")))
    ax.set_ylim(len(evaluation) - 0.5, -0.5)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    return ax


def plot_tuning(tuning: "Tuning", ax: Axes | None = None, *, setting: str | None = None) -> Axes:
    """Every candidate's score against one setting (default: the budget), and the best at each."""
    default = next(row for row in tuning.candidates if not row.point)
    setting = setting or tuning.searched[-1]
    rows = [row for row in tuning.candidates if setting in row.point]
    ax = labelled_axes(ax, setting, f"{SCORES[tuning.score]}, all topics")
    values, scores = [row.point[setting] for row in rows], [row.score for row in rows]
    best = sorted(dict(zip(reversed(values), reversed(scores), strict=True)).items())
    ax.plot(values, scores, "o", ms=4, color=FAINT)
    ax.plot(*zip(*best, strict=True), "o-", ms=5, color=COLORS[0], label="best")
    ax.axhline(default.score, color=COLORS[1], linestyle="--", label="default")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    return with_legend(ax)
