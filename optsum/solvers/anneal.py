"""Simulated annealing (Kirkpatrick, Gelatt and Vecchi 1983)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from optsum.solvers.checks import check_real, check_whole
from optsum.solvers.kernels.repair import Workshop
from optsum.solvers.population import Population

PROPOSALS = 0.5, 14  # A move proposes from few to many times the items that fit.
DROPS = 1.5  # And drops, on average, up to this many.
COLD = 0.02  # The share of the first temperature at which the chains are heated again.


@dataclass(frozen=True, kw_only=True)
class Anneal(Population):
    """Walk from random selections, taking a loss of d with probability `exp(-d / temperature)`.

    A move drops a few items and proposes random ones, and is repaired before it is scored. The
    temperature falls geometrically; once cold, it starts again.

    Attributes:
        chains: The walks that run side by side.
        steps: The moves of each chain when no limit is given.
        temperature: The first temperature, as a share of what one chosen item is worth.
        cooling: The share of the temperature that is kept at each step.
        repair: Keep a move's items by "gain" per cost, or in "random" order.
        polish: End with a short tabu search from the best selection.
    """

    chains: int = 12
    steps: int = 2000
    temperature: float = 0.1
    cooling: float = 0.98

    def __post_init__(self) -> None:
        check_whole(self, "chains", 1, 10_000)
        check_whole(self, "steps", 0, 10**9)
        check_real(self, "temperature", 0, 1000)
        check_real(self, "cooling", 0, 1)
        super().__post_init__()

    def _evolve(self, workshop: Workshop) -> None:
        members, step, heat = workshop.random_members(self.chains), 0, 1.0
        values = workshop.repair(members)
        while not workshop.should_stop(self.steps - step):
            sizes = np.maximum(members.sum(axis=1), 1)
            moved = _moves(members, DROPS / np.maximum(sizes, 2 * DROPS), workshop)
            scores = workshop.repair(moved)
            worth = np.abs(np.nan_to_num(values, neginf=0)) / sizes
            bearable = (
                self.temperature * heat * worth * workshop.search.rng.exponential(size=self.chains)
            )
            taken = scores >= values - bearable
            members[taken], values[taken] = moved[taken], scores[taken]
            step, heat = step + 1, heat * self.cooling if heat > COLD else 1.0


def _moves(members: NDArray[np.bool_], most_dropped: NDArray, workshop: Workshop) -> NDArray:
    rng = workshop.search.rng
    dropped = most_dropped * rng.random(len(members))
    few, many = PROPOSALS
    proposed = workshop.share(few * (many / few) ** rng.random(len(members)))
    flipping = np.where(members, dropped[:, None], proposed[:, None])
    return members ^ (rng.random(members.shape) < flipping)
