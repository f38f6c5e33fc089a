"""Conflicts, requirements and sparse pairs in one form: short sums of items, with a limit."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from optsum.problem import Problem
from optsum.problem.matrices import Floats, Indices

Pairs = tuple[Indices, Indices, Floats]  # Two items and what they cost together.


class Rules(NamedTuple):
    """A rule is broken if its items of sign +1 are all chosen and none of sign -1 is.

    So a conflict has signs +1, +1, and "i only with j or k" has +1, -1, -1. As an inequality, the
    signed sum of the chosen must stay below the number of +1s.

    The first `len(cost)` rules are not constraints but pairs, which pay `cost` if both items are
    chosen. A penalty is a conflict that may be broken at that price. A reward is paid to the
    pair's first item, and taken back if that item breaks a requirement of the second.

    Rule r has the terms `item[t]`, `sign[t]` for t from `start[r]` up to `start[r + 1]`. The links
    list the same terms by item. `demands` are the rules that the empty selection breaks.
    """

    start: NDArray[np.uint32]
    item: NDArray[np.uint32]
    sign: Floats
    cost: Floats
    link_start: NDArray[np.uint32]
    link_rule: NDArray[np.uint32]
    link_sign: Floats
    demands: Indices

    @property
    def owners(self) -> Indices:
        """The rule of each term."""
        return np.arange(len(self.start) - 1).repeat(np.diff(self.start))

    @property
    def has_choices(self) -> bool:
        """Whether a rule may be met in several ways, or is broken from the start."""
        return bool(len(self.demands) or (self.start[1:] - self.start[:-1]).max(initial=0) > 2)


def open_rules(problem: Problem, forced: Indices, place: Indices, size: int, pairs: Pairs) -> Rules:
    """Return the pairs, and what is left of the constraints among the `size` open items.

    `place` numbers those items, and is -1 for the others.
    """
    first, second, cost = pairs
    count, rule, item, sign = _constraint_terms(problem)
    if count and size < problem.size:
        state = np.where(place < 0, 1.0, 0.0)  # The sign that an item satisfies, if decided.
        state[forced] = -1
        unmet = np.ones(count, dtype=bool)
        unmet[rule[state[item] == sign]] = False
        item, numbers = place[item], unmet.cumsum()
        left = unmet[rule] & (item >= 0)
        count, rule, item, sign = numbers[-1], numbers[rule[left]] - 1, item[left], sign[left]
    demands = np.flatnonzero(np.bincount(rule[sign > 0], minlength=count) == 0) + len(cost)
    if len(cost):
        ends, signs = np.empty((len(cost), 2), dtype=np.intp), np.ones((len(cost), 2))
        ends[:, 0], ends[:, 1], signs[:, 1] = first, second, np.sign(cost)
        rule = np.concatenate([np.arange(len(cost)).repeat(2), rule + len(cost)])
        item, sign = np.concatenate([ends.ravel(), item]), np.concatenate([signs.ravel(), sign])
    return _linked(rule, item, sign, (count + len(cost), size), cost, demands)


def with_only(rules: Rules, kept: NDArray[np.bool_]) -> Rules:
    """Return the rules with only some of their terms. A rule that keeps none no longer binds."""
    shape = len(rules.start) - 1, len(rules.link_start) - 1
    terms = rules.owners[kept], rules.item[kept].astype(np.intp), rules.sign[kept]
    return _linked(*terms, shape, rules.cost, rules.demands)


def _linked(
    rule: Indices,
    item: Indices,
    sign: Floats,
    shape: tuple[int, int],
    cost: Floats,
    demands: Indices,
) -> Rules:
    order = item.argsort(kind="stable")
    return Rules(
        start=_starts(rule, shape[0]),
        item=item.astype(np.uint32),
        sign=sign,
        cost=cost,
        link_start=_starts(item, shape[1]),
        link_rule=rule[order].astype(np.uint32),
        link_sign=sign[order],
        demands=demands,
    )


def _constraint_terms(problem: Problem) -> tuple[int, Indices, Indices, Floats]:
    """Return the number of rules, and each term's rule (ascending), item and sign."""
    needs, item = problem.requires_any, np.concatenate([problem.conflicts, problem.requires], None)
    count = len(item) // 2
    rule, sign = np.arange(count).repeat(2), np.ones(len(item))
    sign[problem.conflicts.size + 1 :: 2] = -1
    if not len(needs):
        return count, rule, item, sign
    rows = np.arange(len(needs)).repeat(needs.starts[1:] - needs.starts[:-1] + 1)
    members, signs = np.empty(len(rows), dtype=np.intp), np.full(len(rows), -1.0)
    heads = needs.starts[:-1] + np.arange(len(needs))
    members[heads], signs[heads] = needs.items, 1
    members[signs < 0] = needs.options
    return (
        count + len(needs),
        np.concatenate([rule, rows + count]),
        np.concatenate([item, members]),
        np.concatenate([sign, signs]),
    )


def _starts(owners: Indices, count: int) -> NDArray[np.uint32]:
    starts = np.zeros(count + 1, dtype=np.uint32)
    starts[1:] = np.bincount(owners, minlength=count).cumsum()
    return starts
