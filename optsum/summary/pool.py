"""Which sentences are on offer, and why each of the others is not."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from optsum.errors import MismatchError, UsageError
from optsum.objectives.features import Features
from optsum.settings import Settings
from optsum.summary.doubts import NEVER, losses
from optsum.text.document import Kind
from optsum.text.rules.eligibility import review
from optsum.text.rules.repeats import repeats

Reasons = dict[int, str]


@dataclass(eq=False)
class Pool:
    """Masks over the sentences. A pin outweighs every reason against one."""

    features: Features
    pinned: np.ndarray
    banned: np.ndarray
    claims: np.ndarray
    """How strongly the caller asks for each sentence."""
    withheld: Reasons = field(default_factory=dict)
    """Sentences that are never shown, beside the banned."""
    known: Reasons = field(default_factory=dict)
    """Sentences that are worth nothing, and shown only for one that needs them."""

    @cached_property
    def loss(self) -> np.ndarray:
        """The share of its worth that each sentence loses under the reading rules."""
        return np.maximum(losses(self.features, self.claims), ~self.without(self.known))

    def barred(self) -> Reasons:
        """What stays out under any rules."""
        empty = dict.fromkeys((self.features.text.words == 0).nonzero()[0].tolist(), "empty")
        return self.withheld | empty | dict.fromkeys(self.banned.nonzero()[0].tolist(), "banned")

    def doubted(self) -> Reasons:
        """What the reading rules count against."""
        doubts = review(self.features.text).reasons
        return {index: why for index, why in doubts.items() if self.loss[index]}

    def unshowable(self) -> Reasons:
        """What the format itself says is no part of the text."""
        return {i: why for i, why in review(self.features.text).reasons.items() if why in NEVER}

    def not_main_text(self) -> Reasons:
        """What the format sets apart, unless it is asked for. Code stays if a colon leads to it."""
        text, apart = self.features.text, self.unshowable()
        is_code = text.is_in(Kind.CODE)
        shown_apart = text.is_in(Kind.CAPTION) | is_code & text.is_prose.any()
        for index in shown_apart.nonzero()[0].tolist():
            led_to = is_code[index] and index and text.unwrapped(index - 1).endswith(":")
            if self.loss[index] == 1 and not led_to:
                apart[index] = review(text).reasons[index]
        return apart

    def said_before(self, kept: np.ndarray) -> Reasons:
        """Those of the kept sentences that repeat an earlier one of them."""
        original, again = repeats(self.features.text).original, kept.copy()
        again[kept.nonzero()[0][np.unique(original[kept], return_index=True)[1]]] = False
        return dict.fromkeys(again.nonzero()[0].tolist(), "repeat")

    def without(self, indices: Iterable[int]) -> np.ndarray:
        """True for all other sentences, and for the pinned."""
        kept = np.ones(len(self.pinned), dtype=bool)
        kept[list(indices)] = False
        return kept | self.pinned

    def owed(self, *, main_only: bool) -> np.ndarray:
        """The sentences that a source can be held to give: its main text, or else any."""
        text = self.features.text
        owed = ~self.banned & (repeats(text).original == np.arange(len(text)))
        owed &= self.without(self.withheld | self.known)
        if main_only:
            main = owed & (self.loss < 1)
            owed = main | owed & (np.bincount(text.document, main) == 0)[text.document]
        return owed


def pins_and_bans(settings: Settings, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Masks over the sentences, which have these numbers of words."""
    pinned, banned = (_marked(getattr(settings, name), name, len(words)) for name in ("pin", "ban"))
    if (pinned & banned).any():
        raise UsageError(f"sentence {np.argmax(pinned & banned)} is both pinned and banned")
    return pinned & (words > 0), banned  # A blank unit must not pass for a summary.


def _marked(given: Iterable[int], name: str, size: int) -> np.ndarray:
    indices = np.array(list(given) if isinstance(given, Iterable) else given)
    if indices.ndim != 1 or (indices.size and indices.dtype.kind not in "iu"):
        raise UsageError(f"{name} must be a list of sentence numbers, not {given!r}")
    if indices.size and not -size <= indices.min() <= indices.max() < size:
        raise MismatchError(f"{name} holds a number outside 0 to {size - 1}")
    marked = np.zeros(size, dtype=bool)
    marked[indices.astype(np.intp)] = True
    return marked
