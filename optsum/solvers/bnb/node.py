"""A node of the search tree: the items fixed in, and those still free."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from optsum.problem.matrices import Indices
from optsum.solvers.compiled import inlined, subroutine
from optsum.solvers.kernels.model import FlatModel
from optsum.solvers.kernels.selection import Selection, add, clear, empty_selection, has_room


class Node(NamedTuple):
    """`order[:free[0]]` are free. A decided item moves behind them, so a count undoes decisions.

    What follows from the decisions on `order[free[1]:]` has been drawn. If a decided item keeps
    rule r, then `witness[r]` is the term of one that was decided no deeper in the tree.
    """

    fixed: Selection
    order: Indices
    place: Indices
    free: Indices
    witness: NDArray[np.uint32]


def root(model: FlatModel) -> Node:
    """Return the node at which every item is free."""
    size = len(model.relevance)
    return Node(
        fixed=empty_selection(model, ranked=False),
        order=np.arange(size),
        place=np.arange(size),
        free=np.array([size, size]),
        witness=model.rules.start.copy(),
    )


@inlined
def is_free(node: Node, item: int) -> bool:
    """Say whether an item is still undecided."""
    return node.place[item] < node.free[0]


@inlined
def drop(node: Node, item: int) -> None:
    """Take a free item off the free list."""
    node.free[0] -= 1
    place, last = node.place[item], node.order[node.free[0]]
    node.order[place], node.place[last] = last, place
    node.order[node.free[0]], node.place[item] = item, node.free[0]


@subroutine
def decide(model: FlatModel, node: Node, item: int, taken: bool) -> bool:
    """Fix a free item in or out. Returns False if it does not fit."""
    drop(node, item)
    fits = has_room(model, node.fixed, item)
    if taken and fits:
        add(model, node.fixed, item)
    return fits or not taken


@inlined
def _keeps(model: FlatModel, node: Node, term: int) -> bool:
    item = model.rules.item[term]
    return not is_free(node, item) and node.fixed.chosen[item] == (model.rules.sign[term] < 0)


@inlined
def is_kept(model: FlatModel, node: Node, rule: int) -> bool:
    """Say whether a rule holds however the free items are decided."""
    return _keeps(model, node, node.witness[rule])


@subroutine
def propagate(model: FlatModel, node: Node) -> bool:
    """Drop the items that no longer fit, and fix those that are a rule's last chance.

    Returns False if the node is infeasible.
    """
    rules, fixed = model.rules, -1
    while fixed < node.fixed.size[0]:
        fixed = node.fixed.size[0]
        for place in range(node.free[0] - 1, -1, -1):
            if not has_room(model, node.fixed, node.order[place]):
                drop(node, node.order[place])
        while node.free[1] > node.free[0]:
            node.free[1] -= 1
            item = node.order[node.free[1]]
            for link in range(rules.link_start[item], rules.link_start[item + 1]):
                rule = rules.link_rule[link]
                if rule < len(rules.cost) or is_kept(model, node, rule):
                    continue
                kept = node.fixed.chosen[item] == (rules.link_sign[link] < 0)
                if not _enforce(model, node, rule, kept):
                    return False
    return True


@inlined
def _enforce(model: FlatModel, node: Node, rule: int, kept: bool) -> bool:
    """Note what keeps a rule, or fix its one free item. Returns False if it is broken.

    Unless the item just decided has `kept` it, two free items end the look.
    """
    rules, chances, last = model.rules, 0, model.rules.start[rule]
    for term in range(rules.start[rule], rules.start[rule + 1]):
        if _keeps(model, node, term):
            node.witness[rule] = term
            return True
        if is_free(node, rules.item[term]):
            chances, last = chances + 1, term
            if chances == 2 and not kept:
                break
    if chances == 1:
        return decide(model, node, rules.item[last], rules.sign[last] < 0)
    return chances > 0


@inlined
def line_up(node: Node, spare: Indices) -> None:
    """Order the free items so that those with consecutive numbers follow each other."""
    count = 0
    for place in range(node.free[0]):
        item = node.order[place]
        if item == 0 or not is_free(node, item - 1):
            while item < len(node.order) and is_free(node, item):
                spare[count] = item
                count, item = count + 1, item + 1
    for place in range(count):
        node.order[place], node.place[spare[place]] = spare[place], place


@subroutine
def rebuild(model: FlatModel, selection: Selection, members: Indices, size: int) -> None:
    """Make a selection hold the first `size` of `members`, which may be its own."""
    clear(model, selection)
    for place in range(size):
        add(model, selection, members[place])
