"""What a problem may choose. Item i below the number of sentences is sentence i; labels follow."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from optsum.summary import rendering
from optsum.summary.result import Sentence
from optsum.text.analysis import Text
from optsum.text.lengths import count_words


class Candidates:
    """The sentences, rows, headings and code of a text, and its speakers' labels.

    The sentences of one turn share a label, which is an item that each of them requires. A label
    that only one sentence needs is part of that sentence's own cost, as all are unless `shared`.
    """

    def __init__(
        self,
        text: Text,
        *,
        shared: bool = True,
        prefixes: dict[int, str] | None = None,
        each_turn: bool = False,
    ) -> None:
        self.text = text
        self.prefixes = rendering.prefixes(text) if prefixes is None else prefixes
        """By block, what stands before its first chosen sentence: a speaker's name or a bullet."""
        self._block = text.block if each_turn else rendering.labelled_block(text)
        prefixed = np.zeros(len(text.blocks), dtype=bool)
        prefixed[list(self.prefixes)] = True
        is_item = prefixed & (np.bincount(self._block, minlength=len(prefixed)) > 1) & shared
        self._label_blocks = is_item.nonzero()[0]
        self._pays = (prefixed & ~is_item)[self._block]
        sharing = is_item[self._block].nonzero()[0]
        labels = len(text) + self._label_blocks.searchsorted(self._block[sharing])
        self.requires = np.column_stack([sharing, labels])
        """Pairs (i, j): item i cannot be shown without item j."""

    def __len__(self) -> int:
        return len(self.text) + len(self._label_blocks)

    @cached_property
    def words(self) -> np.ndarray:
        """What each item costs in words."""
        text = self.text
        if not self.prefixes:
            return text.words
        sizes = {prefix: count_words(prefix) for prefix in set(self.prefixes.values())}
        by_block = np.zeros(len(text.blocks), dtype=np.intp)
        by_block[list(self.prefixes)] = [sizes[prefix] for prefix in self.prefixes.values()]
        own = text.words + by_block[self._block] * self._pays
        return np.concatenate([own, by_block[self._label_blocks]])

    @property
    def input_words(self) -> int:
        """The length of the whole text."""
        return int(self.words.sum())

    @cached_property
    def sentence(self) -> np.ndarray:
        """For each item, the sentence that it is, or the first that it belongs to."""
        firsts = self._block.searchsorted(self._label_blocks)
        return np.concatenate([np.arange(len(self.text)), firsts])

    def piece(self, item: int) -> str:
        """What an item adds to the text."""
        block = int(self._block[self.sentence[item]])
        if item >= len(self.text):
            return self.prefixes[block].rstrip()
        return (self.prefixes[block] if self._pays[item] else "") + self.shown(item)

    def shown(self, index: int) -> str:
        """A sentence with its wrapping undone, or the caller's own unit as it was given."""
        return self.text.unwrapped(index) if self.text.split else self.text.written(index).strip()

    def sentences(self, items: Iterable[int]) -> list[int]:
        """Those of the items that are sentences."""
        return [item for item in items if item < len(self.text)]

    def with_required(self, marked: np.ndarray) -> np.ndarray:
        """A mask over sentences as one over items, with all that they cannot be shown without."""
        items = np.zeros(len(self), dtype=bool)
        items[: len(marked)] = marked
        items[self.requires[items[self.requires[:, 0]], 1]] = True
        return items

    def labelled(self) -> list[tuple[int, list[int]]]:
        """Each label with the sentences under it. Without one of them, it shows nothing."""
        under: dict[int, list[int]] = {}
        for sentence, label in self.requires.tolist():
            under.setdefault(label, []).append(sentence)
        return list(under.items())

    def in_full(self, marked: np.ndarray) -> np.ndarray:
        """The same, with any items that are parts of the marked sentences."""
        return self.with_required(marked)

    def described(self, sentences: list[Sentence], items: Sequence[int]) -> tuple[Sentence, ...]:
        """The chosen sentences, with whatever the other chosen items tell of them."""
        return tuple(sentences)

    def join(self, items: Sequence[int]) -> str:
        """The text of these items, in this order."""
        return rendering.render(self.text, self.sentences(items), self.shown, self.prefixes)
