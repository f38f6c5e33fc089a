"""How much work a search gets. It is counted, not timed, so every run gives the same result."""

import math

from optsum.solvers.search import Search

SECOND = 1e9  # In units of work, roughly.
MOST_SECONDS = 2
GAIN = 20  # The least work that pricing an item takes.
# The work that a proof always gets. With more seats than `PROVABLE` one is seldom found at all.
CHEAP, CHEAP_IF_LONG, PROVABLE = 0.4 * SECOND, 0.07 * SECOND, 60
# After that, each half as much work again has to close this much of the value or of the gap.
GROWTH, WORTH_OF_VALUE, WORTH_OF_GAP = 1.5, 0.004, 0.25


class Effort:
    """Counts a search's work against the caller's limits or, without any, against its returns."""

    def __init__(self, search: Search, seconds: float | None) -> None:
        self.search, self.done, self._most = search, 0.0, (seconds or MOST_SECONDS) * SECOND
        self._may_give_up = seconds is None and not search.limited and not search.gap
        self._looked_at, self._gap = 0.0, math.inf

    def left_after(self, more: float = 0) -> float:
        """Return the most work that may still be done, if so much more has been."""
        search = self.search
        if not search.limited:
            return self._most - self.done - more
        return min(search.seconds_left * SECOND / 2, search.gains_left * GAIN)

    def is_spent(self, *, judging: bool) -> bool:
        """Say whether a limit is reached or, if judging, the latest work bought too little."""
        if self.search.should_stop() or self.left_after() <= 0:
            return True
        search = self.search
        if self.done < GROWTH * self._looked_at or search.selected is None:
            return False
        before, self._gap, self._looked_at = self._gap, search.bound - search.value, self.done
        cheap = CHEAP_IF_LONG if len(search.selected) > PROVABLE else CHEAP
        if not (judging and self._may_give_up) or self.done < cheap or before == math.inf:
            return False
        return before - self._gap < min(WORTH_OF_VALUE * abs(search.value), WORTH_OF_GAP * before)
