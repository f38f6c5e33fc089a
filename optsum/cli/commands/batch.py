"""`optsum batch`."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from optsum.cli.options import Flag
from optsum.cli.tables import Scheduler, Workers, counting
from optsum.cli.terminal import status
from optsum.settings import Settings
from optsum.studies.table import plural
from optsum.text.readers import Reading


def batch(
    corpus: str,
    /,
    *,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
    each: Flag = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    reading: Reading,
    settings: Settings,
) -> None:
    """Summarize a whole collection to JSON Lines, one row a record, on every core.

    Example: optsum batch instances/corpus.jsonl --words 60 --output summaries.jsonl

    Args:
        corpus: A JSON Lines, JSON or CSV file, a tree of folders, or - for standard input.
        output: The file to write, or to continue after an interruption. Default: standard output.
        each: In a tree, summarize every file on its own, not every folder.
    """
    from optsum.studies.batch import batch

    with counting("records") as progress:
        report = batch(
            corpus,
            sys.stdout.buffer if output in (None, Path("-")) else output,
            each=each,
            reading=reading,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
            **settings.changed(),
        )
    earlier = f", {report.resumed:,} of them from an earlier run" if report.resumed else ""
    status(plural(report.rows, "row") + earlier)
