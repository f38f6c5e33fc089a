"""Counting what a selector scores, so that selectors can be compared at equal work."""

from dataclasses import dataclass


@dataclass
class Tally:
    """Whole selections and single gains scored. `latest` is the selection last counted."""

    selections: int = 0
    gains: int = 0
    latest: bytes | None = None
