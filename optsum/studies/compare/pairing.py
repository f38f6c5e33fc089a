"""Two sets of runs side by side, with no observation counted twice."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any

import numpy as np

from optsum.problem import OPTIMAL_GAP
from optsum.studies.compare.rows import PairRow, RunRow, overlap
from optsum.studies.scoring.statistics import PairedTest, holm, paired_test

_FIELDS = {
    "gap": ("gap_difference", "gap_low", "gap_high", "p_value"),
    "rouge": ("rouge_difference", "rouge_low", "rouge_high", "rouge_p_value"),
}


@dataclass(frozen=True)
class Pairing:
    """Runs on the same problem and seed. `groups` joins problems that share a document."""

    first: str
    second: str
    runs: Sequence[tuple[RunRow, RunRow]]
    groups: Mapping[str, int]

    def test(self, measure: str) -> PairedTest | None:
        if not (known := self._known(measure)):
            return None
        ones, others = (
            [getattr(run, measure) for run in side] for side in zip(*known, strict=True)
        )
        return paired_test(ones, others, groups=[self._draw(one, measure) for one, _ in known])

    def counts(self, measure: str) -> dict[str, int]:
        """The problems, each under each setting, that the first wins, ties and loses."""
        leads = defaultdict(list)
        known, sign = self._known(measure), -1 if measure == "gap" else 1
        for one, other in known:
            lead = sign * (getattr(one, measure) - getattr(other, measure))
            leads[one.problem, one.setting].append(lead)
        means = np.array([fmean(each) for each in leads.values()])
        wins, losses = int((means > OPTIMAL_GAP).sum()), int((means < -OPTIMAL_GAP).sum())
        draws = len({self._draw(one, measure) for one, _ in known})
        return {"wins": wins, "ties": len(means) - wins - losses, "losses": losses, "draws": draws}

    def _known(self, measure: str) -> list[tuple[RunRow, RunRow]]:
        return [
            pair for pair in self.runs if all(getattr(run, measure) is not None for run in pair)
        ]

    def _draw(self, run: RunRow, measure: str) -> int:
        """A problem counts once. If it is the only one, each seed does, where seeds matter."""
        if self._has_one_problem and (self._seeds_matter or measure == "seconds"):
            return run.seed
        return self.groups[run.problem]

    @cached_property
    def _has_one_problem(self) -> bool:
        return len({self.groups[one.problem] for one, _ in self.runs}) == 1

    @cached_property
    def _seeds_matter(self) -> bool:
        """Whether two seeds ever took different paths, and not just one path to different ends."""
        paths = defaultdict(list)
        for run in (run for pair in self.runs for run in pair):
            paths[run.problem, run.setting, run.solver].append([step.value for step in run.history])
        longest = ((max(each, key=len), each) for each in paths.values())
        return any(path != whole[: len(path)] for whole, each in longest for path in each)


def pair_rows(pairings: Sequence[Pairing], measures: Sequence[str]) -> list[PairRow]:
    """Wins are counted in the first measure. Each measure's p-values are adjusted together."""
    cells: list[dict[str, Any]] = [each.counts(measures[0]) for each in pairings]
    for measure in measures:
        tests = [each.test(measure) for each in pairings]
        adjusted = iter(holm([test.p_value for test in tests if test]))
        for row, test in zip(cells, tests, strict=True):
            if test:
                row.update(
                    zip(_FIELDS[measure], test._replace(p_value=next(adjusted)), strict=True)
                )
    return [
        PairRow(
            first=each.first,
            second=each.second,
            overlap=fmean(overlap(one.selected, other.selected) for one, other in each.runs),
            **row,
        )
        for each, row in zip(pairings, cells, strict=True)
    ]
