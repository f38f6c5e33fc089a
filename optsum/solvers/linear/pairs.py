"""Three linearizations of the pair term. Each needs `weights @ x <= caps` to be in the program."""

import numpy as np

from optsum.problem.matrices import Floats, Indices
from optsum.solvers.linear.program import Program


def add_per_pair(program: Program, pairs: Floats, weights: Floats, caps: Floats) -> None:
    """One variable for each product `x[i] * x[j]`, bounded on the side it is pushed to."""
    first, second = np.nonzero(np.triu(_fit_together(weights, caps)) & (pairs != 0))
    add_listed(program, first, second, pairs[first, second])


def add_listed(program: Program, first: Indices, second: Indices, costs: Floats) -> None:
    """The same for a list of pairs, which is the form of every sparse pair term."""
    _add_products(program, first, second, costs, from_below=costs > 0, from_above=costs < 0)


def add_rlt(program: Program, pairs: Floats, weights: Floats, caps: Floats) -> None:
    """Products as in `add_per_pair`, and each budget multiplied by `x[i]` and by `1 - x[i]`."""
    first, second = np.nonzero(np.triu(_fit_together(weights, caps)))
    costs = pairs[first, second]
    penalties, rewards = (costs > 0).any(), (costs < 0).any()
    below, above = costs > 0, np.full(len(costs), rewards)
    products = _add_products(program, first, second, costs, from_below=below, from_above=above)
    items = np.arange(program.size)
    for weight, cap in zip(weights, caps, strict=True):
        partners = [(first, products, weight[second]), (second, products, weight[first])]
        if rewards:
            program.add_rows(np.zeros(len(items)), *partners, (items, items, weight - cap))
        if penalties:
            program.add_rows(
                np.full(len(items), cap),
                *((rows, columns, -values) for rows, columns, values in partners),
                (items[:, None], items, weight),
                (items, items, cap - weight),
            )


def add_glover(program: Program, pairs: Floats, weights: Floats, caps: Floats) -> None:
    """One variable an item, for its half of its pairs: `x[i] * (halves[i] @ x)`.

    It is at least `least[i] * x[i]`, and at least `halves[i] @ x - most[i] * (1 - x[i])`, where
    knapsacks bound `halves[i] @ x` with the item chosen (least) and without it (most).
    """
    halves = pairs * _fit_together(weights, caps) / 2
    most, least = np.maximum(halves, 0).sum(axis=1), np.minimum(halves, 0).sum(axis=1)
    for weight, cap in zip(weights, caps, strict=True):
        most = np.minimum(most, _knapsacks(halves, weight, np.full(len(weight), cap)))
        least = np.maximum(least, -_knapsacks(-halves, weight, cap - weight))
    if (halves == np.round(halves)).all():
        most, least = np.ceil(most), np.floor(least)
    items = np.arange(program.size)
    shares = program.add_variables(-np.ones(len(items)), lambda x: x * (halves @ x), least, most)
    program.add_rows(
        most, (items[:, None], items, halves), (items, items, most), (items, shares, -1)
    )
    paid = np.flatnonzero(least)
    rows = np.arange(len(paid))
    program.add_rows(np.zeros(len(paid)), (rows, paid, least[paid]), (rows, shares[paid], -1))


LINEARIZATIONS = {"per-pair": add_per_pair, "glover": add_glover, "rlt": add_rlt}


def _fit_together(weights: Floats, caps: Floats) -> np.ndarray:
    fit = ~np.eye(weights.shape[1], dtype=bool)
    for weight, cap in zip(weights, caps, strict=True):
        fit &= weight[:, None] + weight <= cap
    return fit


def _add_products(
    program: Program,
    first: Indices,
    second: Indices,
    costs: Floats,
    *,
    from_below: np.ndarray,
    from_above: np.ndarray,
) -> Indices:
    products = program.add_variables(-costs, lambda x: x[first] * x[second])
    rows = np.arange(from_below.sum())
    ends = [(rows, end[from_below], 1) for end in (first, second)]
    program.add_rows(np.ones(len(rows)), *ends, (rows, products[from_below], -1))
    rows = np.arange(from_above.sum())
    for end in (first, second):
        entries = (rows, products[from_above], 1), (rows, end[from_above], -1)
        program.add_rows(np.zeros(len(rows)), *entries)
    return products


def _knapsacks(profits: Floats, weight: Floats, rooms: Floats) -> Floats:
    """Return the continuous knapsack bound for each row of profits in its room."""
    profits, paid = np.maximum(profits, 0), weight > 0
    rates = profits[:, paid] / weight[paid]
    order = np.argsort(-rates, axis=1)
    sizes = weight[paid][order]
    taken = np.clip(rooms[:, None] - (sizes.cumsum(axis=1) - sizes), 0, sizes)
    return profits[:, ~paid].sum(axis=1) + (taken * np.take_along_axis(rates, order, 1)).sum(axis=1)
