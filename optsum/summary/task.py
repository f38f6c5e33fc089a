"""One summary to make: from settings to a `Problem`, and from its `Result` to a `Summary`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from optsum.config import parse_selector
from optsum.errors import InputError, UsageError
from optsum.objectives.features import Features
from optsum.objectives.terms import Terms
from optsum.problem import Problem, Result, Status
from optsum.settings import Settings
from optsum.solvers import solve
from optsum.solvers.search import Callback
from optsum.summary.budgets import Ruler, caps_in_force, length_rows
from optsum.summary.cover import shortest_cover
from optsum.summary.ordering import reading_order
from optsum.summary.result import Sentence, Summary
from optsum.summary.rules import TOO_SHORT, Rules, Strictness
from optsum.text.analysis import Text


@dataclass(frozen=True, eq=False, repr=False)
class Task:
    """A text posed as a problem. Item i of the problem is sentence i of the text."""

    problem: Problem
    settings: Settings
    caps: dict[str, int]
    """The cap for each unit, in the order of the problem's first length rows."""
    reasons: dict[int, str]
    """Why each sentence that the problem excludes was set aside."""
    features: Features
    terms: Terms
    rules: Rules
    ruler: Ruler
    strictness: Strictness

    @property
    def text(self) -> Text:
        """The sentences and their stems."""
        return self.features.text

    def solve(
        self, *, start: Iterable[int] | None = None, callback: Callback | None = None
    ) -> Result:
        """Run the settings' selector on the problem, once."""
        return self._solve(self.problem, start, callback)

    def summary(self, result: Result) -> Summary:
        """Put a result's sentences in order and join them. No cap is checked: see `finish`."""
        contributions = self.problem.contributions(result.selected).tolist()
        share = dict(zip(result.selected, contributions, strict=True))
        order = self.arrange(result.selected)
        sentences = tuple(self.sentence(index, contribution=share[index]) for index in order)
        return Summary(self.ruler.join(order), sentences, result, self)

    def arrange(self, selected: Sequence[int]) -> list[int]:
        """Ascending indices in the order that the settings ask for."""
        if self.settings.order == "source" or not self.text.split:
            return list(selected)
        return reading_order(self.features, selected, self.rules.requires(Strictness.ALL)[:, 0])

    def sentence(self, index: int, **notes: Any) -> Sentence:
        """Any sentence of the text, with its span."""
        text = self.text
        document, start, end = (int(each[index]) for each in (text.document, text.start, text.end))
        return Sentence(index, document, start, end, text.documents[document][start:end], **notes)

    def finish(
        self, *, start: Iterable[int] | None = None, callback: Callback | None = None
    ) -> Summary:
        """Solve, and adjust the problem until the summary is not empty and its text fits."""
        task = self
        while True:
            if self.settings.cover is None:
                result = task.solve(start=start, callback=callback)
            else:
                problem, result = shortest_cover(
                    task.problem,
                    self.settings.cover,
                    self._solve,
                    callback,
                    self.settings.time_limit,
                )
                task = replace(task, problem=problem)
            if result.status in (Status.INFEASIBLE, Status.UNKNOWN):
                task = task._relaxed(result)
            elif not result.selected:
                task = task._with_count(1, np.inf)
            elif (tighter := task._tightened(result.selected)) is not None:
                task = tighter
            else:
                return task.summary(result)

    def _solve(
        self, problem: Problem, start: Iterable[int] | None, callback: Callback | None
    ) -> Result:
        settings, solver = self.settings, self.settings.solver
        return solve(
            problem,
            parse_selector(solver) if isinstance(solver, str) else solver,
            time_limit=settings.time_limit,
            evaluations=settings.evaluations,
            seed=settings.seed,
            start=start,
            callback=callback,
        )

    def _relaxed(self, failure: Result) -> "Task":
        if self.strictness > Strictness.REPEATS:
            parts = (self.features, self.terms, self.rules, self.ruler, self.settings)
            return pose(*parts, strictness=Strictness(self.strictness - 1))
        if failure.status is Status.UNKNOWN:
            raise InputError(f"{failure.solver} found no summary within the limits on its search")
        raise InputError(f"no summary meets the caps, minimum and shares: {failure.cause}")

    def _with_count(self, least: int, most: float) -> "Task":
        """The task with one more row, on the number of sentences."""
        old = self.problem
        problem = old.replace(
            lengths=np.vstack([old.lengths, np.ones(old.size)]),
            budget=np.append(old.budget, most),
            minimum=np.append(old.minimum, least),
        )
        return replace(self, problem=problem)

    def _tightened(self, selected: Sequence[int]) -> "Task | None":
        """A task that rules this selection out, if its joined text is too short or over a cap."""
        least = self.settings.minimum_words
        # Words can merge across full-width punctuation, which takes no space.
        if least and self.ruler.measure("words", self.arrange(selected)) < least:
            row, minimum = [*self.caps, "words"].index("words"), self.problem.minimum.copy()
            minimum[row] = self.problem.lengths[row, list(selected)].sum() + 1
            return replace(self, problem=self.problem.replace(minimum=minimum))
        if self.caps.keys() <= {"words", "sentences"}:  # Joining never adds to these.
            return None
        order = self.arrange(selected)
        for row, (unit, cap) in enumerate(self.caps.items()):
            if (excess := self.ruler.measure(unit, order) - cap) > 0:
                if len(order) == 1:
                    raise InputError(f"the count of {unit} for one sentence does not stay the same")
                # A text that seemed to fit whole was included whole.
                pinned = np.intersect1d(self.problem.include, list(self.settings.pin)).astype(int)
                problem = self.problem.replace(include=pinned)
                budget = problem.budget.copy()
                budget[row] = problem.lengths[row, order].sum() - max(excess // 2, 1)
                if budget[row] < problem.lengths[row, order].max():
                    return replace(self, problem=problem)._with_count(1, len(order) - 1)
                return replace(self, problem=problem.replace(budget=budget))
        return None


def pose(
    features: Features,
    terms: Terms,
    rules: Rules,
    ruler: Ruler,
    settings: Settings,
    *,
    strictness: Strictness | None = None,
) -> Task:
    """The task under the strictest rules that leave a summary possible."""
    text = features.text
    caps = caps_in_force(settings, int(text.words.sum()))
    pinned, banned = (_marked(settings, name, len(text)) for name in ("pin", "ban"))
    if (pinned & banned).any():
        raise UsageError(f"sentence {np.argmax(pinned & banned)} is both pinned and banned")
    pinned &= text.words > 0  # A blank unit must not pass for a summary.
    ruler.check_room(caps, pinned, banned)
    fits = ruler.fits(caps)
    answers = (features.focus.answers > 0.5).nonzero()[0].tolist() if features.focus else []

    def eligible(strictness: Strictness) -> tuple[dict[int, str], np.ndarray]:
        reasons = rules.reasons(strictness) | dict.fromkeys(banned.nonzero()[0].tolist(), "banned")
        for index in pinned.nonzero()[0].tolist():
            reasons.pop(index, None)
        for index in answers:
            if reasons.get(index) == TOO_SHORT:
                del reasons[index]
        usable = fits.copy()
        usable[list(reasons)] = False
        return reasons, usable

    include = pinned
    if strictness is None:
        clean = text.split if settings.clean is None else settings.clean
        strictness = Strictness.ALL if clean else Strictness.DUPLICATES
        if _keeps_all_that_fits(terms, settings) and ruler.holds(caps, ~banned):
            strictness = Strictness.REPEATS
            include = eligible(strictness)[1]

    for level in map(Strictness, range(strictness, -1, -1)):
        reasons, usable = eligible(level)
        conflicts, requires = rules.conflicts(level), rules.requires(level)
        requires = requires[~pinned[requires[:, 0]]]
        standalone = usable.copy()
        standalone[requires[:, 0]] = False
        if standalone.any() and text.words[usable].sum() >= (settings.minimum_words or 0):
            break
    lengths, budget, minimum = length_rows(ruler, caps, settings, usable)
    problem = terms.problem(
        lengths,
        budget,
        minimum=minimum,
        include=include.nonzero()[0],
        exclude=(~usable).nonzero()[0],
        conflicts=conflicts[usable[conflicts].all(axis=1) & ~pinned[conflicts].all(axis=1)],
        requires=requires[usable[requires[:, 0]]],
    )
    return Task(problem, settings, caps, reasons, features, terms, rules, ruler, level)


def _keeps_all_that_fits(terms: Terms, settings: Settings) -> bool:
    """Whether a text that is within every cap is its own best summary."""
    shares = settings.max_share is not None or settings.min_share is not None
    return terms.redundancy is None and not (settings.cover or settings.clean or shares)


def _marked(settings: Settings, name: str, size: int) -> np.ndarray:
    """True for the sentences that `pin` or `ban` names."""
    given = getattr(settings, name)
    indices = np.array(list(given) if isinstance(given, Iterable) else given)
    if indices.ndim != 1 or (indices.size and indices.dtype.kind not in "iu"):
        raise UsageError(f"{name} must be a list of sentence numbers, not {given!r}")
    if indices.size and not 0 <= indices.min() <= indices.max() < size:
        raise UsageError(f"{name} holds a number outside 0 to {size - 1}")
    marked = np.zeros(size, dtype=bool)
    marked[indices.astype(np.intp)] = True
    return marked
