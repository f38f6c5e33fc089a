"""The Lagrangian relaxation of a node, for relevance and coverage.

For any v >= 0, `max(a[i] for i in S) <= v + sum(max(0, a[i] - v) for i in S)`, so a multiplier v
for each coverage row makes the objective linear. Each side constraint `A @ x <= b` is priced in
too, by adding `y * (b - A @ x)` with y >= 0. One length row is kept, which leaves a knapsack.

The multipliers come from primal-dual steps (Chambolle and Pock) against a fractional selection,
each item's `share`. Any multipliers give a valid bound, so the steps need not converge, and their
sizes go by the entries that are active now, not by the worst case.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from optsum.problem.matrices import Floats, Indices
from optsum.solvers.bnb.knapsack import Knapsack
from optsum.solvers.bnb.node import Node, is_free, is_kept
from optsum.solvers.compiled import inlined
from optsum.solvers.kernels.model import FlatModel
from optsum.solvers.kernels.selection import partner

# The least counted work on real problems, by a random search.
ROW_STEP = 0.48
LEAST_CROWD = 1.3  # Damps the step of a row that no item holds now.
IDLE_LOAD = 0.06  # An entry under its multiplier counts for this much, as it may soon be over.


class Relaxation(NamedTuple):
    """The free items of a node, by place, and the rows that still matter, renumbered.

    The item at place p has coverage entries from `start[2 * p]` and constraint entries from
    `start[2 * p + 1]`. Coverage is counted above what the fixed items give, the row's `floor`.
    `origin` numbers rows for the whole tree: coverage, budgets, minimums, then rules.
    A row's `scale` is the likely size of its multiplier. Lengths count in each row's `unit`.
    A rule between two neighbours that holds without both has as its `tie` the later one's place,
    times its sign.
    """

    own: Floats
    start: NDArray[np.uint32]
    row: NDArray[np.uint32]
    value: Floats
    origin: Indices
    mark: Indices
    floor: Floats
    ceiling: Floats
    scale: Floats
    limit: Floats
    tie: Indices
    multiplier: Floats
    slack: Floats
    crowd: Floats
    share: Floats
    lead: Floats
    ease: Floats
    unit: Floats


def empty_relaxation(model: FlatModel) -> Relaxation:
    """Allocate room for the root, which is the largest node."""
    size, links = len(model.relevance), len(model.rules.item)
    holders = (model.lengths > 0).sum(axis=1)
    entries = len(model.cover_row) + 2 * holders.sum() + links + 1
    rows = model.cover_rows + 2 * len(model.budget) + len(model.rules.start)
    totals = model.lengths.sum(axis=1)
    return Relaxation(
        own=np.empty(size),
        start=np.zeros(2 * size + 1, dtype=np.uint32),
        row=np.empty(entries, dtype=np.uint32),
        value=np.empty(entries),
        origin=np.empty(rows, dtype=np.intp),
        mark=np.zeros(rows, dtype=np.intp),
        floor=np.empty(rows),
        ceiling=np.empty(rows),
        scale=np.empty(rows),
        limit=np.empty(rows),
        tie=np.empty(rows, dtype=np.intp),
        multiplier=np.empty(rows),
        slack=np.empty(rows),
        crowd=np.empty(rows),
        share=np.empty(size),
        lead=np.empty(size),
        ease=np.empty(size),
        unit=np.where(totals > 0, totals / np.maximum(holders, 1), 1),
    )


@inlined
def relax(model: FlatModel, node: Node, kept: int, worth: float, relaxed: Relaxation) -> int:
    """Set up the relaxation that keeps length row `kept`; `worth` is the scale of constraints.

    Returns its number of rows, or -1 if a minimum is out of reach.
    """
    fixed, mark, free = node.fixed, relaxed.mark, node.free[0]
    length_rows, reachable = 0, True
    for row in range(len(model.budget)):
        total, origin, unit = 0.0, model.cover_rows + 2 * row, relaxed.unit[row]
        for place in range(free):
            total += model.lengths[row, node.order[place]]
        room, need = model.budget[row] - fixed.used[row], model.minimum[row] - fixed.used[row]
        if row != kept and total > room:
            length_rows = _open(relaxed, origin, length_rows, np.inf, worth, room / unit)
        if need > 0:
            length_rows = _open(relaxed, origin + 1, length_rows, np.inf, worth, -need / unit)
        reachable &= need <= total * (1 + 1e-12)
    rows, end = _open_shared_rows(model, node, relaxed, length_rows), 0
    for place in range(free):
        item, first = node.order[place], end
        own = fixed.linear[item]
        for entry in range(model.cover_start[item], model.cover_start[item + 1]):
            row = model.cover_row[entry]
            excess, marked = max(model.cover_value[entry] - fixed.covered[row], 0.0), mark[row]
            relaxed.row[end], relaxed.value[end] = -1 - marked, excess
            end += (excess > 0) & (marked < 0)
            own += excess * (marked >= 0)
            mark[row] = min(marked, 0)
        for entry in range(first, end):
            local = relaxed.row[entry]
            relaxed.ceiling[local] = max(relaxed.ceiling[local], relaxed.value[entry])
            relaxed.scale[local] += relaxed.value[entry] * relaxed.crowd[local]
        relaxed.own[place], relaxed.start[2 * place + 1] = own, end
        for local in range(length_rows):
            side = relaxed.origin[local] - model.cover_rows
            length = model.lengths[side // 2, item] / relaxed.unit[side // 2]
            relaxed.row[end], relaxed.value[end] = local, -length if side % 2 else length
            end += length > 0
        rows, end = _add_rules(model, node, relaxed, place, worth, rows, end)
        relaxed.start[2 * place + 2] = end
    for local in range(rows):
        mark[relaxed.origin[local]] = 0
    return rows if reachable else -1


@inlined
def _open_shared_rows(model: FlatModel, node: Node, relaxed: Relaxation, first: int) -> int:
    """Open the coverage rows to which several free items could add, and return the next number.

    A row's mark counts its holders at first, and is minus one less its number once it is open.
    Nothing here branches, since no branch could be predicted.
    """
    mark, covered, rows = relaxed.mark, node.fixed.covered, first
    for place in range(node.free[0]):
        item = node.order[place]
        for entry in range(model.cover_start[item], model.cover_start[item + 1]):
            row = model.cover_row[entry]
            adds = model.cover_value[entry] > covered[row]
            holders = mark[row] + adds
            mark[row], relaxed.origin[rows] = holders, row
            rows += adds & (holders == 2)
    for local in range(first, rows):
        origin = relaxed.origin[local]
        relaxed.crowd[local] = 1 / mark[origin]
        _open(relaxed, origin, local, 0.0, 0.0, 1.0)
        relaxed.floor[local] = covered[origin]
    return rows


@inlined
def _add_rules(
    model: FlatModel, node: Node, relaxed: Relaxation, place: int, worth: float, rows: int, end: int
) -> tuple[int, int]:
    """Add an item's terms of the rules still in doubt; return the numbers of rows and entries."""
    rules, item = model.rules, node.order[place]
    for link in range(rules.link_start[item], rules.link_start[item + 1]):
        rule, sign, ceiling = rules.link_rule[link], rules.link_sign[link], np.inf
        if rule < len(rules.cost):
            if not is_free(node, partner(model, rule, item)):
                continue
            ceiling = abs(rules.cost[rule])
            relaxed.own[place] += ceiling if rules.cost[rule] < 0 < sign else 0.0
        elif is_kept(model, node, rule):
            continue
        origin, first = model.cover_rows + 2 * len(model.budget) + rule, rules.start[rule]
        if relaxed.mark[origin] == 0:
            rows = _open(relaxed, origin, rows, ceiling, min(worth, ceiling), -1.0)
        local = -1 - relaxed.mark[origin]
        relaxed.row[end], relaxed.value[end] = local, sign
        relaxed.limit[local] += sign > 0
        end += 1
        if rules.start[rule + 1] == first + 2 and place > 0:
            follows = rules.item[first + (rules.item[first] == item)] == node.order[place - 1]
            relaxed.tie[local] = place * int(sign) if follows and relaxed.limit[local] >= 0 else 0
    return rows, end


