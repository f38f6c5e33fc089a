"""What `pack` may choose, and what each choice costs."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from optsum.problem import Needs
from optsum.summary.budgets import Ruler
from optsum.summary.candidates import Candidates
from optsum.summary.packing.layout import Layout
from optsum.text.arrays import changes
from optsum.text.lengths import count_words


class Items(Candidates):
    """Sentences and their blocks' labels, then each document's frame, then marks.

    A frame stands for using a document at all, and costs its label. A sentence needs the one before
    it or else a mark; a frame needs its last sentence or else a mark. So every mark is paid for.
    """

    def __init__(self, layout: Layout) -> None:
        wrappers = {n: each + layout.suffixes.get(n, "") for n, each in layout.prefixes.items()}
        super().__init__(layout.text, prefixes=wrappers, each_turn=True)
        self.layout, text = layout, layout.text
        self._lasts = layout.closes.nonzero()[0]
        self.later = (~layout.opens).nonzero()[0]
        """The sentences that have one before them, each with its mark in `marks`."""
        self._open_ended = self._lasts[~layout.opens[self._lasts]]
        sizes = [super().__len__(), len(self._lasts), len(self.later), len(self._open_ended)]
        self._bounds = bounds = np.cumsum(sizes).tolist()
        self.marks, self.end_marks = np.arange(*bounds[1:3]), np.arange(*bounds[2:4])
        self.frame = bounds[0] + layout.opens.cumsum() - 1
        """For each sentence, its document's."""
        self.is_whole = False
        """Whether all the documents are shown as they were given."""
        self._last_shown: tuple[list[int], dict[int, str]] = [], {}
        self._labels = [layout.labels[n] for n in text.document[self._lasts] if layout.labels]

    def __len__(self) -> int:
        return self._bounds[-1]

    @cached_property
    def words(self) -> np.ndarray:
        """What each item costs in words."""
        frames = list(map(count_words, self._labels)) or np.zeros(len(self._lasts), dtype=np.intp)
        marks = np.full(len(self) - self._bounds[1], count_words(self.layout.mark))
        return np.concatenate([super().words, frames, marks])

    @cached_property
    def sentence(self) -> np.ndarray:
        """For each item, the sentence that it is or belongs to."""
        return np.concatenate([super().sentence, self._lasts, self.later, self._open_ended])

    def needs(self, offered: np.ndarray, heads: np.ndarray, sequels: np.ndarray) -> Needs:
        """The rules that call for the offered items' marks, and for one sequel of each head."""
        items = np.concatenate([self.later, self.frame[self._open_ended]])
        options = np.empty((len(items), 2), dtype=np.intp)
        options[:, 0] = np.concatenate([self.later - 1, self._open_ended])
        options[:, 1] = np.arange(self._bounds[1], len(self))
        items, options = items[offered[items]], options[offered[items]]
        firsts = changes(heads).nonzero()[0]
        starts = [np.arange(0, options.size, 2), firsts + options.size, [options.size + len(heads)]]
        return Needs(
            np.append(items, heads[firsts]), np.concatenate(starts), np.append(options, sequels)
        )

    def piece(self, item: int) -> str:
        """What an item adds to the text, with the white space before it."""
        if item < len(self.text):
            return self.layout.lead(item) + super().piece(item)
        if item < self._bounds[0]:
            return self.prefixes[int(self.text.block[self.sentence[item]])]
        if item < self._bounds[1]:
            return f"{self._labels[item - self._bounds[0]]}\n" if self._labels else ""
        lead = self.layout.lead(self.sentence[item]) if item < self._bounds[2] else "\n\n"
        return self.layout.mark and (lead or " ") + self.layout.mark

    def shown(self, index: int) -> str:
        """A sentence as the context has it."""
        return self.layout.shown(index)

    def by_document(self, items: Sequence[int]) -> dict[int, str]:
        """What is shown of each document."""
        if self.is_whole:
            return self.layout.whole
        if (chosen := self.sentences(items)) != self._last_shown[0]:
            self._last_shown = chosen, self.layout.by_document(chosen)
        return self._last_shown[1]

    def join(self, items: Sequence[int]) -> str:
        """The text of these items, which ascend."""
        return "\n\n".join(self.by_document(items).values())


class ItemRuler(Ruler):
    """Measures each item with the white space before it."""

    @cached_property
    def _characters(self) -> tuple[np.ndarray, int]:
        return self._row(len)

    @cached_property
    def _tokens(self) -> tuple[np.ndarray, int]:
        return self._row(self._count_tokens)

    def _row(self, count: Callable[[str], int]) -> tuple[np.ndarray, int]:
        always = count("")  # Such as a tokenizer's special tokens.
        row = np.fromiter(map(count, self._pieces), np.intp, len(self._pieces)) - always
        return row.clip(0), -always
