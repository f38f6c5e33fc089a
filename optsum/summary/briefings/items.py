"""What a briefing may choose, and how its choice is shown."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import time
from functools import cached_property

import numpy as np

from optsum.summary import rendering
from optsum.summary.briefings import markdown
from optsum.summary.briefings.labels import Labels
from optsum.summary.briefings.trims import Trims
from optsum.summary.candidates import Candidates
from optsum.summary.result import Sentence
from optsum.text.analysis import Text
from optsum.text.document import Kind
from optsum.text.lengths import count_words

_BULLET = re.compile(r"[-*+] (?=\S)")


class Items(Candidates):
    """Sentences and speakers' labels, then headings and dates, then the parts of `Trims`.

    A sentence costs only what cannot be cut from it. It requires its headings and its date, and
    each of its parts requires it.
    """

    def __init__(
        self, text: Text, labels: Labels, trims: Trims, *, shared: bool, as_markdown: bool
    ) -> None:
        prefixes = rendering.prefixes(text)
        if as_markdown:
            spoken = (block for block in prefixes if text.blocks[block].speaker)
            prefixes |= {block: markdown.as_text(prefixes[block]) + " " for block in spoken}
        super().__init__(text, shared=shared, prefixes=prefixes)
        self.labels, self.trims, self._as_markdown = labels, trims, as_markdown
        self._first_label = super().__len__()
        self.first_part = self._first_label + len(labels.shown)
        self._under = labels.pairs()
        self.requires = np.concatenate(
            [self.requires, self._under + np.array([0, self._first_label])]
        )

    def __len__(self) -> int:
        return self.first_part + len(self.trims.parts)

    @cached_property
    def words(self) -> np.ndarray:
        """What each item costs in words."""
        own = super().words.copy()
        changed = list(self.trims.by_sentence)
        if self._as_markdown:
            changed += self.text.is_in(Kind.CODE).nonzero()[0].tolist()
        own[changed] = [count_words(self.piece(index)) for index in changed]
        labels = [count_words(each.text) for each in self.labels.shown]
        return np.array([*own, *labels, *(each.words for each in self.trims.parts)], dtype=np.intp)

    @cached_property
    def input_words(self) -> int:
        return Candidates(self.text).input_words

    @cached_property
    def sentence(self) -> np.ndarray:
        """For each item, the sentence that it is or is part of, or the first under it."""
        firsts = self._under[np.unique(self._under[:, 1], return_index=True)[1], 0]
        return np.concatenate([super().sentence, firsts, self.trims.sentence])

    def piece(self, item: int) -> str:
        """What an item adds to the text."""
        if item < self._first_label:
            return super().piece(item)
        if item >= self.first_part:
            return self.trims.parts[item - self.first_part].text
        label = self.labels.shown[item - self._first_label].text
        return label + "\n" if self._as_markdown else label

    def shown(self, index: int, parts: Collection[int] = ()) -> str:
        """A sentence with those of its parts that are among these."""
        string = self.trims.shown(index, parts) or super().shown(index)
        if not self._as_markdown:
            return string
        if self.text.block_of(index).kind is Kind.CODE:
            return markdown.as_code(string, self.text.block_of(index).language)
        if self.text.block_of(index).kind is Kind.PARAGRAPH and _BULLET.match(string):
            return "- " + markdown.as_text(string[2:])
        return markdown.as_text(string)

    def in_full(self, marked: np.ndarray) -> np.ndarray:
        """The marked sentences with all that they require, and all their clauses."""
        items = self.with_required(marked)
        items[self.first_part :] = marked[self.trims.sentence] & ~self.trims.is_added
        return items

    def arranged(self, selected: Sequence[int]) -> list[int]:
        """Ascending items in the order of their labels."""
        sentences = self.sentences(selected)
        return [*sorted(sentences, key=self.labels.rank.__getitem__), *selected[len(sentences) :]]

    def join(self, items: Sequence[int]) -> str:
        """The text of these items, in this order."""
        order, parts = self.sentences(items), self._parts(items)
        pieces = rendering.pieces(self.text, order, lambda i: self.shown(i, parts), self.prefixes)
        joined: list[str] = []
        above: tuple[int, ...] = ()
        for index, (gap, piece) in zip(order, pieces, strict=True):
            path = self.labels.paths[index]
            if new := [self.labels.shown[label].text for label in path if label not in above]:
                inline = not self._as_markdown and self._may_follow_date(index)
                after = "\n\n" if self._as_markdown else " " if inline else "\n"
                gap = ("\n\n" if joined else "") + "\n\n".join(new) + after
            elif self._as_markdown and gap == "\n" and not piece.lstrip().startswith("- "):
                gap, piece = "\n\n", piece.lstrip()  # Markdown would run the lines together.
            elif path and not self._as_markdown and gap == "\n\n":
                gap = "\n"  # A blank line starts the next entry.
            joined += gap, piece
            above = path
        return "".join(joined)

    def described(self, sentences: list[Sentence], items: Sequence[int]) -> tuple[Sentence, ...]:
        """With what was cut from each, and the date that it stands under."""
        parts = self._parts(items)
        return tuple(self._described(each, parts) for each in sentences)

    def _described(self, sentence: Sentence, parts: set[int]) -> Sentence:
        index = sentence.index
        sentence = replace(self.trims.described(sentence, parts), shown=self.shown(index, parts))
        if (moment := self.labels.moments[index]) is None:
            return sentence
        return replace(sentence, date=moment.date() if moment.time() == time() else moment)

    def _parts(self, items: Sequence[int]) -> set[int]:
        return {item - self.first_part for item in items if item >= self.first_part}

    def _may_follow_date(self, index: int) -> bool:
        is_running = self.text.block_of(index).kind in (Kind.PARAGRAPH, Kind.TURN)
        return is_running and not rendering.is_listed(self.text, index)
