"""What a selector returns."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

OPTIMAL_GAP = 1e-6


class Status(StrEnum):
    """What is known about a result."""

    OPTIMAL = "optimal"
    FEASIBLE = "feasible"
    INFEASIBLE = "infeasible"
    UNKNOWN = "unknown"


class Improvement(NamedTuple):
    """A new best value, and when it was reached."""

    seconds: float
    evaluations: int
    value: float


@dataclass(frozen=True, kw_only=True)
class Result:
    """What a selector found, checked against the problem.

    Attributes:
        selected: The chosen items, ascending. Empty if nothing feasible was found.
        value: The objective's value for `selected`.
        bound: A proven upper bound on the optimum, or None.
        status: "optimal" and "infeasible" are proved; "unknown" means nothing feasible was found.
        seconds: The time taken, without one-time compilation.
        solver: The selector's name.
        cause: Why the problem is infeasible, if it is.
        history: The best value so far, by time and by evaluations.
        nodes: Search tree nodes, for the selectors that have a tree.
        evaluations: The work done, in whole selections: a gain counts as one item's share of one.
        selections: Whole selections scored.
        gains: Gains of single items, and moves, scored.
    """

    selected: tuple[int, ...]
    value: float
    bound: float | None
    status: Status
    seconds: float
    solver: str
    cause: str | None = None
    history: tuple[Improvement, ...] = field(default=(), repr=False)
    nodes: int = 0
    evaluations: int = 0
    selections: int = 0
    gains: int = 0

    @property
    def gap(self) -> float | None:
        """How far the optimum may lie above `value`, relative to the larger of the two."""
        if self.bound is None or self.status in (Status.INFEASIBLE, Status.UNKNOWN):
            return None
        return relative_gap(self.value, self.bound)

    def __str__(self) -> str:
        if self.status in (Status.INFEASIBLE, Status.UNKNOWN):
            return f"{self.status}: {self.cause or 'nothing feasible was found'} ({self.solver})"
        proof = "" if self.gap is None else f", bound {self.bound:.6g}, gap {self.gap:.2%}"
        return (
            f"{self.status}: {len(self.selected)} selected, value {self.value:.6g}{proof} "
            f"({self.solver}, {self.seconds * 1000:.1f} ms)"
        )


def relative_gap(value: float, bound: float) -> float:
    """Return `(bound - value) / max(|bound|, |value|)`, or 0 if both are 0."""
    scale = max(abs(bound), abs(value))
    return (bound - value) / scale if scale else 0.0
