"""Plots of a study's result. Each draws on given or new axes, and returns them."""

from optsum.reports.plots.comparisons import (
    plot_convergence,
    plot_gaps,
    plot_profile,
    plot_settings,
)
from optsum.reports.plots.ranks import plot_ranks
from optsum.reports.plots.scores import plot_scores, plot_tuning
from optsum.reports.plots.sweeps import plot_curve, plot_front, plot_sentences

__all__ = [
    "plot_convergence",
    "plot_curve",
    "plot_front",
    "plot_gaps",
    "plot_profile",
    "plot_ranks",
    "plot_scores",
    "plot_sentences",
    "plot_settings",
    "plot_tuning",
]
