"""From the parts of any markup to its document."""

import re
from collections.abc import Iterator
from typing import Any

from optsum.text.document import Document, Kind
from optsum.text.readers.parts import Part, assemble

_REFERENCES = re.compile(
    r"(?i)[\d. ]*(?:(?:normative |informative |notes and )?references|bibliography"
    r"|(?:works|literature) cited|further reading|see also|external links|literatur(?:verzeichnis)?"
    r"|einzelnachweise|références|bibliographie|referencias|bibliograf[ií]a|referências"
    r"|参考文献|литература|список литературы):?"
)
_ENTRY = re.compile(r"^\[|\b(?:1[6-9]|20)\d\d[a-z]?\b|https?://|\bdoi\b")
_THANKS = re.compile(r"(?i)[\d. ]*(?:acknowledge?ments?|copyright notice|status of this memo)")


def finish(parts: list[Part], *, title: str | None = None, **about: Any) -> Document:
    """With back matter typed by its heading. An opening heading is the title if there is none."""
    if not title:
        first = next((part for part in parts if part.kind is not Kind.FURNITURE), None)
        title = first.text if first and (first.kind, first.level) == (Kind.HEADING, 1) else ""
    typed = (part for section in _sections(parts) for part in _typed(section))
    return assemble(typed, title=" ".join(title.split()) or None, **about)


def _sections(parts: list[Part]) -> Iterator[list[Part]]:
    starts = [at for at, part in enumerate(parts) if at == 0 or part.kind is Kind.HEADING]
    for start, end in zip(starts, [*starts[1:], len(parts)], strict=False):
        yield parts[start:end]


def _typed(section: list[Part]) -> list[Part]:
    heading, *body = section
    if heading.kind is not Kind.HEADING:
        return section
    if _THANKS.fullmatch(heading.text) and len(body) < 5:
        kind = Kind.FURNITURE
    elif _REFERENCES.fullmatch(heading.text) and 2 * sum(map(_is_entry, body)) > len(body):
        kind = Kind.REFERENCE  # A manual may have a chapter of prose by that name.
    else:
        return section
    return [heading, *(part._replace(kind=kind, level=0) for part in body)]


def _is_entry(part: Part) -> bool:
    return part.kind not in (Kind.PARAGRAPH, Kind.CODE) or bool(_ENTRY.search(part.text))
