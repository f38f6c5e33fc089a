"""`report()`: one HTML page for a result, which needs no other file and runs no script."""

import html
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from optsum.errors import UsageError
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
    """The page for what `summarize`, `compare`, `sweep` or `tune` returned.

    `names` are the names of a summary's documents.
    """
    if isinstance(result, Summary):
        from optsum.reports.sources import summary_parts

        return _render("summary", **summary_parts(result, names))
    kind = type(result).__name__.lower()
    if not isinstance(result, Table) or kind not in ("comparison", "sweep", "tuning"):
        raise UsageError(f"only summarize, compare, sweep and tune have a report, not {kind}")
    from optsum.reports import plots

    return _render(kind, result=result, plots=plots, plot=partial(_plot, result))


def _plot(result: Any, draw: Callable[..., Any], **options: Any) -> Markup:
    from optsum.reports.svg import svg

    return Markup(svg(partial(draw, result, **options), f"{draw.__name__} {options}"))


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
    return templates
