"""What `evaluate()` returns: tables by system, by metric and by topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from optsum.errors import check_choice
from optsum.studies.scoring.rouge import METRICS, SCORES, Score
from optsum.studies.scoring.statistics import (
    Interval,
    PairedTest,
    mean_interval,
    paired_test,
    share_interval,
)
from optsum.studies.table import P_VALUE, Table, column, plural


@dataclass(frozen=True, kw_only=True)
class _Scored:
    """Scores are shares from 0 to 1."""

    system: str
    rouge1_recall: float = column(shown=False)
    rouge1_precision: float = column(shown=False)
    rouge1_f1: float = column(shown=False)
    rouge2_recall: float = column(shown=False)
    rouge2_precision: float = column(shown=False)
    rouge2_f1: float = column(shown=False)
    lsum_recall: float = column(shown=False)
    lsum_precision: float = column(shown=False)
    lsum_f1: float = column(shown=False)
    su4_recall: float = column(shown=False)
    su4_precision: float = column(shown=False)
    su4_f1: float = column(shown=False)


@dataclass(frozen=True, kw_only=True)
class TopicRow(_Scored):
    """One system's summary of one topic. A failure is scored as an empty summary."""

    topic: str
    score: float = column(style=".2%")
    repeated_bigrams: float = column("repeats", ".1%")
    """The share of the summary's bigrams that came earlier in it too."""
    budget_use: float = column("budget", ".0%")
    """The summary's length over its cap, for the cap that it comes closest to."""
    proved: bool | None
    """Whether the summary is proved optimal. None for systems other than optsum's."""
    error: str | None
    summary: str = column(shown=False)


@dataclass(frozen=True, kw_only=True)
class SystemRow(_Scored):
    """One system's means over the topics. `score` is the score that was asked for."""

    score: float = column(style=".2%")
    low: float | None = column("95% CI", ".2%", to="high")
    high: float | None = column(shown=False)
    difference: float | None = column(style="+.2%")
    """This system's score less the baseline's."""
    difference_low: float | None = column("its 95% CI", "+.2%", to="difference_high")
    difference_high: float | None = column(shown=False)
    p_value: float | None = column("p", P_VALUE)
    repeated_bigrams: float = column("repeats", ".1%")
    budget_use: float = column("budget", ".0%")
    proved: float | None = column(style=".0%")
    over_budget: int = column(shown=False)
    failed: int = column(shown=False)


@dataclass(frozen=True)
class RougeRow:
    """One system's means for one metric, each with half the width of its 95% interval."""

    system: str
    metric: str
    recall: float = column(style=".2%")
    recall_margin: float | None = column("recall ±", ".2%")
    precision: float = column(style=".2%")
    precision_margin: float | None = column("precision ±", ".2%")
    f1: float = column("F1", ".2%")
    f1_margin: float | None = column("F1 ±", ".2%")


class Evaluation(Table[SystemRow]):
    """A row for each system. `rouge` has every metric, and `topics` every summary."""

    def __init__(
        self, rows: Sequence[TopicRow], groups: Sequence[int], score: str, baseline: str
    ) -> None:
        self.topics = Table(rows)
        self.groups = groups
        self.score = score
        self._by_system: dict[str, list[TopicRow]] = {}
        for row in rows:
            self._by_system.setdefault(row.system, []).append(row)
        topics = plural(len(groups), "topic")
        super().__init__(
            (self._system_row(system, baseline) for system in self._by_system),
            title=f"{SCORES[score]} on {topics}; difference and p are against {baseline}",
        )

    def values(self, system: str, score: str | None = None) -> list[float]:
        """A system's score on each topic, in the corpus's order."""
        check_choice(system, "system", self._by_system)
        check_choice(score or self.score, "score", SCORES)
        return [getattr(row, score or self.score) for row in self._by_system[system]]

    def interval(self, system: str, score: str | None = None) -> Interval:
        """A system's mean score, with its 95% interval."""
        return mean_interval(self.values(system, score), groups=self.groups)

    def test(self, first: str, second: str, score: str | None = None) -> PairedTest:
        """The paired test of `first - second`."""
        values = (self.values(system, score) for system in (first, second))
        return paired_test(*values, groups=self.groups)

    @cached_property
    def rouge(self) -> Table[RougeRow]:
        """Recall, precision and F1 for every metric and system."""
        rows = []
        for metric, label in METRICS.items():
            for system in self._by_system:
                cells: dict = {}
                for measure in Score._fields:
                    mean, _, high = self.interval(system, f"{metric}_{measure}")
                    cells[measure] = mean
                    cells[f"{measure}_margin"] = None if high is None else high - mean
                rows.append(RougeRow(system, label, **cells))
        return Table(rows, title="Every metric, with half the width of its 95% interval")

    def _system_row(self, system: str, baseline: str) -> SystemRow:
        rows = self._by_system[system]
        mean, low, high = share_interval(self.values(system), groups=self.groups)
        test = None if system == baseline else self.test(system, baseline)
        proved = [row.proved for row in rows if row.proved is not None]
        averaged = [*SCORES, "repeated_bigrams", "budget_use"]
        return SystemRow(
            system=system,
            score=mean,
            low=low,
            high=high,
            difference=test.difference if test else None,
            difference_low=test.low if test else None,
            difference_high=test.high if test else None,
            p_value=test.p_value if test else None,
            proved=fmean(proved) if proved else None,
            over_budget=sum(row.budget_use > 1 for row in rows),
            failed=sum(row.error is not None for row in rows),
            **{name: fmean(getattr(row, name) for row in rows) for name in averaged},
        )
