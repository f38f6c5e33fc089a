"""`contrast()`: what documents share, where they differ, and the figures that they dispute."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from optsum.errors import InputError
from optsum.objectives.features import Features
from optsum.objectives.scorers.activation import active_words
from optsum.objectives.scorers.figures import conflicting_figures
from optsum.objectives.scorers.registry import parse_blend
from optsum.objectives.scorers.vectors import grouped, per_root_length
from optsum.settings import Settings
from optsum.summary import Prepared, Sentence
from optsum.summary.candidates import Candidates
from optsum.summary.citing import cited
from optsum.text.analysis import Text
from optsum.text.document import Document
from optsum.text.sources import Sources

FORMAT_VERSION = 1
WORDS, SENTENCES = 8, 2


class Theme(NamedTuple):
    """Some words, the most active first, and the sentences that say most of them."""

    name: str
    words: tuple[str, ...]
    sentences: tuple[Sentence, ...]


class Conflict(NamedTuple):
    """Two figures as they are written, and their sentences."""

    figures: tuple[str, str]
    sentences: tuple[Sentence, Sentence]


@dataclass(frozen=True)
class Contrast:
    """How some documents compare. `str()` gives the report that the command prints."""

    shared: Theme
    """What two documents or more, and at least half, say near the topic."""
    own: tuple[Theme, ...]
    """For each document, what no other one says."""
    conflicts: tuple[Conflict, ...]

    def __str__(self) -> str:
        return "\n".join([*self.theme_lines(), *self.conflict_lines()])

    def theme_lines(self) -> Iterator[str]:
        labels = ["Shared", *(f"Only in {each.name}" for each in self.own)]
        for label, (_, words, sentences) in zip(labels, (self.shared, *self.own), strict=True):
            yield f"{label}: {', '.join(words) or 'nothing near the topic'}"
            yield from map(_quoted, sentences)

    def conflict_lines(self) -> Iterator[str]:
        for figures, sentences in self.conflicts:
            yield f"Conflicting figures: {' against '.join(figures)}"
            yield from map(_quoted, sentences)
        if not self.conflicts:
            yield "No conflicting figures were found."

    def to_dict(self) -> dict[str, Any]:
        """Everything, as plain values that `json.dumps` takes."""

        def plain(part: Theme | Conflict) -> dict[str, Any]:
            return part._asdict() | {"sentences": [each.to_dict() for each in part.sentences]}

        return {
            "version": FORMAT_VERSION,
            "shared": plain(self.shared),
            "own": list(map(plain, self.own)),
            "conflicts": list(map(plain, self.conflicts)),
        }


def contrast(
    documents: Sources, *, query: str | None = None, language: str | None = None
) -> Contrast:
    """Compare two documents or more, as the scorers `activation` and `cst` see them.

    Args:
        documents: Strings, paths or `Document`s.
        query: The topic to compare them on. Default: their weightiest words.
        language: An ISO 639-1 code. Detected if not given.
    """
    features = Prepared(documents).features(Settings(query=query, language=language))
    text = features.text
    if len(text.documents) < 2:
        raise InputError("a contrast needs two documents or more")
    groups = _theme_words(features)
    names = [each.name or f"document {at}" for at, each in enumerate(text.documents, 1)]
    disputes = conflicting_figures(text)
    needed = {row for _, rows in groups for row in rows}
    needed |= {figure.sentence for pair in disputes for figure in pair}
    found = cited(Candidates(text), dict.fromkeys(needed, 0.0))
    sentences = {row: replace(each, contribution=None) for row, each in found.items()}
    spelling = _spellings(text)
    shared, *own = (
        Theme(name, tuple(spelling[stem] for stem in stems), tuple(sentences[row] for row in rows))
        for name, (stems, rows) in zip(["shared", *names], groups, strict=True)
    )
    conflicts = (
        Conflict((one.written, other.written), (sentences[one.sentence], sentences[other.sentence]))
        for one, other in disputes
    )
    return Contrast(shared, tuple(own), tuple(conflicts))


def remarks(documents: Sequence[Document], settings: Settings) -> Iterator[str]:
    """The lines of the report that belong to the scorers which the settings name."""
    named = parse_blend(settings.relevance) if isinstance(settings.relevance, str) else {}
    if len(documents) > 1 and named.keys() & {"activation", "cst"}:
        found = contrast(documents, query=settings.query, language=settings.language)
        yield from found.theme_lines() if "activation" in named else ()
        yield from found.conflict_lines() if "cst" in named else ()


def _theme_words(features: Features) -> list[tuple[list[int], list[int]]]:
    """The stems and sentences of what is shared, then of what each document has alone."""
    text, active = features.text, active_words(features)
    by_document = grouped(text.document, len(text.documents))
    is_word = np.array([not stem.isdigit() for stem in text.stems], dtype=bool)
    is_shared = (by_document @ active).sign().sum(axis=0) >= max(2, len(text.documents) / 2)
    is_own = (by_document @ features.incidence).sign().sum(axis=0) == 1
    shared, own = (sparse.csr_array(active * (is_word & mask)) for mask in (is_shared, is_own))
    shared_scores, own_scores = (
        per_root_length(features, each.sum(axis=1)) * features.prose for each in (shared, own)
    )
    groups = [(_best(shared.sum(axis=0), WORDS), _best(shared_scores, SENTENCES))]
    borders = text.document.searchsorted(range(len(text.documents) + 1)).tolist()
    for start, end in pairwise(borders):
        words = own[start:end].tocoo()
        stems, place = np.unique(words.col, return_inverse=True)
        rows = [start + row for row in _best(own_scores[start:end], SENTENCES)]
        groups.append((stems[_best(np.bincount(place, words.data), WORDS)].tolist(), rows))
    return groups


def _best(values: np.ndarray, most: int) -> list[int]:
    ranked = np.argsort(-values, stable=True)[:most]
    return ranked[values[ranked] > 0].tolist()


def _spellings(text: Text) -> dict[int, str]:
    """Each stem's most frequent form."""
    rising = np.bincount(text.scan.terms).argsort(stable=True).tolist()
    return {int(text.form_stems[form]): text.scan.forms[form] for form in rising}


def _quoted(sentence: Sentence) -> str:
    return "  " + " ".join(f"{sentence.shown} [{sentence.cite()}]".split())
