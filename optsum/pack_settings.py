"""Every option of `pack()`, declared once for Python and the command."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from optsum.errors import UsageError
from optsum.settings import Settings
from optsum.support.options import COUNT, SHARE, STRING, SWITCH, Options, Role, setting

_SHARED = {each.name: each for each in dataclasses.fields(Settings)}


def _shared(name: str, **changes: Any) -> Any:
    """The field of that name in `Settings`, with its default, check and role."""
    field = _SHARED[name]
    return dataclasses.field(default=changes.get("default", field.default), metadata=field.metadata)


@dataclass(frozen=True, kw_only=True)
class PackSettings(Options):
    """What a context is for, and how long it may be. Caps combine, and count marks and labels."""

    query: str | None = _shared("query")
    """The question. Without it or any scores, the context is an overview."""
    words: int | None = _shared("words")
    """At most this many words. With no cap at all: a fifth of the input, from 60 to 250 words."""
    tokens: int | None = _shared("tokens")
    """At most this many tokens of `tokenizer`."""
    tokenizer: str | Callable[[str], Any] | Any | None = _shared("tokenizer")
    """What counts `tokens`: a Hugging Face name or file, a tiktoken encoding, or a function."""
    characters: int | None = _shared("characters")
    """At most this many characters."""
    sentences: int | None = _shared("sentences")
    """At most this many sentences or units. A heading counts as one."""
    ratio: float | None = _shared("ratio")
    """At most this share of the input's words."""
    split: bool = _shared("split")
    """Choose sentences. Otherwise each document is one unit, taken whole or not."""
    language: str | None = _shared("language")
    """An ISO 639-1 code, such as de. Detected if not given."""

    reranker: str | Callable[[str, list[str]], Any] | Any | None = setting(
        None, Role.TERMS | Role.FILE, written_as=str
    )
    """A cross-encoder, by hub name or folder; in Python also a model, or f(query, texts)."""
    shortlist: int | None = setting(None, Role.TERMS, COUNT)
    """How many sentences the reranker scores. Default: usually 64, and a third at most."""
    embeddings: str | Any | None = _shared("embeddings")
    """An embedding model, by hub name or folder; in Python also a model, a function or vectors."""
    relevance: Sequence[float] | Callable[[list[str]], Any] | Any | None = setting(
        None, Role.TERMS | Role.PER_INPUT, written_as=list[float]
    )
    """Your own scores, on any scale: one for each document, or for each sentence."""
    floor: float | None = setting(None, Role.PROBLEM, SHARE)
    """Leave out text that is less relevant than this, from 0 to 1, whatever the room. Try 0.02."""

    pin: Sequence[int] = _shared("pin")
    """Sentences or units that must be in, numbered from 0; -1 is the last."""
    ban: Sequence[int] = _shared("ban")
    """Sentences or units that must stay out."""
    ties: Sequence[Sequence[int] | str] = setting(
        (), Role.PROBLEM | Role.PER_INPUT, written_as=list[str]
    )
    """Groups of sentences or units that go in together or not at all, such as 2+3,6+7+8."""
    max_share: float | Sequence[float] | None = _shared("max_share")
    """No source takes more than this share of the budget; in Python also one share a source."""
    min_share: float | Sequence[float] | None = _shared("min_share")
    """Every source gets at least this share of the budget; in Python also one share a source."""
    sources: Sequence[Any] | None = _shared("sources")
    """The source of each document, for shares and labels."""

    labels: bool = setting(False, Role.PROBLEM, SWITCH)
    """Put each document's source, or its title and name, or its number, above its text."""
    mark: str = setting("[…]", Role.PROBLEM, STRING)
    """What stands where part of a document was left out. It may be empty."""

    solver: str | Any = _shared("solver")
    """The selector, such as bnb or ilp."""
    gap: float | None = _shared("gap", default=0.01)
    """Stop once the context is certified to be within this share of the optimum; 0 for a proof."""
    time_limit: float | None = _shared("time_limit")
    """Seconds to search for, in place of the default limit on work."""

    def __post_init__(self) -> None:
        super().__post_init__()
        _ = self.shared  # Which checks one setting against another.
        if self.reranker is not None and not (self.query or "").strip():
            raise UsageError("reranker needs a query")
        if self.shortlist is not None and self.reranker is None:
            raise UsageError("shortlist needs a reranker")

    @cached_property
    def shared(self) -> Settings:
        """Those that `summarize()` has too, for the steps that both take."""
        names = self.named(~Role(0))
        return Settings(**{name: getattr(self, name) for name in names if name in _SHARED})
