"""What `summarize()` returns."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from html import escape
from typing import Any

import numpy as np

from optsum.problem import Problem, Result
from optsum.text.document import Document

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Excerpt:
    """`start:end` of a document's text."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Sentence:
    """A sentence or unit: `text` is `start:end` of `documents[document].text`, less any `cut`."""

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
    # The rest is known of chosen sentences, where their document tells it.
    shown: str | None = field(default=None, repr=False)
    """As the summary has it, with wrapping undone."""
    source: str | None = None
    """The document's name."""
    date: datetime.date | str | None = None
    metadata: Mapping[str, Any] = field(default_factory=dict, hash=False)
    section: str | None = None
    """The heading that it stands under."""
    page: int | None = None
    line: int | None = None
    speaker: str | None = None
    time: str | None = None
    cut: tuple[Excerpt, ...] = ()
    """What `trim` left out of it."""

    @property
    def spans(self) -> tuple[tuple[int, int], ...]:
        """Where the pieces of `text` start and end in its document: one span, unless it is cut."""
        edges = [self.start, *(at for each in self.cut for at in (each.start, each.end)), self.end]
        return tuple(
            (a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b or not self.cut
        )

    def cite(self) -> str:
        """Where it is from, as in "minutes.pdf, p. 3, Budget"."""
        place = f"p. {self.page}" if self.page else self.line and f"line {self.line}"
        source = self.source or f"document {self.document + 1}"
        return ", ".join(filter(None, [source, place or None, self.section, self.time]))

    def to_dict(self) -> dict[str, Any]:
        """The fields that are known, as plain values."""
        values = ((each.name, getattr(self, each.name)) for each in fields(self))
        known = {name: _plain(value) for name, value in values if value not in (None, {}, ())}
        if self.shown == self.text:
            del known["shown"]
        if self.cut:
            known |= {"cut": list(map(asdict, self.cut)), "spans": _plain(self.spans)}
        return known


@dataclass(frozen=True, eq=False, kw_only=True)
class Summary:
    """The chosen sentences, and what is proved about them. `str(summary)` is its text."""

    text: str
    """The sentences joined, hard wrapping undone. Every cap holds on this string."""
    sentences: tuple[Sentence, ...] = field(repr=False)
    """In the order of `text`."""
    result: Result
    problem: Problem = field(repr=False)
    """The problem that `result` is about."""
    documents: Sequence[Document] = field(repr=False)
    language: str = field(repr=False)
    """The language that was given or detected."""
    objective: str = field(repr=False)
    split: bool = field(repr=False)
    caps: Mapping[str, int] = field(repr=False)
    """The cap in force for each unit."""
    lengths: Mapping[str, int] = field(repr=False)
    """The summary's words, characters and sentences, and its tokens if they are capped."""
    reasons: Mapping[int, str] = field(repr=False)
    """By index, why a rule kept each sentence out or counted against it."""
    places: np.ndarray = field(repr=False)
    """The document, start and end of every sentence of the input."""
    why_empty: str | None = None
    """Why there is no sentence, as when nothing is new."""

    def __str__(self) -> str:
        return self.text

    @cached_property
    def set_aside(self) -> tuple[Sentence, ...]:
        """The sentences of `reasons`, each with its `reason`."""
        indices = sorted(self.reasons)
        return tuple(
            Sentence(index, at, a, b, self.documents[at].text[a:b], reason=self.reasons[index])
            for index, (at, a, b) in zip(indices, self.places[indices].tolist(), strict=True)
        )

    def to_dict(self) -> dict[str, Any]:
        """Everything, as plain values that `json.dumps` takes."""
        result = self.result
        return {
            "version": FORMAT_VERSION,
            "text": self.text,
            "sentences": [sentence.to_dict() for sentence in self.sentences],
            "status": str(result.status),
            "value": result.value,
            "bound": result.bound,
            "gap": result.gap,
            "seconds": result.seconds,
            "solver": result.solver,
            "objective": self.objective,
            "language": self.language,
            "caps": dict(self.caps),
            "lengths": dict(self.lengths),
            "set_aside": [sentence.to_dict() for sentence in self.set_aside],
        } | ({"why_empty": self.why_empty} if self.why_empty else {})

    def _repr_html_(self) -> str:
        note = escape(self.why_empty or f"{self.lengths['words']} words; {self.result}")
        # The classes stop notebooks from reading dollar amounts as mathematics.
        return (
            '<div class="tex2jax_ignore mathjax_ignore"><p dir="auto" style="white-space:pre-wrap">'
            f"{escape(self.text)}</p><small>{note}</small></div>"
        )


def _plain(value: Any) -> Any:
    """A value as JSON can hold it. A caller's metadata may hold anything."""
    if isinstance(value, Mapping):
        return {str(name): _plain(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, np.generic | np.ndarray):
        return _plain(value.tolist())
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, float):
        return value if np.isfinite(value) else None
    return value if value is None or isinstance(value, str | int) else str(value)
