"""`optsum sweep`."""

from typing import Annotated

from optsum.cli.options import without
from optsum.cli.ranges import RANGED, Ranges
from optsum.cli.tables import (
    Export,
    ExportFolder,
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
from optsum.settings import Settings
from optsum.text.readers import Reading


def sweep(
    *paths: str,
    score: str = "rouge2_f1",
    export: Export = None,
    export_folder: ExportFolder = None,
    report: ReportPath = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    ranges: Ranges,
    reading: Reading,
    settings: Annotated[Settings, without(*RANGED)],
) -> None:
    """Find the best summary at every budget, alpha or weight, and the knee of the curve.

    Example: optsum sweep instances/flood --words 50:400:25 --report sweep.html

    Args:
        paths: Documents, which are summarized together; or instance files or corpora.
        score: The score to report: rouge1, rouge2, lsum or su4, then _recall, _precision or _f1.
        export: Write each problem's summary at each point to this file.
    """
    from optsum.studies.sweep import sweep

    protect(paths, export, report)
    protect_folder(paths, export_folder)
    with counting("summaries") as progress:
        result = sweep(
            inputs(paths),
            reading=reading,
            score=score,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
            **settings.changed() | ranges.keywords(),
        )
    if export is not None:
        result.write(export)
    write_report(result, report, export_folder)
    show_table(result if len(result.problems) == 1 else result.means)
