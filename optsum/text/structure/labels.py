"""The ways in which transcripts and chats write who speaks, and when."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from optsum.text.patterns import compiled

_CLOCK = r"\d{1,2}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,3})?(?:\s?[AaPp][Mm])?"
_TIME = rf"(?:\d{{1,4}}[./-]\d\d?[./-]\d{{1,4}}[, T]{{1,2}})?{_CLOCK}"
_STAMP = rf"[\[(]?(?P<time>{_TIME})(?:[ ]?(?:[-–]|-->)[ ]?{_CLOCK})?[\])]?"
_ASIDE = r"\((?!\d)(?:[^\n()]|\([^\n()]{0,99}+\)){1,160}+\)"  # An office or a constituency.
_NAME = r"[^\s:：\d\[(<][^\n:：\[(]{0,79}+" + f"(?:{_ASIDE}[ ]?){{0,2}}"
_CAPITALIZED = r"[A-ZÀ-ÞА-Я][\w.'’-]{0,24}+(?:[ ](?:[A-ZÀ-ÞА-Я\d][\w.'’-]{0,24}+|van|von|de)){0,3}"
_OFFICE = r"(?:M[rRsS][sS]?\.|D[rR]\.|The|Senator|Chair(?:man|woman)?|Secretary|General|Judge)"
_END = r"[ \r]*\n"


class Style(NamedTuple):
    signs: str
    """A text has one of these if it has such labels."""
    pattern: str
    is_plain: bool
    """False if headings or ordinary lines have this form as well."""
    is_timed: bool
    """True if every such label has a time."""


def _style(signs: str, pattern: str, *, is_plain: bool = True, is_timed: bool = False) -> Style:
    return Style(signs, rf"(?x)\n[ \t]{{0,8}}+{pattern}", is_plain, is_timed)


# "Ann: ", "[0:03] Ann: ", "3/1/24, 10:15 - Ann: ", "Ann (0:03): ", "- **Ann:** "
COLON = _style(
    ":：",
    rf"""(?=[^\n:：]{{0,300}}+[:：])(?P<bullet>(?:[-*•]|\d{{1,3}}\.)[ ])?
        (?:{_STAMP}(?:[ \t]+(?:-[ ])?|\r?\n))?(?P<name>{_NAME})(?:[\[(](?P<later>{_TIME})[\])])?
        (?::(?:\*\*)?(?:[ ][\[(](?P<last>{_TIME})[\])])?\s|：|:(?=[A-Z][a-z ]))""",
)
# "CHAIR LUND. ", "Senator Lund. " or "Q. ", as hearings and plays have it.
STOP = _style(
    ".",
    rf"""(?P<name>(?:{_OFFICE}[ ])?[A-Z]{{3,20}}(?:[ '-][A-Z]{{2,20}}){{0,2}}
        |{_OFFICE}[ ][A-Z][\w'-]{{2,20}}+|[QA])\.[ \t]{{1,8}}(?=[A-Z][a-z ,'’])""",
)
_STYLES = (
    COLON,
    STOP,
    # "0:03 --> 0:08", and "Ann" on the next line.
    _style(">", rf"(?P<time>{_TIME})[ ]-->[ ]{_CLOCK}{_END}(?P<name>{_NAME})\n", is_timed=True),
    # "Ann  0:03", "Ann [10:15 AM]" or "Ann — Today at 10:15" on a line of its own.
    _style(
        ":",
        rf"""(?=[^\n:]{{0,70}}+:\d)(?P<name>[^\s\d][^\n:]{{0,39}}?)
            (?:[ ][-–—|](?:[ ]\w+day[ ]at)?)?[ \t]+{_STAMP}{_END}""",
        is_timed=True,
    ),
    # "[10:15] <ann> "
    _style(">", rf"(?:{_STAMP}[ ])?<[ @+]?(?P<name>[\w.|^`-]{{2,20}})>[ ]"),
    # "[Ann] " or "[0:03] [Ann]: "
    _style(
        "[",
        rf"(?:{_STAMP}[ \t]+)?\[(?P<name>[^\W\d][^\n\[\]]{{0,39}})\]:?[ ](?!{_CLOCK})",
        is_plain=False,
    ),
    # "0:03 Ann" on a line of its own, or on two.
    _style(
        ":",
        rf"{_STAMP}\s{{1,3}}(?:-[ ])?(?P<name>{_CAPITALIZED}){_END}",
        is_plain=False,
        is_timed=True,
    ),
    # "Ann Lund" or "Ann Lund -- Treasurer" on a line of its own; "Ann - " before her words.
    _style(
        "\n",
        rf"""(?!(?:The|An?|At|In|On|He|She|It|I|We|They|And|But)\s*\n)
        (?P<name>{_CAPITALIZED})(?<!\.)(?:
            (?:(?:[ ](?:--?|[–—])|,)[ ][A-Z][^\n.?!]{{0,60}}+(?<![a-z][ ][a-z]))?{_END}
            (?:\s?{_STAMP}{_END})?
          | [ ](?:--?|[–—])[ ] | \t)""",
        is_plain=False,
    ),
)
_INSIDE = rf"""[.?!…]["”]?[ ](?P<name>{_CAPITALIZED})\Z"""
_ADDRESSED = re.compile(r"From\s+(.+?)\s+[Tt]o\s.+")  # The chat of a video call.
# Labels that name a part of the text, and not a person.
_PART = re.compile(
    r"(?:note|nb|tip|hint|warning|caution|important|example|source|photo|image|advertisement"
    r"|credit|caption|updated?|related|read(?: more)?|see also|watch|video|figure|fig\.?"
    r"|table|step|chapter|section|part|article|title|date|time|from|to|cc|sent|subject|re|pros|cons"
    r"|http|args|parameter|return|raise|input|output|proof|theorem|lemma|definition|present|absent"
    r"|attendee|action|decision|location|agenda|background|objective|aim|method|result|finding"
    r"|conclusion|summary|abstract|introduction|discussion|problem|solution|exercise|ingredient"
    r"|usage|description|what|why|improvement|added|changed|fixed|removed"
    r"|(?:bug ?)?fixe|(?:new )?feature|remarque|hinweis|quelle|nota)s?\b[\s\d.]*",
    re.IGNORECASE,
)
_CLAUSE = re.compile(
    r"\b(?:i|we|you|he|she|it|they|this|that|these|here|there|my|our|is|are|was|were|be|has|have"
    r"|do|does|not|said|says|follows?|following|so|but|if|what|why|how|ich|wir|ist|sind|je|nous"
    r"|est|sont)\b",
    re.IGNORECASE,
)
# Punctuation that no name has, and the lines of programs.
_NO_NAME = re.compile(
    r"""[!?;"“”，。=<{`]|[|#]\s|^[-•'.|)]|Error$|^(?:try|else|except|finally|Traceback)\b"""
)
_ROLE = re.compile(
    r"\b(?:member|speaker|participant|voice|man|woman|guest|caller|student|witness|officer"
    r"|manager|director|minist(?:er|re)|président|counsel|head of|chair)e?s?\b",
    re.IGNORECASE,
)
_PARTICLES = {"van", "von", "de", "der", "den", "la", "le", "al", "bin", "of", "the", "for", "and"}


class Likeness(IntEnum):
    """How much a label looks like a speaker."""

    CLAUSE = 0
    PART = 1
    PHRASE = 2
    NAME = 3


class Label(NamedTuple):
    start: int
    end: int
    speaker: str
    time: str | None
    likeness: Likeness
    is_item: bool = False


def possible_styles(text: str) -> list[Style]:
    """Those whose signs the text has. To look for a sign is quicker than to try every line."""
    has_times = ":" in text and re.search(r":\d", text)
    styles = (style for style in _STYLES if has_times or not style.is_timed)
    return [style for style in styles if any(map(text.__contains__, style.signs))]


def labels_in(lines: str, style: Style) -> Iterator[Label]:
    """`lines` is the text after a line feed, which the labels' places do not count."""
    search = compiled(style.pattern).search
    match = search(lines)
    while match:
        parts = match.groupdict()
        name, likeness = _speaker(parts["name"])
        if likeness:
            time = parts.get("time") or parts.get("later") or parts.get("last")
            yield Label(
                match.start(), match.end() - 1, name, time, likeness, bool(parts.get("bullet"))
            )
        match = search(lines, match.end() - 1)  # Its last line feed may open the next.


def labels_inside_lines(text: str, known: list[Label]) -> Iterator[Label]:
    """Those that follow a sentence on its line, where the line breaks have been lost."""
    if text.count(": ") <= len(known):
        return
    ends, search = {label.end for label in known}, compiled(_INSIDE).search
    for colon in re.finditer(": ", text):
        at = colon.start()
        if colon.end() not in ends and (match := search(text, max(at - 50, 0), at)):
            name, likeness = _speaker(match["name"])
            if likeness is Likeness.NAME:
                yield Label(match.start("name"), colon.end(), name, None, likeness)


def is_clause(label: str) -> bool:
    """Whether the words before a colon are part of what is said."""
    return _speaker(label)[1] is Likeness.CLAUSE


@lru_cache(1024)
def _speaker(label: str) -> tuple[str, Likeness]:
    name = label.strip(" \t\r*>")
    name = addressed[1] if (addressed := _ADDRESSED.fullmatch(name)) else name
    words = name.partition("(")[0].split()
    if _PART.fullmatch(name):
        return name, Likeness.PART
    small = sum(word[0].islower() and word not in _PARTICLES for word in words[1:])
    is_unspaced = len(words) == 1 and len(name) > 8 and "\u2e80" <= name[0] <= "\u9fff"
    if not 0 < len(words) <= (5 if small else 10) or is_unspaced or _NO_NAME.search(name):
        return name, Likeness.CLAUSE
    if small and _CLAUSE.search(name):
        return name, Likeness.CLAUSE
    return name, Likeness.PHRASE if small and not _ROLE.search(name) else Likeness.NAME