@inlined
def _open(
    relaxed: Relaxation, origin: int, local: int, ceiling: float, scale: float, limit: float
) -> int:
    relaxed.origin[local], relaxed.mark[origin], relaxed.tie[local] = origin, -1 - local, 0
    relaxed.floor[local], relaxed.ceiling[local] = 0.0, ceiling
    relaxed.scale[local], relaxed.limit[local] = scale, limit
    return local + 1


@inlined
def price(relaxed: Relaxation, rows: int, sack: Knapsack, free: int, cutoff: float) -> float:
    """Set the knapsack's profits for the current multipliers, and return their constant part."""
    for place in range(free):
        if sack.if_in[place] <= cutoff:
            sack.profit[place] = 0.0
            continue
        profit = relaxed.own[place]
        for entry in range(relaxed.start[2 * place], relaxed.start[2 * place + 1]):
            excess = relaxed.value[entry] - relaxed.multiplier[relaxed.row[entry]]
            profit += excess if excess > 0 else 0.0
        for entry in range(relaxed.start[2 * place + 1], relaxed.start[2 * place + 2]):
            profit -= relaxed.value[entry] * relaxed.multiplier[relaxed.row[entry]]
        sack.profit[place] = profit
    constant = 0.0
    for row in range(rows):
        constant += relaxed.limit[row] * relaxed.multiplier[row]
    return constant


