"""One summary to make: a `Problem`, and the way from its `Result` to a `Summary`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from optsum.config import parse_selector
from optsum.objectives.features import Features
from optsum.objectives.terms import Terms
from optsum.problem import Problem, Result
from optsum.settings import Settings
from optsum.solvers import solve
from optsum.solvers.search import Callback
from optsum.summary.budgets import Ruler
from optsum.summary.candidates import Candidates
from optsum.summary.citing import cited
from optsum.summary.result import Summary
from optsum.support.options import Role
from optsum.text.analysis import Text


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Task:
    """A text posed as a problem, whose items are its `candidates`."""

    problem: Problem
    settings: Settings
    features: Features
    terms: Terms
    ruler: Ruler
    caps: dict[str, int]
    """The cap for each unit, in the order of the problem's first length rows."""
    pinned: np.ndarray
    """The items that the caller demands."""
    reasons: dict[int, str]
    """By sentence, the rule that keeps it out or counts against it."""
    arrange: Callable[[Sequence[int]], list[int]] = list
    """Puts ascending items in the order in which they are shown."""
    looser: Callable[[], "Task"] | None = None
    """Poses the text again under fewer rules, if any can be lifted."""
    stricter: Callable[["Task", Sequence[int]], "Task | None"] | None = None
    """Checks a selection against a rule too costly to pose whole, and adds what it breaks."""
    why_empty: str | None = None
    """Set if the right summary has no sentence."""

    @property
    def text(self) -> Text:
        """The sentences and their stems."""
        return self.features.text

    @property
    def candidates(self) -> Candidates:
        """What each item is."""
        return self.ruler.candidates

    def solve(
        self, *, start: Iterable[int] | None = None, callback: Callback | None = None
    ) -> Result:
        """Run the settings' selector on the problem, once."""
        search: dict[str, Any] = {
            name: getattr(self.settings, name) for name in Settings.named(Role.SEARCH)
        }
        if isinstance(search["solver"], str):
            search["solver"] = parse_selector(search["solver"])
        return solve(self.problem, **search, start=start, callback=callback)

    def summary(self, result: Result) -> Summary:
        """Put a result's sentences in order and join them. No cap is checked here."""
        text, candidates, order = self.text, self.candidates, self.arrange(result.selected)
        shown, joined = candidates.sentences(order), candidates.join(order)
        sentences = cited(candidates, self._contributions(result.selected, shown))
        units = dict.fromkeys(["words", "characters", "sentences", *self.caps])
        return Summary(
            text=joined,
            sentences=candidates.described([sentences[index] for index in shown], order),
            result=result,
            problem=self.problem,
            documents=text.documents,
            language=text.language,
            objective=self.settings.objective_name,
            split=text.split,
            caps=self.caps,
            lengths={unit: self.ruler.count(unit, joined, len(shown)) for unit in units},
            reasons={i: why for i, why in self._reasons(result).items() if i not in sentences},
            places=np.column_stack([text.document, text.start, text.end]),
            why_empty=self.why_empty,
        )

    def _reasons(self, result: Result) -> dict[int, str]:
        """The rules' own, and for each sentence that a chosen one or an excluded one rules out."""
        problem, size = self.problem, len(self.text)
        chosen, barred = np.zeros((2, problem.size), dtype=bool)
        chosen[list(result.selected)] = barred[problem.exclude] = True
        clashing = problem.conflicts[:, ::-1][chosen[problem.conflicts]]
        stranded = np.append(
            problem.requires[barred[problem.requires[:, 1]], 0],
            problem.requires_any.items[problem.requires_any.lacking(~barred)],
        )
        found = dict.fromkeys(stranded[stranded < size].tolist(), "needs what is set aside")
        return found | dict.fromkeys(clashing[clashing < size].tolist(), "repeat") | self.reasons

    def _contributions(self, selected: Sequence[int], shown: list[int]) -> dict[int, float]:
        """By sentence. Any other item's goes to the first chosen sentence from its own on."""
        if not (ascending := sorted(shown)):
            return {}
        owners = np.searchsorted(ascending, self.candidates.sentence[list(selected)])
        shares = np.bincount(owners.clip(max=len(shown) - 1), self.problem.contributions(selected))
        return dict(zip(ascending, shares.tolist(), strict=True))
