"""`optsum evaluate`."""

import shlex
from pathlib import Path
from typing import Any

from optsum.cli.plugins import own_function, with_plugins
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
from optsum.cli.terminal import show
from optsum.config import parse, read_config, written_types
from optsum.errors import UsageError
from optsum.settings import Settings
from optsum.text.readers import Reading


def evaluate(
    corpus: str,
    /,
    *,
    system: list[str] | None = None,
    summaries: list[str] | None = None,
    yardsticks: bool = True,
    score: str = "rouge2_recall",
    baseline: str = "optsum",
    export: Export = None,
    export_topics: ExportPath = None,
    export_folder: ExportFolder = None,
    report: ReportPath = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    reading: Reading,
    settings: Settings,
) -> None:
    """Score summaries of a corpus against its references, with ROUGE.

    Example: optsum evaluate instances/corpus.jsonl --words 60 --system objective=mcmr

    Args:
        corpus: A JSON Lines file, or a tree of folders that hold documents/ and references/.
        system: One more: "NAME=VALUE ...", a .toml file, or module:function. May be repeated.
        summaries: Another tool's summaries: JSON Lines, one a line, or a folder. May be repeated.
        yardsticks: Add the lead and oracle systems.
        score: The score to test: rouge1, rouge2, lsum or su4, then _recall, _precision or _f1.
        baseline: The system that the others are tested against.
        export_topics: Write every summary and its scores to this file.
    """
    from optsum.studies.evaluate import evaluate

    protect([corpus, *(summaries or ())], export, export_topics, report)
    protect_folder([corpus], export_folder)
    with counting("topics") as progress:
        evaluation = evaluate(
            corpus,
            systems={text: own_function(text) or _changes(text) for text in system or ()},
            summaries={path: Path(path) for path in summaries or ()},
            yardsticks=yardsticks,
            score=score,
            baseline=baseline,
            reading=reading,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
            **settings.changed(),
        )
    if export_topics is not None:
        evaluation.topics.write(export_topics)
    write_report(evaluation, report, export_folder)
    show_table(evaluation, export)
    show("")
    show_table(evaluation.rouge)


def _changes(text: str) -> dict[str, Any]:
    """The settings that `--system` names."""
    if text.lower().endswith(".toml"):
        return read_config(text)
    items = shlex.shlex(text, posix=True)
    # Quotes group words, but a backslash belongs to a Windows path, and "#" to any value.
    items.whitespace_split, items.escape, items.commenters = True, "", ""
    try:
        pairs = [item.split("=", 1) for item in items]
        values = {name.replace("-", "_"): value for name, value in pairs}
    except ValueError:
        raise UsageError(f"system must be NAME=VALUE pairs or a .toml file, not {text!r}") from None
    kinds = written_types(Settings)
    changes = {name: parse(name, kinds.get(name, str), value) for name, value in values.items()}
    return with_plugins(changes)