@inlined
def load(relaxed: Relaxation, place: int) -> float:
    """Return how strongly an item's profit answers to steps of the multipliers."""
    total = 0.0
    for entry in range(relaxed.start[2 * place], relaxed.start[2 * place + 1]):
        row = relaxed.row[entry]
        active = relaxed.value[entry] >= relaxed.multiplier[row]
        total += relaxed.scale[row] * (1.0 if active else IDLE_LOAD)
    for entry in range(relaxed.start[2 * place + 1], relaxed.start[2 * place + 2]):
        total += abs(relaxed.value[entry]) * relaxed.scale[relaxed.row[entry]]
    return total


@inlined
def move_share(relaxed: Relaxation, place: int, share: float) -> None:
    """Set an item's share, within 0 to 1, and its lead: the share after one more such move."""
    share = min(1.0, max(0.0, share))
    relaxed.lead[place], relaxed.share[place] = 2 * share - relaxed.share[place], share


@inlined
def step_multipliers(relaxed: Relaxation, rows: int, free: int) -> int:
    """Raise the multipliers of rows that the leads overfill, lower the others; return the work."""
    slack, crowd, multiplier, work = relaxed.slack, relaxed.crowd, relaxed.multiplier, 2 * rows
    for row in range(rows):
        slack[row], crowd[row] = relaxed.limit[row], LEAST_CROWD
    for place in range(free):
        lead = relaxed.lead[place]
        if lead:
            for entry in range(relaxed.start[2 * place], relaxed.start[2 * place + 1]):
                row = relaxed.row[entry]
                active = relaxed.value[entry] >= multiplier[row]
                slack[row] -= lead * active
                crowd[row] += active
            for entry in range(relaxed.start[2 * place + 1], relaxed.start[2 * place + 2]):
                slack[relaxed.row[entry]] -= lead * relaxed.value[entry]
                crowd[relaxed.row[entry]] += abs(relaxed.value[entry])
            work += 2 * len(relaxed.row[relaxed.start[2 * place] : relaxed.start[2 * place + 2]])
    for row in range(rows):
        moved = multiplier[row] - ROW_STEP * relaxed.scale[row] * slack[row] / crowd[row]
        moved = moved if moved > 0 else 0.0
        multiplier[row] = moved if moved < relaxed.ceiling[row] else relaxed.ceiling[row]
    return work
