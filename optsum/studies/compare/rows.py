"""The rows of a comparison's tables."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import fmean, median, stdev

from optsum.problem import Improvement
from optsum.studies.grid import GridRow
from optsum.studies.scoring.statistics import mean_of_known
from optsum.studies.table import P_VALUE, Table, column

_USUAL_ENDS = ("optimal", "finished")


@dataclass(frozen=True, kw_only=True)
class RunRow(GridRow):
    """One selector on one problem, under one setting, with one seed."""

    objective: str | None = None
    setting: str | None = column(shown=False, default=None)
    """The settings that are crossed, as a user would write them."""
    problem: str
    solver: str
    seed: int
    outcome: str
    """optimal, finished, time limit, evaluation limit, overran, nothing found, infeasible,
    unsuited or failed."""
    value: float | None = column(style=".6g")
    best: float | None = column(shown=False)
    """The best value that is known for the problem."""
    bound: float | None = column(style=".6g")
    """The problem's optimum if that is proved, else the tightest bound on it."""
    gap: float | None = column(style=".2%")
    """How far `value` is under `bound`, or under `best` if there is none; 1 with no selection."""
    behind: float | None = column(shown=False)
    """How far `value` is under `best`."""
    proved: bool = column(shown=False)
    """Whether the run itself proved its selection optimal, and no other run refutes that."""
    seconds: float | None = column(style=".4f")
    evaluations: int | None = column(style=",")
    selections: int | None = column(shown=False, default=None)
    gains: int | None = column(shown=False, default=None)
    overlap: float | None = column(style=".0%")
    """With the best selection known: the items in both, over the items in either."""
    rouge: float | None = column("ROUGE", ".2%")
    error: str | None
    selected: tuple[int, ...] = column(shown=False)
    summary: str | None = column(shown=False)
    history: tuple[Improvement, ...] = column(shown=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class SolverRow:
    """One selector's means over problems and seeds, under one setting or all."""

    setting: str | None = None
    solver: str
    value: float | None = column(style=".6g")
    """None over several settings, whose values are on different scales."""
    gap: float | None = column(style=".2%")
    worst_gap: float | None = column("worst", ".2%")
    spread: float | None = column(style=".2%")
    """The standard deviation of the gap over seeds, averaged over problems."""
    solved: float = column(style=".0%")
    """The share of runs that reached a proved optimum, whoever proved it."""
    proved: float = column(style=".0%")
    seconds: float | None = column(style=".4f")
    """The median."""
    overlap: float | None = column(style=".0%")
    rouge: float | None = column("ROUGE", ".2%")
    evaluations: float | None = column(shown=False)
    selections: float | None = column(shown=False)
    gains: float | None = column(shown=False)
    notes: str | None
    """How many runs met a limit, found nothing or failed."""


@dataclass(frozen=True, kw_only=True)
class PairRow:
    """`first` less `second`. The p-values are adjusted for the number of pairs."""

    first: str
    second: str
    wins: int
    ties: int
    losses: int
    draws: int = column("n")
    """The independent observations that the test rests on."""
    gap_difference: float | None = column("gap", "+.2%", default=None)
    gap_low: float | None = column("gap 95% CI", "+.2%", to="gap_high", default=None)
    gap_high: float | None = column(shown=False, default=None)
    p_value: float | None = column("gap p", P_VALUE, default=None)
    rouge_difference: float | None = column("ROUGE", "+.2%", default=None)
    rouge_low: float | None = column("ROUGE 95% CI", "+.2%", to="rouge_high", default=None)
    rouge_high: float | None = column(shown=False, default=None)
    rouge_p_value: float | None = column("ROUGE p", P_VALUE, default=None)
    overlap: float = column(style=".0%", shown=False)


@dataclass(frozen=True)
class RankRow:
    solver: str
    mean_rank: float = column(style=".2f")


def overlap(first: Collection[int], second: Collection[int]) -> float:
    """The Jaccard index of two selections."""
    either = {*first, *second}
    return len({*first} & {*second}) / len(either) if either else 1.0


def solver_row(runs: Sequence[RunRow], setting: str | None = None) -> SolverRow:
    measured = Table(run for run in runs if run.gap is not None)
    cells = measured.grouped("problem", "setting").values()
    by_cell = ([run.gap or 0 for run in rows] for rows in cells)
    times = [run.seconds for run in runs if run.seconds is not None]
    unusual = Counter(run.outcome for run in runs if run.outcome not in _USUAL_ENDS)
    names = ("value", "gap", "overlap", "rouge", "evaluations", "selections", "gains")
    means = {name: mean_of_known(getattr(run, name) for run in runs) for name in names}
    if len({run.setting for run in runs}) > 1:
        means["value"] = None
    return SolverRow(
        setting=setting,
        solver=runs[0].solver,
        worst_gap=max(measured.column("gap"), default=None),
        spread=mean_of_known(stdev(gaps) for gaps in by_cell if len(gaps) > 1),
        solved=fmean(run.gap == 0 and run.bound is not None for run in runs),
        proved=fmean(run.proved for run in runs),
        seconds=median(times) if times else None,
        notes=", ".join(f"{count} {outcome}" for outcome, count in unusual.items()) or None,
        **means,
    )
