"""`optsum tune`."""

from itertools import chain, count
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from optsum.cli.options import without
from optsum.cli.plugins import plugins_in
from optsum.cli.ranges import RANGED, Ranges
from optsum.cli.tables import (
    Export,
    ExportFolder,
    ExportPath,
    ReportPath,
    Scheduler,
    Workers,
    counting,
    protect,
    protect_folder,
    show_table,
    write_report,
)
from optsum.cli.terminal import show, status
from optsum.config import write_config
from optsum.settings import Settings
from optsum.text.readers import Reading


def tune(
    corpus: str,
    /,
    *,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
    folds: int = 5,
    score: str | None = None,
    export: Export = None,
    export_candidates: ExportPath = None,
    export_folder: ExportFolder = None,
    report: ReportPath = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    ranges: Ranges,
    reading: Reading,
    settings: Annotated[Settings, without(*RANGED)],
) -> None:
    """Search budget, alpha and weights against references, and write the best for --config.

    With no range, it searches the budget, alpha and one weight, except those that are given.

    Example: optsum tune instances/corpus.jsonl --words 40:100:20 --output tuned.toml

    Args:
        corpus: A JSON Lines file, or a tree of folders that hold documents/ and references/.
        output: The TOML file to write. Default: tuned.toml, numbered if that exists.
        folds: The folds of the cross-validation.
        score: What to maximize. Default: rouge2_f1 if the budget varies, else rouge2_recall.
        export_candidates: Write every candidate's score to this file.
    """
    from optsum.studies.tune import tune

    protect([corpus], output, export, export_candidates, report)
    protect_folder([corpus], export_folder)
    with counting("topics") as progress:
        tuning = tune(
            corpus,
            folds=folds,
            score=score,
            reading=reading,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
            **settings.changed() | ranges.keywords(),
        )
    names = chain(["tuned.toml"], (f"tuned-{number}.toml" for number in count(2)))
    output = output or next(path for path in map(Path, names) if not path.exists())
    own = plugins_in(settings)  # A file may not name code.
    write_config(
        output, Settings(**{k: v for k, v in tuning.settings.changed().items() if k not in own})
    )
    if export_candidates is not None:
        tuning.candidates.write(export_candidates)
    write_report(tuning, report, export_folder)
    show_table(tuning, export)
    show(f"\n{tuning.folds}\n\n{tuning.verdict}")
    beside = "".join(f" and the same --{name}" for name in own)
    status(f"wrote {output}; use it with --config{beside}")
