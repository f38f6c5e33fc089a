"""`pack()`, and what it returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any

import numpy as np

from optsum.errors import MismatchError
from optsum.pack_settings import PackSettings
from optsum.problem import Problem
from optsum.solvers import solve
from optsum.summary.budgets import caps_in_force
from optsum.summary.finishing import finish
from optsum.summary.packing.cutting import cut
from optsum.summary.packing.given import read_given
from optsum.summary.packing.items import Items
from optsum.summary.packing.layout import Layout
from optsum.summary.packing.posing import Packing
from optsum.summary.result import Sentence, Summary
from optsum.support.options import keywords_of
from optsum.text.analysis import Text, analyze
from optsum.text.document import Document
from optsum.text.lengths import token_counter
from optsum.text.sources import Sources, as_documents


@dataclass(frozen=True, eq=False, kw_only=True)
class Context(Summary):
    """A `Summary` for a prompt. Its `text` is its `excerpts` with blank lines between."""

    excerpts: Mapping[int, str] = field(repr=False)
    """By the number of the document, what is shown of it. One with nothing kept is absent."""


@keywords_of(PackSettings)
def pack(documents: Sources, options: PackSettings) -> Context:
    """Fit documents into a language model's budget, so that the answer to `query` stays in.

    Each document is a string of text, a `Path` to read, or a `Document`. The keywords are the
    fields of `optsum.PackSettings`. Every cap holds on `context.text`, which may be empty.

    Raises:
        InputError: The pins do not fit, no unit fits, or a model cannot be used.
        UsageError: A setting is unknown or out of range.
    """
    return packed(as_documents(documents), options)


def packed(documents: Sequence[Document], options: PackSettings) -> Context:
    """As `pack()`."""
    if not any(each.text.strip() for each in documents):
        return _empty(documents, options)
    text = analyze(documents, language=options.language, split=options.split)
    labels, caps = _labels(documents, options), caps_in_force(options.shared, text.words.sum())
    count = cache(token_counter(options.tokenizer)) if "tokens" in caps else None

    def packing_of(text: Text) -> Packing:
        return Packing(Items(Layout(text, options.mark, labels)), options, caps, count)

    packing, origin = packing_of(text), np.arange(len(text))
    given = read_given(text, options)
    if (task := packing.whole()) is None:
        if text.split and packing.loads.alone.max() > 1:
            parts, origin = cut(text, packing.loads.rooms)
            packing = packing_of(parts)
        task = packing.task(given.by_part(origin))
    summary = finish(task, may_be_empty=bool(options.floor))
    found = {each.name: getattr(summary, each.name) for each in fields(summary)}
    found["objective"] = "answer"
    if len(origin) > len(text):
        found |= _uncut(summary, text, origin)
    excerpts = packing.items.by_document(summary.result.selected)
    return Context(**found, excerpts=excerpts)


def _labels(documents: Sequence[Document], options: PackSettings) -> list[str]:
    if not options.labels:
        return []
    sources = options.sources
    if sources is None:
        sources = [", ".join(filter(None, [each.title, each.name])) for each in documents]
    elif len(sources) != len(documents):
        raise MismatchError(f"sources has {len(sources)} labels for {len(documents)} documents")
    return [f"[{' '.join(str(each).split()) or number}]" for number, each in enumerate(sources, 1)]


def _uncut(summary: Summary, text: Text, origin: np.ndarray) -> dict[str, Any]:
    """The fields that count parts, made to count sentences. Neighbouring parts become one span."""
    sentences: list[Sentence] = []
    previous = -2
    for part in summary.sentences:
        span = replace(part, index=int(origin[part.index]))
        if previous == part.index - 1 and sentences[-1].index == span.index:
            first = sentences.pop()
            written = text.documents[span.document].text[first.start : span.end]
            gap = written[len(first.text) : -len(span.text)]
            shown = written if "\n" in f"{first.shown}{gap}" else " ".join(written.split())
            share = (first.contribution or 0) + (span.contribution or 0)
            span = replace(first, end=span.end, text=written, shown=shown, contribution=share)
        sentences.append(span)
        previous = part.index
    kept = {each.index for each in sentences}
    reasons = {int(origin[index]): reason for index, reason in summary.reasons.items()}
    return {
        "sentences": tuple(sentences),
        "lengths": {**summary.lengths, "sentences": len(sentences)},
        "reasons": {index: reason for index, reason in reasons.items() if index not in kept},
        "places": np.column_stack([text.document, text.start, text.end]),
    }


def _empty(documents: Sequence[Document], options: PackSettings) -> Context:
    caps, problem = caps_in_force(options.shared, 0), Problem([], 0)
    return Context(
        text="",
        sentences=(),
        result=solve(problem),
        problem=problem,
        documents=documents,
        language=options.language or "und",
        objective="answer",
        split=options.split,
        caps=caps,
        lengths=dict.fromkeys(["words", "characters", "sentences", *caps], 0),
        reasons={},
        places=np.zeros((0, 3), dtype=np.intp),
        excerpts={},
    )
