"""A genetic algorithm on DEAP, with operators for subsets under a budget."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from deap import base, tools
from numpy.typing import NDArray

from optsum.solvers.checks import check_real, check_whole
from optsum.solvers.kernels.repair import Workshop, improves
from optsum.solvers.population import Population

PROPOSALS = 10  # A mutation proposes up to this many times the items that fit.
PATIENCE = 25  # Generations without a new best before the population starts afresh.


@dataclass(frozen=True, kw_only=True)
class Ga(Population):
    """Evolve a random population; the best distinct parents and children survive.

    Crossover keeps what two parents share and most of the rest. Mutation drops an item or two and
    proposes random ones. Each child is repaired before it is scored, and a population that has
    stalled starts afresh.

    Attributes:
        population: The number of survivors, and of children in a generation.
        generations: The generations when no limit is given.
        crossover: The probability that two parents are crossed.
        mutation: The probability that a child is mutated.
        tournament: The number of members that compete to be a parent.
        repair: Keep a child's items by "gain" per cost, or in "random" order.
        polish: End with a short tabu search from the best member.
    """

    population: int = 12
    generations: int = 1000
    crossover: float = 0.6
    mutation: float = 0.8
    tournament: int = 2

    def __post_init__(self) -> None:
        check_whole(self, "population", 2, 10_000)
        check_whole(self, "generations", 0, 10**9)
        check_whole(self, "tournament", 1, 10_000)
        check_real(self, "crossover", 0, 1)
        check_real(self, "mutation", 0, 1)
        super().__post_init__()

    def _evolve(self, workshop: Workshop) -> None:
        toolbox = operators(workshop, self)
        generation, idle = 0, PATIENCE
        while True:
            if idle >= PATIENCE:
                members, idle = scored(workshop, workshop.random_members(self.population)), 0
                best = -np.inf
            if workshop.should_stop(self.generations - generation):
                break
            children = scored(workshop, breed(toolbox, members, self.population, workshop.size))
            distinct = {tuple(member): member for member in members + children}
            members = tools.selBest(list(distinct.values()), self.population, "value")
            best, idle = members[0].value, 0 if improves(members[0].value, best) else idle + 1
            generation += 1


class Member(list[int]):
    """The items of one member. Members compete by `value`, which compares faster than a fitness."""

    def __init__(self, items: Iterable[int], value: Any = -np.inf) -> None:
        super().__init__(items)
        self.value = value


def operators(workshop: Workshop, settings: Ga) -> base.Toolbox:
    """Return the operators that draw random numbers, bound to a generator of the run's own.

    DEAP's `selTournament` and `varAnd` can only draw from the global one, which threads share.
    """
    rng, toolbox = random.Random(int(workshop.search.rng.integers(2**63))), base.Toolbox()
    proposals = float(workshop.share(PROPOSALS)) * workshop.size
    toolbox.register("select", _tournament, rng, settings.tournament)
    toolbox.register("mate", _cross, rng, settings.crossover)
    toolbox.register("mutate", _mutate, rng, settings.mutation, range(workshop.size), proposals)
    return toolbox


def breed(
    toolbox: base.Toolbox, members: Sequence[Member], count: int, size: int
) -> NDArray[np.bool_]:
    """Return `count` children, not yet repaired, as masks over `size` items."""
    children = [Member(toolbox.select(members)) for _ in range(count)]
    for one, other in zip(children[::2], children[1::2], strict=False):
        toolbox.mate(one, other)
    for child in children:
        toolbox.mutate(child)
    masks = np.zeros((len(children), size), dtype=bool)
    rows = np.repeat(np.arange(len(children)), [len(child) for child in children])
    masks[rows, np.fromiter(chain.from_iterable(children), int)] = True
    return masks


def scored(workshop: Workshop, masks: NDArray[np.bool_]) -> list[Member]:
    """Repair masks, and return them as members."""
    values = workshop.repair(masks).tolist()
    return [
        Member(mask.nonzero()[0].tolist(), value) for mask, value in zip(masks, values, strict=True)
    ]


def _tournament(rng: random.Random, size: int, members: Sequence[Member]) -> Member:
    return tools.selBest(rng.choices(members, k=size), 1, "value")[0]


def _cross(rng: random.Random, chance: float, one: Member, other: Member) -> None:
    if rng.random() < chance:
        shared, rest = set(one) & set(other), sorted(set(one) ^ set(other))
        for child in (one, other):
            child[:] = sorted(shared) + [item for item in rest if rng.random() < 0.7]


def _mutate(
    rng: random.Random, chance: float, items: range, proposals: float, member: Member
) -> None:
    if rng.random() < chance:
        for _ in range(min(len(member), int(3 * rng.random()))):
            del member[int(len(member) * rng.random())]
        member += rng.choices(items, k=1 + int(proposals * rng.random() ** 2))
