"""`optsum compare`."""

import re
from typing import Annotated, Any

from cyclopts import Parameter

from optsum.cli.options import without
from optsum.cli.plugins import own_selector, typed_objective
from optsum.cli.ranges import RANGED, Ranges
from optsum.cli.tables import (
    Export,
    ExportFolder,
    ExportPath,
    ReportPath,
    Scheduler,
    Workers,
    counting,
    inputs,
    protect,
    protect_folder,
    show_table,
    write_report,
)
from optsum.cli.terminal import show
from optsum.settings import Settings
from optsum.studies.table import Table
from optsum.text.readers import Reading

_BEFORE_A_NAME = re.compile(r",(?=[^,=:]+(?:[,:]|$))")  # Other commas part a selector's settings.


def compare(
    *paths: str,
    solver: Annotated[list[str] | None, Parameter(alias="--solvers")] = None,
    objective: list[str] | None = None,
    seeds: int = 3,
    score: str = "rouge2_recall",
    export: Export = None,
    export_runs: ExportPath = None,
    export_pairs: ExportPath = None,
    export_folder: ExportFolder = None,
    report: ReportPath = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    ranges: Annotated[Ranges, without("cover")],
    reading: Reading,
    settings: Annotated[Settings, without(*RANGED)],
) -> None:
    """Compare selectors on the same problems, at equal time (default: 0.5 s) or evaluations.

    Every selector runs under every combination of the objectives and ranges.

    Example: optsum compare instances/flood instances/trial --words 100 --solver bnb,pso,greedy

    Args:
        paths: Documents, instance files or corpora. Each folder of documents is one problem.
        solver: Selectors, such as bnb,pso:particles=20/50. May be repeated. Default: all.
        objective: What to maximize. Several, with commas, are crossed with the ranges.
        seeds: How many seeds to run, counting up from --seed.
        score: The score to report: rouge1, rouge2, lsum or su4, then _recall, _precision or _f1.
        export_runs: Write every run to this file.
        export_pairs: Write the tests of all pairs to this file.
    """
    from optsum.studies.compare import compare

    protect(paths, export, export_runs, export_pairs, report)
    protect_folder(paths, export_folder)
    with counting("runs") as progress:
        comparison = compare(
            inputs(paths),
            solvers=solver and _selectors(solver),
            seeds=seeds,
            score=score,
            reading=reading,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
            **settings.changed() | ranges.keywords() | _objectives(objective or []),
        )
    for table, path in ((comparison.runs, export_runs), (comparison.pairs, export_pairs)):
        if path is not None:
            table.write(path)
    write_report(comparison, report, export_folder)
    show_table(comparison, export)
    first = Table(comparison.pairs[: len(comparison) - 1], title=comparison.pairs.title)
    ranks = comparison.ranks if len(comparison) > 2 and len(comparison.problems) > 1 else ()
    for shown in filter(None, (comparison.by_setting, ranks, first, comparison.setting_pairs)):
        show(f"\n{shown}")


def _selectors(typed: list[str]) -> list[Any]:
    names = (name for text in typed for name in _BEFORE_A_NAME.split(text))
    return [own_selector(name) or name for name in names]


def _objectives(typed: list[str]) -> dict[str, Any]:
    names = [typed_objective(name.strip()) for text in typed for name in text.split(",")]
    return {"objective": names if len(names) > 1 else names[0]} if names else {}
