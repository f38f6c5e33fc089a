"""Multipliers that make the pair term linear, and the linear program whose duals they are.

The program has y[i, j] for x[i] * x[j], between `x[i] + x[j] - 1` and `min(x[i], x[j])`, and says
that a chosen item has as many partners as there are other chosen items.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from optsum.problem.matrices import Floats, Indices
from optsum.solvers.compiled import inlined, subroutine, uncompiled

# Planes of the pair state: y, the duals of y <= x[i], y <= x[j] and y >= x[i] + x[j] - 1, the cost.
PRODUCT, OWN, OTHER, JOINT, COST = range(5)
# Rows of the item state.
TOLL, LEAD, PUSH, PARTNERS = range(4)
LANES = 8  # Rows are padded to whole vectors.
SHUT = 1e20  # The cost that keeps y at 0 on the diagonal and in the padding.


class PairDuals(NamedTuple):
    """The state of the free items by place, in single precision and in multiples of `unit`.

    `items[LEAD]` is x one step ahead, and `items[TOLL]` what an item pays for each partner.
    `stored` keeps the first planes by item, from one round to the next.
    """

    items: NDArray[np.float32]
    planes: NDArray[np.float32]
    costs: Floats
    tolls: Floats
    stored: NDArray[np.float32]
    unit: float


def start_duals(pairs: Floats, unit: float) -> PairDuals:
    """Allocate the state, with every pair's part at 0."""
    size, width = len(pairs), uncompiled(_padded)(len(pairs))
    return PairDuals(
        items=np.zeros((4, width), dtype=np.float32),
        planes=np.empty(5 * size * width, dtype=np.float32),
        costs=np.empty(size * size),
        tolls=np.empty(size),
        stored=np.zeros((size, size, 2), dtype=np.float32),
        unit=unit,
    )


@inlined
def _padded(count: int) -> int:
    return (count + LANES - 1) // LANES * LANES


@subroutine
def gather(duals: PairDuals, pairs: Floats, order: Indices, free: int) -> None:
    """Load the state of the pairs among `order[:free]`."""
    width, scale = _padded(free), 1 / duals.unit
    for place in range(free):
        item, rows = order[place], duals.planes[5 * place * width :]
        pushed = 0.0
        for other in range(free):
            partner = np.uintp(order[other])
            # Symmetric planes share one stored plane: y above the diagonal, the dual below.
            here, there = duals.stored[item, partner, 0], duals.stored[partner, item, 0]
            rows[PRODUCT * width + other] = here if item < partner else there
            rows[JOINT * width + other] = there if item < partner else here
            rows[OWN * width + other] = duals.stored[item, partner, 1]
            rows[OTHER * width + other] = duals.stored[partner, item, 1]
            duals.costs[place * free + other] = pairs[item, partner]
            rows[COST * width + other] = pairs[item, partner] * scale
            pushed += rows[OWN * width + other] - rows[JOINT * width + other]
        for other in range(free, width):
            for plane in range(5):
                rows[plane * width + other] = SHUT if plane == COST else 0
        rows[COST * width + place], duals.costs[place * free + place] = SHUT, np.inf
        duals.items[PUSH, place] = pushed
    for place in range(free, width):
        duals.items[LEAD, place] = duals.items[TOLL, place] = 0


@subroutine
def scatter(duals: PairDuals, order: Indices, free: int, live: Indices, count: int) -> None:
    """Store the state of the pairs among the places `live[:count]`."""
    width = _padded(free)
    for first in range(count):
        item, rows = order[live[first]], duals.planes[5 * live[first] * width :]
        for second in range(count):
            other, partner = live[second], order[live[second]]
            plane = PRODUCT if item < partner else JOINT
            duals.stored[item, partner, 0] = rows[plane * width + other]
            duals.stored[item, partner, 1] = rows[OWN * width + other]
        duals.stored[item, item, 0] = 0


@subroutine
def step_pairs(duals: PairDuals, free: int, primal_step: float, dual_step: float) -> None:
    """Move every y and then its duals, and total each item's partners and its push from them."""
    width = _padded(free)
    lead, toll = duals.items[LEAD], duals.items[TOLL]
    zero, one = np.float32(0), np.float32(1)
    primal, dual = np.float32(primal_step), np.float32(dual_step)
    for place in range(free):
        product = duals.planes[5 * place * width :]
        own, other = product[OWN * width :], product[OTHER * width :]
        joint, cost = product[JOINT * width :], product[COST * width :]
        partners = pushed = zero
        its_toll, its_lead = toll[place], lead[place]
        for at in range(width):
            moved = product[at] + primal * (
                its_toll + toll[at] - cost[at] - own[at] - other[at] + joint[at]
            )
            moved = moved if moved > zero else zero
            ahead, product[at] = moved + moved - product[at], moved
            first = own[at] + dual * (ahead - its_lead)
            second = other[at] + dual * (ahead - lead[at])
            both = joint[at] + dual * (its_lead + lead[at] - one - ahead)
            first = first if first > zero else zero
            both = both if (both > zero) & (cost[at] < np.float32(SHUT)) else zero
            own[at], other[at], joint[at] = first, second if second > zero else zero, both
            partners += ahead
            pushed += first - both
        duals.items[PARTNERS, place], duals.items[PUSH, place] = partners, pushed - own[place]
        own[place] = other[place] = 0


@subroutine
def charge(duals: PairDuals, free: int, fewest: int, most: int, profit: Floats) -> float:
    """Add to `profit` a linear bound on the pair term, and return its constant part.

    With any tolls u, a pair costs `u[i] + u[j] + c`. Item i pays u[i] for each of its partners,
    who number from `fewest - 1` to `most - 1`. A reward (c < 0) is split between its two items,
    since `x[i] * x[j] <= x[i]`. Of a penalty, any part q is charged to both and refunded once,
    since `x[i] * x[j] >= x[i] + x[j] - 1`. The duals only choose the split and q, so the bound
    holds in double precision whatever their values.
    """
    width, unit, tolls = _padded(free), duals.unit, duals.tolls
    for place in range(free):
        tolls[place] = unit * duals.items[TOLL, place]
    constant = 0.0
    for place in range(free):
        rows, costs = duals.planes[5 * place * width :], duals.costs[place * free :]
        own, other, joint = rows[OWN * width :], rows[OTHER * width :], rows[JOINT * width :]
        rewards = penalties = 0.0
        for at in range(free):
            residue = costs[at] - (tolls[place] + tolls[at])
            first, second = np.float64(own[at]), np.float64(other[at])
            reward = (unit * (first - second) - residue) / 2
            reward = reward if reward < -residue else -residue
            penalty = unit * (joint[at] - (first + second) / 2)
            penalty = penalty if penalty < residue else residue
            rewards += reward if reward > 0 else 0.0
            penalties += penalty if penalty > 0 else 0.0
        partners = max(fewest, 1) - 1 if tolls[place] > 0 else most - 1
        profit[place] += rewards - penalties - partners * tolls[place]
        constant += penalties / 2
    return constant
