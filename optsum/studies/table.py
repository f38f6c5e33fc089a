"""The table that every study returns: typed rows that print, display and export."""

import csv
import html
import io
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import Field, field, fields
from numbers import Real
from pathlib import Path
from types import MappingProxyType
from typing import Any, TypeVar, overload

from optsum.errors import UsageError
from optsum.studies import typesetting
from optsum.support.escapes import escaped, json_text, printable
from optsum.support.files import write_atomically

Row = TypeVar("Row")

P_VALUE = "p"
"""A column's style."""

EXPORTS = {".csv": "csv", ".json": "json", ".md": "markdown", ".tex": "latex"}

_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@＝＋－＠]")


def column(
    label: str | None = None,
    style: str = "",
    *,
    shown: bool = True,
    to: str | None = None,
    **options: Any,
) -> Any:
    """A dataclass field with a heading and a format spec for display. CSV and JSON ignore both.

    A column that is not `shown` is exported only. One with `to` is shown as an interval that ends
    at that field. `options` go to `dataclasses.field`.
    """
    return field(metadata={"label": label, "style": style, "shown": shown, "to": to}, **options)


class Table(Sequence[Row]):
    """Rows of one dataclass. Pass `row_type` where there may be no rows."""

    about: Mapping[str, str] = MappingProxyType({})
    """For a study's result: its input, settings and test, in words."""

    def __init__(
        self, rows: Iterable[Row], *, title: str = "", row_type: type[Row] | None = None
    ) -> None:
        self.rows = tuple(rows)
        self.title = title
        kind: Any = row_type or (self.rows[0] if self.rows else None)
        self._fields: tuple[Field, ...] = fields(kind) if kind is not None else ()

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | Sequence[Row]:
        return self.rows[index]

    def column(self, name: str) -> list[Any]:
        return [getattr(row, name) for row in self.rows]

    def grouped(self, *names: str) -> dict[tuple[Any, ...], list[Row]]:
        """The rows for each combination of values in these columns, in order of appearance."""
        groups: dict[tuple[Any, ...], list[Row]] = {}
        for row in self.rows:
            groups.setdefault(tuple(getattr(row, name) for name in names), []).append(row)
        return groups

    def to_dicts(self) -> list[dict[str, Any]]:
        """Rows as plain values, ready for `json` or `pandas.DataFrame`. NaN and inf become None."""
        names = [each.name for each in self._fields]
        return [{name: _plain(getattr(row, name)) for name in names} for row in self.rows]

    def to_json(self) -> str:
        return json_text(self.to_dicts(), indent=2) + "\n"

    def to_csv(self) -> str:
        """CSV in which text that a spreadsheet would run as a formula gets a leading apostrophe."""
        output = io.StringIO()
        writer = csv.writer(output)
        writer.writerow(each.name for each in self._fields)
        writer.writerows(map(_csv_cell, row.values()) for row in self.to_dicts())
        return output.getvalue().encode(errors="backslashreplace").decode()

    def to_markdown(self) -> str:
        """The table as it is displayed."""
        return typesetting.markdown(escaped(self.title), *self.display())

    def to_latex(self) -> str:
        """The table as it is displayed, for a document that loads booktabs and graphicx."""
        return typesetting.latex(escaped(self.title), *self.display())

    def write(self, path: str | os.PathLike[str]) -> None:
        """Export to a .csv, .json, .md or .tex file."""
        text = getattr(self, f"to_{export_format(path)}")()
        with write_atomically(Path(path)) as temporary:
            temporary.write_bytes(text.encode())

    def display(self) -> tuple[list[str], list[list[str]], list[bool]]:
        """Headings, rows of printable cells, and whether each column holds numbers.

        Columns with nothing in them are left out.
        """
        headings, columns, numeric = [], [], []
        for each in self._fields:
            values = self.column(each.name)
            present = [value for value in values if value is not None]
            if each.metadata.get("shown", True) and (present or not values):
                headings.append(each.metadata.get("label") or each.name.replace("_", " "))
                columns.append(self._cells(each))
                numeric.append(all(isinstance(value, Real) for value in present))
        return headings, [list(row) for row in zip(*columns, strict=True)], numeric

    def _cells(self, each: Field) -> list[str]:
        style, to = each.metadata.get("style", ""), each.metadata.get("to")
        cells = [cell(value, style) for value in self.column(each.name)]
        if to is None:
            return cells
        ends = zip(cells, self.column(to), strict=True)
        return [low if high is None else f"{low} to {cell(high, style)}" for low, high in ends]

    def __repr__(self) -> str:
        from rich.cells import cell_len

        headings, rows, numeric = self.display()
        widths = [max(map(cell_len, cells)) for cells in zip(headings, *rows, strict=True)]
        lines = [escaped(self.title)] if self.title else []
        for row in [headings, ["-" * width for width in widths], *rows]:
            cells = []
            for text, width, right in zip(row, widths, numeric, strict=True):
                padding = " " * (width - cell_len(text))
                cells.append(padding + text if right else text + padding)
            lines.append("  ".join(cells).rstrip())
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        headings, rows, numeric = self.display()

        def line(tag: str, cells: list[str]) -> str:
            return "".join(
                f'<{tag} style="text-align:{"right" if right else "left"}">'
                f"{html.escape(text)}</{tag}>"
                for text, right in zip(cells, numeric, strict=True)
            )

        caption = f"<caption>{html.escape(escaped(self.title))}</caption>" if self.title else ""
        body = "".join(f"<tr>{line('td', row)}</tr>" for row in rows)
        # The classes keep a notebook from typesetting text between dollar signs.
        return (
            f'<table class="tex2jax_ignore mathjax_ignore">{caption}'
            f"<thead><tr>{line('th', headings)}</tr></thead><tbody>{body}</tbody></table>"
        )


def plural(count: int, noun: str) -> str:
    """Such as "1 topic" or "1,200 topics"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def export_format(path: str | os.PathLike[str]) -> str:
    """The format that a file's name asks for."""
    if (suffix := Path(path).suffix.lower()) not in EXPORTS:
        raise UsageError(f"{path}: a table is exported to a .csv or .json file, or .md or .tex")
    return EXPORTS[suffix]


def cell(value: Any, style: str) -> str:
    """A value as a table shows it."""
    value = _plain(value) if not isinstance(value, float) else value
    if value is None:
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return " ".join(cell(item, style) for item in value)
    if style == P_VALUE:
        return "<0.0001" if value < 0.0001 else f"{value:.4f}"
    if isinstance(value, Real):
        return format(value, style or (".4g" if isinstance(value, float) else ""))
    return escaped(str(value))


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return str(value) if isinstance(value, str | Path) else value


def _csv_cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json_text(value)
    if not isinstance(value, str):
        return value
    text = printable(re.sub("\r\n?", "\n", value))
    return f"'{text}" if _FORMULA.match(text) else text
