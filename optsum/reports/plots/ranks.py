"""The critical-difference diagram."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from optsum.reports.plots.style import COLORS, label, labelled_axes

if TYPE_CHECKING:
    from optsum.studies.compare.comparison import Comparison

_BAR_ROW = 0.45  # The height of a bar's row, in rows of names.


def plot_ranks(comparison: "Comparison", ax: Axes | None = None) -> Axes:
    """Mean ranks, with a bar over each run of selectors within the critical difference."""
    ax = labelled_axes(ax, "mean rank", "")
    ranks, count = comparison.ranks.column("mean_rank"), len(comparison.ranks)
    critical = comparison.friedman and comparison.friedman.critical_difference
    bars = list(_alike(ranks, critical)) if critical else []
    for row, ends in enumerate(bars, 1):
        ax.plot(ends, [row * _BAR_ROW] * 2, color="#222222", lw=4, solid_capstyle="round", zorder=3)
    top, margin = len(bars) * _BAR_ROW + 1, 0.05 * count
    for place, each in enumerate(comparison.ranks):
        left = place < count / 2
        depth, edge = (place, 1 - margin) if left else (count - 1 - place, count + margin)
        ax.plot([each.mean_rank] * 2 + [edge], [0, top + depth, top + depth], color=COLORS[0], lw=1)
        ax.annotate(
            f"{label(each.solver)} ({each.mean_rank:.2f})",
            (edge, top + depth),
            (-4 if left else 4, 0),
            textcoords="offset points",
            ha="right" if left else "left",
            va="center",
            annotation_clip=False,
        )
    bottom = top + count / 2 + 0.5
    if critical:
        ax.errorbar(1 + critical / 2, bottom, xerr=critical / 2, color="#222222", capsize=4)
        text = f"critical difference {critical:.2f}"
        ax.annotate(text, (1, bottom), (0, -16), textcoords="offset points")
    right = max(count, 1 + (critical or 0)) + margin
    ax.set(xlim=(1 - margin, right + 1e-9), ylim=(bottom + 1, 0), yticks=[])
    ax.set_xticks(
        [at for at in MaxNLocator(integer=True).tick_values(1, count) if 1 <= at <= count]
    )
    ax.xaxis.set(ticks_position="top", label_position="top")
    ax.spines[["left", "bottom"]].set_visible(False)
    ax.spines["top"].set(visible=True, bounds=(1, count))
    ax.grid(False)
    return ax


def _alike(ranks: Sequence[float], critical: float) -> Iterator[tuple[float, float]]:
    """The ends of each longest run of ascending ranks that lie within the critical difference."""
    reached = 0
    for first, rank in enumerate(ranks):
        last = max(at for at, other in enumerate(ranks) if other - rank < critical)
        if last > max(first, reached):
            yield rank, ranks[last]
        reached = last
