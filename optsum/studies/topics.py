"""Summarizing a corpus's topics: their own settings, and whose fault a failure is."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias, TypeVar

from optsum.errors import InputError, UsageError, spoils_every_input
from optsum.settings import Settings
from optsum.studies.corpora.entries import Topic
from optsum.summary import Prepared
from optsum.summary.result import Summary
from optsum.text import languages

Item = TypeVar("Item")
OnProgress: TypeAlias = Callable[[int, int | None], None]
"""Called with the number of items done, and the number in all where that is known."""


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
        prepared = prepared or Prepared(topic.documents)
        return prepared.summarize(topic_settings(topic, settings), start=start)
    except (InputError, UsageError) as error:
        if spoils_every_input(error):
            raise
        return str(error)
