"""The parts of sentences that a trimmed summary may leave out or add."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from optsum.summary.result import Excerpt, Sentence
from optsum.text.analysis import Text
from optsum.text.clauses.cuts import Cut, Role, aligned, edited, outermost


class Part(NamedTuple):
    sentence: int
    cut: Cut
    within: int
    """The part that holds it, or -1."""
    text: str
    """Without the cuts inside it."""

    @property
    def words(self) -> int:
        return self.text.count(" ")


@dataclass(eq=False)
class Trims:
    """A sentence's clutter always goes. Each of its other cuts is a part, shown only if chosen."""

    text: Text
    by_sentence: dict[int, list[tuple[Cut, int]]] = field(default_factory=dict)
    """Cuts in order, each before those inside it, with the number of its part or else -1."""
    parts: list[Part] = field(default_factory=list)

    def add(self, index: int, cuts: list[Cut]) -> None:
        """Take a sentence's cuts, which are in order and nest or lie apart."""
        string, numbered = self.text.unwrapped(index), self.by_sentence.setdefault(index, [])
        for cut in cuts:
            around = [number for outer, number in numbered if outer.holds(cut)]
            if -1 in around:
                continue
            if cut.role is Role.CLUTTER:
                numbered.append((cut, -1))
                continue
            inner = outermost(each for each in cuts if cut.holds(each) and each is not cut)
            edges = [cut.start, *(edge for each in inner for edge in each[:2]), cut.end]
            own = "".join(string[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
            numbered.append((cut, len(self.parts)))
            self.parts.append(Part(index, cut, around[-1] if around else -1, cut.added or own))

    @cached_property
    def sentence(self) -> np.ndarray:
        """The sentence of each part."""
        return np.array([each.sentence for each in self.parts], dtype=np.intp)

    @cached_property
    def is_added(self) -> np.ndarray:
        """True for the parts that are not in their sentence, but complete a name in it."""
        return np.array([bool(each.cut.added) for each in self.parts], dtype=bool)

    def shown(self, index: int, chosen: Collection[int]) -> str | None:
        """The sentence with the chosen parts, if it has any cuts."""
        if index not in self.by_sentence:
            return None
        return edited(self.text.unwrapped(index), self._made(index, chosen))

    def described(self, sentence: Sentence, chosen: Collection[int]) -> Sentence:
        """The sentence with only the pieces that are kept as its text, and the others as `cut`."""
        made = [each for each in self._made(sentence.index, chosen) if not each.added]
        if not made:
            return sentence
        written, start = sentence.text, sentence.start
        places = aligned(self.text.unwrapped(sentence.index), written)
        spans = ((places[each.start], places[each.end]) for each in made)
        trimmed = replace(
            sentence, cut=tuple(Excerpt(start + a, start + b, written[a:b]) for a, b in spans)
        )
        return replace(
            trimmed, text="".join(written[a - start : b - start] for a, b in trimmed.spans)
        )

    def _made(self, index: int, chosen: Collection[int]) -> list[Cut]:
        own = self.by_sentence.get(index, ())
        return outermost(cut for cut, number in own if (number in chosen) == bool(cut.added))
