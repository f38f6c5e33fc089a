"""Blocks that plain text marks beyond doubt: code, tables, headings, references and logs."""

import re
from collections.abc import Iterator

from optsum.text.document import Block, Kind
from optsum.text.patterns import compiled

_MARKED = re.compile(
    r"""\n(?:
        [ ]{0,8}(?P<fence>`{3,}|~{3,})(?P<info>[\w+\#. -]{0,30})\r?\n
            (?P<code>(?:(?![ ]{0,8}(?P=fence)).*\n)*+)[ ]{0,8}(?P=fence)[`~]*
      | (?P<depth>\#{1,6}|={2,6})[ ]+(?P<heading>[^\s\#=][^\r\n]{0,200})(?=[\r\n])
      | (?P<header>\|.*\|)[ \r]*\n\|[ :|-]{3,}\r?(?P<rows>(?:\n\|.*)+)
    )""",
    re.VERBOSE,
)
# Three or more lines of three or more short cells, between tabs or runs of spaces.
_CELL = r"\S{1,30}+(?:[ ]\S{1,30}+){0,4}+"
_GAP = r"(?:[ ]*\t[ \t]*+|[ ]{2,}+)"
_COLUMNS = rf"(?:\n[ ]*+{_CELL}(?:(?<![.,:;]){_GAP}{_CELL}){{2,}}+[ \r]*+(?=\n)){{3,}}"
_REFERENCES = re.compile(r"\n(?:References|REFERENCES|Bibliography|Works Cited):?[ \r]*\n")
_YEAR = r"\b(?:1[89]|20)\d\d[a-z]?\b"
_ENTRY_CHARACTERS = 250  # A list of references has a year at least this often.
_ROW = re.compile(r"\S.*\S")
LOG_LINE = re.compile(
    r"""^\[?(?:\d{4}[-/]\d\d[-/]\d\d[ T]|[A-Z][a-z]{2}[ ]+\d\d?[ ])\d\d:\d\d:\d\d
      | ^[\w.:-]{3,60}[ ]\S+[ ]\S+[ ]\[\d\d/\w{3}/\d{4}:
      | ^\[?(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|CRITICAL)[\]: ]""",
    re.VERBOSE | re.MULTILINE,
)
_LOG_HEAD = 2000  # Characters that tell a log from prose.


def marked_blocks(text: str) -> list[Block]:
    """The marked blocks, with the stretches of prose between them. None if nothing is marked."""
    blocks: list[Block] = []
    done = 0
    lines = f"\n{text}\n"
    found = [(match, list(_blocks_of(match))) for match in _MARKED.finditer(lines)]
    if "\t" in text or "   " in text:
        found += [(match, _table(match)) for match in compiled(_COLUMNS).finditer(lines)]
    for match, own in sorted(found, key=lambda each: each[0].start()):
        if own and match.start() >= done:
            blocks += [Block(Kind.PARAGRAPH, done, match.start()), *own]
            done = min(match.end() - 1, len(text))
    entries = _references(text, done)
    end = entries[0].start if entries else len(text)
    return [*blocks, Block(Kind.PARAGRAPH, done, end), *entries] if blocks or entries else []


def _table(match: re.Match[str]) -> list[Block]:
    """Rows under a header, if all have as many cells, and figures among them."""
    header, *rows = _ROW.finditer(match.string, *match.span())
    sizes = {len(re.findall(_GAP, row[0])) for row in (header, *rows)}
    if len(sizes) > 1 or not all(re.search(r"\d", row[0]) for row in rows):
        return []
    kinds = [Kind.ROW if re.search(r"\s\d(?!\d{3}\b)", header[0]) else Kind.HEADER]
    kinds += [Kind.ROW] * len(rows)
    return [
        Block(kind, row.start() - 1, row.end() - 1)
        for kind, row in zip(kinds, (header, *rows), strict=True)
    ]


def _references(text: str, start: int) -> list[Block]:
    """The lines from a heading that names them to the end, if they are full of years."""
    if not (heading := _REFERENCES.search(text, max(start, len(text) // 4))):
        return []
    if (
        len(compiled(_YEAR).findall(text, heading.end())) * _ENTRY_CHARACTERS
        < len(text) - heading.end()
    ):
        return []
    return [Block(Kind.REFERENCE, *line.span()) for line in _ROW.finditer(text, heading.start())]


def log_blocks(text: str) -> list[Block]:
    """Each line as code, if most of the first lines open with a time or a level."""
    if not LOG_LINE.match(text):
        return []
    head = text[:_LOG_HEAD]
    if len(LOG_LINE.findall(head)) < max(2, head.count("\n") / 3):
        return []
    return [Block(Kind.CODE, *line.span()) for line in re.finditer(r"[^\r\n]+", text)]


def _blocks_of(match: re.Match[str]) -> Iterator[Block]:
    """A match's blocks. It counts places from the line feed that was put before the text."""
    if match["fence"]:
        start = match.start("code") - 1
        language = match["info"].strip().partition(" ")[0]
        yield Block(Kind.CODE, start, start + len(match["code"].rstrip()), language=language)
    elif match["depth"]:
        start = match.start("heading") - 1
        end = start + len(re.sub(r" [ #=]*$", "", match["heading"]))
        yield Block(Kind.HEADING, start, end, level=len(match["depth"]))
    else:
        yield Block(Kind.HEADER, match.start("header") - 1, match.end("header") - 1)
        for row in _ROW.finditer(match.string, *match.span("rows")):
            yield Block(Kind.ROW, row.start() - 1, row.end() - 1)
