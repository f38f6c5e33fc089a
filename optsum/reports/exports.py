"""A study's tables and figures as files for a paper."""

import os
from pathlib import Path
from typing import Any

from optsum.reports.contents import contents
from optsum.reports.svg import figure_bytes
from optsum.support.files import write_atomically


def export(result: Any, folder: str | os.PathLike[str]) -> None:
    """Write each table of its page as CSV, Markdown and LaTeX, and each figure as SVG and PDF."""
    _, exhibits = contents(result)
    Path(folder).mkdir(parents=True, exist_ok=True)
    for each in exhibits:
        if each.table is not None:
            for suffix in ("csv",) if each.folded else ("csv", "md", "tex"):
                each.table.write(Path(folder, f"{each.name}.{suffix}"))
        if each.draw is not None:
            for suffix in ("svg", "pdf"):
                with write_atomically(Path(folder, f"{each.name}.{suffix}")) as temporary:
                    temporary.write_bytes(figure_bytes(each.draw, each.name, suffix))
