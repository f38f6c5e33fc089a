"""What `summarize()` returns."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

from optsum.problem import Problem, Result

if TYPE_CHECKING:
    from optsum.summary.task import Task

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Sentence:
    """A sentence or unit: `text == documents[document][start:end]`."""

    index: int
    """Its number through all documents, as `pin`, `ban` and `Result.selected` count."""
    document: int
    start: int
    end: int
    text: str
    contribution: float | None = None
    """For a chosen sentence, its part of the value. The parts add up to `result.value`."""
    reason: str | None = None
    """For a sentence that was set aside, why."""


@dataclass(frozen=True, eq=False)
class Summary:
    """The chosen sentences, and what is proved about them. `str(summary)` is its text."""

    text: str
    """The sentences joined, hard wrapping undone. Every cap holds on this string."""
    sentences: tuple[Sentence, ...] = field(repr=False)
    """In the order of `text`."""
    result: Result
    task: "Task" = field(repr=False)
    """What was solved: the settings, the analyzed text and the problem."""

    def __str__(self) -> str:
        return self.text

    @property
    def problem(self) -> Problem:
        """The problem that `result` is about."""
        return self.task.problem

    @property
    def language(self) -> str:
        """The language that was given or detected."""
        return self.task.text.language

    @property
    def caps(self) -> Mapping[str, int]:
        """The cap in force for each unit."""
        return self.task.caps

    @cached_property
    def lengths(self) -> dict[str, int]:
        """The summary's words, characters and sentences, and its tokens if they are capped."""
        indices = [sentence.index for sentence in self.sentences]
        units = dict.fromkeys(["words", "characters", "sentences", *self.caps])
        return {unit: self.task.ruler.measure(unit, indices) for unit in units}

    @cached_property
    def set_aside(self) -> tuple[Sentence, ...]:
        """The sentences that were not eligible, each with its `reason`."""
        reasons = sorted(self.task.reasons.items())
        return tuple(self.task.sentence(index, reason=reason) for index, reason in reasons)

    def to_dict(self) -> dict[str, Any]:
        """Everything, as plain values that `json.dumps` takes."""
        result = self.result
        return {
            "version": FORMAT_VERSION,
            "text": self.text,
            "sentences": _records(self.sentences),
            "status": str(result.status),
            "value": result.value,
            "bound": result.bound,
            "gap": result.gap,
            "seconds": result.seconds,
            "solver": result.solver,
            "objective": self.task.settings.objective,
            "language": self.language,
            "caps": dict(self.caps),
            "lengths": self.lengths,
            "set_aside": _records(self.set_aside),
        }

    def _repr_html_(self) -> str:
        spans = " ".join(
            f'<span title="document {each.document}, contributes {each.contribution:.3g}">'
            f"{escape(each.text)}</span>"
            for each in self.sentences
        )
        note = escape(f"{self.lengths['words']} words; {self.result}")
        # The classes stop notebooks from reading dollar amounts as mathematics.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p dir="auto">{spans}</p>'
            f"<small>{note}</small></div>"
        )


def _records(sentences: Iterable[Sentence]) -> list[dict[str, Any]]:
    fields = (asdict(sentence).items() for sentence in sentences)
    return [{name: value for name, value in each if value is not None} for each in fields]
