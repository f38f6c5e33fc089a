"""Narrowing a problem whose dense terms are too large to hold, and bounding what is left out."""

import numpy as np
from scipy import sparse

from optsum.problem import Problem, matrices
from optsum.problem.matrices import Floats, Indices
from optsum.solvers.ceilings import STEPS, convex_ceiling, pack, priced, size_ceiling
from optsum.solvers.greedy import Greedy
from optsum.solvers.kernels.excess import column_excess
from optsum.solvers.presolve import MOST_PAIRED, decided_items, has_dense_pairs, tightest_row
from optsum.solvers.search import Search

MOST_ENTRIES = 8_000_000  # Of dense coverage, in the open items' columns.
PRICE_STEP = 0.05  # The first relative change of a row's multiplier.
CHOICE = 8  # With fewer items a seat, multipliers that suit the shortlist suit the others badly.


def narrow(problem: Problem, search: Search) -> Problem:
    """Return the problem, or if it is too large, one in which only a shortlist is left open.

    The search is told the most that any selection outside the narrowed problem could be worth, so
    that whatever a selector proves becomes a bound for the whole problem.
    """
    capacity = _capacity(problem)
    if problem.size <= capacity or len((decided := decided_items(problem))[1]) <= capacity:
        return problem
    candidates, count = _Candidates(problem, *decided), capacity // 2
    if (coverage := problem.coverage) is None:
        floors, gains = np.zeros(0), np.zeros(problem.size)
        # The best rate that is left out limits what any left-out item could add.
        rates = problem.relevance[candidates.items] / (candidates.weights + 1e-200)
        narrowed = candidates.shortlist(
            gains, count, candidates.items[np.argsort(-rates)[: count // 2]]
        )
    else:
        floors, gains = np.zeros(coverage.shape[0]), matrices.column_ceilings(coverage)
        largest = candidates.items[np.argsort(-gains[candidates.items])[: count // 2]]
        narrowed = candidates.shortlist(gains, count, largest)
        # Column totals overrate items that cover the same rows, so count again above a selection.
        trial = Search(problem)
        Greedy(exponents=(1.0,)).select(narrowed, trial)
        picks = np.array(trial.selected or (), dtype=np.intp)
        prices = matrices.row_maxima(coverage, picks)
        if CHOICE * len(picks) <= count and not search.should_stop():
            prices = _row_prices(narrowed, prices, search)
        if (excess := _excess_in_time(coverage, prices, np.union1d(*decided), search)) is not None:
            floors, gains = prices, excess
            narrowed = candidates.shortlist(gains, count, picks)
    profits = candidates.profits(gains)
    search.allow_for_unseen(*candidates.bounds(floors.sum(), gains, profits, narrowed))
    if coverage is not None:
        search.linear_bound = floors.sum(), profits
    return narrowed


def _capacity(problem: Problem) -> int:
    capacity = MOST_PAIRED if has_dense_pairs(problem) else problem.size
    if problem.coverage is None or sparse.issparse(problem.coverage):
        return capacity
    return min(capacity, max(200, MOST_ENTRIES // max(1, problem.coverage.shape[0])))


def _row_prices(shortlist: Problem, covered: Floats, search: Search) -> Floats:
    """Return coverage multipliers that bound the shortlist well, by subgradient steps."""
    listed = _Candidates(shortlist, *decided_items(shortlist))
    columns = np.ascontiguousarray(matrices.block(shortlist.coverage, None, listed.items).T)
    least = matrices.row_maxima(shortlist.coverage, listed.forced)
    prices, best, lowest = np.maximum((1 - PRICE_STEP) * covered, least), covered, np.inf
    for step in range(STEPS):
        profits = shortlist.relevance[listed.items] + np.maximum(columns, prices).sum(axis=1)
        profits -= prices.sum()
        if (bound := prices.sum() + priced(profits, listed.weights, listed.room)[0]) < lowest:
            best, lowest = prices, bound
        if search.should_stop():
            break
        holders = (columns[pack(profits, listed.weights, listed.room)[0] > 0] > prices).sum(axis=0)
        change = PRICE_STEP / (1 + step / 4) * (holders.clip(max=3) - 1)
        prices = np.maximum(prices * np.exp(change), least)
    return best


def _excess_in_time(
    coverage: matrices.Matrix, floors: Floats, columns: Indices, search: Search
) -> Floats | None:
    """Return `column_excess` by item, or None as soon as it would take half of the time left."""
    started, allowed = search.seconds, search.seconds_left / 2
    batches, excess = matrices.column_batches(coverage, columns), np.zeros(coverage.shape[1])
    excess_of = column_excess(coverage, floors)
    for done, batch in enumerate(batches, 1):
        excess[batch] = excess_of(batch)
        if search.should_stop() or (search.seconds - started) * len(batches) > allowed * done:
            return None
    return excess


class _Candidates:
    """The open items, and the length row that admits the fewest of them."""

    def __init__(self, problem: Problem, forced: Indices, items: Indices) -> None:
        self.problem, self.forced, self.items = problem, forced, items
        self.rooms = problem.limits[1] - problem.lengths[:, forced].sum(axis=1)
        row = tightest_row(problem.lengths[:, items], self.rooms)
        self.weights, self.room = problem.lengths[row, items], self.rooms[row]

    def shortlist(self, gains: Floats, count: int, wanted: Indices) -> Problem:
        """Keep `count` items open, beside the wanted. If many more fit, fix the surest in."""
        problem, lengths = self.problem, self.problem.lengths
        shares, rates = self._relax(gains)
        ranked = self.items[np.lexsort((-rates, -shares.round(1)))]
        needs = problem.requires_any
        bound_up = np.concatenate([problem.conflicts[:, 1], problem.requires[:, 0], needs.items])
        sure = ranked[: max(0, int(shares.sum()) - count // 2)]
        sure = sure[~np.isin(sure, bound_up)]
        sure = sure[(lengths[:, sure].cumsum(axis=1) <= self.rooms[:, None]).all(axis=0)]
        ranked = ranked[~np.isin(ranked, sure)]
        kept = np.zeros(problem.size, dtype=bool)
        for group in (self.forced, sure, wanted[:count], ranked[:count]):
            kept[group] = True
        for row in np.flatnonzero(problem.minimum):
            holders = ranked[lengths[row, ranked] > 0]
            enough = np.searchsorted(lengths[row, holders].cumsum(), 2 * problem.minimum[row])
            kept[holders[: min(enough + 1, count)]] = True
        rank = np.full(problem.size, len(ranked))
        rank[ranked] = np.arange(len(ranked))
        best = np.full(len(needs), len(ranked))  # Each row keeps its best option.
        np.minimum.at(best, needs.rows, rank[needs.options])
        kept[ranked[best[kept[needs.items] & needs.lacking(kept) & (best < len(ranked))]]] = True
        kept[problem.requires[kept[problem.requires[:, 0]], 1]] = True
        dropped = self.items[~kept[self.items]]
        return problem.restrict(include=sure, exclude=dropped)

    def profits(self, gains: Floats) -> Floats:
        """Return the most that each item can add, if `gains` is the most that it covers.

        Penalties are ignored, and each item is granted half of its largest reward for every
        partner that it could have.
        """
        problem, weights = self.problem, self.weights
        seats = len(self.forced) + np.searchsorted(np.sort(weights).cumsum(), self.room, "right")
        partners, profits = max(seats - 1, 0), problem.relevance
        if problem.pairwise_relevance:
            profits = partners * profits.clip(0)
        if problem.redundancy is not None:
            profits = profits - partners * matrices.row_floors(problem.redundancy) / 2
        return profits + gains

    def bounds(
        self, constant: float, gains: Floats, profits: Floats, narrowed: Problem
    ) -> tuple[float, float]:
        """Bound every selection, and those that `narrowed` rules out.

        Coverage is at most `constant` plus the members' `gains`.
        """
        problem, weights = self.problem, self.weights
        whole, margins = priced(profits[self.items], weights, self.room)
        whole += constant + profits[self.forced].sum()
        usable = np.append(self.forced, self.items)
        convex = constant + convex_ceiling(problem, usable, gains)
        ceiling = min(whole, convex, size_ceiling(problem, usable))
        if len(narrowed.include) > len(problem.include):
            return ceiling, whole
        dropped = np.isin(self.items, narrowed.exclude)
        return ceiling, whole + min(0, margins[dropped].max(initial=-np.inf))

    def _relax(self, gains: Floats) -> tuple[Floats, Floats]:
        """Return fractional shares of the items (by Frank-Wolfe steps), and their gain a length."""
        problem, items = self.problem, self.items
        shares = np.zeros(problem.size)
        shares[self.forced], shares[items] = 1, min(1, self.room / (self.weights.sum() + 1e-200))
        for turn in range(STEPS):
            slopes = problem.relevance
            if problem.pairwise_relevance:
                slopes = slopes * max(shares.sum() - 1, 1) + slopes @ shares
            if problem.redundancy is not None:
                slopes = slopes - problem.redundancy @ shares
            slopes = (slopes + gains)[items]
            shares[items] += (
                (pack(slopes, self.weights, self.room)[0] - shares[items]) * 2 / (turn + 2)
            )
        return shares[items], slopes / (self.weights + 1e-200)
