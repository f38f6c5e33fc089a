"""`summarize()`, and the steps that it takes, for studies that repeat some of them.

prepared = Prepared(documents)        # keeps sentences, features and terms between calls
task = prepared.task(settings)        # task.problem is what a selector sees
result = task.solve(start=..., callback=...)        # or any solve() of task.problem
summary = task.summary(result)

`prepared.summarize(settings)` takes all the steps, and repeats them until every promise holds.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from optsum.errors import InputError
from optsum.objectives.features import Features
from optsum.objectives.recipes.registry import recipe
from optsum.objectives.terms import Terms
from optsum.settings import Settings
from optsum.solvers.search import Callback
from optsum.summary.budgets import Ruler
from optsum.summary.candidates import Candidates
from optsum.summary.finishing import finish
from optsum.summary.posing import Posing
from optsum.summary.result import Summary
from optsum.summary.task import Task
from optsum.support.options import Role, keywords_of
from optsum.text.analysis import Text, analyze
from optsum.text.sources import Sources, as_documents

Part = TypeVar("Part")


@keywords_of(Settings)
def summarize(documents: Sources, settings: Settings) -> Summary:
    """Choose the best sentences of one document or several, under hard caps on length.

    Each document is a string of text, a `Path` to read, or a `Document`. The keywords are the
    fields of `optsum.Settings`, such as `words=100` or `query="..."`. The summary has at least one
    sentence unless all is `known`, and every cap holds on `summary.text`.

    Raises:
        InputError: There is no text, or no sentence fits.
        UsageError: A setting is unknown or out of range.
    """
    return Prepared(documents).summarize(settings)


class Prepared:
    """Documents, and what has been worked out from them.

    Every method takes any `Settings`. A part is rebuilt only when a setting that it depends on
    differs from the call before: a new budget or selector rebuilds nothing.
    """

    def __init__(self, documents: Sources) -> None:
        self.documents = as_documents(documents)
        self._parts: dict[str, tuple[list[Any], Any]] = {}

    def text(self, settings: Settings) -> Text:
        """The sentences and their stems. `pin`, `ban` and a `Result` count in this order."""
        return self._keep("text", _values(settings, Role.TEXT), lambda: self._analyze(settings))

    def features(self, settings: Settings) -> Features:
        """What scorers and recipes work from."""
        text = self.text(settings)
        given = {name: getattr(settings, name) for name in Settings.named(Role.FEATURES)}
        return self._keep("features", [text, *given.values()], lambda: Features(text, **given))

    def terms(self, settings: Settings) -> Terms:
        """The objective's arrays, which are the same at every budget."""
        build, features = recipe(settings.objective), self.features(settings)
        key = [features, *_values(settings, Role.TERMS)]
        return self._keep("terms", key, lambda: build(features, _loaded(settings)))

    def task(self, settings: Settings) -> Task:
        """The problem for these settings, and the way from its result to a summary."""
        text, terms, tokenizer = self.text(settings), self.terms(settings), settings.tokenizer
        shared = not terms.pairwise_relevance  # Which would pay for a label as for a sentence.
        features, judge = self.features(settings), settings.entailment
        if settings.is_briefing:
            from optsum.summary.briefings.preparing import briefing

            task = briefing(features, terms, settings, self._keep).task()
        else:
            ruler = self._keep(
                "ruler",
                [text, shared, tokenizer],
                lambda: Ruler(Candidates(text, shared=shared), tokenizer),
            )
            task = Posing(features, terms, ruler, settings).task()
        if judge is None:
            return task
        from optsum.summary.implied import Implications, without_implied

        implied = self._keep("implied", [features, judge], lambda: Implications(features, judge))
        return without_implied(implied, task)

    def summarize(
        self,
        settings: Settings,
        *,
        start: Iterable[int] | None = None,
        callback: Callback | None = None,
    ) -> Summary:
        """As `optsum.summarize()`. `start` and `callback` are those of `optsum.solve()`."""
        return finish(self.task(settings), start=start, callback=callback)

    def _analyze(self, settings: Settings) -> Text:
        text = analyze(self.documents, language=settings.language, split=settings.split)
        if not text.words.any():
            raise InputError("there is no text to summarize")
        return text

    def _keep(self, part: str, key: list[Any], build: Callable[[], Part]) -> Part:
        if part not in self._parts or not all(map(_same, key, self._parts[part][0])):
            self._parts[part] = key, build()
        return self._parts[part][1]


def _values(settings: Settings, role: Role) -> list[Any]:
    return [getattr(settings, name) for name in Settings.named(role)]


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
