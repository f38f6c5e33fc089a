"""The rules of good reading, as constraints that can be lifted one step at a time."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from optsum.text import rules as reading
from optsum.text.analysis import Text

_NO_PAIRS = np.empty((0, 2), dtype=np.intp)
TOO_SHORT = "too short"


class Strictness(IntEnum):
    """How many of the rules are in force. Each level adds to the one below."""

    REPEATS = 0
    """No exact repeats."""
    DUPLICATES = 1
    """No near-duplicates."""
    FURNITURE = 2
    """No headings, captions or boilerplate."""
    ALL = 3
    """No fragments or fillers, and no sentence without its antecedent or its sequel."""


@dataclass(eq=False)
class Rules:
    """The rules for one text. Each is worked out on first use."""

    text: Text

    def reasons(self, strictness: Strictness) -> dict[int, str]:
        """The sentences to set aside, and why."""
        if strictness < Strictness.FURNITURE:
            return dict(self._repeats)
        if strictness < Strictness.ALL:
            unfit = {index: why for index, why in self._unfit.items() if why != "fragment"}
            return self._repeats | unfit
        return self._fillers | self._unfit

    def conflicts(self, strictness: Strictness) -> np.ndarray:
        """Pairs that must not both be chosen."""
        return self._near_duplicates if strictness >= Strictness.DUPLICATES else _NO_PAIRS

    def requires(self, strictness: Strictness) -> np.ndarray:
        """Pairs (i, j): sentence i only with sentence j."""
        return self._requires if strictness >= Strictness.ALL else _NO_PAIRS

    @cached_property
    def _repeats(self) -> dict[int, str]:
        first: dict[str, int] = {}
        return {
            index: "repeat" if sentence else "empty"
            for index, sentence in enumerate(self.text.texts)
            if first.setdefault(sentence, index) != index or not sentence
        }

    @cached_property
    def _unfit(self) -> dict[int, str]:
        return reading.set_aside(self.text)

    @cached_property
    def _near_duplicates(self) -> np.ndarray:
        return reading.near_duplicates(self.text)

    @cached_property
    def _requires(self) -> np.ndarray:
        return np.concatenate([reading.antecedents(self.text), reading.sequels(self.text)])

    @cached_property
    def _fillers(self) -> dict[int, str]:
        slight = reading.slight(self.text)
        slight[self._requires[:, 1]] = False
        return dict.fromkeys(slight.nonzero()[0].tolist(), TOO_SHORT)
