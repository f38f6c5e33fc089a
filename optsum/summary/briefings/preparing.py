"""The parts of a briefing that are the same at every budget."""

from collections.abc import Callable
from typing import Any

from optsum.objectives.features import Features
from optsum.objectives.novelty import novelty
from optsum.objectives.terms import Terms
from optsum.settings import Settings
from optsum.summary.briefings.items import Items
from optsum.summary.briefings.labels import labels
from optsum.summary.briefings.posing import Briefing
from optsum.summary.briefings.trimming import find_trims
from optsum.summary.briefings.trims import Trims
from optsum.summary.budgets import Ruler

Keep = Callable[[str, list[Any], Callable[[], Any]], Any]
"""Builds the part of this name, unless it was last built from the same list."""


def briefing(features: Features, terms: Terms, settings: Settings, keep: Keep) -> Briefing:
    """The briefing for these settings, ready to be posed."""
    text, known, tokenizer = features.text, settings.known, settings.tokenizer
    news = None
    if known is not None:
        news = keep("novelty", [features, known], lambda: novelty(features, known))

    def items() -> Items:
        trims = find_trims(features, terms.worth, news) if settings.trim else Trims(text)
        shared, as_markdown = not terms.pairwise_relevance, bool(settings.sections)
        return Items(text, labels(text, settings), trims, shared=shared, as_markdown=as_markdown)

    key = [terms, news, tokenizer, settings.trim, settings.sections, settings.order]
    ruler = keep("briefing", key, lambda: Ruler(items(), tokenizer))
    return Briefing(features, terms, ruler, settings, ruler.candidates, news)
