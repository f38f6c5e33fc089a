"""From the parts of any markup to its document."""

import re
from collections.abc import Iterator
from typing import Any

from optsum.text.document import Document, Kind
from optsum.text.readers.mending import mended
from optsum.text.readers.parts import Part, assemble

_REFERENCES = re.compile(
    r"(?i)[\d. ]*(?:(?:normative |informative |notes and )?references|bibliography"
    r"|(?:works|literature) cited|further reading|see also|external links|literatur(?:verzeichnis)?"
    r"|einzelnachweise|références|bibliographie|referencias|bibliograf[ií]a|referências"
    r"|参考文献|литература|список литературы):?"
)
_ENTRY = re.compile(r"^\[|\b(?:1[6-9]|20)\d\d[a-z]?\b|https?://|\bdoi\b")
_MORE_STORIES = re.compile(
    r"(?i)(?:(?:related|more|other|top|latest|recommended) (?:stories|articles|news|posts)"
    r"|related|read (?:more|next)|most (?:read|popular)|more (?:on|from) .{1,30}|you m\w+ also like"
    r"|mehr zum thema|lesen sie auch|(?:à )?lire aussi|sur le même sujet|noticias relacionadas"
    r"|leia também|leggi anche|читайте также|相关(?:文章|新闻|阅读)|関連記事):?"
)
_THANKS = re.compile(r"(?i)[\d. ]*(?:acknowledge?ments?|copyright notice|status of this memo)")


def finish(parts: list[Part], *, title: str | None = None, **about: Any) -> Document:
    """With back matter typed by its heading. An opening heading is the title if there is none."""
    if not title:
        first = next((part for part in parts if part.kind is not Kind.FURNITURE), None)
        title = first.text if first and (first.kind, first.level) == (Kind.HEADING, 1) else ""
    typed = (part for section in _sections(mended(parts)) for part in _typed(section))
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
    elif _MORE_STORIES.fullmatch(heading.text) and body and body[0].kind is Kind.FURNITURE:
        return [part._replace(kind=Kind.FURNITURE, level=0) for part in section]  # It is a link.
    elif _REFERENCES.fullmatch(heading.text) and 2 * sum(map(_is_entry, body)) > len(body):
        kind = Kind.REFERENCE  # A manual may have a chapter of prose by that name.
    else:
        return section
    return [heading, *(p if p.kind is Kind.NOTE else p._replace(kind=kind, level=0) for p in body)]


def _is_entry(part: Part) -> bool:
    return part.kind not in (Kind.PARAGRAPH, Kind.CODE) or bool(_ENTRY.search(part.text))
