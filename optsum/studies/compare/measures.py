"""The runs on one problem, measured against the best that any of them found or proved."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from optsum.problem import OPTIMAL_GAP, Problem, Status, relative_gap
from optsum.studies.compare.rows import RunRow, overlap
from optsum.studies.compare.runs import SolverRun
from optsum.studies.corpora.cases import Case
from optsum.studies.corpora.corpus import Topic
from optsum.studies.grid import GridPoint, describe, written
from optsum.studies.scoring.rouge import Rouge
from optsum.summary.task import Task

_WORK = ("seconds", "evaluations", "selections", "gains")


@dataclass(frozen=True)
class Posed:
    """A case as a problem, with the task that made it if it came from text."""

    case: Case
    problem: Problem
    point: GridPoint
    task: Task | None = None

    def rows(
        self, referee: SolverRun, runs: Mapping[tuple[str, int], SolverRun], score: str
    ) -> Iterator[RunRow]:
        """Measure each run against the best selection and the tightest bound that any found."""
        found = [
            each.result
            for each in (referee, *runs.values())
            if each.result and each.value is not None
        ]
        best = max(found, key=lambda result: result.value, default=None)
        source = self.case.source
        claims = [result.bound for result in found] + [getattr(source, "optimum", None)]
        bounds = [
            max(bound, best.value)
            for bound in claims
            if best and bound is not None and relative_gap(best.value, bound) >= -OPTIMAL_GAP
        ]
        bound = min(bounds, default=None)
        mark = best.value if best else None
        crossed: GridPoint = self.point | {"setting": describe(self.point) if self.point else None}
        if "objective" in crossed:
            crossed["objective"] = written(crossed["objective"])
        rouge = None
        if self.task and isinstance(source, Topic) and source.references:
            rouge = Rouge(source.references, language=self.task.text.language)
        for (solver, seed), each in runs.items():
            result, took_part = each.result, each.outcome != "unsuited"
            claimed = result is not None and result.status is Status.OPTIMAL
            selected = result.selected if result else ()
            text = (
                self.task.candidates.join(self.task.arrange(selected))
                if self.task and selected
                else None
            )
            yield RunRow(
                problem=self.case.name,
                solver=solver,
                seed=seed,
                outcome=each.outcome,
                value=each.value,
                best=mark,
                bound=bound,
                gap=_shortfall(each.value, mark if bound is None else bound) if took_part else None,
                behind=_shortfall(each.value, mark) if took_part else None,
                proved=claimed and not _shortfall(each.value, mark),
                overlap=overlap(selected, best.selected) if best and took_part else None,
                rouge=rouge.named(text or "", score) if rouge and took_part else None,
                error=each.error,
                selected=selected,
                summary=text,
                history=result.history if result else (),
                **crossed,
                **{name: getattr(result, name, None) for name in _WORK},
            )


def _shortfall(value: float | None, mark: float | None) -> float | None:
    """A run without a selection falls short by everything."""
    if mark is None:
        return None
    gap = 1.0 if value is None else relative_gap(value, mark)
    return gap if gap > OPTIMAL_GAP else 0.0
