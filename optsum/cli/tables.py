"""What the commands of studies share: their options, their progress line and their tables."""

import errno
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from optsum.cli import terminal
from optsum.errors import UsageError
from optsum.studies.table import Table, export_format
from optsum.text.readers import STANDARD_INPUT


def _check_export(_: Any, path: Path | None) -> None:
    if path is not None:
        export_format(path)


ExportPath = Annotated[Path | None, Parameter(validator=_check_export)]
Export = Annotated[ExportPath, Parameter(help="Also write the table: .csv, .json, .md or .tex.")]
ReportPath = Annotated[
    Path | None, Parameter(help="Also write an HTML page with plots to this file.")
]
ExportFolder = Annotated[
    Path | None,
    Parameter(help="Also write each table (CSV, Markdown, LaTeX) and figure (SVG, PDF) in here."),
]
Workers = Annotated[int | None, Parameter(help="The most processes to use. Default: one a core.")]
Scheduler = Annotated[str | None, Parameter(help="The address of a Dask scheduler to run on.")]


def inputs(paths: Sequence[str]) -> list[Path]:
    """The paths, or standard input if there are none."""
    if not paths and sys.stdin.isatty():
        raise UsageError("give files or folders, or pipe text in")
    if "" in paths:  # As a `Path`, it would be the working folder.
        raise OSError(errno.ENOENT, os.strerror(errno.ENOENT), "''")
    return [Path(path) for path in paths or [STANDARD_INPUT]]


def protect(paths: Sequence[str], *outputs: Path | None) -> None:
    """Refuse outputs that cannot be written or would replace an input, before the work is done."""
    named = [output for output in outputs if output is not None]
    places = [output.resolve() for output in named]
    for output, place in zip(named, places, strict=True):
        if not output.parent.is_dir() or output.is_dir():
            code = errno.EISDIR if output.is_dir() else errno.ENOENT
            raise OSError(code, os.strerror(code), str(output))
        if places.count(place) > 1:
            raise UsageError(f"{output} is named for two outputs")
        if output.is_file() and any(place.is_relative_to(Path(path).resolve()) for path in paths):
            raise UsageError(f"{output} is among the inputs; choose another output")


def protect_folder(paths: Sequence[str], folder: Path | None) -> None:
    """As `protect`, for a folder that is made if it is missing."""
    if folder is None:
        return
    if any(Path(path).resolve().is_relative_to(folder.resolve()) for path in paths):
        raise UsageError(f"{folder} holds an input; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)


def write_report(result: Table, path: Path | None, folder: Path | None = None) -> None:
    if path is not None:
        from optsum.reports.pages import report

        report(result).write(path)
    if folder is not None:
        from optsum.reports.exports import export

        export(result, folder)


def show_table(table: Table, export: Path | None = None) -> None:
    """Print a table, and write it to a file if one is named."""
    if export is not None:
        table.write(export)  # First, since the reader of a pipe may leave early.
    terminal.show(str(table))


@contextmanager
def counting(noun: str) -> Iterator[Callable[[int, int | None], None]]:
    """Yield a study's `progress` function, which shows a line such as "12 of 94 topics"."""
    with terminal.progress("reading and analyzing") as report:
        yield lambda done, total: report(
            f"{done:,} {noun}" if total is None else f"{done:,} of {total:,} {noun}"
        )
