"""What one text's summaries are measured by, on scales that no budget or weight changes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from optsum.errors import UsageError
from optsum.objectives.mixing import concept_coverage
from optsum.problem import Problem
from optsum.problem.matrices import row_maxima
from optsum.settings import Settings
from optsum.studies.scoring.rouge import Rouge
from optsum.summary import Prepared, Summary


class Gauge:
    def __init__(self, prepared: Prepared, references: Sequence[str], score: str) -> None:
        self.prepared, self.references, self.score = prepared, references, score
        self.concepts: Any = None
        self.rouge: Rouge | None = None
        self._penalties: dict[tuple, Problem | None] = {}

    def measure(self, summary: Summary, settings: Settings) -> dict[str, float | None]:
        if self.concepts is None:
            self._calibrate(settings)
        chosen = np.unique([sentence.index for sentence in summary.sentences])
        covered, penalty = row_maxima(self.concepts, chosen).sum(), self._penalty(settings)
        return {
            "coverage": min(float(covered / self.whole), 1.0) if self.whole else None,
            "redundancy": penalty.terms(chosen).redundancy if penalty else None,
            "rouge": self.rouge.named(summary.text, self.score) if self.rouge else None,
        }

    def _calibrate(self, settings: Settings) -> None:
        task = self.prepared.task(settings)
        self.concepts = task.terms.coverage
        if self.concepts is None or settings.objective != "coverage":
            self.concepts = concept_coverage(task.features, settings.replace(model=None), 1)
        barred = np.intersect1d(task.problem.exclude, list(task.reasons))
        self.whole = row_maxima(self.concepts, np.setdiff1d(range(len(task.text)), barred)).sum()
        if self.references:
            self.rouge = Rouge(self.references, language=task.text.language)

    def _penalty(self, settings: Settings) -> Problem | None:
        """The objective's own redundancy term at weight 1, if it can have one."""
        key = settings.alpha, settings.coverage_weight == 0  # These alone set its scale.
        if key not in self._penalties:
            try:
                term = self.prepared.task(settings.replace(redundancy_weight=1)).terms.redundancy
            except UsageError:
                term = None
            self._penalties[key] = (
                None if term is None else Problem(np.zeros(term.shape[0]), 0, redundancy=term)
            )
        return self._penalties[key]
