"""The parts of a summary's page: its sources in paragraphs, and the marks on their sentences."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from optsum.errors import UsageError
from optsum.studies.explain import explain
from optsum.summary.result import Summary


def summary_parts(summary: Summary, names: Sequence[str] | None) -> dict[str, Any]:
    text = summary.task.text
    count = len(text.documents)
    if names is None:
        names = [f"Document {number + 1}" for number in range(count)]
    if len(names) != count:
        raise UsageError(f"names has {len(names)} names for {count} documents")
    explanation = explain(summary)
    labels = {row.index: str(place) for place, row in enumerate(explanation.chosen, 1)}
    labels |= {row.index: chr(ord("a") + place) for place, row in enumerate(explanation.runners_up)}
    return {
        "summary": summary,
        "explanation": explanation,
        "labels": labels,
        "origins": {index: names[text.document[index]] for index in labels},
        "sources": [(name, list(_paragraphs(summary, at))) for at, name in enumerate(names)],
    }


def _paragraphs(summary: Summary, document: int) -> Iterator[list[tuple[int, str]]]:
    """Each paragraph of a document, as the index and text of its sentences."""
    text = summary.task.text
    indices = range(*text.document.searchsorted([document, document + 1]))
    for _, paragraph in groupby(indices, key=text.paragraph.__getitem__):
        yield [(index, summary.task.ruler.piece(index)) for index in paragraph]
