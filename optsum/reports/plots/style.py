"""What all plots have in common: axes, colours, labels and legends."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

from matplotlib.axes import Axes
from matplotlib.transforms import ScaledTranslation

from optsum.support.escapes import escaped

# Told apart with the common kinds of colour blindness, and by the dashes without colour.
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333", "#8c6d31")
DASHES = ("-", "--", "-.", ":", (0, (5, 1)))
FAINT = "#aaaaaa"

_LEGEND_ENTRIES = 24
_LEGEND_CHARACTERS = 72  # What fits across a figure.
_LABEL_CHARACTERS = 44


def labelled_axes(ax: Axes | None, across: str, up: str) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(layout="constrained")[1]
    ax.set(xlabel=across.replace("_", " "), ylabel=up, axisbelow=True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(color="#e6e6e6")
    return ax


def styles() -> Iterator[dict[str, Any]]:
    pairs = zip(cycle(COLORS), cycle(DASHES))
    return ({"color": color, "linestyle": dashes} for color, dashes in pairs)


def label(text: str) -> str:
    """Matplotlib reads dollar signs as mathematics, and hides a label that starts with "_"."""
    text = escaped(text)
    if len(text) > _LABEL_CHARACTERS:  # Names that are crossed differ at either end.
        text = f"{text[: _LABEL_CHARACTERS // 2]}…{text[1 - _LABEL_CHARACTERS // 2 :]}"
    return (f" {text}" if text.startswith("_") else text).replace("$", r"\$")


def with_legend(ax: Axes) -> Axes:
    """The legend goes below the axis's label, where it hides nothing."""
    lines, labels = ax.get_legend_handles_labels()
    if 0 < len(labels) <= _LEGEND_ENTRIES:
        columns = max(1, _LEGEND_CHARACTERS // (max(map(len, labels)) + 8))
        inches = 0.5 if ax.get_xlabel() else 0.25
        below = ax.transAxes + ScaledTranslation(0, -inches, ax.figure.dpi_scale_trans)
        place: Any = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": below}
        ax.legend(lines, labels, ncols=columns, frameon=False, **place)
    return ax
