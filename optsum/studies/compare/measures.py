"""The runs on one problem, measured against the best that any of them found or proved."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from optsum.problem import OPTIMAL_GAP, Problem, Status, relative_gap
from optsum.studies.compare.comparison import RunRow, overlap
from optsum.studies.compare.runs import Run
from optsum.studies.corpora.cases import Case
from optsum.studies.corpora.corpus import Topic
from optsum.studies.scoring.rouge import Rouge
from optsum.summary.task import Task


@dataclass(frozen=True)
class Posed:
    """A case as a problem, with the task that made it if it came from text."""

    case: Case
    problem: Problem
    task: Task | None = None

    def rows(
        self, referee: Run, runs: Mapping[tuple[str, int], Run], score: str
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
        rouge = None
        if self.task and isinstance(source, Topic) and source.references:
            rouge = Rouge(source.references, language=self.task.text.language)
        for (solver, seed), each in runs.items():
            result = each.result
            selected = result.selected if result else ()
            text = self.task.summary(result).text if self.task and result and selected else None
            yield RunRow(
                problem=self.case.name,
                solver=solver,
                seed=seed,
                outcome=each.outcome,
                value=each.value,
                best=best.value if best else None,
                bound=bound,
                gap=_shortfall(each.value, bound),
                behind=_shortfall(each.value, best.value if best else None),
                proved=result is not None and result.status is Status.OPTIMAL,
                seconds=result.seconds if result else None,
                evaluations=result.evaluations if result else None,
                overlap=overlap(selected, best.selected) if best else None,
                rouge=rouge.named(text or "", score) if rouge else None,
                error=each.error,
                selected=selected,
                summary=text,
                history=result.history if result else (),
            )


def _shortfall(value: float | None, mark: float | None) -> float | None:
    """A run without a selection falls short by everything."""
    if mark is None:
        return None
    gap = 1.0 if value is None else relative_gap(value, mark)
    return gap if gap > OPTIMAL_GAP else 0.0
