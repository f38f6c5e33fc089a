"""Jupyter notebooks: their text and code cells, without what the code printed."""

import json
from collections.abc import Iterator
from html import escape
from typing import Any

from optsum.errors import InputError
from optsum.text.document import Document
from optsum.text.readers.markup.finishing import finish
from optsum.text.readers.markup.markdown import as_html
from optsum.text.readers.markup.tree import as_shown, parse
from optsum.text.readers.markup.walk import parts_of
from optsum.text.readers.plain import tidy
from optsum.text.readers.source import Source


def read_notebook(source: Source) -> Iterator[Document]:
    try:
        notebook = json.loads(source.text)
        sheets = notebook.get("worksheets", [notebook])  # Version 3 has these.
        cells = [_as_html(cell) for sheet in sheets for cell in sheet["cells"]]
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError("not a Jupyter notebook, or a damaged one") from None
    # Each cell is parsed alone, so that a tag left open in one cannot reach into the next.
    parts = [part for cell in cells for part in parts_of(as_shown(parse(cell)))]
    yield finish([part._replace(line=None) for part in parts], name=source.name)


def _as_html(cell: dict[str, Any]) -> str:
    text = tidy("".join(cell.get("source") or cell.get("input") or ""))
    match cell["cell_type"]:
        case "markdown":
            return as_html(text)
        case "heading":
            return as_html(f"{'#' * min(cell['level'], 6)} {text}")
        case "code":
            return f"<pre><code>{escape(text)}</code></pre>"
    return ""
