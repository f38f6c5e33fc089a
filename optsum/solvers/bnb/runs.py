"""A node's relaxation over runs: stretches of neighbouring items that are chosen whole.

Item by item, a relaxation can take a tenth of a very long stretch, earn a tenth of all its rewards
and never cover a row twice. A run has to fit, pays for starting and ending, and counts once a row
that several of its items hold. Choosing runs that do not touch is weighted interval scheduling.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from optsum.problem.matrices import Floats, Indices
from optsum.solvers.bnb.node import Node
from optsum.solvers.bnb.relaxation import Relaxation
from optsum.solvers.bnb.table import Table
from optsum.solvers.compiled import inlined, subroutine
from optsum.solvers.kernels.model import FlatModel

# Once this many items fit in a row, the chain is cut at the next multiple of CUT, and the rules
# across the cut keep their multipliers. The work then stays linear however large the budget.
UNCUT, CUT = 24, 8
LONGEST = UNCUT + CUT
CHAINED = 0.3  # With rewards between a smaller share of neighbours, items bound about as well.
# What a pair of neighbours is fined for: the later alone, the earlier alone, or both.
ENTERING, LEAVING, STAYING = 1, 2, 3
FIRST, LAST = range(2)
ROW, CELL = range(2)


class Runs(NamedTuple):
    """The runs that could still be in a winning selection, in order of their last place.

    Run k is the places `ends[k, FIRST]` to `ends[k, LAST]`, and the table's piece k. The profit of
    the d + 1 places up to p is in `cells[offset[p] + d]`, for each such run that fits. An overlap
    is a coverage row that a place shares, up to `shared`, with one d places before. Places
    p - 1 and p are `joined[p]` if a run may hold both, at `fines[p]`. The rest is working room.
    """

    ends: Indices
    joined: NDArray[np.bool_]
    fines: Floats
    offset: Indices
    cells: Floats
    overlaps: Indices
    shared: Floats
    latest: Indices
    before: Floats
    after: Floats
    numbers: Indices


def is_chained(model: FlatModel) -> bool:
    """Say whether so many neighbours share a reward that good selections are made of runs."""
    rules = model.rules
    if not len(rules.cost):
        return False
    ends = rules.item[: 2 * len(rules.cost)]
    rewarded = np.count_nonzero((ends[1::2] - ends[::2] == 1) & (rules.cost < 0))
    return bool(rewarded >= CHAINED * len(model.relevance))


def empty_runs(size: int, pieces: int, relaxed: Relaxation) -> Runs:
    """Allocate room for `size` items in so many runs."""
    return Runs(
        ends=np.empty((pieces, 2), dtype=np.intp),
        joined=np.empty(size + 1, dtype=np.bool_),
        fines=np.empty((size + 1, 4)),
        offset=np.empty(size + 1, dtype=np.intp),
        cells=np.empty(pieces),
        overlaps=np.empty((len(relaxed.row), 2), dtype=np.intp),
        shared=np.empty(len(relaxed.row)),
        latest=np.empty((len(relaxed.origin), 2), dtype=np.intp),
        before=np.empty(pieces + 1),
        after=np.empty(pieces + 1),
        numbers=np.empty(pieces + 1, dtype=np.intp),
    )


@inlined
def take_over_ties(
    runs: Runs, relaxed: Relaxation, rows: int, node: Node, weight: Floats, room: float
) -> None:
    """Find the runs that fit, and turn the rules within them from priced rows into fines."""
    free, first, length = node.free[0], 0, 0.0
    for place in range(free + 1):
        runs.joined[place] = False
        for kind in range(4):
            runs.fines[place, kind] = 0.0
    for row in range(rows):
        runs.joined[abs(relaxed.tie[row])] = relaxed.tie[row] != 0
    runs.offset[0], room = 0, room * (1 + 1e-12)
    for place in range(free):
        cut = place - first >= (UNCUT if node.order[place] % CUT == 0 else LONGEST)
        if cut or not runs.joined[place]:
            runs.joined[place], first, length = False, place, 0.0
        length += weight[place]
        while first < place and length > room:
            length, first = length - weight[first], first + 1
        runs.offset[place + 1] = runs.offset[place] + place + 1 - first
    for row in range(rows):
        place = abs(relaxed.tie[row])
        if runs.joined[place]:
            kind = STAYING if relaxed.limit[row] else ENTERING if relaxed.tie[row] > 0 else LEAVING
            runs.fines[place, kind] += relaxed.ceiling[row]
            relaxed.multiplier[row] = relaxed.scale[row] = 0.0


@inlined
def list_runs(runs: Runs, table: Table, weight: Floats, free: int) -> int:
    """List the runs that break no rule between neighbours, and return their number."""
    count, ending_before = 0, runs.numbers
    for last in range(free):
        ending_before[last], length = count, 0.0
        reach = runs.offset[last + 1] - runs.offset[last]
        for first in range(last, last - reach * (runs.fines[last + 1, LEAVING] < np.inf), -1):
            length += weight[first]
            runs.ends[count, FIRST], runs.ends[count, LAST] = first, last
            table.weight[count] = length
            table.earlier[count] = ending_before[first - runs.joined[first]]
            count += runs.fines[first, ENTERING] < np.inf
            if runs.fines[first, STAYING] == np.inf:
                break
    return count


@inlined
def list_overlaps(runs: Runs, relaxed: Relaxation, rows: int, free: int) -> int:
    """List each coverage entry whose row's last holder is within a run's reach; count them."""
    count = 0
    for row in range(rows):
        runs.latest[row, 0], runs.latest[row, 1] = -LONGEST, 0
    for place in range(free):
        for entry in range(relaxed.start[2 * place], relaxed.start[2 * place + 1]):
            row = relaxed.row[entry]
            cell = runs.offset[place] + place - runs.latest[row, 0]
            runs.overlaps[count, ROW], runs.overlaps[count, CELL] = row, cell
            runs.shared[count] = min(relaxed.value[entry], relaxed.value[runs.latest[row, 1]])
            count += cell < runs.offset[place + 1]
            runs.latest[row, 0], runs.latest[row, 1] = place, entry
    return count


@inlined
def price_runs(
    runs: Runs,
    table: Table,
    count: int,
    relaxed: Relaxation,
    overlaps: int,
    profit: Floats,
    free: int,
) -> None:
    """Give each run its items' profits, less its fines and what they cover twice.

    The largest of some numbers is at most their sum less the smaller of each consecutive two.
    """
    cells = runs.cells
    for cell in range(runs.offset[free]):
        cells[cell] = 0.0
    for overlap in range(overlaps):
        excess = runs.shared[overlap] - relaxed.multiplier[np.uintp(runs.overlaps[overlap, ROW])]
        cells[np.uintp(runs.overlaps[overlap, CELL])] += max(excess, 0.0)
    for place in range(free):
        here, earlier = cells[runs.offset[place] :], cells[runs.offset[max(place - 1, 0)] :]
        here[0] = profit[place] - runs.fines[place, ENTERING]
        added, longer = profit[place] - runs.fines[place, STAYING], here[1:]
        for back in range(runs.offset[place + 1] - runs.offset[place] - 1):
            added -= longer[back]
            longer[back] = earlier[back] + added
    for run in range(count):
        last = np.uintp(runs.ends[run, LAST])
        whole = np.uintp(runs.offset[last] + runs.ends[run, LAST] - runs.ends[run, FIRST])
        table.profit[run] = cells[whole] - runs.fines[runs.ends[run, LAST] + 1, LEAVING]


@subroutine
def schedule(
    runs: Runs, table: Table, count: int, price: float, path: Indices
) -> tuple[float, float]:
    """Find the best runs when length has a price but no limit; return their profit and weight.

    `path` gets their number and then the runs, and `before[k]` the best of the first k runs.
    """
    before, best = runs.before, 0.0
    before[0] = 0.0
    for run in range(count):
        margin = table.profit[run] - price * table.weight[run]
        best = before[run + 1] = max(best, before[np.uintp(table.earlier[run])] + margin)
    profit = weight = 0.0
    path[0] = 0
    while before[count] > 0:
        count -= 1
        if before[count + 1] > before[count]:
            path[0] += 1
            path[path[0]] = count
            profit, weight = profit + table.profit[count], weight + table.weight[count]
            count = table.earlier[count]
    return profit, weight


@inlined
def bound_each(runs: Runs, table: Table, count: int, price: float) -> None:
    """After `schedule` at this price, set `if_in` to the best schedule that holds each run."""
    after, best = runs.after, 0.0
    for run in range(count + 1):
        after[run] = 0.0
    for run in range(count - 1, -1, -1):
        best, earlier = max(best, after[run + 1]), np.uintp(table.earlier[run])
        rest = best + table.profit[run] - price * table.weight[run]
        after[earlier] = max(after[earlier], rest)
        table.if_in[run] = runs.before[earlier] + rest


@subroutine
def keep_above(runs: Runs, table: Table, count: int, least: float) -> int:
    """Keep the runs whose `if_in` is above `least`, and return their number."""
    kept = np.uintp(0)
    for run in range(count):
        runs.numbers[run] = kept
        table.earlier[kept] = runs.numbers[np.uintp(table.earlier[run])]
        table.weight[kept], table.profit[kept] = table.weight[run], table.profit[run]
        runs.ends[kept, FIRST], runs.ends[kept, LAST] = runs.ends[run, FIRST], runs.ends[run, LAST]
        kept += np.uintp(table.if_in[run] > least)
    return int(np.intp(kept))
