"""The counters and the best selection that a compiled search shares with its Python driver."""

from typing import Any

import numpy as np

from optsum.problem.matrices import Indices
from optsum.solvers.compiled import inlined, uncompiled
from optsum.solvers.kernels.model import Reduction, terms
from optsum.solvers.search import Search

ROUNDING = 1e-10  # Values closer than this share count as equal.

STATE = np.dtype(
    [
        ("value", float),  # Of the best selection, without `offset`.
        ("size", int),
        ("found", int),  # 1 if the tree found it, 0 if it came from outside.
        ("cutoff", float),  # A node whose bound is no higher cannot win.
        ("offset", float),
        ("grain", float),  # Just under the least by which two values can differ, if that is known.
        ("worth", float),  # Roughly what one item adds.
        ("rows", int),
        ("depth", int),  # -1 once the tree is exhausted.
        ("nodes", int),
        ("evaluations", int),
        ("work", int),  # About a nanosecond a unit, but the same on every machine.
        ("pause", int),  # Return after the round in which the work reaches this.
        ("hurry", int),  # Cut rounds short once the work reaches this.
        ("fewest", int),  # The range of sizes that the current node's selections have.
        ("most", int),
        ("chained", int),  # 1 if nodes are bounded over runs.
        ("rounds", int),
        ("dead_ends", int),
        ("per_length", float),  # The last price of a unit of length.
        ("given", int),  # The next round first takes this many of the tree's `items`.
        ("gap", float),  # Return once the best is proved to be within this share.
    ]
)


def start_state(reduction: Reduction) -> Any:
    """Return the state of a search that has found nothing. A node below any value is infeasible."""
    model, state = reduction.model, np.zeros(1, STATE)[0]
    numbers = [term.ravel() for term in terms(model) if term.size]
    magnitude = sum(np.abs(term).sum() for term in numbers) or 1.0
    # The first few numbers nearly always show a fraction, which spares the rest.
    whole = not any((term[:size] % 1).any() for size in (64, None) for term in numbers)
    state["value"], state["cutoff"], state["offset"] = -np.inf, -1.01 * magnitude, reduction.offset
    state["grain"] = 0.999 if whole and magnitude < 1e11 else 0
    state["worth"], state["most"] = magnitude / max(len(model.relevance), 1), len(model.relevance)
    return state


def adopt(state: Any, search: Search, reduction: Reduction) -> None:
    """Make the search's best selection the one to beat, if it is better than the tree's."""
    if search.selected is not None and search.value - reduction.offset > state["value"]:
        size = len(search.selected) - len(reduction.forced)
        uncompiled(_raise_cutoff)(state, size, search.value - reduction.offset)
        state["found"] = 0


def hand_over(state: Any, best: Indices, search: Search, reduction: Reduction) -> bool:
    """Offer the search what a kernel has found, and say whether it was refused as infeasible.

    Sums in another order can put a selection a rounding error over a limit.
    """
    if state["found"]:
        found = reduction.expand(best[: state["size"]])
        state["found"] = not search.offer(found) and search.problem.violation(found) is not None
    return bool(state["found"])


@inlined
def record(state: Any, best: Indices, members: Indices, size: int, value: float) -> None:
    """Keep a feasible selection if it is the best so far."""
    if value > state.value:
        for place in range(size):
            best[place] = members[place]
        _raise_cutoff(state, size, value)
        state.found = 1


@inlined
def is_close(state: Any, bound: float) -> bool:
    """Say whether a bound is within the gap that was asked for."""
    return (
        state.gap > 0
        and bound - state.value <= state.gap * abs(state.value + state.offset) < np.inf
    )


@inlined
def should_hurry(state: Any, bound: float) -> bool:
    """Say whether a round with this bound is to end now."""
    return state.work > state.hurry or (state.depth == 0 and is_close(state, bound))


@inlined
def _raise_cutoff(state: Any, size: int, value: float) -> None:
    state["value"], state["size"] = value, size
    margin = max(ROUNDING * abs(value + state["offset"]), state["grain"])
    state["cutoff"] = max(state["cutoff"], value + margin)
    state["worth"] = abs(value) / size if value and size else state["worth"]
