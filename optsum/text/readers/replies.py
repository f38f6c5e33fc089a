"""Which lines of a message its sender wrote, and which are quoted or only a signature."""

import re

from optsum.text.document import Kind

_WROTE = re.compile(
    r"(?:On|Am|Le|El|Il|Op|Em|Den|W dniu)\b.*\d.*\b(?:wrote|schrieb|a écrit|escribió|ha scritto"
    r"|schreef|escreveu|skrev|napisał)\b[^:]{0,120}:"
    r"|.{0,200}@.{0,80}(?:wrote|writes|пишет|写道)[:：]|.{0,40}\d:\d\d.{0,100}<\S+@\S+>:"
)
_ORIGINAL = re.compile(
    r"(?i)-{2,} ?(?:original message|ursprüngliche nachricht|message d'origine"
    r"|mensaje original) ?-+"
)
_FORWARDED = re.compile(
    r"(?i)-{2,} ?(?:forwarded|weitergeleitete|message transféré|mensaje reenviado).*"
    r"|begin forwarded.*:"
)
_FROM = re.compile(r"\*?(?:From|Von|De|Da|Van|Från|От|发件人) ?[:：]")
_HEADER = re.compile(
    r"\*?(?:Sent|Date|To|Cc|Subject|Reply-To|Importance|Gesendet|Datum|An|Betreff|Envoyé|À|Objet"
    r"|Enviado(?: el)?|Para|Asunto|Inviato|Oggetto|Verzonden|Aan|Onderwerp"
    r"|Кому|Тема|发送时间) ?[:：]"
)
_GREETING = re.compile(
    r"(?i)(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)|hallo|liebe[rs]?|sehr geehrte[r]?"
    r"|bonjour|hola)\b(?: [\w.'’-]+){0,4} ?[,!:]?|\w+,"
)
_SIGN_OFF = re.compile(
    r"(?i)(?:(?:(?:with )?(?:best|kind|warm|warmest|many) )?(?:regards|wishes|thanks)|best|cheers"
    r"|thank you|thanks again|all the best|(?:yours )?(?:sincerely|faithfully|truly)|yours|br"
    r"|(?:mit freundlichen|viele|beste|liebe) grü(?:ß|ss)en?|(?:bien )?cordialement|saludos"
    r"|thanks (?:and|&) regards)[,.!]?"
)
_NOTICE = re.compile(
    r"(?i)sent from my \w+.{0,20}$|get outlook for|(?:confidentiality notice|disclaimer) ?:"
    r"|(?:the information \w+ (?:in )?)?this (?:e-?mail|message|communication)\b.{0,120}"
    r"\b(?:confidential|privileged|intended (?:only|solely))|if you (?:are not the intended|have"
    r" received this)|you (?:are receiving|received) this (?:e-?mail|message)|to unsubscribe"
    r"|please consider the environment|caution: this e-?mail originated|view (?:this email )?in"
    r" (?:your )?browser"
)
_RULE = re.compile(r"[-_=*]{5,}")
_LONGEST_SIGNATURE = 12  # Lines.


def kinds_of(lines: list[str], *, forwards: bool) -> list[Kind | None]:
    """None for the sender's own lines. What a message `forwards` is new to its reader too."""
    lines = [line.strip() for line in _without_dividers(lines)]
    kinds: list[Kind | None] = [Kind.QUOTED if line.startswith(">") else None for line in lines]
    start = at = 0
    while at < len(lines):
        if not (size := _introduction(lines, at)):
            at += 1
            continue
        _mark_furniture(lines, kinds, start, at)
        following = next((each for each in range(at + size, len(lines)) if lines[each]), at)
        is_forward = _FORWARDED.fullmatch(lines[at]) or (forwards and kinds[following] is None)
        if not is_forward and kinds[following] is None:  # Unmarked, so it runs to the end.
            return kinds[:at] + [Kind.QUOTED] * (len(lines) - at)
        kinds[at : at + size] = [Kind.FURNITURE if is_forward else Kind.QUOTED] * size
        forwards = forwards and not is_forward
        start = at = at + size
    _mark_furniture(lines, kinds, start, len(lines))
    return kinds


def _without_dividers(lines: list[str]) -> list[str]:
    """Two dashes with a blank line and then prose below them open no signature."""
    return [
        "-----" if line == "--" and _is_text(lines[at + 1 : at + 3]) else line
        for at, line in enumerate(lines)
    ]


def _is_text(below: list[str]) -> bool:
    return len(below) == 2 and not below[0].strip() and _is_prose(below[1])


def _introduction(lines: list[str], at: int) -> int:
    """How many lines from here introduce an earlier message."""
    line = lines[at]
    if not line or line.startswith(">") or len(line) > 300:
        return 0
    if _WROTE.fullmatch(line):
        return 1
    if line[:3] in ("On ", "Am ", "Le ", "El ") and _WROTE.fullmatch(" ".join(lines[at : at + 2])):
        return 2
    is_marked = _ORIGINAL.fullmatch(line) or _FORWARDED.fullmatch(line)
    if not (is_marked or _FROM.match(line)):
        return 0
    size, headers = 1, 0
    for offset, each in enumerate(lines[at + 1 : at + 16], 2):
        if _HEADER.match(each) or (is_marked and not headers and _FROM.match(each)):
            size, headers = offset, headers + 1
        elif each and not (headers and offset == size + 1 and "@" in each):
            break
    return size if is_marked or headers > 1 else 0


def _mark_furniture(lines: list[str], kinds: list[Kind | None], start: int, end: int) -> None:
    """The greeting, notices and signature of one message."""
    in_notice = in_signature = False
    for at in range(start, end):
        line = lines[at]
        in_notice = bool(line) and (in_notice or bool(_NOTICE.match(" ".join(lines[at : at + 2]))))
        in_signature = (in_signature or line == "--") and not re.match(r"P\.?S\b", line)
        if kinds[at] is None and (in_notice or in_signature or _RULE.fullmatch(line)):
            kinds[at] = Kind.FURNITURE
    own = [at for at in range(start, end) if lines[at] and kinds[at] is None]
    if len(own) > 1 and _GREETING.fullmatch(lines[own[0]]):
        kinds[own.pop(0)] = Kind.FURNITURE
    postscript = next(
        (index for index, at in enumerate(own) if re.match(r"P\.?S\b", lines[at])), None
    )
    tail = own[1:postscript][-_LONGEST_SIGNATURE:]
    for index, at in enumerate(tail):
        if _SIGN_OFF.fullmatch(lines[at]) and not any(
            _is_prose(lines[each]) for each in tail[index:]
        ):
            for each in tail[index:]:
                kinds[each] = Kind.FURNITURE
            return


def _is_prose(line: str) -> bool:
    return sum(word.isalpha() and word.islower() for word in line.split()) > 3
