"""Set functions as a term of a problem, and the two that selectors run as compiled code."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from optsum.errors import InputError
from optsum.problem.matrices import Floats

SetFunction = Callable[[list[int]], float]


def evaluate(function: SetFunction, items: Iterable[int]) -> float:
    """Call a set function on a list of its own, and check what it returns."""
    value: Any = function(list(items))
    try:
        if math.isfinite(value):
            return float(value)
    except TypeError:
        pass
    raise InputError(f"function must return a finite number, but gave {value!r} for {list(items)}")


@dataclass(frozen=True, eq=False)
class OfFirst:
    """A function of the first `size` items, to which any later ones add nothing."""

    function: SetFunction
    size: int

    def __call__(self, items: list[int]) -> float:
        return self.function([item for item in items if item < self.size])


def unwrapped(function: SetFunction | None) -> SetFunction | None:
    """Return the function inside an `OfFirst`, or any other as it is."""
    return function.function if isinstance(function, OfFirst) else function


@dataclass(frozen=True, eq=False)
class Saturated:
    """The sum over rows c of `min(caps[c], sum(columns[i, c] for i in S))`; none is negative."""

    columns: Floats
    caps: Floats

    def __call__(self, items: list[int]) -> float:
        return float(np.minimum(self.columns[items].sum(axis=0), self.caps).sum())


@dataclass(frozen=True, eq=False)
class LogDeterminant:
    """The log determinant of the chosen rows and columns of a positive definite matrix."""

    matrix: Floats

    def __call__(self, items: list[int]) -> float:
        return float(np.linalg.slogdet(self.matrix[np.ix_(items, items)])[1])
