"""Blocks that plain text marks beyond doubt: fenced code, tables, headings and a log's lines."""

import re
from collections.abc import Iterator

from optsum.text.document import Block, Kind

_MARKED = re.compile(
    r"""\n(?:
        [ ]{0,8}(?P<fence>`{3,}|~{3,})[\w+\#. -]{0,30}\r?\n
            (?P<code>(?:(?![ ]{0,8}(?P=fence)).*\n)*+)[ ]{0,8}(?P=fence)[`~]*
      | (?P<depth>\#{1,6}|={2,6})[ ]+(?P<heading>[^\s\#=][^\r\n]{0,200})(?=[\r\n])
      | (?P<header>\|.*\|)[ \r]*\n\|[ :|-]{3,}\r?(?P<rows>(?:\n\|.*)+)
    )""",
    re.VERBOSE,
)
_ROW = re.compile(r"\S.*\S")
LOG_LINE = re.compile(
    r"""^\[?(?:\d{4}[-/]\d\d[-/]\d\d[ T]|[A-Z][a-z]{2}[ ]+\d\d?[ ])\d\d:\d\d:\d\d
      | ^\[?(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|CRITICAL)[\]: ]""",
    re.VERBOSE | re.MULTILINE,
)
_LOG_HEAD = 2000  # Characters that tell a log from prose.


def marked_blocks(text: str) -> list[Block]:
    """The marked blocks, with the stretches of prose between them. None if nothing is marked."""
    blocks: list[Block] = []
    done = 0
    for match in _MARKED.finditer(f"\n{text}\n"):
        blocks.append(Block(Kind.PARAGRAPH, done, match.start()))
        blocks += _blocks_of(match)
        done = min(match.end() - 1, len(text))
    return [*blocks, Block(Kind.PARAGRAPH, done, len(text))] if blocks else []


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
        yield Block(Kind.CODE, start, start + len(match["code"].rstrip()))
    elif match["depth"]:
        start = match.start("heading") - 1
        end = start + len(re.sub(r" [ #=]*$", "", match["heading"]))
        yield Block(Kind.HEADING, start, end, level=len(match["depth"]))
    else:
        yield Block(Kind.HEADER, match.start("header") - 1, match.end("header") - 1)
        for row in _ROW.finditer(match.string, *match.span("rows")):
            yield Block(Kind.ROW, row.start() - 1, row.end() - 1)
