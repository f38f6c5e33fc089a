"""`report()`: one HTML page for a result, which needs no other file and runs no script."""

import html
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from itertools import groupby
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from optsum.studies.table import Table
from optsum.summary.result import Summary
from optsum.support.escapes import escaped, printable
from optsum.support.files import write_atomically

MAX_ROWS = 500  # Of one table in a page; the exports have them all.


@dataclass(frozen=True)
class Report:
    """A page. A notebook shows it in a frame."""

    html: str = field(repr=False)

    def write(self, path: str | os.PathLike[str]) -> None:
        with write_atomically(path) as temporary:
            temporary.write_bytes(self.html.encode())

    def _repr_html_(self) -> str:
        style = "width:100%;height:44rem;border:0"
        return f'<iframe title="optsum" style="{style}" srcdoc="{html.escape(self.html)}"></iframe>'


def report(result: Any, *, names: Sequence[str] | None = None) -> Report:
    """The page for what `summarize`, `compare`, `evaluate`, `front`, `sweep` or `tune` returned.

    `names` are the names of a summary's documents.
    """
    if isinstance(result, Summary):
        from optsum.reports.sources import summary_parts

        return _render("summary", **summary_parts(result, names))
    if type(result).__name__ == "Front":
        from optsum.reports.front import front_parts

        return _render("front", **front_parts(result, MAX_ROWS))
    from optsum.reports.contents import contents

    heading, exhibits = contents(result)
    sections = groupby(exhibits, key=lambda exhibit: exhibit.draw is not None)
    return _render(
        "sweep" if type(result).__name__ == "Sweep" else "study",
        result=result,
        heading=heading,
        about=result.about,
        sections=[(are_figures, list(run)) for are_figures, run in sections],
        plot=_plot,
    )


def _plot(exhibit: Any) -> Markup:
    from optsum.reports.svg import svg

    return Markup(svg(exhibit.draw, exhibit.name))


def _table(table: Table) -> Markup:
    shown = Table(table[:MAX_ROWS]) if len(table) > MAX_ROWS else table
    headings, rows, numeric = shown.display()
    macros: Any = _templates().get_template("parts.html").module
    return macros.grid(headings, rows, numeric, len(table))


def _render(name: str, **parts: Any) -> Report:
    page = _templates().get_template(f"{name}.html").render(table=_table, limit=MAX_ROWS, **parts)
    return Report(printable(page))


def _percent(share: float, digits: int = 0) -> str:
    return f"{share:.{digits}%}"


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("optsum.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"escaped": escaped, "percent": _percent}
    templates.globals |= {"version": version("optsum"), "about": {}}
    return templates
