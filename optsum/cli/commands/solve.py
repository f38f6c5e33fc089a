"""`optsum solve`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from optsum.cli.options import SEARCH, only
from optsum.cli.searching import search_progress
from optsum.cli.tables import protect
from optsum.cli.terminal import one_line, progress, show, show_json, status
from optsum.errors import InputError, check_count
from optsum.settings import Settings

if TYPE_CHECKING:
    from optsum.problem import Result

FORMAT_VERSION = 1


def solve(
    path: Path,
    /,
    *,
    format: Literal["text", "json"] = "text",
    best: int | None = None,
    export: Path | None = None,
    settings: Annotated[Settings, only(*SEARCH)],
) -> None:
    """Solve an instance file, and print the chosen items: their numbers, and their text if known.

    Example: optsum solve instances/problems/mcmr.json --solver pso:particles=50

    Args:
        path: An instance file, such as `optsum build` writes.
        format: JSON adds the value, the bound and the work done.
        best: List this many different selections, best first. JSON then takes one line each.
        export: Write the linear model to this .lp or .mps file, and do not solve it.
    """
    from optsum import solvers
    from optsum.problem.instance import read_instance
    from optsum.solvers.ranking import solve_best

    if best is not None:
        check_count(best, "best", least=1)
    protect([str(path)], export)
    with progress("reading"):
        instance = read_instance(path)
    if export is not None:
        from optsum.solvers.ilp import write_model

        with progress("writing"):
            write_model(instance.problem, export)
        status(f"wrote {export}")
        return
    search = {name: getattr(settings, name) for name in SEARCH}
    if best is not None:
        with progress("searching"):
            results = solve_best(instance.problem, best, **search)
    else:
        with search_progress() as callback:
            results = [solvers.solve(instance.problem, callback=callback, **search)]
    for result in results:
        if format == "json":
            show_json(_record(result, instance.sentences), indent=None if best else 2)
        if result.status in ("infeasible", "unknown"):
            raise InputError(f"{path}: {result}")
        if format == "text":
            show(_listed(result.selected, instance.sentences, spaced=bool(best)))
        status(str(result))


def _listed(selected: Sequence[int], sentences: Sequence[str] | None, *, spaced: bool) -> str:
    if sentences is None:
        return " ".join(map(str, selected))
    lines = "\n".join(f"{item}\t{one_line(sentences[item])}" for item in selected)
    return f"{lines}\n" if spaced else lines


def _record(result: "Result", sentences: Sequence[str] | None) -> dict[str, Any]:
    names = (
        "status",
        "cause",
        "value",
        "bound",
        "gap",
        "seconds",
        "solver",
        "nodes",
        "evaluations",
    )
    return {
        "version": FORMAT_VERSION,
        "selected": result.selected,
        "sentences": sentences and [sentences[item] for item in result.selected],
        **{name: getattr(result, name) for name in names},
    }
