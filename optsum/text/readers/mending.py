"""Parts whose kind only their neighbours show, in any format."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, pairwise

from optsum.text.document import UNREADABLE, Kind
from optsum.text.readers.parts import Part
from optsum.text.readers.records import SPEAKER_FIELDS, TIME_FIELDS, name_key

_SAID = ("text", "transcript", "utterance", "dialogue", "speech", "words")
_NUMBERED = re.compile(r"\(?\d{1,2}[.)] .{0,100}[^\W\d]")
_RELATION = re.compile(f"[=<>≤≥≈{UNREADABLE}]")
_FORMULA_CHARACTERS = 200
_PROSE_CHARACTERS = 100


def mended(parts: list[Part]) -> list[Part]:
    return _with_subheadings(list(_tables(_with_formulas(parts))))


def _with_formulas(parts: list[Part]) -> list[Part]:
    """A formula on a line of its own belongs to the sentence that runs up to it, and on."""
    joined: list[Part] = []
    goes_on = False
    for part in parts:
        last = joined[-1] if joined and joined[-1].kind in (Kind.PARAGRAPH, Kind.ITEM) else None
        ending = last.text.rstrip()[-1:] if last else ""
        is_formula = (ending.islower() or ending == ",") and _is_formula(part)
        is_rest = goes_on and part.kind is Kind.PARAGRAPH and part.text.lstrip()[:1].islower()
        if last and (is_formula or is_rest):
            joined[-1] = last._replace(text=f"{last.text} {part.text}")
        else:
            joined.append(part)
        goes_on = is_formula
    return joined


def _is_formula(part: Part) -> bool:
    text = part.text.strip()
    if part.kind not in (Kind.CODE, Kind.PARAGRAPH) or len(text) > _FORMULA_CHARACTERS:
        return False
    return bool(_RELATION.search(text)) and not re.search(r"\n| = |[^\W\d]{4}", text)


def _tables(parts: list[Part]) -> Iterator[Part]:
    """One with a column of speakers is a transcript. A header is nothing without a row."""
    runs = [list(run) for _, run in groupby(parts, lambda part: part.kind is Kind.ROW)]
    for before, run in pairwise([[], *runs]):
        if run[0].kind is not Kind.ROW:
            continue
        header = before[-1] if before and before[-1].kind is Kind.HEADER else None
        if turns := _turns(header, run):
            run[:] = turns
            before[:] = before[:-1] if header else before
        elif header and all(UNREADABLE in row.text for row in run):
            before[-1] = header._replace(kind=Kind.FURNITURE)
    return chain.from_iterable(runs)


def _turns(header: Part | None, rows: list[Part]) -> list[Part]:
    cells = [[cell.strip() for cell in row.text.split("|")] for row in rows]
    names = [name_key(name) for name in header.text.split("|")] if header else _unnamed(cells)
    speaker, time, said = (
        next((name for name in names if name in fields), "")
        for fields in (SPEAKER_FIELDS, TIME_FIELDS, _SAID)
    )
    if not (speaker and said) or any(len(each) != len(names) for each in cells):
        return []
    turns = []
    for row, each in zip(rows, cells, strict=True):
        own = dict(zip(names, each, strict=True))
        who, when = own[speaker].rstrip(": ") or None, own.get(time) or None
        turns.append(row._replace(kind=Kind.TURN, text=own[said], speaker=who, time=when))
    return turns


def _unnamed(cells: list[list[str]]) -> list[str]:
    """Without a header, speakers are names with a colon that come back."""
    firsts = [each[0] for each in cells]
    is_talk = all(name.endswith(":") for name in firsts) and len(set(firsts)) < len(firsts)
    return ["speaker", "text"] if is_talk else []


def _with_subheadings(parts: list[Part]) -> list[Part]:
    """Numbered lines without a stop that stand alone, each above prose."""
    found = [
        at
        for at, (part, below) in enumerate(pairwise(parts))
        if part.kind in (Kind.PARAGRAPH, Kind.ITEM) and _NUMBERED.fullmatch(part.text.strip())
        if below.kind is Kind.PARAGRAPH and len(below.text) > _PROSE_CHARACTERS
        if not at
        or not (parts[at - 1].kind is Kind.ITEM or _NUMBERED.match(parts[at - 1].text))
        or len(parts[at - 1].text) > 2 * _PROSE_CHARACTERS
    ]
    for at in found if len(found) > 1 else ():
        parts[at] = parts[at]._replace(kind=Kind.HEADING, level=6)
    return parts
