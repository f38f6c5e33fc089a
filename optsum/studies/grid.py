"""Grids of settings, as `sweep` and `tune` take them."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import make_dataclass
from itertools import islice, product
from typing import Any

import numpy as np

from optsum.errors import UsageError
from optsum.settings import Settings
from optsum.support.options import Role

BUDGETS = tuple(name for name in Settings.named(Role.AXIS) if name in Settings.named(Role.PROBLEM))
# Later axes change faster, and a change of budget rebuilds nothing.
AXES = tuple(sorted(Settings.named(Role.AXIS), key=BUDGETS.__contains__))
MAX_POINTS = 10_000
_MOST_WRITTEN = 12

Axes = dict[str, list[Any]]
GridPoint = dict[str, Any]

_AxisFields: Any = make_dataclass(
    "_AxisFields", [(name, float | None, None) for name in AXES], frozen=True, kw_only=True
)


class GridRow(_AxisFields):
    """The settings at one point of a grid. Those that do not vary are None."""

    @property
    def point(self) -> GridPoint:
        """The settings that vary, as keywords for `summarize()`."""
        return {name: value for name in AXES if (value := getattr(self, name)) is not None}


def split_axes(keywords: Mapping[str, Any]) -> tuple[Settings, Axes]:
    """Part keywords into fixed settings, and the sorted values of those that came as lists."""
    listed = {
        name: list(islice(values, MAX_POINTS + 1))
        for name in AXES
        if isinstance(values := keywords.get(name), Iterable) and not isinstance(values, str)
    }
    fixed = Settings().replace(**{key: keywords[key] for key in keywords.keys() - listed.keys()})
    if math.prod(map(len, listed.values())) > MAX_POINTS:
        raise UsageError(f"a grid has at most {MAX_POINTS:,} points; take larger steps")
    axes = {}
    for name, values in listed.items():
        if not values or None in values:
            raise UsageError(f"{name} must be a list of one or more numbers")
        for value in values:
            fixed.replace(**{name: value})  # Raises if it is out of range.
        axes[name] = np.unique(values).tolist()
    return fixed, axes


def grid_points(axes: Axes) -> list[GridPoint]:
    """Every combination of the axes' values."""
    names = [name for name in AXES if name in axes]
    return [
        dict(zip(names, each, strict=True)) for each in product(*(axes[name] for name in names))
    ]


def describe(point: GridPoint) -> str:
    """A point as a user would write it."""
    return " ".join(f"{name}={written(value)}" for name, value in point.items()) or "default"


def written(value: Any) -> str:
    """A setting's value, in short."""
    if isinstance(value, list | tuple):
        if len(value) > _MOST_WRITTEN:
            return f"{written(value[:2])},...,{written(value[-1])} ({len(value):,} values)"
        return ",".join(map(written, value))
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, str | int | os.PathLike | Mapping) or hasattr(value, "select"):
        return str(value)
    return getattr(value, "__name__", type(value).__name__)
