"""`optsum contrast`."""

from typing import Literal

from optsum.cli.terminal import progress, show, show_json
from optsum.text.readers import Reading, read_paths


def contrast(
    *paths: str,
    query: str | None = None,
    language: str | None = None,
    format: Literal["text", "json"] = "text",
    reading: Reading,
) -> None:
    """Show what documents share, where they differ, and the figures that they dispute.

    Example: optsum contrast instances/flood --query levee

    Args:
        paths: Files and folders that hold two documents or more.
        query: The topic to compare them on. Default: their weightiest words.
        language: An ISO 639-1 code, such as de. Detected if not given.
        format: JSON adds each sentence's span.
    """
    from optsum.studies.contrast import contrast

    with progress("reading") as report:
        found = contrast(read_paths(paths, reading, report), query=query, language=language)
    if format == "json":
        show_json(found.to_dict())
    else:
        show(str(found))
