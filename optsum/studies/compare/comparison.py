"""What `compare()` returns: tables by selector, setting, pair and run."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import combinations

import numpy as np

from optsum.errors import check_choice
from optsum.studies.compare.pairing import Pairing, pair_rows
from optsum.studies.compare.rows import PairRow, RankRow, RunRow, SolverRow, solver_row
from optsum.studies.grid import BUDGETS
from optsum.studies.scoring.ranks import Ranking, rank
from optsum.studies.scoring.rouge import SCORES
from optsum.studies.scoring.statistics import PairedTest
from optsum.studies.table import P_VALUE, Table, cell, plural

_TIE_DIGITS = 9  # Mean gaps that differ by less are equal but for rounding.


class Comparison(Table[SolverRow]):
    """A row for each selector.

    Attributes:
        runs: A row for each run.
        problems: The name of each problem.
        settings: The label of each combination of the settings that are crossed, if any are.
    """

    def __init__(
        self,
        runs: Sequence[RunRow],
        groups: Mapping[str, int],
        score: str,
        time_limit: float,
        evaluations: int | None,
    ) -> None:
        self.runs = Table(runs)
        self.score, self.time_limit, self.evaluations = score, time_limit, evaluations
        self.by_solver = {name: rows for (name,), rows in self.runs.grouped("solver").items()}
        self.problems = list(dict.fromkeys(self.runs.column("problem")))
        self.settings = list(filter(None, dict.fromkeys(self.runs.column("setting"))))
        self.has_rouge = any(run.rouge is not None for run in runs)
        self.groups = groups
        super().__init__(map(solver_row, self.by_solver.values()), title=self._title())

    def test(self, first: str, second: str, measure: str = "gap") -> PairedTest | None:
        """The paired test of `first - second` in "gap", "rouge" or "seconds", if both have it."""
        check_choice(measure, "measure", ("gap", "rouge", "seconds"))
        for name in (first, second):
            check_choice(name, "solver", self.by_solver)
        return self._pairing(first, second).test(measure)

    @cached_property
    def pairs(self) -> Table[PairRow]:
        """Each pair of selectors: wins, differences with their intervals, and p-values."""
        pairings = [self._pairing(*names) for names in combinations(self.by_solver, 2)]
        title = "First less second; a lower gap wins; p is Holm-adjusted, from n draws"
        return Table(pair_rows(pairings, ["gap", "rouge"]), title=title, row_type=PairRow)

    @cached_property
    def by_setting(self) -> Table[SolverRow]:
        """A row for each selector under each of the settings that are crossed."""
        cells = self.runs.grouped("setting", "solver").items()
        rows = (solver_row(runs, setting) for (setting, _), runs in cells if setting)
        return Table(rows, title="Each selector under each setting", row_type=SolverRow)

    @cached_property
    def setting_pairs(self) -> Table[PairRow]:
        """The first selector's ROUGE, for each pair of settings that differ in one respect."""
        solver, own = next(iter(self.by_solver.items()))
        scored = Table(run for run in own if run.setting and run.rouge is not None)
        pairings = []
        for ones, others in combinations(scored.grouped("setting").values(), 2):
            partners = {(run.problem, run.seed): run for run in others}
            runs = [
                (run, partners[key]) for run in ones if (key := (run.problem, run.seed)) in partners
            ]
            if runs and self._are_comparable(*runs[0]):
                names = str(ones[0].setting), str(others[0].setting)
                pairings.append(Pairing(*names, runs, self.groups))
        title = f"First less second, solved by {solver}; p is Holm-adjusted, from n draws"
        return Table(pair_rows(pairings, ["rouge"]), title=title, row_type=PairRow)

    @cached_property
    def ranks(self) -> Table[RankRow]:
        """Each selector's mean rank by gap, best first."""
        if self.friedman is None:
            return Table([], row_type=RankRow)
        rows = map(RankRow, self._ranked, self.friedman.means)
        _, draws, statistic, p_value, critical = self.friedman
        title = f"Mean rank by gap, n = {draws:,}"
        if p_value is not None:
            title += f"; Friedman chi-square {statistic:.1f}, p {cell(p_value, P_VALUE)}"
            title += f"; critical difference {critical:.2f}"
        return Table(sorted(rows, key=lambda row: row.mean_rank), title=title)

    @cached_property
    def friedman(self) -> Ranking | None:
        """Ranks within each problem, by the mean gap over seeds and the settings that all ran."""
        gaps = defaultdict(list)
        for runs in zip(*(self.by_solver[name] for name in self._ranked), strict=True):
            if None not in (row := [run.gap for run in runs]):
                gaps[self.groups[runs[0].problem]].append(row)
        means = np.array([np.mean(rows, axis=0) for rows in gaps.values()])
        return rank(means.round(_TIE_DIGITS)) if gaps else None

    @property
    def _ranked(self) -> list[str]:
        return [row.solver for row in self if row.gap is not None]

    def _pairing(self, first: str, second: str) -> Pairing:
        runs = list(zip(self.by_solver[first], self.by_solver[second], strict=True))
        return Pairing(first, second, runs, self.groups)

    def _are_comparable(self, one: RunRow, other: RunRow) -> bool:
        """Recall and precision follow the length, so only F1 compares two budgets."""
        names = ("objective", *one.point)
        changed = [name for name in names if getattr(one, name) != getattr(other, name)]
        return len(changed) == 1 and (changed[0] not in BUDGETS or self.score.endswith("_f1"))

    def _title(self) -> str:
        parts = [plural(len(self.problems), "problem")]
        if self.settings:
            parts.append(plural(len(self.settings), "setting"))
        parts.append(plural(len(set(self.runs.column("seed"))), "seed"))
        if self.evaluations is None:
            parts.append(f"{self.time_limit:g} s a run")
        else:
            parts.append(f"{plural(self.evaluations, 'evaluation')} a run")
        notes = [", ".join(parts)]
        cells = list(self.runs.grouped("problem", "setting").values())
        if loose := sum(any(run.gap != run.behind for run in runs) for runs in cells):
            notes.append(f"{loose:,} of {len(cells):,} unproved, so measured against a bound")
        if free := sum(runs[0].bound is None and runs[0].best is not None for runs in cells):
            notes.append(f"{free:,} with no bound, so measured against the best found")
        return "; ".join([*notes, SCORES[self.score]] if self.has_rouge else notes)
