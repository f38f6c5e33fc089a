"""The problem that every selector solves."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from optsum.errors import InputError, UsageError
from optsum.problem import matrices
from optsum.problem.functions import SetFunction, evaluate
from optsum.problem.matrices import Factors, Floats, Indices, as_floats
from optsum.problem.needs import Needs
from optsum.problem.tally import Tally
from optsum.problem.validation import (
    as_coverage,
    as_items,
    as_limits,
    as_needs,
    as_pairs,
    as_relevance,
    as_similarity,
)

LENGTH_ROUNDING = 1e-12  # Relative, so that lengths of 0.1 and 0.2 fit a budget of 0.3.
# Selectors read the arrays, so a subclass that changed one of these would get false proofs.
_FINAL = ("value", "terms", "gains", "contributions", "violation", "limits", "size", "has_pairs")


class TermValues(NamedTuple):
    """The three terms of the objective for one selection."""

    relevance: float
    coverage: float
    redundancy: float


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Problem:
    """Choose the set S of items that maximizes

        sum(relevance[i] for i in S)
        + sum(max(coverage[c, i] for i in S) for every row c)
        - sum(redundancy[i, j] for i < j, both in S)
        + function(S)

    subject to `minimum <= sum(lengths[i] for i in S) <= budget` in every length row.

    Attributes:
        lengths: One length an item, or several rows of them. Stored as rows by n.
        budget: The cap of each length row; `inf` for none.
        relevance: One score an item. Stored as zeros if left out.
        redundancy: Symmetric, n by n: dense, sparse or `Factors`. The diagonal is ignored, and
            a negative entry is a reward.
        coverage: Rows by n, none negative: dense, sparse or `Factors`.
        minimum: The floor of each length row.
        include: Items that must be chosen.
        exclude: Items that must not be chosen.
        conflicts: Pairs (i, j) that must not both be chosen.
        requires: Pairs (i, j) where i may be chosen only with j.
        requires_any: Pairs (i, [j, k, ...]) where i may be chosen only with at least one of those,
            or the same as `Needs`. An item may have several.
        pairwise_relevance: Multiply the relevance term by |S| - 1, as MCMR does.
        function: Any function from a list of items, ascending, to a number.
        submodular: Declares that no item adds more to `function` as the selection grows, which
            lets `bnb` bound it. The claim is spot-checked.
    """

    lengths: Floats
    budget: Floats
    relevance: Floats
    redundancy: Floats | sparse.csc_array | Factors | None
    coverage: Floats | sparse.csc_array | Factors | None
    minimum: Floats
    include: Indices
    exclude: Indices
    conflicts: Indices
    requires: Indices
    requires_any: Needs
    pairwise_relevance: bool
    function: SetFunction | None
    submodular: bool
    tally: ClassVar[Tally | None] = None  # Set on the copies that `counted` makes.

    def __init__(
        self,
        lengths: ArrayLike,
        budget: ArrayLike,
        *,
        relevance: ArrayLike | None = None,
        redundancy: ArrayLike | sparse.sparray | Factors | None = None,
        coverage: ArrayLike | sparse.sparray | Factors | None = None,
        minimum: ArrayLike | None = None,
        include: Iterable[int] = (),
        exclude: Iterable[int] = (),
        conflicts: Iterable[Iterable[int]] = (),
        requires: Iterable[Iterable[int]] = (),
        requires_any: Iterable[tuple[int, Iterable[int]]] = (),
        pairwise_relevance: bool = False,
        function: SetFunction | None = None,
        submodular: bool = False,
    ) -> None:
        table = np.atleast_2d(as_floats(lengths, "lengths"))
        if np.ndim(lengths) not in (1, 2) or len(table) == 0:
            raise InputError("lengths must be one row of numbers, or several of equal size")
        if table.min(initial=0) < 0:
            raise InputError("lengths holds a negative length")
        if not (function is None or callable(function)):
            raise InputError(f"function must take a list of items, and {function!r} is no function")
        if submodular not in (True, False):
            raise InputError(f"submodular must be True or False, not {submodular!r}")
        rows, size = table.shape
        vars(self).update(
            lengths=table,
            budget=as_limits(budget, "budget", rows, finite=False),
            minimum=as_limits(0 if minimum is None else minimum, "minimum", rows),
            relevance=as_relevance(relevance, size),
            redundancy=as_similarity(redundancy, "redundancy", size),
            coverage=as_coverage(coverage, size),
            include=as_items(include, "include", size),
            exclude=as_items(exclude, "exclude", size),
            conflicts=as_pairs(conflicts, "conflicts", size),
            requires=as_pairs(requires, "requires", size),
            requires_any=as_needs(requires_any, size),
            pairwise_relevance=pairwise_relevance,
            function=function,
            submodular=submodular,
        )

    def __init_subclass__(cls) -> None:
        for name in _FINAL:
            if getattr(cls, name) is not getattr(Problem, name):
                raise UsageError(
                    f"{cls.__name__} must not override Problem.{name}: selectors read the "
                    "problem's own terms and constraints, so their proofs would not hold for it. "
                    "Give Problem an objective of your own as function="
                )

    @classmethod
    def mcmr(
        cls, lengths: Any, budget: Any, *, relevance: Any, similarity: Any, **constraints: Any
    ) -> "Problem":
        """Maximize the sum over chosen pairs of `relevance[i] + relevance[j] - similarity[i, j]`.

        Takes the other keywords of `Problem` too.
        """
        plain = cls(lengths, budget, relevance=relevance, pairwise_relevance=True, **constraints)
        object.__setattr__(plain, "redundancy", as_similarity(similarity, "similarity", plain.size))
        return plain

    def __repr__(self) -> str:
        return f"Problem({self.size} items, budget={self.budget.tolist()})"

    @property
    def size(self) -> int:
        """The number of items."""
        return int(self.lengths.shape[1])

    @property
    def has_pairs(self) -> bool:
        """Whether the objective has a term for pairs of items."""
        return self.redundancy is not None or self.pairwise_relevance

    @property
    def gains_may_rise(self) -> bool:
        """Whether the objective has a function that is not declared submodular."""
        return self.function is not None and not self.submodular

    @property
    def limits(self) -> tuple[Floats, Floats]:
        """The least and the most that each row may sum to, allowing for rounding."""
        return self.minimum * (1 - LENGTH_ROUNDING), self.budget * (1 + LENGTH_ROUNDING)

    def replace(self, **changes: Any) -> "Problem":
        """Return a copy with some arguments changed."""
        changed = replace(self, **changes)
        return changed if self.tally is None else changed.counted(self.tally)

    def counted(self, tally: Tally | None) -> "Problem":
        """Return a copy that adds whatever it scores to a tally."""
        counted = copy(self)
        vars(counted)["tally"] = tally
        return counted

    def restrict(self, *, include: Iterable[int] = (), exclude: Iterable[int] = ()) -> "Problem":
        """Return a copy with more items forced in or out. It shares the arrays, unchecked."""
        restricted = copy(self)
        for name, more in (("include", include), ("exclude", exclude)):
            items = np.union1d(getattr(self, name), as_items(more, name, self.size))
            object.__setattr__(restricted, name, items)
        return restricted

    def value(self, selected: Iterable[int]) -> float:
        """Return the objective's value for a selection, feasible or not."""
        chosen = as_items(selected, "selected", self.size)
        terms = self.terms(chosen)
        return terms.relevance + terms.coverage - terms.redundancy + self._called(chosen)

    def terms(self, selected: Iterable[int]) -> TermValues:
        """Return the relevance, coverage and redundancy of a selection."""
        chosen = as_items(selected, "selected", self.size)
        if self.tally is not None:
            self.tally.selections += 1
            self.tally.latest = chosen.tobytes()
        relevance = self.relevance[chosen].sum()
        if self.pairwise_relevance:
            relevance *= max(len(chosen) - 1, 0)
        coverage = 0 if self.coverage is None else matrices.row_maxima(self.coverage, chosen).sum()
        redundancy = 0 if self.redundancy is None else self._overlap(chosen, chosen).sum() / 2
        return TermValues(float(relevance), float(coverage), float(redundancy))

    def gains(self, selected: Iterable[int]) -> Floats:
        """Return what each item would add to a selection; 0 for the items in it."""
        chosen = as_items(selected, "selected", self.size)
        if self.tally is not None:
            self.tally.gains += self.size - len(chosen)
        gains = self.relevance - self._overlap(np.arange(self.size), chosen)
        if self.pairwise_relevance:
            gains += self.relevance * (len(chosen) - 1) + self.relevance[chosen].sum()
        if self.coverage is not None:
            covered = matrices.row_maxima(self.coverage, chosen)
            gains += matrices.column_excess(self.coverage, covered, np.arange(self.size))
        if self.function is not None:
            gains += [self._called(np.union1d(chosen, item)) for item in range(self.size)]
            gains -= self._called(chosen)
        gains[chosen] = 0
        return gains

    def contributions(self, selected: Iterable[int]) -> Floats:
        """Split a selection's value among its items, in ascending order of index.

        A coverage row is shared equally by the items that attain its maximum, and a pair's
        redundancy by its two items, so the contributions add up to the value. Of a function, each
        gets what it adds to those before it.
        """
        chosen = as_items(selected, "selected", self.size)
        factor = len(chosen) - 1 if self.pairwise_relevance else 1
        shares = factor * self.relevance[chosen] - self._overlap(chosen, chosen) / 2
        if self.coverage is not None:
            places, rows, values = matrices.column_entries(self.coverage, chosen)
            best = np.zeros(self.coverage.shape[0])
            np.maximum.at(best, rows, values)
            top = values == best[rows]
            holders = np.bincount(rows[top])[rows[top]]
            shares += np.bincount(places[top], values[top] / holders, len(chosen))
        if self.function is not None:
            so_far = [self._called(chosen[: place + 1]) for place in range(len(chosen))]
            shares += np.diff(so_far, prepend=0)
        return shares

    def violation(self, selected: Iterable[int]) -> str | None:
        """Return the first constraint that a selection breaks, or None if it is feasible."""
        inside = np.zeros(self.size, dtype=bool)
        inside[as_items(selected, "selected", self.size)] = True
        least, most = self.limits
        for row, used in enumerate(self.lengths[:, inside].sum(axis=1)):
            if used > most[row]:
                return f"length {used:g} is over the budget of {self.budget[row]:g} in row {row}"
            if used < least[row]:
                return f"length {used:g} is under the minimum of {self.minimum[row]:g} in row {row}"
        return self._broken_rule(inside)

    def _called(self, chosen: Indices) -> float:
        return 0.0 if self.function is None else evaluate(self.function, chosen.tolist())

    def _broken_rule(self, inside: NDArray[np.bool_]) -> str | None:
        for item in self.include[~inside[self.include]]:
            return f"item {item} must be included"
        for item in self.exclude[inside[self.exclude]]:
            return f"item {item} is excluded"
        if len(self.conflicts):
            for item, other in self.conflicts[inside[self.conflicts].all(axis=1)]:
                return f"items {item} and {other} conflict"
        if len(self.requires):
            for item, other in self.requires[np.greater(*inside[self.requires].T)]:
                return f"item {item} requires item {other}"
        if len(needs := self.requires_any):
            for row in (inside[needs.items] & needs.lacking(inside)).nonzero()[0].tolist():
                return f"item {needs.items[row]} requires one of the items {needs.options_of(row)}"
        return None

    def _overlap(self, items: Indices, chosen: Indices) -> Floats:
        """Return each item's total redundancy with the chosen items other than itself."""
        if sparse.issparse(self.redundancy):
            places, rows, values = matrices.column_entries(self.redundancy, chosen)
            others = values * (rows != chosen[places])
            return np.bincount(rows, others, self.size)[items].astype(np.float64)
        totals = np.zeros(len(items))
        if self.redundancy is not None:
            width = max(1, matrices.BLOCK_ENTRIES // max(1, len(items)))
            for first in range(0, len(chosen), width):
                batch = chosen[first : first + width]
                entries = matrices.block(self.redundancy, items, batch)
                entries[items[:, None] == batch] = 0
                totals += entries.sum(axis=1)
        return totals
