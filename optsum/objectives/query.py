"""Where a text is about a query."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from optsum.text.analysis import Text
from optsum.text.patterns import compiled

_MOST_TERMS = 40  # Of a longer query, the rarest.
_KEYWORDS = 2

# How an English request is put, as against what it is about.
_REQUEST = r"""(?ix)
    \b(?:summari[sz]e\s+(?:the|this)\s+(?:whole\s+\w+|meeting|story|text|article|document)\W*$
      | (?:of|in|throughout)\s+(?:the|this)\s+(?:story|text|article|document|passage|meeting)\b
      | (?:plot|setting|role|significance)(?=\s+(?:of|in)\b) | relationship(?=\s+(?:between|with)\b)
      | (?:summari[sz]e|describe|explain|identify|include|tell|discuss(?:ed|ing|ion)?|sa(?:y|id)
          |think|talk(?:ed|ing)?|mention(?:ed)?|happen(?:s|ed)?|please)\b)"""


def subject(query: str) -> str:
    """The query without the wording of a request. One or two words are kept as they are."""
    return compiled(_REQUEST).sub(" ", query) if len(query.split()) > 2 else query


@dataclass(eq=False)
class Focus:
    """The query's content stems, of which the text holds at least one."""

    text: Text
    stems: np.ndarray
    frequency: np.ndarray
    """How often each stem of the text occurs."""

    def __post_init__(self) -> None:
        self.stems = self.stems[self.frequency[self.stems].argsort(stable=True)[:_MOST_TERMS]]

    def nearness(self, reach: int) -> np.ndarray:
        """How much denser than usual the query's terms are, within `reach` terms of a sentence."""
        offsets, document = self.text.offsets, self.text.document
        low = np.maximum(offsets[:-1] - reach, offsets[document.searchsorted(document)])
        high = np.minimum(offsets[1:] + reach, offsets[document.searchsorted(document, "right")])
        usual = self.frequency[self.stems, None] / len(self.text.tokens)
        density = self._hits(low, high) / np.maximum(high - low, 20)
        return np.log1p(density / (2 * usual)).sum(axis=0) / np.sqrt(len(self.stems))

    @cached_property
    def answers(self) -> np.ndarray:
        """From 0 to 1: near 1 only for the sentences that hold most of a short query.

        A few keywords name what the summary must hold. A long query describes a subject, and the
        sentence that happens to share most of its words has no such claim.
        """
        return self.held**3 * min(1, _KEYWORDS / len(self.stems)) ** 2

    @cached_property
    def held(self) -> np.ndarray:
        """How much of the query each sentence holds, rare terms counting most; 1 for the best."""
        holds = self._hits(self.text.offsets[:-1], self.text.offsets[1:]) > 0
        held = np.log((len(self.text) + 1) / (holds.sum(axis=1) + 0.5)) @ holds
        return held / held.max()

    def _hits(self, low: np.ndarray, high: np.ndarray) -> np.ndarray:
        """Query stems by stretches of the text: how often each occurs in each."""
        return np.array([at.searchsorted(high) - at.searchsorted(low) for at in self._places])

    @cached_property
    def _places(self) -> list[np.ndarray]:
        return [(self.text.tokens == stem).nonzero()[0] for stem in self.stems.tolist()]
