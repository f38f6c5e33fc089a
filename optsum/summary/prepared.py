"""`summarize()`, and the steps that it takes, for studies that repeat some of them.

prepared = Prepared(documents)        # keeps sentences, features and terms between calls
task = prepared.task(settings)        # task.problem is what a selector sees
result = task.solve(start=..., callback=...)        # or any solve() of task.problem
summary = task.summary(result)

`prepared.summarize(settings)` takes all the steps, and repeats them until every promise holds.
"""

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import Any, TypeVar

from optsum.errors import InputError
from optsum.objectives.features import Features
from optsum.objectives.recipes.registry import recipe
from optsum.objectives.terms import Terms
from optsum.settings import TERM_WEIGHTS, Settings
from optsum.solvers.search import Callback
from optsum.summary.budgets import Ruler
from optsum.summary.result import Summary
from optsum.summary.rules import Rules
from optsum.summary.task import Task, pose
from optsum.text.analysis import Text, analyze

Part = TypeVar("Part")

_DEFAULTS = Settings()
_TEXT = ("language", "split")
_FEATURES = (*_TEXT, "query", "dates", "embeddings")
_TERMS = (*_FEATURES, *TERM_WEIGHTS, "objective", "relevance", "alpha", "embedding_share", "model")


def summarize(documents: str | Iterable[str], **settings: Any) -> Summary:
    """Choose the best sentences of one document or several, under hard caps on length.

    The keywords are the fields of `optsum.Settings`, such as `words=100` or `query="..."`. The
    summary has at least one sentence, and every cap holds on `summary.text`.

    Raises:
        InputError: There is no text, or no sentence fits.
        UsageError: A setting is unknown or out of range.
    """
    return Prepared(documents).summarize(_DEFAULTS.replace(**settings))


class Prepared:
    """Documents, and what has been worked out from them.

    Every method takes any `Settings`. A part is rebuilt only when a setting that it depends on
    differs from the call before: a new budget or selector rebuilds nothing.
    """

    def __init__(self, documents: str | Iterable[str]) -> None:
        if isinstance(documents, bytes | dict) or not isinstance(documents, Iterable):
            kind = type(documents).__name__
            hint = "; optsum.text.readers.read_paths reads files" * isinstance(documents, PathLike)
            raise InputError(f"documents must be a string or a list of strings, not {kind}{hint}")
        self.documents = [documents] if isinstance(documents, str) else list(documents)
        self._parts: dict[str, tuple[list[Any], Any]] = {}

    def text(self, settings: Settings) -> Text:
        """The sentences and their stems. `pin`, `ban` and a `Result` count in this order."""
        return self._keep("text", _TEXT, settings, lambda: self._analyze(settings))

    def features(self, settings: Settings) -> Features:
        """What scorers and recipes work from."""
        given = (self.text(settings), settings.query, settings.dates, settings.embeddings)
        return self._keep("features", _FEATURES, settings, lambda: Features(*given))

    def terms(self, settings: Settings) -> Terms:
        """The objective's arrays, which are the same at every budget."""
        build, features = recipe(settings.objective), self.features(settings)
        return self._keep("terms", _TERMS, settings, lambda: build(features, _loaded(settings)))

    def task(self, settings: Settings) -> Task:
        """The problem for these settings, and the way from its result to a summary."""
        text = self.text(settings)
        rules = self._keep("rules", _TEXT, settings, lambda: Rules(text))
        ruler = self._keep(
            "ruler", (*_TEXT, "tokenizer"), settings, lambda: Ruler(text, settings.tokenizer)
        )
        return pose(self.features(settings), self.terms(settings), rules, ruler, settings)

    def summarize(
        self,
        settings: Settings,
        *,
        start: Iterable[int] | None = None,
        callback: Callback | None = None,
    ) -> Summary:
        """As `optsum.summarize()`. `start` and `callback` are those of `optsum.solve()`."""
        return self.task(settings).finish(start=start, callback=callback)

    def _analyze(self, settings: Settings) -> Text:
        text = analyze(self.documents, language=settings.language, split=settings.split)
        if not text.words.any():
            raise InputError("there is no text to summarize")
        return text

    def _keep(
        self, part: str, names: Sequence[str], settings: Settings, build: Callable[[], Part]
    ) -> Part:
        key = [getattr(settings, name) for name in names]
        if part not in self._parts or not all(map(_same, key, self._parts[part][0])):
            self._parts[part] = key, build()
        return self._parts[part][1]


def _loaded(settings: Settings) -> Settings:
    """The settings with their model, if they name one, read from its file."""
    if settings.model is None:
        return settings
    from optsum.objectives.models import with_model

    return with_model(settings)


def _same(one: Any, other: Any) -> bool:
    """Plain values are compared by value; arrays, models and functions by identity."""
    plain = str | int | float
    return one is other or (isinstance(one, plain) and isinstance(other, plain) and one == other)
