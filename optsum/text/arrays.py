"""Array idioms that the rules share."""

import numpy as np


def runs(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The starts and ends of the stretches where the mask is true."""
    padded = np.zeros(len(mask) + 2, dtype=bool)
    padded[1:-1] = mask
    edges = (padded[1:] != padded[:-1]).nonzero()[0]
    return edges[::2].copy(), edges[1::2].copy()


def changes(values: np.ndarray) -> np.ndarray:
    """True at the first value, and wherever one differs from the one before."""
    changed = np.empty(len(values), dtype=bool)
    changed[:1] = True
    np.not_equal(values[1:], values[:-1], out=changed[1:])
    return changed


def distinct(*arrays: np.ndarray) -> np.ndarray:
    """The values of the arrays in order, once each; several times as fast as `np.unique`."""
    values = np.concatenate(arrays)
    values.sort()
    return values[changes(values)]


def following(values: np.ndarray, last: int) -> np.ndarray:
    """The value after each one, and `last` after the last."""
    shifted = np.empty_like(values)
    shifted[:-1] = values[1:]
    shifted[-1:] = last
    return shifted


def preceding(values: np.ndarray, first: int) -> np.ndarray:
    """The value before each one, and `first` before the first."""
    shifted = np.empty_like(values)
    shifted[1:] = values[:-1]
    shifted[:1] = first
    return shifted


def latest(mask: np.ndarray) -> np.ndarray:
    """For each place, the last one up to it where the mask is true, or -1."""
    return np.maximum.accumulate(np.arange(1, len(mask) + 1) * mask) - 1


def count_between(mask: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """How many places are true from each of the ascending edges up to the next."""
    before = mask.nonzero()[0].searchsorted(edges)
    return before[1:] - before[:-1]


def ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """`range(start, start + size)` for each pair, end to end."""
    shifts = (starts + sizes - sizes.cumsum()).repeat(sizes)
    return shifts + np.arange(len(shifts))


def share(mask: np.ndarray, weights: np.ndarray, group: np.ndarray) -> np.ndarray:
    """For each member, the share of its group's weight that the mask holds; 0 if there is none."""
    held = np.bincount(group, weights * mask)
    return (held / np.maximum(np.bincount(group, weights), 1))[group]
