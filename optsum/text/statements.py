"""Whether one sentence says no more than another, or says otherwise."""

import re
from collections import defaultdict
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, cached_property
from typing import NamedTuple

from optsum.text import languages
from optsum.text.analysis import Text
from optsum.text.lexicons.discourse import Word, word_classes
from optsum.text.lexicons.reversals import MODALS, NEUTRAL, OPPOSITES
from optsum.text.numbers import find_numbers
from optsum.text.rules.outline import outline

_CODE = re.compile(r"\d+(?:[.:/-]\d+)+|(?<=[^\W\d])\d+|\d+(?=[^\W\d])")
_LONGEST = 300  # Terms that are aligned.
_SMALL_EDIT = 2  # Terms.


@dataclass(eq=False)
class Statement:
    """A sentence, with the speaker and the heading that are part of what it says."""

    wording: str
    language: str
    stems: list[str]
    content: frozenset[str]
    speaker: str | None
    section: str

    @cached_property
    def key(self) -> tuple[str | None, str]:
        """The same for copies, whatever their case, spacing and quotation marks."""
        return self.speaker, re.sub(r"[\"'“”‘’„«»\s]|\.$", "", self.wording.casefold())

    def is_within(self, old: "Statement") -> bool:
        """Whether the other says all that this does, and no role is swapped."""
        if not (self.content <= old.content and self._figures.keys() <= old._figures.keys()):
            return False
        if self._mood != old._mood or any(self._edits(old)):
            return False
        ours, theirs = (
            list(dict.fromkeys(stem for stem in each.stems if stem in self.content))
            for each in (self, old)
        )
        # A phrase may move from one end to the other: "On Monday it rained", "It rained on Monday".
        turn = theirs.index(ours[0]) if len(ours) > 3 else 0
        return ours == theirs[turn:] + theirs[:turn]

    def contradicts(self, old: "Statement") -> bool:
        """Whether both are about one fact, with another figure, outcome or certainty."""
        shared, sizes = len(self.content & old.content), (len(self.content), len(old.content))
        if shared < min(sizes) / 2 or shared < max(sizes) / 4:
            return False
        added, dropped = set(self.stems) - set(old.stems), set(old.stems) - set(self.stems)
        opposites = _lexicon(self.language).opposites
        if any(opposites.get(stem, set()) & dropped for stem in added):
            return True
        ours, theirs = self._other_figures(old), old._other_figures(self)
        if ours & theirs:
            return True
        if shared < max(sizes) / 2:
            return False
        if (ours and theirs) or (self._mood != old._mood and shared >= 0.7 * len(self.content)):
            return True
        edits = self._edits(old)
        return 0 < len(edits) <= 2 and all(edits)

    def _edits(self, old: "Statement") -> list[bool]:
        """For each place where they differ, whether a word is replaced or one like "only" added.

        A phrase that comes or goes is only more or less detail.
        """
        neutral, content = _lexicon(self.language).neutral, self.content | old.content
        ours, theirs = (
            [s for s in each.stems if s not in neutral][:_LONGEST] for each in (self, old)
        )
        return [
            max(b - a, d - c) <= _SMALL_EDIT
            and (kind == "replace" or content.isdisjoint(theirs[a:b] + ours[c:d]))
            for kind, a, b, c, d in SequenceMatcher(
                None, theirs, ours, autojunk=False
            ).get_opcodes()
            if kind != "equal"
        ]

    def _other_figures(self, other: "Statement") -> set[str]:
        """The words beside those of its figures that the other lacks."""
        own = (beside for value, beside in self._figures.items() if value not in other._figures)
        return set().union(*own)

    @cached_property
    def _figures(self) -> dict[object, set[str]]:
        """Numbers by value, and times and versions as written, with the words beside each."""
        string, numbers = self.wording, find_numbers(self.wording, self.language)
        found = [((each.value, each.unit), each.start, each.end) for each in numbers]
        codes = [(each[0], *each.span()) for each in _CODE.finditer(string)]
        return {
            value: {
                "".join(string[max(start - 30, 0) : start].split()[-2:]) + "#",
                "#" + "".join(string[end : end + 30].split()[:1]),
            }
            for value, start, end in (*found, *codes)
        }

    @cached_property
    def _mood(self) -> tuple[int, set[str]]:
        """Its number of negations, and its words such as "may"."""
        lexicon = _lexicon(self.language)
        return sum(stem in lexicon.negations for stem in self.stems), lexicon.modals & {*self.stems}


def statements(text: Text) -> list[Statement]:
    stems = [text.stems[token] for token in text.tokens.tolist()]
    stop = {text.stems[stem] for stem in text.is_stop.nonzero()[0].tolist()}
    stop |= _lexicon(text.language).neutral
    edges, above = text.offsets.tolist(), outline(text).above.tolist() if len(text) else []
    return [
        Statement(
            wording,
            text.language,
            own := stems[edges[index] : edges[index + 1]],
            frozenset(own) - stop,
            text.blocks[text.block[index]].speaker,
            text.texts[above[index]] if above[index] >= 0 else "",
        )
        for index, wording in enumerate(text.texts)
    ]


class _Lexicon(NamedTuple):
    negations: set[str]
    modals: set[str]
    neutral: set[str]
    opposites: dict[str, set[str]]


@cache
def _lexicon(language: str) -> _Lexicon:
    def stems(words: str) -> set[str]:
        return set(languages.stem(words.split(), language))

    classes = word_classes(language).items()
    negations = stems(" ".join(word for word, kind in classes if kind & Word.NEGATION))
    if language != "en":
        return _Lexicon(negations, set(), set(), {})
    opposites: dict[str, set[str]] = defaultdict(set)
    for one, other in (*OPPOSITES, *(pair[::-1] for pair in OPPOSITES)):
        for stem in stems(one):
            opposites[stem] |= stems(other)
    return _Lexicon(negations, stems(MODALS), stems(NEUTRAL), dict(opposites))
