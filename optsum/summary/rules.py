"""The rules of good reading, as constraints that can be lifted one step at a time."""

from collections import defaultdict
from enum import IntEnum
from itertools import combinations
from typing import NamedTuple

import numpy as np

from optsum.problem import Needs
from optsum.problem.needs import NO_NEEDS
from optsum.text.analysis import Text
from optsum.text.rules.introductions import introductions
from optsum.text.rules.lists import lead_ins, sequels
from optsum.text.rules.repeats import repeats
from optsum.text.rules.ties import ties

NO_PAIRS = np.empty((0, 2), dtype=np.intp)
_MOST_PLACES = 12  # Of one repeated sentence, for the search to choose among.


class Strictness(IntEnum):
    """How many of the rules are in force. Each level adds to the one below."""

    REPEATS = 0
    """Nothing is said twice."""
    STRUCTURE = 1
    """Furniture counts against a sentence, and an item or row needs its lead-in or header."""
    ALL = 2
    """Every sentence comes with what a reader needs to follow it."""


class Links(NamedTuple):
    """Between sentences, as `Problem` takes them."""

    requires: np.ndarray = NO_PAIRS
    requires_any: Needs = NO_NEEDS

    def sparing(self, spared: np.ndarray) -> "Links":
        """Without the demands on the marked sentences."""
        if not spared.any():
            return self
        return Links(self.requires[~spared[self.requires[:, 0]]], _rows(self.requires_any, ~spared))

    def plus(self, other: "Links") -> "Links":
        one, two = self.requires_any, other.requires_any
        starts = np.concatenate([one.starts, two.starts[1:] + len(one.options)])
        needs = Needs(np.append(one.items, two.items), starts, np.append(one.options, two.options))
        return Links(np.concatenate([self.requires, other.requires]), needs)

    def reach(self, marked: np.ndarray) -> np.ndarray:
        """The marked sentences, and all that they need: of several options, one."""
        reached, (item, needed), needs = marked.copy(), self.requires.T, self.requires_any
        while True:
            unmet = reached[needs.items] & needs.lacking(reached)
            new = np.append(
                needed[reached[item] & ~reached[needed]], needs.options[needs.starts[:-1][unmet]]
            )
            if not len(new):
                return reached
            reached[new] = True


def structural_links(text: Text) -> Links:
    """Those without which a sentence would mean something else."""
    unclear = (repeats(text).ambiguous & (ties(text).before >= 0)).nonzero()[0]
    subjects = np.column_stack([unclear, ties(text).before[unclear]])
    return Links(np.concatenate([lead_ins(text), subjects]))


def reading_links(text: Text, first_document: int, familiar: np.ndarray) -> Links:
    """Those without which it would be hard to follow. `familiar` stems need no introduction."""
    names = introductions(text, first_document, familiar)
    return Links(ties(text).pairs, names).plus(Links(requires_any=sequels(text)))


def copies(text: Text, usable: np.ndarray) -> tuple[np.ndarray, list[int]]:
    """Pairs of usable sentences that say the same, and the places too many to choose among."""
    original = repeats(text).original
    places = defaultdict(list)
    for index in (usable & (np.bincount(original)[original] > 1)).nonzero()[0].tolist():
        places[original[index]].append(index)
    pairs = [pair for each in places.values() for pair in combinations(each[:_MOST_PLACES], 2)]
    surplus = [index for each in places.values() for index in each[_MOST_PLACES:]]
    return np.array(pairs, dtype=np.intp).reshape(-1, 2), surplus


def _rows(needs: Needs, kept_items: np.ndarray) -> Needs:
    kept = kept_items[needs.items]
    starts = np.append(0, np.diff(needs.starts)[kept].cumsum())
    return Needs(needs.items[kept], starts, needs.options[kept[needs.rows]])
