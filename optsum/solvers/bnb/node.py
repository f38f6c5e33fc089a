"""A node of the search tree: the items fixed in, and those still free."""

from typing import NamedTuple

import numpy as np

from optsum.problem.matrices import Indices
from optsum.solvers.compiled import inlined, subroutine
from optsum.solvers.kernels.model import CONFLICTS, NEEDS, Model
from optsum.solvers.kernels.selection import (
    Selection,
    add,
    add_with_needs,
    clear,
    empty_selection,
    has_room,
)


class Node(NamedTuple):
    """`order[:free[0]]` are free. A decided item moves behind them, so a count undoes decisions."""

    fixed: Selection
    order: Indices
    place: Indices
    free: Indices


def root(model: Model) -> Node:
    """Return the node at which every item is free."""
    size = len(model.relevance)
    return Node(empty_selection(model), np.arange(size), np.arange(size), np.array([size]))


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
def take(model: Model, node: Node, item: int) -> bool:
    """Fix an item in, with all that it needs. Returns False if the node is then infeasible."""
    first = node.fixed.size[0]
    if not (node.fixed.chosen[item] or add_with_needs(model, node.fixed, item)):
        return False
    for place in range(first, node.fixed.size[0]):
        if not is_free(node, node.fixed.members[place]):
            return False
        drop(node, node.fixed.members[place])
    return True


@inlined
def drop_impossible(model: Model, node: Node) -> None:
    """Drop the free items that are too long, conflict with a fixed one or need a dropped one."""
    for place in range(node.free[0] - 1, -1, -1):
        item = node.order[place]
        possible = has_room(model, node.fixed, item)
        for link in range(model.link_start[item], model.link_start[item + 1]):
            other = model.link_other[link]
            if node.fixed.chosen[other]:
                possible &= model.link_kind[link] != CONFLICTS
            elif not is_free(node, other):
                possible &= model.link_kind[link] != NEEDS
        if not possible:
            drop(node, item)


@subroutine
def rebuild(model: Model, selection: Selection, members: Indices, size: int) -> None:
    """Make a selection hold the first `size` of `members`, which may be its own."""
    clear(model, selection)
    for place in range(size):
        add(model, selection, members[place])
