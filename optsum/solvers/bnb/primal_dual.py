"""Primal-dual steps on the linear program of a node with pairs."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from optsum.problem.matrices import Floats
from optsum.solvers.bnb.pair_duals import (
    LEAD,
    PARTNERS,
    PUSH,
    TOLL,
    PairDuals,
    start_duals,
    step_pairs,
)
from optsum.solvers.bnb.relaxation import load, move_share, price, step_multipliers
from optsum.solvers.bnb.tree import SAVED_DEPTHS, SearchTree
from optsum.solvers.compiled import inlined
from optsum.solvers.kernels.model import FlatModel

PER_LENGTH, PER_ITEM = range(2)

# The least counted work on real problems, by a random search. Longer steps make the prices swing,
# and shorter ones leave the bound loose; the bound is valid with any.
STEPS = 8  # Between two bounds, each of which costs about as much as three steps.
SHARE_STEP = 0.45
PRICE_STEP = 0.18
TOLL_STEP = 1.0
PRODUCT_STEP = 0.22
PRODUCT_DUAL_STEP = 0.38
ROW_LOAD = 0.25  # How much an item's rows slow its share, beside its pairs.


class Pairs(NamedTuple):
    """The pairs' duals, and the prices of room and of a seat in the selection.

    `saved[depth]` holds each item's toll, and last the price of a seat.
    """

    duals: PairDuals
    prices: Floats
    saved: Floats


def start_pairs(model: FlatModel, best: NDArray[np.bool_]) -> Pairs:
    """Start with tolls that take up any rewards among the items of the best selection."""
    size, sample = len(best), best if best.sum() > 1 else np.ones_like(best)
    rows = model.pairs[sample]
    tolls = rows.sum(axis=0) / (len(rows) - sample)
    tolls -= tolls[sample].mean() / 2
    spread = np.abs(rows - tolls - tolls[sample, None])
    spread[np.arange(len(rows)), sample.nonzero()[0]] = 0
    lowest = model.pairs.min(axis=1)
    unit = 1.9 * float(max(spread.mean(), 1e-3 * max(model.pairs.max(), -lowest.min())))
    tolls = np.clip(tolls, lowest, 0)
    # Every reward that is left loosens the bound, so go halfway to the tolls that leave none.
    tolls += np.minimum((model.pairs - tolls).min(axis=1) - tolls, 0) / 4
    saved = np.empty((SAVED_DEPTHS, size + 1))
    saved[0] = np.append(tolls / unit, 0)
    return Pairs(start_duals(model.pairs, unit), np.zeros(2), saved)


@inlined
def _likely_active(free: int, most: int) -> float:
    """Guess how many items have a share while up to `most` may be chosen."""
    return min(free, 2 * most + 14)


@inlined
def take_steps(
    tree: SearchTree, state: Any, pairs: Pairs, fewest: int, most: int, room: float
) -> None:
    """Move the shares, then the prices, the rows' multipliers, the pairs and the tolls."""
    relaxed, sack, free = tree.relaxed, tree.sack, tree.node.free[0]
    items, prices, unit = pairs.duals.items, pairs.prices, pairs.duals.unit
    active, loads = _likely_active(free, most), tree.scores
    moving = 0.0
    for place in range(free):
        moving += relaxed.share[place] > 0
    for place in range(free):
        loads[place] = ROW_LOAD * load(relaxed, place) / unit
    for _ in range(STEPS):
        price(relaxed, state.rows, sack, free, -np.inf)
        crowding = max(active, moving) / SHARE_STEP
        for place in range(free):
            relaxed.ease[place] = 1 / (crowding + loads[place])
            toll = items[TOLL, place]
            slope = sack.profit[place] / unit + items[PUSH, place] - prices[PER_ITEM]
            slope -= toll * (max(fewest, 1) - 1 if toll > 0 else most - 1)
            slope -= prices[PER_LENGTH] * sack.weight[place]
            move_share(relaxed, place, relaxed.share[place] + relaxed.ease[place] * slope)
            items[LEAD, place] = relaxed.lead[place]
        moving = _step_prices(tree, prices, fewest, most, room)
        state.work += step_multipliers(relaxed, state.rows, free)
        step_pairs(pairs.duals, free, PRODUCT_STEP, PRODUCT_DUAL_STEP)
        step = TOLL_STEP / max(moving, active)
        for place in range(free):
            lead, partners = relaxed.lead[place], items[PARTNERS, place]
            short = step * ((max(fewest, 1) - 1) * lead - partners)
            over = step * ((most - 1) * lead - partners)
            items[TOLL, place] = _two_sided(items[TOLL, place], short, over)
        state.work += free * free // 2 + 40 * free + relaxed.start[2 * free] + 100
        state.evaluations += free


@inlined
def _step_prices(tree: SearchTree, prices: Floats, fewest: int, most: int, room: float) -> float:
    """Move both prices, and return about how many items answer to them."""
    relaxed, weight, free = tree.relaxed, tree.sack.weight, tree.node.free[0]
    idle = 0.5 * _likely_active(free, most) / free
    count = length = moving = ease = mean = square = 0.0
    for place in range(free):
        count += relaxed.lead[place]
        length += relaxed.lead[place] * weight[place]
        part = 1.0 if relaxed.lead[place] else idle
        moving += part
        ease += part * relaxed.ease[place]
        mean += part * relaxed.ease[place] * weight[place]
        square += part * relaxed.ease[place] * weight[place] ** 2
    step = PRICE_STEP / ease
    seat = _two_sided(prices[PER_ITEM], step * (count - most), step * (count - fewest))
    # Length and count rise together, so the price of room follows only what count leaves.
    centre = mean / ease if seat else 0.0
    excess = step * (length - room) - centre * (seat - prices[PER_ITEM])
    rise = max(excess / (square / ease - 0.98 * centre**2 + 1e-300), -prices[PER_LENGTH])
    prices[PER_LENGTH], prices[PER_ITEM] = prices[PER_LENGTH] + rise, seat - rise * centre
    return moving


@inlined
def _two_sided(dual: float, change_if_positive: float, change_if_negative: float) -> float:
    """Step the dual of a range, whose sign says which end of the range is active."""
    return max(dual + change_if_positive, 0.0) + min(dual + change_if_negative, 0.0)
