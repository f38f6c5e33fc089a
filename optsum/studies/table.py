"""The table that every study returns: typed rows that print, display and export."""

import csv
import html
import io
import json
import math
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import Field, field, fields
from numbers import Real
from pathlib import Path
from typing import Any, TypeVar, overload

from optsum.errors import UsageError
from optsum.support.escapes import escaped, json_text
from optsum.support.files import write_atomically

Row = TypeVar("Row")

_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@＝＋－＠]")


def column(label: str | None = None, style: str = "", *, shown: bool = True, **options: Any) -> Any:
    """A dataclass field with a heading and a format spec for display. Exports ignore both.

    A column that is not `shown` is exported only. `options` go to `dataclasses.field`.
    """
    return field(metadata={"label": label, "style": style, "shown": shown}, **options)


class Table(Sequence[Row]):
    """Rows of one dataclass. Pass `row_type` where there may be no rows."""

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

    def write(self, path: str | os.PathLike[str]) -> None:
        """Export to a .csv or .json file."""
        text = self.to_csv() if export_format(path) == "csv" else self.to_json()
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
                columns.append([_cell(value, each.metadata.get("style", "")) for value in values])
                numeric.append(all(isinstance(value, Real) for value in present))
        return headings, [list(row) for row in zip(*columns, strict=True)], numeric

    def __repr__(self) -> str:
        from rich.cells import cell_len

        headings, rows, numeric = self.display()
        widths = [max(map(cell_len, cells)) for cells in zip(headings, *rows, strict=True)]
        lines = [escaped(self.title)] if self.title else []
        for row in [headings, ["-" * width for width in widths], *rows]:
            cells = []
            for cell, width, right in zip(row, widths, numeric, strict=True):
                padding = " " * (width - cell_len(cell))
                cells.append(padding + cell if right else cell + padding)
            lines.append("  ".join(cells).rstrip())
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        headings, rows, numeric = self.display()

        def line(tag: str, cells: list[str]) -> str:
            return "".join(
                f'<{tag} style="text-align:{"right" if right else "left"}">'
                f"{html.escape(cell)}</{tag}>"
                for cell, right in zip(cells, numeric, strict=True)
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
    """The format that a file's name asks for: "csv" or "json"."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".csv", ".json"):
        raise UsageError(f"{path}: a table is exported to a .csv or .json file")
    return suffix[1:]


def _cell(value: Any, style: str) -> str:
    value = _plain(value) if not isinstance(value, float) else value
    if value is None:
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return " ".join(_cell(item, style) for item in value)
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
        return json.dumps(value, ensure_ascii=False)
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
