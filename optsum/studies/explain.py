"""Why a summary is what it is: what each sentence adds, and why the runners-up lost."""

from dataclasses import dataclass

import numpy as np

from optsum.problem import OPTIMAL_GAP, Problem, Status, relative_gap
from optsum.solvers import solve
from optsum.solvers.bnb import BranchAndBound
from optsum.studies.table import Table, column
from optsum.summary.result import Sentence, Summary
from optsum.text.analysis import Text, analyze

EFFORT = 0.05  # For each runner-up's own search.
NEW_WORDS = 6


@dataclass(frozen=True, kw_only=True)
class ChosenRow:
    index: int
    share: float | None = column(style=".0%")
    """Its part of the summary's value."""
    loss: float | None = column(style=".0%")
    """The share of the value that goes if it alone is taken out."""
    new_words: tuple[str, ...]
    """The text's most frequent words among those that only this chosen sentence has."""
    text: str


@dataclass(frozen=True, kw_only=True)
class RunnerUpRow:
    index: int
    loss: float | None = column(style=".1%")
    """How much less the best summary found with it is worth. None if there is no such summary."""
    displaces: tuple[int, ...]
    """The chosen sentences that that summary does without."""
    repeated: float = column(style=".0%")
    """The share of its own worth that it loses beside the chosen sentences."""
    closest: int | None
    """The chosen sentence that takes most of that."""
    conflicts: tuple[int, ...]
    """Chosen sentences that it may not appear with."""
    needs: tuple[int, ...]
    """Sentences outside the summary that it cannot appear without."""
    text: str


@dataclass(frozen=True)
class Explanation:
    chosen: Table[ChosenRow]
    """In the summary's order."""
    runners_up: Table[RunnerUpRow]
    """The closest first."""


def analyzed(summary: Summary) -> Text:
    """The sentences that a summary was chosen from, which it does not keep."""
    return analyze(summary.documents, language=summary.language, split=summary.split)


def explain(summary: Summary, runners_up: int = 5, *, text: Text | None = None) -> Explanation:
    """Explain a summary. Each of the strongest sentences left out is forced in, to see the cost."""
    problem, selected = summary.problem, summary.result.selected
    text = text or analyzed(summary)
    lengths = np.maximum(problem.lengths[0], 1)
    worth = _own_worth(problem, len(selected))
    promise = (worth + problem.gains(selected)) / np.sqrt(lengths)
    outside = np.setdiff1d(np.arange(len(text)), [*selected, *problem.exclude])
    strongest = outside[np.argsort(-promise[outside], kind="stable")][: 2 * runners_up]
    rivals = [_runner_up(summary, text, item, worth[item]) for item in strongest.tolist()]
    rivals.sort(key=lambda row: np.inf if row.loss is None else row.loss)
    return Explanation(
        Table((_chosen(summary, text, each) for each in summary.sentences), row_type=ChosenRow),
        Table(rivals[:runners_up], row_type=RunnerUpRow),
    )


def _own_worth(problem: Problem, size: int) -> np.ndarray:
    """What each item would add to `size` others with which it had nothing in common."""
    return problem.gains(()) + problem.pairwise_relevance * size * problem.relevance


def _chosen(summary: Summary, text: Text, sentence: Sentence) -> ChosenRow:
    value, item, requires = summary.result.value, sentence.index, summary.problem.requires
    parts = requires[(requires[:, 1] == item) & (requires[:, 0] >= len(text)), 0]
    others = np.setdiff1d(summary.result.selected, [item, *parts]).tolist()
    return ChosenRow(
        index=item,
        share=(sentence.contribution or 0) / value if value > 0 else None,
        loss=1 - summary.problem.value(others) / value if value > 0 else None,
        new_words=_new_words(text, sentence, [other for other in others if other < len(text)]),
        text=" ".join(sentence.text.split()) if sentence.cut else text.unwrapped(item),
    )


def _new_words(text: Text, sentence: Sentence, others: list[int]) -> tuple[str, ...]:
    places = np.arange(text.offsets[sentence.index], text.offsets[sentence.index + 1])
    stems, first = np.unique(text.tokens[places], return_index=True)
    fresh = ~text.is_stop[stems] & (text.counts[others][:, stems].sum(axis=0) == 0)
    if sentence.cut:
        fresh &= np.isin(stems, text.encode(sentence.text))
    # Numbers are left out, as "4,000" is two terms.
    fresh &= np.array([not text.stems[stem].isdigit() for stem in stems], dtype=bool)
    frequent = np.argsort(-text.counts[:, stems[fresh]].sum(axis=0), kind="stable")[:NEW_WORDS]
    begin, end = text.scan.term_spans
    return tuple(text.scan.string[begin[at] : end[at]] for at in places[first[fresh][frequent]])


def _runner_up(summary: Summary, text: Text, item: int, worth: float) -> RunnerUpRow:
    problem, selected = summary.problem, sorted(each.index for each in summary.sentences)
    forced = solve(problem.restrict(include=[item]), BranchAndBound(effort=EFFORT))
    possible = forced.status in (Status.OPTIMAL, Status.FEASIBLE)
    loss = relative_gap(forced.value, summary.result.value)
    shared = [_in_common(problem, item, [other]) for other in selected]
    clashes = problem.conflicts[(problem.conflicts == item).any(axis=1)]
    needed = problem.requires[problem.requires[:, 0] == item, 1]
    return RunnerUpRow(
        index=item,
        loss=(loss if abs(loss) > OPTIMAL_GAP else 0.0) if possible else None,
        displaces=tuple(other for other in selected if possible and other not in forced.selected),
        repeated=float(np.clip(_in_common(problem, item, selected) / worth, 0, 1))
        if worth > 0
        else 0,
        closest=selected[int(np.argmax(shared))] if max(shared) > 1e-9 * abs(worth) else None,
        conflicts=tuple(np.intersect1d(clashes, selected).tolist()),
        needs=tuple(np.setdiff1d(needed[needed < len(text)], selected).tolist()),
        text=text.unwrapped(item),
    )


def _in_common(problem: Problem, item: int, others: list[int]) -> float:
    """The coverage that an item and others both have, plus the redundancy between them."""
    alone, rest, both = map(problem.terms, ([item], others, [*others, item]))
    return alone.coverage + rest.coverage - both.coverage + both.redundancy - rest.redundancy
