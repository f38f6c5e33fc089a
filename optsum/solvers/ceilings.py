"""Bounds on a problem whose pairs are too many to form. Each needs only products with factors."""

import math
from collections.abc import Callable
from copy import copy

import numpy as np
from scipy import sparse

from optsum.problem import Needs, Problem, matrices
from optsum.problem.matrices import Factors, Floats, Indices, Matrix
from optsum.solvers.presolve import tightest_row

STEPS = 20  # Of Frank and Wolfe's method, whose error falls as one over their number.
PRICES = 16  # Of a unit of length, at each of which every size is bounded.
BONUSES = np.array([0.06, 0.12, 0.25, 0.5, 1])  # For being chosen, as shares of the top relevance.


def pack(profits: Floats, weights: Floats, room: float) -> tuple[Floats, float]:
    """Return which items fit, by falling profit a length, and that rate for the next one."""
    rates = profits / (weights + 1e-200)
    order = np.argsort(-rates, kind="stable")[: np.count_nonzero(profits > 0)]
    count = np.searchsorted(weights[order].cumsum(), room, "right")
    taken = np.zeros(len(profits))
    taken[order[:count]] = 1
    return taken, float(rates[order[count]]) if count < len(order) else 0.0


def priced(profits: Floats, weights: Floats, room: float) -> tuple[float, Floats]:
    """Bound the profit that fits in `room`, and return each item's margin over its price."""
    price = pack(profits, weights, room)[1]
    margins = profits - price * weights
    return float(margins.clip(0).sum() + (price * room if price else 0)), margins


def convex_ceiling(problem: Problem, usable: Indices, gains: Floats) -> float:
    """Bound relevance plus `gains` less redundancy, where that holds dot products of vectors.

    The sum of e[i] . e[j] over chosen pairs is half of |sum of e|^2 less half of each |e[i]|^2,
    and for any u, |sum of e|^2 / 2 >= u . (sum of e) - |u|^2 / 2.
    """
    if problem.pairwise_relevance or (vectors := _signed_vectors(problem.redundancy)) is None:
        return math.inf
    vectors, (weights, room) = vectors[usable], _tightest(problem, usable)
    profits = (problem.relevance + gains)[usable] + (vectors * vectors).sum(axis=1) / 2
    total, lowest = np.zeros(vectors.shape[1]), math.inf
    for step in range(STEPS):
        slopes = profits - vectors @ total
        excess = priced(slopes, weights, room)[0]
        lowest = min(lowest, excess + float(total @ total) / 2)
        taken = np.flatnonzero(pack(slopes, weights, room)[0])
        total += (vectors[taken].sum(axis=0) - total) * 2 / (step + 2)
    return lowest


def size_ceiling(problem: Problem, usable: Indices) -> float:
    """Bound MCMR size by size, without its penalties: k items earn k - 1 times their relevance."""
    if not problem.pairwise_relevance or not _only_penalizes(problem):
        return math.inf
    relevance, (weights, room) = problem.relevance[usable], _tightest(problem, usable)
    seats = int(np.searchsorted(np.sort(weights).cumsum(), room, "right"))
    top = pack(relevance, weights, room)[1]
    totals = [
        price * room + np.sort(relevance - price * weights)[::-1][:seats].cumsum()
        for price in (0, *(top * np.geomspace(0.05, 4, PRICES)))
    ]
    return float((np.arange(seats) * np.min(totals, axis=0)).max(initial=0))


def ruled_size_ceiling(problem: Problem, most_profit: Callable[[Floats], float]) -> float:
    """Bound MCMR like `size_ceiling`, given a bound on any profits under all the constraints.

    With a bonus b for each item, k items have a relevance of at most that bound less k times b.
    """
    if not problem.pairwise_relevance or not _only_penalizes(problem):
        return math.inf
    sizes, top = np.arange(1, problem.size + 1), np.abs(problem.relevance).max()
    totals = [most_profit(problem.relevance + bonus) - bonus * sizes for bonus in top * BONUSES]
    return float(((sizes[1:] - 1) * np.min(totals, axis=0)[1:]).max(initial=0))


def linear(problem: Problem, profits: Floats) -> Problem:
    """Return a problem with the same constraints, and no term but these profits."""
    plain = copy(problem)  # Not `replace`: a sum may be above the largest number that it accepts.
    vars(plain).update(relevance=profits, coverage=None, redundancy=None, pairwise_relevance=False)
    return plain


def with_filler(problem: Problem, dropped: Indices) -> tuple[Problem, float] | None:
    """Return a problem without the dropped items, whose optimum plus a constant bounds this one.

    Where pairs are only penalties, those items add at most their best rate for whatever length
    the others leave. So each unit of length is charged that rate, and the budget's worth refunded.
    """
    if problem.pairwise_relevance or not _only_penalizes(problem):
        return None
    row = tightest_row(problem.lengths, problem.budget)
    lengths, room = problem.lengths[row], problem.limits[1][row]
    rate = (problem.relevance[dropped] / (lengths[dropped] + 1e-200)).max(initial=0)
    if not rate * lengths.sum() < matrices.LARGEST or room == math.inf:
        return None
    gone, needs = np.isin(np.arange(problem.size), dropped), problem.requires_any
    binding = needs.lacking(gone)
    starts = np.append(0, np.diff(needs.starts)[binding].cumsum())
    relaxed = problem.replace(
        relevance=problem.relevance - rate * lengths,
        minimum=None,
        exclude=np.append(problem.exclude, dropped),
        requires=problem.requires[~gone[problem.requires[:, 1]]],
        requires_any=Needs(needs.items[binding], starts, needs.options[binding[needs.rows]]),
    )
    return relaxed, float(rate * room)


def _only_penalizes(problem: Problem) -> bool:
    pairs = problem.redundancy
    return problem.coverage is None and (pairs is None or matrices.is_nonnegative(pairs))


def _tightest(problem: Problem, usable: Indices) -> tuple[Floats, float]:
    lengths, rooms = problem.lengths[:, usable], problem.limits[1]
    row = tightest_row(lengths, rooms)
    return lengths[row], float(min(rooms[row], lengths[row].sum() * (1 + 1e-12)))


def _signed_vectors(matrix: Matrix) -> Floats | None:
    """Return vectors whose dot products no entry is below, if the factors plainly hold some."""
    if not isinstance(matrix, Factors) or matrix.right is not matrix.left:
        return None
    signed = np.flatnonzero(matrices.dense(matrix.left.min(axis=0)).ravel() < 0)
    middle = sparse.eye_array(matrix.left.shape[1]) if matrix.middle is None else matrix.middle
    middle = sparse.csr_array(middle)
    scales = middle.diagonal()[signed]
    linked = middle[signed].count_nonzero() + middle[:, signed].count_nonzero()
    if not len(signed) or linked > 2 * np.count_nonzero(scales) or middle.min() < 0:
        return None
    if len(signed) * matrix.shape[0] > 4 * matrix.left.size:  # Too sparse to be made dense.
        return None
    return matrices.dense(matrix.left[:, signed]) * np.sqrt(scales)
