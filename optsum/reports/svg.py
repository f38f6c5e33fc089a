"""A plot as a file, or as SVG text that can sit in a page beside others."""

import io
import re
import warnings
from collections.abc import Callable
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

_INCHES = (6.4, 4.4)
_LEGEND_INCHES = 0.25  # Room that is allowed for already.
# With no date in them, the same result gives the same files.
_METADATA = {
    "svg": dict.fromkeys(("Creator", "Date", "Format", "Type")),
    "pdf": dict.fromkeys(("CreationDate",)),
}


def figure_bytes(draw: Callable[[Axes], Any], name: str, kind: str) -> bytes:
    """Draw on new axes, without pyplot, as "svg" or "pdf". `name` seeds an SVG's ids."""
    style: Any = {
        "svg.fonttype": "none",
        "svg.hashsalt": name,
        "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts, which are the default.
        "text.usetex": False,
        "font.size": 10,
    }
    output = io.BytesIO()
    with rc_context(style), warnings.catch_warnings():
        if kind == "svg":
            warnings.filterwarnings("ignore", "Glyph .* missing")  # A browser has its own fonts.
        figure = Figure(figsize=_INCHES, layout="constrained")
        if (legend := draw(figure.subplots()).get_legend()) is not None:
            # The figure grows by its legend, so that the plot keeps its size.
            height = legend.get_window_extent().height / figure.dpi
            figure.set_figheight(_INCHES[1] + height - _LEGEND_INCHES)
        figure.savefig(output, format=kind, metadata=_METADATA[kind])
    return output.getvalue()


def svg(draw: Callable[[Axes], Any], name: str) -> str:
    text = figure_bytes(draw, name, "svg").decode()
    # Groups are numbered alike in every plot, and a style element would reach the whole page.
    return re.sub(r'(?<=<g) id="[^"]*"|<style.*?</style>', "", text[text.index("<svg") :])
