"""The paragraphs of text that was wrapped by hand, as in mail or a preformatted page."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from textwrap import dedent

from optsum.text.document import Kind
from optsum.text.readers.parts import Part

_FULL_LINE, _WIDEST_LINE = 50, 100  # The usual widths of wrapping lie between these.
_PROSE_SHARE = 0.7
_END = re.compile(r"[.!?…。！？؟।][\"'”’»)\]*_]*$")
_LABEL = re.compile(r"[*_\[]{0,2}(?:\d[\d:]+\]? )?[^\W\d_a-z][\w.' -]{0,30}[*_]{0,2}:[*_]{0,2}\s")
_MARKER = re.compile(r"\s*(?:[-*•+]\s+|o\s\s+|(?=\(?\d{1,2}[.)]\s+\S))")
_WORD = re.compile(r"[\"'“‘(\[]*[^\W_][\w'’.,%-]*[\"'”’)\].,;:!?]*|.*[^\x00-\u0589].*")
_CODE_LINE = re.compile(r"[{}]\s*$|\);\s*$|^\s*(?:#|//|/\*|\$ |>>> )|\S {4,}\S|\.{5}| = ")
_UNSPACED = re.compile(r"[\u3000-\u9fff\uff00-\uffef]{2}")
# The foot of one page and the head of the next, in a paged text such as an RFC.
_PAGE_TURN = re.compile(r"^.*\[Page \d+\] *(?:\n\s*\S.*|\s*\Z)", re.MULTILINE)
_NUMBERED_HEADING = re.compile(r"\d+((?:\.\d+)*)\.?\s+\S")


def ends_sentence(text: str) -> bool:
    return bool(_END.search(text[-8:].rstrip()))


def join(text: str, following: str) -> str:
    """Two lines as one."""
    closed = _UNSPACED.match(text[-1:] + following[:1]) or following[:1] in ",.;"
    return text + following if closed else f"{text} {following}"


def wraps(lines: Sequence[str], *, is_prose: bool = False) -> list[bool]:
    """For each break in a paragraph, whether it is there only because the line was full."""
    finished = is_prose or not lines[-1].rstrip()[-1:].isalnum()
    return [_is_wrap(line.strip(), after.strip(), finished) for line, after in pairwise(lines)]


def unwrap(lines: Sequence[str]) -> str:
    pieces = [lines[0].strip()]
    for (above, line), wrapped in zip(pairwise(lines), wraps(lines), strict=True):
        last = pieces[-1][-1:]
        is_title = 2 * len(above) < min(len(line), _WIDEST_LINE) and line.lstrip()[0].isupper()
        if is_title or not wrapped:
            pieces.append("\n" + line.strip())
        elif last == "-" and pieces[-1][-2:-1].isalpha():
            pieces.append(line.strip())
        else:
            pieces.append(join(last, line.strip())[len(last) :])
    return "".join(pieces)


def paragraphs(text: str) -> Iterator[Part]:
    """Paragraphs and list items. What is laid out in columns, or is code, stays as it is."""
    for chunk in re.split(r"\n\s*\n", text):
        lines = [line for line in chunk.split("\n") if line.strip()]
        if len(lines) > 1 and 2 * sum(bool(_CODE_LINE.search(each)) for each in lines) > len(lines):
            yield Part(Kind.CODE, dedent(chunk))
        elif lines:
            yield from _items(lines)


def preformatted(text: str) -> list[Part]:
    """Prose if most of it is, and otherwise one block of code."""
    parts: list[Part] = []
    for part in paragraphs(_PAGE_TURN.sub("", text)):
        if parts and part.text[:1].islower() and _is_cut(parts[-1]) and _is_wordy(part):
            parts[-1] = parts[-1]._replace(text=join(parts[-1].text, part.text))
        else:
            parts.append(part)
    prose = sum(len(each.text) for each in parts if _is_wordy(each) and ends_sentence(each.text))
    if prose < 2 * _FULL_LINE or 3 * prose < sum(len(each.text) for each in parts):
        return [Part(Kind.CODE, dedent(text))]
    return [_typed(part) for part in parts]


def _is_wrap(line: str, following: str, finished: bool) -> bool:
    if _LABEL.match(following) and (ends_sentence(line) or _LABEL.match(line)):
        return False
    if line[:2] == line[-2:] == "**" and not following[:1].islower():  # A title in bold.
        return False
    if len(line) < _FULL_LINE:
        return finished
    return finished or len(line) < _WIDEST_LINE or following[:1].islower()


def _items(lines: list[str]) -> Iterator[Part]:
    groups: list[list[str]] = []
    for line in lines:
        # A wrapped sentence may have a dash or a number at the start of a line.
        if groups and not (_MARKER.match(line) and _may_precede_item(groups[-1])):
            groups[-1].append(line)
        else:
            groups.append([line])
    for first, *rest in groups:
        if marker := _MARKER.match(first):
            yield Part(Kind.ITEM, unwrap([first[marker.end() :], *rest]), level=1)
        else:
            yield Part(Kind.PARAGRAPH, unwrap([first, *rest]))


def _may_precede_item(lines: list[str]) -> bool:
    last = lines[-1].rstrip()
    return bool(_MARKER.match(lines[0])) or len(last) < _FULL_LINE or not last[-1].isalnum()


def _is_wordy(part: Part) -> bool:
    words = part.text.split()
    plain = sum(bool(_WORD.fullmatch(word)) for word in words)
    is_code = part.kind is Kind.CODE or _CODE_LINE.match(part.text)
    return not is_code and plain >= _PROSE_SHARE * len(words)


def _is_cut(part: Part) -> bool:
    last = part.text[-1:]
    return (
        _FULL_LINE < len(part.text) < 2000 and (last.isalnum() or last == ",") and _is_wordy(part)
    )


def _typed(part: Part) -> Part:
    text = part.text
    if ends_sentence(text):
        return part
    if not _is_wordy(part):
        return Part(Kind.CODE, text)
    if len(text) < _FULL_LINE and "\n" not in text and text[-1:].isalnum():
        if number := _NUMBERED_HEADING.match(text):
            return Part(Kind.HEADING, text, level=1 + number[1].count("."))
        if part.kind is Kind.PARAGRAPH and text[0].isupper():
            return Part(Kind.HEADING, text, level=1)
    return part
