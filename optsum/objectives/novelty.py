"""What a text adds to those that its reader has already seen."""

from collections import Counter, defaultdict
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from optsum.errors import InputError, LoadError
from optsum.objectives.features import Features
from optsum.text.analysis import analyze
from optsum.text.sources import Sources, as_documents
from optsum.text.statements import Statement, statements

_MATCHES = 4  # Known sentences that each new one is compared with.
_TELLING = 100  # Of the known sentences that hold a stem, only the latest are found by it.


class Novelty(NamedTuple):
    known: np.ndarray
    """True where one known sentence says all that this one does."""
    changed: np.ndarray
    """True where a known sentence says much the same, but with another figure or outcome."""
    heard: np.ndarray
    """The share of each sentence's content that the closest known sentences hold."""
    concepts: np.ndarray
    """True for the concepts that the reader has met."""
    stems: np.ndarray
    """The same for stems."""


def novelty(features: Features, known: Sources) -> Novelty:
    """Compare each sentence with the known sentences that share most with it."""
    text = features.text
    try:
        seen = analyze(as_documents(known), language=text.language, split=text.split)
    except InputError as error:
        raise LoadError(f"known: {error}") from None
    ours, theirs = statements(text), statements(seen)
    memory = _Memory(theirs, {each.section for each in ours})
    verdicts = np.array(list(map(memory.judge, ours))).reshape(-1, 3)
    familiar, concepts = set(seen.stems), features.concepts
    stems = np.array([stem in familiar for stem in text.stems], dtype=bool)
    pairs = {pair for each in theirs for pair in pairwise(each.stems)}
    ends = zip(concepts.first.tolist(), concepts.last.tolist(), strict=True)
    is_pair = [(text.stems[first], text.stems[last]) in pairs for first, last in ends]
    return Novelty(
        known=verdicts[:, 0] > 0,
        changed=verdicts[:, 1] > 0,
        heard=verdicts[:, 2],
        concepts=np.where(concepts.is_unigram, stems[concepts.first], is_pair).astype(bool),
        stems=stems,
    )


class _Memory:
    """The known sentences, by their wording and by their stems."""

    def __init__(self, statements: list[Statement], sections: set[str]) -> None:
        self._sections = sections - {""}
        self._by_key, self._by_stem = defaultdict(list), defaultdict(list)
        for each in statements:
            self._by_key[each.key].append(each)
            for stem in each.content:
                self._by_stem[stem].append(each)

    def judge(self, new: Statement) -> tuple[bool, bool, float]:
        """Whether it is known, whether it is a change, and the share of it that was heard."""
        copies = self._by_key.get(new.key, ())
        if any(self._same_subject(new, old) for old in copies):
            return True, False, 1
        if copies:
            return False, True, 0
        matches = self._closest(new)
        differing = [old for old in matches if new.contradicts(old)]
        agreeing = [old for old in matches if old not in differing and self._same_subject(new, old)]
        if any(new.is_within(old) for old in agreeing):
            return True, False, 1
        if matches and matches[0] in differing:
            return False, True, 0
        held = set().union(*(old.content for old in agreeing if len(old.content & new.content) > 1))
        return False, False, len(new.content & held) / max(len(new.content), 1)

    def _closest(self, new: Statement) -> list[Statement]:
        holders = (self._by_stem.get(stem, ()) for stem in sorted(new.content))
        shared = Counter(chain.from_iterable(each[-_TELLING:] for each in holders))
        likely = [old for old, _ in shared.most_common(3 * _MATCHES)]
        likely.sort(key=lambda old: (-len(old.content & new.content), len(old.content)))
        return likely[:_MATCHES]

    def _same_subject(self, new: Statement, old: Statement) -> bool:
        """Not if the words have moved from a section that is still there to another."""
        moved = new.section and old.section != new.section and old.section in self._sections
        return new.speaker == old.speaker and not moved
