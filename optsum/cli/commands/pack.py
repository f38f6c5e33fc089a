"""`optsum pack`."""

from typing import Literal

from optsum.cli.commands.summarize import describe, record
from optsum.cli.terminal import progress, show, show_json, status
from optsum.pack_settings import PackSettings
from optsum.text.readers import Reading, read_paths


def pack(
    *paths: str, format: Literal["text", "json"] = "text", reading: Reading, settings: PackSettings
) -> None:
    """Fit documents into a language model's budget, so that the answer to a query stays in.

    Example: optsum pack instances/flood --query "How many homes were flooded?" --words 80

    Args:
        paths: Files and folders. With none, or with -, standard input.
        format: JSON adds each sentence's source, span and contribution, and the proof.
    """
    from optsum.summary.packing.context import packed

    with progress("reading") as report:
        documents = read_paths(paths, reading, report)
    with progress("packing"):
        context = packed(documents, settings)
    if format == "json":
        show_json(record(context))
    else:
        show(context.text)
    status(describe(context))
