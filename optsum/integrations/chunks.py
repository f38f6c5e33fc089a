"""What the integrations share: retrieved chunks in, and their excerpts out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from optsum.pack_settings import PackSettings
from optsum.summary.packing.context import packed
from optsum.text.document import Document

SPANS = "optsum_spans"
"""The metadata key of `[start, end]` in the original chunk, for each sentence that was kept."""


def checked(options: dict[str, Any]) -> dict[str, Any]:
    """The keywords of `pack()`, so that a wrong one fails before the first query."""
    PackSettings(query="to come").replace(**options)
    return options


def excerpts(
    chunks: Sequence[tuple[str, Mapping[str, Any]]], query: str | None, options: Mapping[str, Any]
) -> Iterator[tuple[int, str, list[list[int]]]]:
    """The number, excerpt and spans of each chunk of which something is kept."""
    documents = [
        Document(
            text,
            name=str(metadata.get("source") or metadata.get("file_name") or ""),
            title=str(metadata.get("title") or "") or None,
        )
        for text, metadata in chunks
    ]
    asked = {"query": query} if query and query.strip() else {"reranker": None, "shortlist": None}
    context = packed(documents, PackSettings().replace(**{**options, **asked}))
    spans: dict[int, list[list[int]]] = {number: [] for number in context.excerpts}
    for sentence in context.sentences:
        spans[sentence.document].append([sentence.start, sentence.end])
    for number, excerpt in context.excerpts.items():
        yield number, excerpt, spans[number]
