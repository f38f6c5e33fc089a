"""Binary particle swarm optimization (Kennedy and Eberhart 1997)."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from optsum.errors import check_choice
from optsum.problem.matrices import Floats, Indices
from optsum.solvers.checks import check_real, check_whole
from optsum.solvers.compiled import kernel
from optsum.solvers.kernels.repair import Workshop, improves
from optsum.solvers.population import Population

RULES = ("sparse", "paper")
# At rest, sparse positions hold from few to many times the items that fit. Many reach a good
# selection soon; few can leave out an item that the repair would always prefer.
PROPOSALS = 2, 12
PATIENCE = 20  # Moves without a new best before a sparse swarm starts afresh.


@dataclass(frozen=True, kw_only=True)
class Pso(Population):
    """A swarm from random positions, where a bit is set with probability `sigmoid(velocity)`.

    Each position is repaired before it is scored.

    Attributes:
        rule: "paper" is the MCMR paper's: a velocity is pulled by `best - position`, towards the
            particle's best and the swarm's, and otherwise decays to even odds. With "sparse" it
            decays to odds that suit the budget, the items of the particle's best and of its
            neighbours' best pull it up, and a swarm that has stalled starts afresh.
        particles: The size of the swarm.
        iterations: The moves of the swarm when no limit is given.
        inertia: The share of a velocity that is kept.
        cognitive: The pull of the particle's own best.
        social: The pull of the others' best.
        max_velocity: Velocities stay within plus and minus this.
        repair: Keep a position's items by "gain" per cost, or in "random" order.
        polish: End with a short tabu search from the best position.
    """

    rule: str = "sparse"
    particles: int = 12
    iterations: int = 1200
    inertia: float = 0.7
    cognitive: float = 2.0
    social: float = 2.0
    max_velocity: float = 5.0

    def __post_init__(self) -> None:
        check_choice(self.rule, "rule", RULES)
        check_whole(self, "particles", 1, 10_000)
        check_whole(self, "iterations", 0, 10**9)
        check_real(self, "inertia", 0, 1)
        for name in ("cognitive", "social", "max_velocity"):
            check_real(self, name, 0, 100)
        super().__post_init__()

    def _evolve(self, workshop: Workshop) -> None:
        sparse = self.rule == "sparse"
        shares = workshop.share(np.geomspace(*PROPOSALS, self.particles))
        weights = self.inertia, self.cognitive, self.social, self.max_velocity
        pulls = Pulls(sparse, sparse * np.log(shares / (1 - shares)), *map(float, weights))
        shape, moves = (self.particles, workshop.size), 0
        ring = (np.arange(self.particles)[:, None] + np.arange(-1, 2)) % self.particles
        idle = PATIENCE
        while True:
            if idle >= PATIENCE and (sparse or moves == 0):
                positions, velocities = workshop.random_members(self.particles), np.zeros(shape)
                best_values, bests, idle = workshop.repair(positions), positions.copy(), 0
            if workshop.should_stop(self.iterations - moves):
                break
            leaders = np.full(self.particles, best_values.argmax())
            if sparse:
                leaders = ring[np.arange(self.particles), best_values[ring].argmax(axis=1)]
            _move_swarm(
                positions,
                velocities,
                bests,
                leaders,
                workshop.search.rng.random((3, *shape)),
                pulls,
            )
            values = workshop.repair(positions)
            idle = 0 if improves(values.max(), best_values.max()) else idle + 1
            better = values >= best_values
            bests[better], best_values[better] = positions[better], values[better]
            moves += 1


class Pulls(NamedTuple):
    """The settings of a move. A velocity that nothing pulls decays to its particle's rest."""

    sparse: bool
    rests: Floats
    inertia: float
    cognitive: float
    social: float
    max_velocity: float


@kernel
def _move_swarm(
    positions: NDArray[np.bool_],
    velocities: Floats,
    bests: NDArray[np.bool_],
    leaders: Indices,
    draws: Floats,
    pulls: Pulls,
) -> None:
    """Update every velocity, which is held relative to the rest, and draw every bit."""
    for particle in range(positions.shape[0]):
        rest = pulls.rests[particle]
        for item in range(positions.shape[1]):
            here = 0.0 if pulls.sparse else 1.0 * positions[particle, item]
            velocity = pulls.inertia * velocities[particle, item]
            velocity += pulls.cognitive * draws[0, particle, item] * (bests[particle, item] - here)
            velocity += (
                pulls.social * draws[1, particle, item] * (bests[leaders[particle], item] - here)
            )
            velocity = min(max(velocity, -pulls.max_velocity), pulls.max_velocity - rest)
            velocities[particle, item] = velocity
            odds_against = math.exp(-velocity - rest)
            positions[particle, item] = draws[2, particle, item] * (1 + odds_against) < 1
