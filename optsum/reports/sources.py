"""The parts of a summary's page: its sources in paragraphs, and the marks on their sentences."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from optsum.errors import UsageError
from optsum.studies.explain import analyzed, explain
from optsum.summary.result import Sentence, Summary
from optsum.text.analysis import Text


def summary_parts(summary: Summary, names: Sequence[str] | None) -> dict[str, Any]:
    text = analyzed(summary)
    count = len(text.documents)
    if names is None:
        names = [each.name or f"Document {at}" for at, each in enumerate(text.documents, 1)]
    if len(names) != count:
        raise UsageError(f"names has {len(names)} names for {count} documents")
    explanation = explain(summary, text=text)
    labels = {row.index: str(place) for place, row in enumerate(explanation.chosen, 1)}
    labels |= {row.index: chr(ord("a") + place) for place, row in enumerate(explanation.runners_up)}
    return {
        "summary": summary,
        "explanation": explanation,
        "labels": labels,
        "origins": {index: names[text.document[index]] for index in labels},
        "trimmed": {
            each.index: list(_pieces(summary, each)) for each in summary.sentences if each.cut
        },
        "sources": [(name, list(_paragraphs(text, at))) for at, name in enumerate(names)],
    }


def _paragraphs(text: Text, document: int) -> Iterator[list[tuple[int, str]]]:
    """Each paragraph of a document, as the index and text of its sentences."""
    indices = range(*text.document.searchsorted([document, document + 1]))
    for _, paragraph in groupby(indices, key=text.paragraph.__getitem__):
        yield [(index, text.unwrapped(index)) for index in paragraph]


def _pieces(summary: Summary, sentence: Sentence) -> Iterator[tuple[str, bool]]:
    """A trimmed sentence as its document has it, and whether each piece was cut."""
    source = summary.documents[sentence.document].text
    kept = ((start, end, False) for start, end in sentence.spans)
    for start, end, is_cut in sorted([*kept, *((at.start, at.end, True) for at in sentence.cut)]):
        yield source[start:end], is_cut
