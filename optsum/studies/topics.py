"""Summarizing a corpus's topics: their own settings, and whose fault a failure is."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias, TypeVar

from optsum.errors import InputError, UsageError
from optsum.settings import Settings
from optsum.studies.corpora.entries import Topic
from optsum.summary import Prepared
from optsum.summary.result import Summary
from optsum.text import languages

Item = TypeVar("Item")
OnProgress: TypeAlias = Callable[[int, int | None], None]
"""Called with the number of items done, and the number in all where that is known."""

_SAMPLE = [
    f"The {place} by the river {event} on day {day} of the flood."
    for day, place in enumerate(("old mill", "school", "north bridge", "market hall"))
    for event in ("was closed to the public", "lost its power", "took in water again")
]
_FOR_ANY_TEXT = (
    *("language", "objective", "alpha", "relevance_weight", "coverage_weight", "redundancy_weight"),
    *("relevance", "embeddings", "embedding_share", "model", "solver", "tokenizer"),
)


def counted(items: Iterable[Item], total: int, progress: OnProgress | None) -> Iterator[Item]:
    """Pass items on, and report how many have come."""
    for done, item in enumerate(items, 1):
        if progress is not None:
            progress(done, total)
        yield item


def topic_settings(topic: Topic, settings: Settings) -> Settings:
    """The settings, with the topic's own query and language where they give none."""
    language = settings.language
    if language is None and topic.language is not None:
        try:
            language = languages.resolve(topic.language)
        except UsageError as error:
            raise InputError(f"topic {topic.id}: {error}") from None
    query = topic.query if settings.query is None else settings.query
    if (query or None, language) == (settings.query, settings.language):
        return settings
    return settings.replace(query=query or None, language=language)


def summarize_topic(
    topic: Topic,
    settings: Settings,
    prepared: Prepared | None = None,
    start: Iterable[int] | None = None,
) -> Summary | str:
    """The topic's summary, or why it has none.

    A fault of the settings, which every topic would meet, is raised instead.
    """
    try:
        prepared = prepared or Prepared(topic.texts)
        return prepared.summarize(topic_settings(topic, settings), start=start)
    except (InputError, UsageError) as error:
        if _meets_any_text(error, settings):
            raise
        return str(error)


def _meets_any_text(error: Exception, settings: Settings) -> bool:
    if isinstance(error, UsageError):
        # Two sizes, since a message that gives a count of sentences may match one by chance.
        asked = settings.replace(query=settings.query or "flood")
        return all(_fault(sample, asked) == str(error) for sample in (_SAMPLE, _SAMPLE[:5]))
    return rehearse(settings) == str(error)


def rehearse(settings: Settings) -> str | None:
    """Summarize a sample, which compiles what the settings need. Return the error, if any."""
    general = {name: getattr(settings, name) for name in _FOR_ANY_TEXT}
    cap = {"words": 45} if settings.tokens is None else {"tokens": 200}
    return _fault(_SAMPLE, Settings(query="flood", **general).replace(**cap))


def _fault(documents: list[str], settings: Settings) -> str | None:
    try:
        Prepared(documents).summarize(settings)
    except Exception as error:  # A caller's own function need not work on a sample.
        return str(error)
    return None
