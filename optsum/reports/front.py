"""What the page of a front shows: where each point stands, and which have room for a label."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex
from matplotlib.ticker import MaxNLocator

from optsum.studies.front.rows import Front

LABEL_ROOM = 4.5, 4.5  # Per cent of the plot's width and height.
_TICKS = MaxNLocator(8, steps=[1, 2, 5, 10])
_BLUE = "#0063a0"


def front_parts(front: Front, limit: int) -> dict[str, Any]:
    """The template's variables. Of more than `limit` points, it takes evenly spaced ones."""
    places = np.linspace(0, len(front) - 1, min(len(front), limit)).round().astype(int)
    rows, rivals = [front[place] for place in places], list(front.rival or ())[:limit]
    across = front.axes[-1]
    xs, x_ticks = _scaled([getattr(row, across) for row in rows + rivals])
    ys, y_ticks = _scaled([row.benefit for row in rows + rivals])
    shades = _scaled([row.redundancy for row in rows])[0]
    shaded = across == "length" and any(front.column("redundancy"))
    colours = [to_hex(colormaps["viridis_r"](0.2 + each / 125)) for each in shades]
    spots = np.column_stack([xs, ys])
    best = int(ys[: len(rows)].argmax())
    labelled = _with_room(spots[: len(rows)], best)
    return {
        "result": front,
        "about": front.about,
        "across": across,
        "shaded": shaded,
        "x_ticks": x_ticks,
        "y_ticks": y_ticks,
        "best": rows[best],
        "rivals": spots[len(rows) :].tolist(),
        "points": [
            (row, xs[at], ys[at], colours[at] if shaded else _BLUE, at in labelled)
            for at, row in enumerate(rows)
        ],
    }


def _scaled(values: list[float]) -> tuple[np.ndarray, list[tuple[float, str]]]:
    """Values as per cent along an axis, and the axis's ticks."""
    low, high = min(values), max(values)
    margin = 0.05 * (high - low or abs(high) or 1)
    low, high = low - margin, high + margin
    ticks = [tick for tick in _TICKS.tick_values(low, high) if low <= tick <= high]
    scale = 100 / (high - low)
    return (np.array(values) - low) * scale, [((tick - low) * scale, f"{tick:g}") for tick in ticks]


def _with_room(spots: np.ndarray, first: int) -> list[int]:
    labelled = [first]
    for place, spot in enumerate(spots):
        if (np.abs(spots[labelled] - spot) >= LABEL_ROOM).any(axis=1).all():
            labelled.append(place)
    return labelled
