"""What a text adds to those that its reader has already seen."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, cached_property
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from optsum.errors import InputError, LoadError
from optsum.objectives.features import Features
from optsum.text import languages
from optsum.text.analysis import Text, analyze
from optsum.text.lexicons.discourse import Word, word_classes
from optsum.text.lexicons.reversals import NEUTRAL, OPPOSITES
from optsum.text.numbers import find_numbers
from optsum.text.rules.outline import outline
from optsum.text.sources import Sources, as_documents

_MATCHES = 4  # Known sentences that each new one is compared with.
_TELLING = 100  # A stem in more known sentences than this does not help to find them.
_RELATED = 0.5  # The share of the shorter one's content from which two are about one fact.
_SAME_FRAME = 0.7  # The share of their terms, in order, from which any other word is a change.
_LONGEST = 300  # Terms that are aligned.
_CODE = re.compile(r"\d+(?:[.:/-]\d+)+|(?<=[^\W\d])\d+|\d+(?=[^\W\d])")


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
    ours, theirs = _statements(text), _statements(seen)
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


@dataclass(eq=False)
class _Statement:
    """A sentence, with the speaker and the heading that are part of what it says."""

    wording: str
    language: str
    stems: list[str]
    content: frozenset[str]
    speaker: str | None
    section: str

    @cached_property
    def key(self) -> tuple[str | None, str]:
        return self.speaker, re.sub(r"[\"'“”‘’„«»\s]|\.$", "", self.wording.casefold())

    @cached_property
    def figures(self) -> list[tuple[float, str] | str]:
        """Its numbers by value, then its times, dates and versions as they are written."""
        numbers = ((each.value, each.unit) for each in find_numbers(self.wording, self.language))
        return [*numbers, *_CODE.findall(self.wording)]

    @cached_property
    def negations(self) -> int:
        return sum(map(_lexicon(self.language).negations.__contains__, self.stems))


def _statements(text: Text) -> list[_Statement]:
    stems = [text.stems[token] for token in text.tokens.tolist()]
    stop = {text.stems[stem] for stem in text.is_stop.nonzero()[0].tolist()}
    stop |= _lexicon(text.language).neutral
    edges, above = text.offsets.tolist(), outline(text).above.tolist() if len(text) else []
    return [
        _Statement(
            wording,
            text.language,
            own := stems[edges[index] : edges[index + 1]],
            frozenset(own) - stop,
            text.blocks[text.block[index]].speaker,
            text.texts[above[index]] if above[index] >= 0 else "",
        )
        for index, wording in enumerate(text.texts)
    ]


class _Memory:
    """The known sentences, by their wording and by their stems."""

    def __init__(self, statements: list[_Statement], sections: set[str]) -> None:
        self._sections = sections - {""}
        self._by_key, self._by_stem = defaultdict(list), defaultdict(list)
        for each in statements:
            self._by_key[each.key].append(each)
            for stem in each.content:
                self._by_stem[stem].append(each)

    def judge(self, new: _Statement) -> tuple[bool, bool, float]:
        """Whether it is known, whether it is a change, and the share of it that was heard."""
        copies = self._by_key.get(new.key, ())
        if any(self._same_subject(new, old) for old in copies):
            return True, False, 1
        if copies:
            return False, True, 0
        matches = self._closest(new)
        differing = [old for old in matches if _contradicts(new, old)]
        agreeing = [old for old in matches if old not in differing and self._same_subject(new, old)]
        if any(_says_no_more(new, old) for old in agreeing):
            return True, False, 1
        if matches and matches[0] in differing:
            return False, True, 0
        held = set().union(*(old.content for old in agreeing if len(old.content & new.content) > 1))
        return False, False, len(new.content & held) / max(len(new.content), 1)

    def _closest(self, new: _Statement) -> list[_Statement]:
        holders = (self._by_stem.get(stem, ()) for stem in sorted(new.content))
        shared = Counter(chain.from_iterable(each[-_TELLING:] for each in holders))
        likely = [old for old, _ in shared.most_common(3 * _MATCHES)]
        likely.sort(key=lambda old: (-len(old.content & new.content), len(old.content)))
        return likely[:_MATCHES]

    def _same_subject(self, new: _Statement, old: _Statement) -> bool:
        """Not if the words have moved from a section that is still there to another."""
        moved = new.section and old.section != new.section and old.section in self._sections
        return new.speaker == old.speaker and not moved


def _says_no_more(new: _Statement, old: _Statement) -> bool:
    """Whether all its content is in the other, and in an order that swaps no roles."""
    if not (new.content <= old.content and set(new.figures) <= set(old.figures)):
        return False
    ours, theirs = (_once(s for s in each.stems if s in new.content) for each in (new, old))
    # A phrase may move to the front or the back: "On Monday it rained", "It rained on Monday".
    turn = theirs.index(ours[0]) if ours else 0
    return ours == theirs[turn:] + theirs[:turn] and (not turn or len(ours) > 3)


def _contradicts(new: _Statement, old: _Statement) -> bool:
    """Whether two sentences are about one fact, and do not agree on it."""
    shared, lexicon = new.content & old.content, _lexicon(new.language)
    if len(shared) < _RELATED * min(len(new.content), len(old.content)):
        return False
    added, dropped = set(new.stems) - set(old.stems), set(old.stems) - set(new.stems)
    if any(lexicon.opposites.get(stem, set()) & dropped for stem in added):
        return True
    if set(new.figures) - set(old.figures) and set(old.figures) - set(new.figures):
        return True
    if new.negations != old.negations and len(shared) >= _SAME_FRAME * len(new.content):
        return True
    return len(shared) >= _RELATED * max(len(new.content), len(old.content)) and _is_edit(new, old)


def _is_edit(new: _Statement, old: _Statement) -> bool:
    """Whether it is the other with a word replaced, or with one such as "may" put in or taken out.

    A phrase that comes or goes is only more or less detail.
    """
    neutral, content = _lexicon(new.language).neutral, new.content | old.content
    ours, theirs = ([stem for stem in each.stems if stem not in neutral] for each in (new, old))
    edits = SequenceMatcher(None, theirs[:_LONGEST], ours[:_LONGEST], autojunk=False)
    return edits.ratio() >= _SAME_FRAME and any(
        kind == "replace" or (kind != "equal" and content.isdisjoint(theirs[a:b] + ours[c:d]))
        for kind, a, b, c, d in edits.get_opcodes()
    )


def _once(stems: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(stems))


class _Lexicon(NamedTuple):
    negations: set[str]
    neutral: set[str]
    opposites: dict[str, set[str]]


@cache
def _lexicon(language: str) -> _Lexicon:
    def stems(words: str) -> set[str]:
        return set(languages.stem(words.split(), language))

    negations = (word for word, kind in word_classes(language).items() if kind & Word.NEGATION)
    opposites = defaultdict(set)
    for pair in OPPOSITES if language == "en" else ():
        for one, other in (pair, pair[::-1]):
            for stem in stems(one):
                opposites[stem] |= stems(other)
    neutral = stems(NEUTRAL if language == "en" else "")
    return _Lexicon(stems(" ".join(negations)), neutral, dict(opposites))
