"""`optsum build`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from optsum.cli.options import SEARCH, without
from optsum.cli.tables import protect
from optsum.cli.terminal import progress, status
from optsum.errors import UsageError
from optsum.settings import Settings
from optsum.text.readers import Reading, read_paths

_MODELS = (".lp", ".mps")


def build(
    *paths: str,
    output: Annotated[Path, Parameter(alias="-o")],
    reading: Reading,
    settings: Annotated[Settings, without(*SEARCH, "cover")],
) -> None:
    """Write the problem that some documents pose, for `optsum solve` or another solver.

    Example: optsum build instances/flood --words 60 --output flood.json

    Args:
        paths: Files and folders. With none, or with -, standard input.
        output: An instance file (.json), or a linear model (.lp or .mps).
    """
    from optsum.problem.instance import Instance, write_instance
    from optsum.summary import Prepared

    if settings.cover is not None:
        raise UsageError("cover is a series of problems, not one; give a cap such as words")
    if output.suffix.lower() not in ("", ".json", *_MODELS):
        raise UsageError(f"output must end in .json, .lp or .mps, not {output.suffix}")
    protect(paths, output)
    with progress("reading") as report:
        documents = read_paths(paths, reading, report)
        report("analyzing")
        task = Prepared(documents).task(settings)
        report("writing")
        if output.suffix.lower() in _MODELS:
            from optsum.solvers.ilp import write_model

            write_model(task.problem, output)
        else:
            about = {"objective": settings.objective_name, "caps": task.caps}
            pieces = [task.candidates.piece(item) for item in range(task.problem.size)]
            needs = [*task.problem.requires_any, *task.candidates.labelled()]
            problem = task.problem.replace(requires_any=needs)
            write_instance(Instance(problem, pieces, about=about), output)
    status(f"wrote {output}: {task.problem.size} items, objective {settings.objective_name}")
