"""Turning a `Problem`'s arguments into arrays, with errors that name the argument."""

from typing import Any

import numpy as np

from optsum.errors import InputError
from optsum.problem import matrices
from optsum.problem.matrices import Factors, Floats, Indices, as_floats, as_matrix
from optsum.problem.needs import NO_NEEDS, Needs


def as_limits(values: Any, name: str, rows: int, *, finite: bool = True) -> Floats:
    """Return one limit for each length row."""
    limits = as_floats(values, name, finite=finite)
    if limits.shape not in ((), (rows,)):
        raise InputError(f"{name} must be a number or one for each of the {rows} length rows")
    if limits.min() < 0:
        raise InputError(f"{name} must not be negative")
    return np.full(rows, limits)


def as_relevance(values: Any, size: int) -> Floats:
    """Return one score an item; zeros for None."""
    relevance = np.zeros(size) if values is None else as_floats(values, "relevance")
    if relevance.shape != (size,):
        raise InputError(f"relevance must have shape ({size},), not {relevance.shape}")
    return relevance


def as_similarity(values: Any, name: str, size: int) -> matrices.Matrix:
    """Return a symmetric matrix over the items, or None."""
    if values is None:
        return None
    matrix = as_matrix(values, name)
    if matrix.shape != (size, size):
        raise InputError(f"{name} must have shape ({size}, {size}), not {matrix.shape}")
    if not matrices.is_symmetric(matrix):
        raise InputError(f"{name} must be symmetric")
    return matrix


def as_coverage(values: Any, size: int) -> matrices.Matrix:
    """Return a matrix with a column an item, or None."""
    if values is None:
        return None
    matrix = as_matrix(values, "coverage")
    if matrix.shape[1] != size:
        raise InputError(f"coverage must have {size} columns, not {matrix.shape[1]}")
    # Factors cannot be checked cheaply: a negative product counts as 0.
    if not isinstance(matrix, Factors) and not matrices.is_nonnegative(matrix):
        raise InputError("coverage holds a negative entry")
    return matrix


def _indices(values: Any, name: str, size: int) -> Indices:
    try:
        array = values if isinstance(values, np.ndarray) else np.array(list(values))
    except (TypeError, ValueError):
        raise InputError(f"{name} must be a list of item indices, or of pairs of them") from None
    if array.size and array.dtype.kind not in "iu":
        raise InputError(f"{name} must hold whole-number indices")
    array = array.astype(np.intp)
    if array.size and array.view(np.uintp).max() >= size:  # Negative numbers wrap round.
        raise InputError(f"{name} holds an index outside 0 to {size - 1}")
    return array


def as_items(values: Any, name: str, size: int) -> Indices:
    """Return distinct item indices, ascending."""
    items = _indices(values, name, size)
    if items.ndim != 1:
        raise InputError(f"{name} must be a flat list of item indices")
    return items if len(items) < 2 or (items[1:] > items[:-1]).all() else np.unique(items)


def as_pairs(values: Any, name: str, size: int) -> Indices:
    """Return rows of two different item indices."""
    pairs = _indices(values, name, size)
    if pairs.size == 0:
        return pairs.reshape(0, 2)
    if pairs.ndim != 2 or pairs.shape[1] != 2:
        raise InputError(f"{name} must be a list of (i, j) pairs")
    if (pairs[:, 0] == pairs[:, 1]).any():
        raise InputError(f"{name} pairs an item with itself")
    return pairs


def as_needs(values: Any, size: int) -> Needs:
    """Return rows of distinct options, ascending. A row that lists its own item always holds."""
    given = values if isinstance(values, Needs) else _listed_needs(values)
    if given is NO_NEEDS:
        return given
    items, options = (_indices(part, "requires_any", size) for part in (given.items, given.options))
    starts = np.asarray(given.starts)
    if not (
        items.ndim == options.ndim == 1
        and starts.shape == (len(items) + 1,)
        and starts.dtype.kind in "iu"
        and (starts[0], starts[-1]) == (0, len(options))
        and (starts[1:] >= starts[:-1]).all()
    ):
        raise InputError(
            "requires_any must have flat lists of items and options, and starts that rise from 0 "
            "to the number of options, one more of them than items"
        )
    needs = Needs(items, starts.astype(np.intp), options)
    keys, own = needs.rows * size + options, options == items[needs.rows]
    if (keys[1:] > keys[:-1]).all() and not own.any():
        return needs
    binding = np.bincount(needs.rows[own], minlength=len(items)) == 0
    rows, options = np.divmod(np.unique(keys[binding[needs.rows]]), size)
    starts = np.append(0, np.bincount(rows, minlength=len(items))[binding].cumsum())
    return Needs(items[binding], starts, options)


def _listed_needs(values: Any) -> Needs:
    try:
        rows = [(item, list(options)) for item, options in values]
        if not rows:
            return NO_NEEDS
        return Needs(
            items=np.array([item for item, _ in rows]),
            starts=np.cumsum([0, *(len(options) for _, options in rows)]),
            options=np.array([option for _, options in rows for option in options]),
        )
    except (TypeError, ValueError):
        raise InputError("requires_any must be a list of (i, [j, k, ...]) pairs") from None
