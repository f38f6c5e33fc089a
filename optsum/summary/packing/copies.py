"""Sentences that add little or nothing to a likelier one."""

from collections import defaultdict

import numpy as np

from optsum.objectives.answers.passages import passages
from optsum.objectives.features import Features
from optsum.text import characters as c
from optsum.text.analysis import Text
from optsum.text.arrays import changes, following
from optsum.text.characters import has
from optsum.text.document import Kind
from optsum.text.rules.repeats import repeats

_TELLING = 5  # Words. A shorter unit, such as a chat's "Yes", may be said of anything.
_REWORDED = -5  # Added to the log chance.
_CLOSE, _CLOSE_DISCOUNT = 0.95, -0.5  # The cosine of two embeddings, and what it adds.
_MOST_COMPARED = 1000
_EMPTY_WORDS = frozenset(("the", "a", "an", "of"))


def exact_copies(text: Text, order: np.ndarray) -> np.ndarray:
    """True where a sentence earlier in this order says the same of the same subject."""
    is_copy = np.zeros(len(text), dtype=bool)
    is_copy[order] = True
    is_copy[order[np.unique(repeats(text).original[order], return_index=True)[1]]] = False
    return is_copy if text.split else is_copy & (text.words >= _TELLING)


def discounts(features: Features, order: np.ndarray) -> np.ndarray:
    """What to add to the log chances of sentences that resemble one earlier in this order."""
    text = features.text
    found = np.zeros(len(text))
    if features.embeddings is not None:
        vectors = features.embedded[0][best := order[:_MOST_COMPARED]]
        found[best[(np.tril(vectors @ vectors.T, -1) > _CLOSE).any(axis=1)]] = _CLOSE_DISCOUNT
    order = order[text.kind[order] == Kind.PARAGRAPH]
    hashes = text.by_sentence(np.sqrt(text.tokens + 2.0).round(6) * ~text.is_stop[text.tokens])
    hashes = hashes[order].round(4)
    places = hashes.argsort(stable=True)
    new = changes(hashes[places])
    wordings = defaultdict(list)
    for index in order[places[~(new & following(new, True))]].tolist():
        wordings[_meaning(text, index)].append(index)
    for first, *others in wordings.values():
        found[[i for i in others if text.unwrapped(i) != text.unwrapped(first)]] = _REWORDED
    return found


def _meaning(text: Text, index: int) -> tuple[object, ...]:
    """Equal for the same words in another order, if heading, names and numbers stay as they are."""
    own, heading = slice(*text.offsets[index : index + 2]), passages(text).above[index]
    stems = [text.stems[token] for token in text.tokens[own]]
    initials = text.scan.kinds[text.scan.term_spans[0][own]]
    is_fixed = has(initials, c.DIGIT)
    is_fixed[1:] |= has(initials[1:], c.UPPER)
    return (
        text.unwrapped(heading) if 0 <= heading < len(text) else heading,
        tuple(sorted(stem for stem in stems if stem not in _EMPTY_WORDS)),
        tuple(text.tokens[own][is_fixed].tolist()),
    )
