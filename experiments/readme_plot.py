"""Draw the README's plot from the flood reports in instances/."""

from pathlib import Path

import optsum
from optsum.reports.plots import plot_curve
from optsum.reports.svg import svg

ROOT = Path(__file__).resolve().parents[1]
OUTPUT = ROOT / "docs" / "images" / "length.svg"


def draw(ax):
    ax.set_title("The optimal summary of five flood reports, at every length")
    sweep = optsum.sweep(ROOT / "instances" / "flood", words=range(25, 601, 25))
    assert all(sweep.column("proved"))
    plot_curve(sweep, ax, measure="coverage").set(xlim=0, ylim=(0, 1))
    return ax


if __name__ == "__main__":
    OUTPUT.parent.mkdir(exist_ok=True)
    OUTPUT.write_text(svg(draw, "length"), encoding="utf-8")
