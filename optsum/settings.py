"""Every option of `summarize()`, declared once for Python, the command and config files."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from optsum.errors import UsageError, check_choice
from optsum.support.options import (
    AMOUNT,
    COUNT,
    PART,
    SHARE,
    STRING,
    SWITCH,
    WHOLE,
    Check,
    Options,
    Role,
    setting,
)

Order = Literal["reading", "source", "time"]

_ORDER: Check = functools.partial(check_choice, choices=get_args(Order))

_CAP = Role.PROBLEM | Role.CAP | Role.AXIS
_WEIGHT = Role.TERMS | Role.WEIGHT | Role.AXIS
_LISTED = Role.PROBLEM | Role.PER_INPUT


@dataclass(frozen=True, kw_only=True)
class Settings(Options):
    """What to summarize for, how long, and with which selector. Caps combine: all of them hold."""

    words: int | None = setting(None, _CAP, COUNT)
    """At most this many words. With no cap at all: a fifth of the input, from 60 to 250 words."""
    characters: int | None = setting(None, _CAP, COUNT)
    """At most this many characters, joining spaces included."""
    tokens: int | None = setting(None, _CAP, COUNT)
    """At most this many tokens of `tokenizer`, counted on the final text."""
    sentences: int | None = setting(None, _CAP, COUNT)
    """At most this many sentences."""
    ratio: float | None = setting(None, _CAP, PART)
    """At most this share of the input's words, above 0 and up to 1."""
    cover: float | None = setting(None, Role.PROBLEM | Role.AXIS, PART)
    """The shortest summary with this share of the coverage that all sentences together give."""
    minimum_words: int | None = setting(None, Role.PROBLEM, WHOLE)
    """At least this many words."""
    tokenizer: str | Callable[[str], int] | Any | None = setting(
        None, Role.PROBLEM | Role.FILE, written_as=str
    )
    """What counts `tokens`: a Hugging Face name or file, a tiktoken encoding, or a function."""

    query: str | None = setting(None, Role.FEATURES, STRING)
    """A question or topic to focus on."""
    about: Any | None = setting(None, Role.FEATURES, written_as=list[Path])
    """Files that discuss the documents, whose mentions count for more; in Python also text."""
    language: str | None = setting(None, Role.TEXT, STRING)
    """An ISO 639-1 code, such as de. Detected if not given."""
    split: bool = setting(True, Role.TEXT, SWITCH)
    """Split documents into sentences. Otherwise each document is one unit, taken whole or not."""
    clean: bool | None = setting(None, Role.PROBLEM, SWITCH)
    """Leave out headings, boilerplate, fragments and dangling sentences. Default: as `split`."""
    dates: Sequence[Any] | None = setting(
        None, Role.FEATURES | Role.PER_INPUT, written_as=list[str]
    )
    """A date for each document (ISO 8601). Later ones count for more, unless order is time."""

    objective: str | Callable[..., Any] = setting("coverage", Role.TERMS, written_as=str)
    """What to maximize: coverage, pairwise, mcmr, facility, saturated, dpp, or module:name."""
    relevance: str | Mapping[str, float] | Callable[..., Any] | Any | None = setting(
        None, Role.TERMS, written_as=str
    )
    """A scorer, or a blend such as centroid:2,position:1; in Python also scores or a function."""
    alpha: float | None = setting(None, Role.TERMS | Role.AXIS, SHARE)
    """The share of cosine in the similarity, from 0 (NGD only) to 1 (cosine only). Default: 0.5."""
    relevance_weight: float | None = setting(None, _WEIGHT, AMOUNT)
    """The weight of the relevance term. Default: the objective's own."""
    coverage_weight: float | None = setting(None, _WEIGHT, AMOUNT)
    """The weight of the coverage term. Default: the objective's own."""
    redundancy_weight: float | None = setting(None, _WEIGHT, AMOUNT)
    """The weight of the redundancy term. Default: the objective's own."""
    embeddings: str | Any | None = setting(None, Role.FEATURES | Role.FILE, written_as=str)
    """A sentence-embedding model, by hub name or folder; in Python also one vector a sentence."""
    embedding_share: float | None = setting(None, Role.TERMS, SHARE)
    """The share of embeddings in the similarity, beside cosine and NGD. Default: 0.5."""
    model: str | Any | None = setting(None, Role.TERMS | Role.FILE, written_as=str)
    """A model file written by `optsum train`."""
    entailment: str | Callable[..., Any] | Any | None = setting(
        None, Role.PROBLEM | Role.FILE, written_as=str
    )
    """An entailment model, by hub name or folder: no sentence goes beside one that implies it."""

    pin: Sequence[int] = setting((), _LISTED, written_as=list[int])
    """Sentences or units that must be in the summary, numbered from 0; -1 is the last."""
    ban: Sequence[int] = setting((), _LISTED, written_as=list[int])
    """Sentences or units that must stay out."""
    max_share: float | Sequence[float] | None = setting(None, _LISTED, written_as=float)
    """No source takes more than this share of the budget; in Python also one share a source."""
    min_share: float | Sequence[float] | None = setting(None, _LISTED, written_as=float)
    """Every source gets at least this share of the budget; in Python also one share a source."""
    sources: Sequence[Any] | None = setting(None, _LISTED, written_as=list[str])
    """A label for each document, so that chunks of one source have one share between them."""

    trim: bool = setting(False, Role.PROBLEM, SWITCH)
    """Choose clauses too: English sentences may lose asides, and surnames be completed."""
    known: Any | None = setting(None, Role.PROBLEM, written_as=list[Path])
    """Files that the reader has seen, so that only what is new counts; in Python also text."""
    sections: bool = setting(False, Role.PROBLEM, SWITCH)
    """Share the budget among the documents' sections, and show their headings, as Markdown."""
    order: Order = setting("reading", Role.PROBLEM, _ORDER)
    """reading opens with the most general sentence, source keeps input order, time adds dates."""

    solver: str | Any = setting("bnb", Role.SEARCH, written_as=str)
    """The selector, such as bnb, ilp, pso or ga. Its settings may follow: pso:particles=50."""
    time_limit: float | None = setting(None, Role.SEARCH, AMOUNT)
    """Seconds to search for, in place of the default limit on work."""
    evaluations: int | None = setting(None, Role.SEARCH, COUNT)
    """Evaluations to search for, in place of the default limit on work."""
    gap: float | None = setting(None, Role.SEARCH, SHARE)
    """Stop once the result is certified to be within this share of the optimum, such as 0.01."""
    seed: int = setting(0, Role.SEARCH, WHOLE)
    """The seed of selectors that draw random numbers."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.tokens is not None and self.tokenizer is None:
            raise UsageError("tokens needs a tokenizer, such as openai-community/gpt2")
        if self.embedding_share is not None and self.embeddings is None:
            raise UsageError("embedding_share needs embeddings")
        if self.trim and (self.objective != "coverage" or self.coverage_weight == 0):
            raise UsageError("trim values clauses by their concepts: use the objective coverage")
        if self.trim and not self.split:
            raise UsageError("trim cuts sentences, and without split each unit is taken whole")

    @property
    def is_briefing(self) -> bool:
        """Whether anything beyond a plain choice of sentences is asked for."""
        has_context = self.known is not None or self.dates is not None
        return bool(self.trim or self.sections or self.order == "time" or has_context)

    @property
    def objective_name(self) -> str:
        """The objective as results and files name it."""
        given = self.objective
        return given if isinstance(given, str) else getattr(given, "__name__", type(given).__name__)


CAPS, TERM_WEIGHTS = Settings.named(Role.CAP), Settings.named(Role.WEIGHT)
