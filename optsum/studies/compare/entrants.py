"""The selectors and the settings that a comparison crosses."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Any

from optsum.config import parse_selector
from optsum.errors import UsageError
from optsum.settings import Settings
from optsum.solvers.search import Selector
from optsum.solvers.solving import as_selector, selector_name
from optsum.studies.grid import MAX_POINTS, GridPoint, grid_points, split_axes, written

_VALUES = re.compile(r"(?<==)([^,]*)")


def crossed_settings(keywords: Mapping[str, Any]) -> tuple[Settings, list[GridPoint]]:
    """The fixed settings, and every combination of those that came as lists."""
    objectives = keywords.get("objective")
    if not isinstance(objectives, list | tuple):
        fixed, axes = split_axes(keywords)
        return fixed, grid_points(axes)
    if not objectives or len(set(map(written, objectives))) < len(objectives):
        raise UsageError("objective must list one or more objectives, each with a name of its own")
    fixed, axes = split_axes({name: keywords[name] for name in keywords if name != "objective"})
    return fixed, [
        {"objective": each, **point} for each in objectives for point in grid_points(axes)
    ]


def labelled_selectors(given: Any) -> dict[str, Selector]:
    """Each selector under a label of its own."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        given = [given]
    if isinstance(given, Mapping):
        pairs = [(str(label), item) for label, item in given.items()]
    else:
        items = (
            one for each in given for one in (_spread(each) if isinstance(each, str) else [each])
        )
        pairs = [(item if isinstance(item, str) else selector_name(item), item) for item in items]
    selectors: dict[str, Selector] = {}
    for label, item in pairs:
        if label in selectors:
            raise UsageError(f"two solvers are named {label!r}")
        selectors[label] = as_selector(parse_selector(item) if isinstance(item, str) else item)
    if not selectors:
        raise UsageError("solvers must name at least one selector")
    return selectors


def _spread(text: str) -> Iterator[str]:
    """Every combination of the values between slashes, as in pso:particles=20/50."""
    parts = _VALUES.split(text)
    choices = [part.split("/") if place % 2 else [part] for place, part in enumerate(parts)]
    if math.prod(map(len, choices)) > MAX_POINTS:
        raise UsageError(f"a selector's settings make at most {MAX_POINTS:,} combinations")
    return map("".join, product(*choices))
