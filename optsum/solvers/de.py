"""Differential evolution (Storn and Price 1997), made binary by a sigmoid."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from optsum.problem.matrices import Floats
from optsum.solvers.checks import check_real, check_whole
from optsum.solvers.kernels.repair import Workshop, improves
from optsum.solvers.population import Population

PROPOSALS = 0.5, 12  # With a donor of 0, trials hold from few to many times the items that fit.
HELD = 3  # The log odds of an item whose donor is 1.
PATIENCE = 40  # Generations without a new best before the population starts afresh.


@dataclass(frozen=True, kw_only=True)
class De(Population):
    """DE/rand/1/bin: a member gives way to its trial if that is at least as good.

    A member's donor is `a + scale * (b - c)`, for three other members. A sigmoid turns it into the
    chance that the trial holds each item: at 0, a chance that suits the budget. Each trial is
    repaired before it is scored, and a population that has stalled starts afresh.

    Attributes:
        population: The number of members.
        generations: The generations when no limit is given.
        scale: The weight of the difference, often called F.
        crossover: The chance that a bit comes from the donor and not the member, often called CR.
        repair: Keep a trial's items by "gain" per cost, or in "random" order.
        polish: End with a short tabu search from the best member.
    """

    population: int = 12
    generations: int = 2000
    scale: float = 0.4
    crossover: float = 0.6

    def __post_init__(self) -> None:
        check_whole(self, "population", 4, 10_000)
        check_whole(self, "generations", 0, 10**9)
        check_real(self, "scale", 0, 2)
        check_real(self, "crossover", 0, 1)
        super().__post_init__()

    def _evolve(self, workshop: Workshop) -> None:
        shares = workshop.share(np.geomspace(*PROPOSALS, self.population))
        rests = np.log(shares / (1 - shares))[:, None]
        generation, idle = 0, PATIENCE
        while True:
            if idle >= PATIENCE:
                members, idle = workshop.random_members(self.population), 0
                values = workshop.repair(members)
            if workshop.should_stop(self.generations - generation):
                break
            trials = self._trials(
                members, workshop.search.rng.permutation(rests), workshop.search.rng
            )
            scores = workshop.repair(trials)
            idle = 0 if improves(scores.max(), values.max()) else idle + 1
            better = scores >= values
            members[better], values[better] = trials[better], scores[better]
            generation += 1

    def _trials(
        self, members: NDArray[np.bool_], rests: Floats, rng: np.random.Generator
    ) -> NDArray[np.bool_]:
        count = len(members)
        offsets = 1 + rng.permutation(count - 1)[:3, None]
        base, plus, minus = members[(np.arange(count) + offsets) % count].view(np.int8)
        donors = base + self.scale * (plus - minus)
        chances = 1 / (1 + np.exp((rests - HELD) * donors - rests))
        return rng.random(members.shape) < self.crossover * chances + (1 - self.crossover) * members
