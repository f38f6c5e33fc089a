"""The cuts that each sentence of a text allows, given what the other sentences need of it."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from optsum.text.analysis import Text
from optsum.text.clauses.cuts import Cut, Role, aligned
from optsum.text.clauses.finding import find_cuts
from optsum.text.clauses.names import completions
from optsum.text.document import Kind
from optsum.text.rules.eligibility import review
from optsum.text.rules.introductions import definitions, surnames
from optsum.text.rules.mentions import mentions

_LONGEST = 1200  # Characters.
_DESCRIBES = re.compile(r" ?, (?!\d|and )| [-–—(]")


def offered_cuts(
    text: Text, indices: Sequence[int], asked: np.ndarray
) -> Iterator[tuple[int, list[Cut]]]:
    """None of them holds a stem that is `asked` for, or introduces what is used elsewhere."""
    shapes = review(text).shapes
    quoted = review(text).quotations.inside & ~shapes.dialogue
    introduces, described = _introductions(text)
    needed = introduces | asked[text.tokens]
    names = completions(text)
    for index in indices:
        string = text.unwrapped(index)
        if quoted[index] or len(string) > _LONGEST or string.count(" ") + 1 != text.words[index]:
            continue
        spoken, numbered = bool(shapes.dialogue[index]), text.block_of(index).kind is Kind.ITEM
        places, offset = term_places(text, index), int(text.offsets[index])
        cuts = []
        for cut in find_cuts(string, spoken=spoken, keep_number=numbered):
            first, last = offset + places.searchsorted(cut[:2])
            describes = described[first - 1] and cut.start and _DESCRIBES.match(string, cut.start)
            if cut.role is Role.CLUTTER or not (describes or needed[first:last].any()):
                cuts.append(cut)
        if own := [term for term in range(len(places)) if offset + term in names]:
            at, (source, title) = int(places[own[0]]), names[offset + own[0]]
            name = Cut(at, at, Role.NAME, f"[{title}] ", source)
            if source != index and not any(cut.holds(name) for cut in cuts):
                cuts = sorted([*cuts, name], key=lambda cut: cut.start)
        yield index, cuts


def term_places(text: Text, index: int) -> np.ndarray:
    """Where each term of a sentence starts in its unwrapped text."""
    start, end = (each[index] for each in text.spans)
    begins = text.scan.term_spans[0][slice(*text.offsets[index : index + 2])] - start
    string, source = text.unwrapped(index), text.scan.string[start:end]
    return begins if string == source else np.searchsorted(aligned(string, source), begins)


def _introductions(text: Text) -> tuple[np.ndarray, np.ndarray]:
    """Terms that give in full what is used elsewhere; and first mentions of names that recur."""
    words, terms = mentions(text), text.scan.terms
    in_full, bare = surnames(words)
    defined = definitions(text, words)
    is_first = np.zeros(len(terms), dtype=bool)
    in_document = terms * len(text.documents) + text.document[text.sentence]
    is_first[np.unique(in_document, return_index=True)[1]] = True
    stands_bare = np.bincount(terms[bare], minlength=len(text.scan.forms))[terms] > 0
    recurs = np.bincount(terms)[terms] > 1
    return in_full & stands_bare | defined & recurs, (in_full | bare) & is_first & recurs
