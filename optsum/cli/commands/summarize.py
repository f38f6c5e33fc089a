"""`optsum summarize`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal

from optsum.cli.options import Flag
from optsum.cli.searching import search_progress
from optsum.cli.terminal import log, one_line, progress, show, show_json, status
from optsum.errors import InputError, UsageError
from optsum.settings import Settings
from optsum.text.readers import Document, Reading, read_each, read_paths

if TYPE_CHECKING:
    from optsum.summary import Summary


def summarize(
    *paths: str,
    format: Literal["text", "json", "html"] = "text",
    cite: Flag = False,
    each: Flag = False,
    reading: Reading,
    settings: Settings,
) -> None:
    """Print the best summary of some documents, and say how close to the optimum it is.

    Example: optsum summarize instances/flood --words 60 --cite

    Args:
        paths: Files and folders. With none, or with -, standard input.
        format: JSON adds each sentence's source, span and contribution, and the proof. HTML is a
            page that shows the summary in its sources, and why each sentence won or lost.
        cite: Put each sentence on a line of its own, with its file, page or line, and section.
        each: Summarize every file on its own. JSON then takes one line a file.
    """
    if each and format == "html":
        raise UsageError("html is one page for one summary, so it does not go with --each")
    if not each:
        with progress("reading") as report:
            documents = read_paths(paths, reading, report)
        summary = _summarize(documents, settings)
        if format == "json":
            show_json(record(summary))
        elif format == "html":
            from optsum.reports import pages

            with progress("trying the runners-up"):
                page = pages.report(summary)
            show(page.html)
        else:
            show(_cited(summary, settings) if cite else summary.text)
        status(describe(summary))
        return
    for name, documents in _each_file(paths, reading):
        try:
            summary = _summarize(documents, settings)
        except InputError as error:
            log.error("%s: %s", name, error)
            continue
        if format == "json":
            show_json({"file": name, **record(summary)}, indent=None)
        else:
            show(f"==> {one_line(name)} <==")
            show((_cited(summary, settings) if cite else summary.text) + "\n")
        status(f"{name}: {describe(summary)}")


def _each_file(paths: tuple[str, ...], reading: Reading) -> Iterator[tuple[str, list[Document]]]:
    files = read_each(paths, reading, go_on=True)
    while True:
        with progress("reading"):
            found = next(files, None)
        if found is None:
            return
        yield found


def _summarize(documents: list[Document], settings: Settings) -> "Summary":
    from optsum.summary import Prepared
    from optsum.summary.finishing import finish

    with progress("analyzing"):
        task = Prepared(documents).task(settings)
    with search_progress() as callback:
        summary = finish(task, callback=callback)
    if settings.relevance is not None:
        from optsum.studies.contrast import remarks

        for line in remarks(documents, settings):
            status(line)
    return summary


def _cited(summary: "Summary", settings: Settings) -> str:
    lines = []
    for each in summary.sentences:
        labels = filter(None, [str(each.date) if settings.order == "time" else None, each.speaker])
        lines.append(": ".join([*labels, f"{each.shown} [{one_line(each.cite())}]"]))
    return "\n".join(lines)


def record(summary: "Summary") -> dict[str, Any]:
    found = summary.to_dict()
    for sentence in found["sentences"]:
        sentence.setdefault("page", None)
    return found | {"documents": [document.name for document in summary.documents]}


def describe(summary: "Summary") -> str:
    used = (f"{summary.lengths[unit]} of {cap} {unit}" for unit, cap in summary.caps.items())
    return summary.why_empty or "; ".join([str(summary.result), *used])
