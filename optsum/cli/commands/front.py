"""`optsum front`."""

from typing import Annotated, Literal

from optsum.cli.options import Flag, without
from optsum.cli.tables import Export, ReportPath, inputs, protect, show_table, write_report
from optsum.cli.terminal import progress, show
from optsum.errors import UsageError
from optsum.settings import Settings
from optsum.text.readers import Reading


def front(
    *paths: str,
    length: Flag = False,
    points: int | None = None,
    method: Literal["exact", "nsga2", "both"] = "exact",
    effort: float = 5,
    export: Export = None,
    report: ReportPath = None,
    reading: Reading,
    settings: Annotated[Settings, without("solver", "evaluations", "cover")],
) -> None:
    """Find every summary that no other beats in both benefit and redundancy, and prove it.

    Example: optsum front instances/flood --words 80 --report front.html

    Args:
        paths: Documents, which are summarized together; or one instance file.
        length: Make length a third axis.
        points: At most this many, spread over the front.
        method: NSGA-II proves nothing. With both, it is measured against the exact front.
        effort: The work to stop at, counted in units of about a second.
        export: Write the points, with their text, to this file.
        report: Also write a page on which a reader picks a point and sees its summary.
    """
    from optsum.problem.instance import Instance
    from optsum.studies.corpora.cases import gather_cases
    from optsum.studies.front import front

    protect(paths, export, report)
    with progress("reading"):
        case, *others = gather_cases(inputs(paths), reading, join_folders=True)
    if others:
        raise UsageError(f"a front is that of one problem, and these paths hold {1 + len(others)}")
    source = case.source if isinstance(case.source, Instance) else case.source.documents
    with progress("searching"):
        result = front(
            source, length=length, points=points, method=method, effort=effort, **settings.changed()
        )
    write_report(result, report)
    show_table(result, export)
    if result.rival is not None:
        share = result.rival.hypervolume(result)
        show(f"\nNSGA-II: {len(result.rival)} points, with {share:.2%} of the hypervolume")
