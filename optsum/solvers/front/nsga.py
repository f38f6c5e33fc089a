"""NSGA-II (Deb, Pratap, Agarwal and Meyarivan 2002), ranked by DEAP, with `ga`'s operators."""

import math

import numpy as np
from deap import base, tools
from numpy.typing import NDArray

from optsum.errors import InputError
from optsum.solvers.front.chart import BENEFIT, BETTER, REDUNDANCY, Chart
from optsum.solvers.front.tradeoff import Tradeoff
from optsum.solvers.ga import Ga, Member, breed, operators
from optsum.solvers.kernels.repair import Workshop
from optsum.solvers.presolve import MOST_PAIRED, decided_items, plain_infeasibility
from optsum.solvers.search import Search

POPULATION = 40
GENERATIONS = 40  # For each unit of effort.
# Generations take turns to repair by these prices of redundancy, in benefit over redundancy.
PRICES = 0.03, 0.1, 0.3, 1, 30
SHORTENED = 0.3  # The repair fills the budget, so this share of the children then lose an item.


class Fitness(base.Fitness):
    """The three axes. DEAP's `creator` would put this class in a global namespace."""

    weights = tuple(BETTER.tolist())


class Individual(Member):
    """Ranked by `fitness`; its `value`, for tournaments, is its front and crowding distance."""

    fitness: Fitness


def evolve(tradeoff: Tradeoff, effort: float, time_limit: float | None, seed: int) -> Chart:
    """Return a chart of the best points among all children. It holds no proof."""
    problem, chart = tradeoff.problem, Chart(tradeoff)
    forced, free = decided_items(problem)
    if len(free) > MOST_PAIRED:
        raise InputError(f"nsga2 takes at most {MOST_PAIRED:,} open items, not {len(free):,}")
    if problem.violation(forced) is None:
        chart.add(forced)
    if len(free) == 0 or plain_infeasibility(problem):
        return chart
    search = Search(problem, time_limit=time_limit, seed=seed)
    keeper, workshops = Workshop(problem, search, "random"), [Workshop(problem, search, "gain")]
    members = _children(chart, keeper, workshops[0], keeper.random_members(POPULATION))
    if chart.scale[REDUNDANCY]:
        prices = np.multiply(PRICES, chart.scale[BENEFIT] / chart.scale[REDUNDANCY])
        workshops += [Workshop(tradeoff.weighted(price), search, "gain") for price in prices]
    toolbox, generation = operators(keeper, Ga()), 0
    generations = math.inf if search.limited else GENERATIONS * effort
    while generation < generations and not search.should_stop():
        if members := _survivors(members):
            masks = breed(toolbox, members, POPULATION, keeper.size)
        else:
            masks = keeper.random_members(POPULATION)
        members += _children(chart, keeper, workshops[generation % len(workshops)], masks)
        generation += 1
    return chart


def _children(
    chart: Chart, keeper: Workshop, workshop: Workshop, masks: NDArray[np.bool_]
) -> list[Individual]:
    """Repair masks, chart the feasible ones, and return those."""
    rng, children = keeper.search.rng, []
    workshop.repair(masks)
    shortened = np.flatnonzero(rng.random(len(masks)) < SHORTENED)
    masks[shortened, (masks * rng.random(masks.shape))[shortened].argmax(axis=1)] = False
    for mask in masks[np.isfinite(keeper.repair(masks))]:
        if chart.tradeoff.problem.violation(selected := keeper.reduction.expand(mask)) is None:
            child = Individual(mask.nonzero()[0].tolist())
            child.fitness = Fitness(chart.place(chart.add(selected)).tolist())
            children.append(child)
    return children


def _survivors(members: list[Individual]) -> list[Individual]:
    distinct, ranked = list({tuple(member): member for member in members}.values()), []
    for rank, front in enumerate(tools.sortNondominated(distinct, min(POPULATION, len(distinct)))):
        tools.emo.assignCrowdingDist(front)
        for member in front:
            member.value = -rank, member.fitness.crowding_dist
        ranked += front
    return tools.selBest(ranked, POPULATION, "value")
