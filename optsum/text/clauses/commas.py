"""Clauses that commas set off, inside a sentence or at its end."""

import re
from collections.abc import Iterator
from itertools import pairwise

from optsum.text.clauses.cuts import Cut, Role
from optsum.text.clauses.words import (
    COMMA,
    FUNCTION_WORD,
    PAST_PARTICIPLE,
    QUALIFYING,
    REPORTING,
    VERB,
    any_of,
    has_sure_verb,
    has_verb,
    is_clause,
    is_narrative,
)

_RELATIVE = any_of("which who whose where in_which (?:many|most|some|one|all|both)_of_wh(?:ich|om)")
_EXAMPLES = any_of("including such_as especially particularly")
_OBJECT = any_of("the a an his her their its it him them to in on at from with for that up out")
_ACTIVE = (  # With a word after it that no adjective has: not "a hot, sickening smell".
    r"(?:(?:thus|thereby) )?(?!\w*thing|during|morning|evening|regarding|concerning|considering"
    rf"|meaning|being|having|following|starting|beginning)[a-z]{{3,}}ing (?:{_OBJECT}|[\dA-Z])"
)
_PASSIVE = (
    rf"(?:also |better |formerly )?(?!compared|based|adjusted|measured|limited){PAST_PARTICIPLE}"
    rf" (?:{any_of('by with in at on from as earlier last this')}|\w+day\b)"
)
_INSIDE = re.compile(
    rf"{_RELATIVE}|{_EXAMPLES}|{_PASSIVE}|{_ACTIVE}|(?:an?|the|one of) |(?:of|from) [A-Z]"
)
_AT_END = re.compile(
    rf"{_RELATIVE}|{_EXAMPLES}|{_ACTIVE}|{_PASSIVE}|(?:about|some) \d+ (?:miles|km) "
    r"|(?:after|before|by|while) [a-z]+ing |with (?:\S+ ){1,5}[a-z]{3,}ing "
    r"|an? (?:\S+ ){1,3}(?:that|which|who) "
)
_NO_EXAMPLE = any_of("to in on at from with for by as such including and etc")
_EXAMPLE = rf"(?!{_NO_EXAMPLE})[^\s,]+(?: [^\s,]+){{0,4}}"
_LISTED_EXAMPLES = re.compile(
    rf"(?:including|such as) {_EXAMPLE}(?: ?, {_EXAMPLE})+(?: ?,)? (?:and|or) {_EXAMPLE}"
)
_COORDINATE = re.compile(rf"and (?:{VERB}|{any_of('he she it they we I there the this')})")
_RESUMES = re.compile(VERB)
_SOURCE = re.compile(
    rf"according to [^,]+$|(?:[\w.'’-]+ ){{1,6}}{REPORTING}(?: \w+)?$|(?:said|says) [A-Z][^,]+$"
)
_REPORTS = re.compile(rf"\b{REPORTING}")
_SETS_CASE = re.compile(
    rf"\b(?:{any_of('if unless either neither both between whether shall means only that')}"
    rf"|{REPORTING})",
    re.IGNORECASE,
)
_OPENING_PHRASE = re.compile(
    r"(?:(?:but|and) )?(?:"
    + any_of(
        """in on at by for with from as after before during since to under like unlike last next
        earlier later this_(?:week|month|year|time) however first second then now today yesterday
        here thus meanwhile"""
    )
    + r"|\w+ing\b|\w+ly\b|\W*$)",
    re.IGNORECASE,
)
_OPENS_CLAUSE = re.compile(
    rf"\b(?:{any_of('that when while because if but whether although')}|{REPORTING})"
)
# Without a comma, but in a story of what happened: "He was arrested after he fled".
_CIRCUMSTANCE = re.compile(
    r"(?<=[a-z]) (?:(?:after|before|while) (?!being|\w*thing)[a-z]{3,}ing "
    rf"|(?:after|as|while) (?:he|she|they) {VERB})(?=[^,;:—–]*$)"
)
_NEEDS_CIRCUMSTANCE = re.compile(
    r"\b(?:\w+ly|(?:second|minute|hour|day|week|month|year|decade|moment|time)s?|just|soon|even"
    r"|long|right|came|comes|began|started|happened|occurred|place|was|were|it|such|same|well)$"
    r"|\b(?:as|so|first|last)\b.{0,40}$"
)
_BREAK = re.compile(r" ?(?:—|;) ?| (?:–|--?) (?!\d)")
_ANNOUNCES = re.compile(
    r"\b(?:not|no|never)\b|n['’]t\b"
    r"|\b(?:following|things?|this|these|one|two|three|is|was)\b.{0,20}$"
)
_ENDING = re.compile(r"(?<![A-Z.]) ?\.$")
_SHORTEST_REST = 6  # Words.


def inner_clauses(string: str) -> Iterator[Cut]:
    """Between a subject and its verb, as in "The dam, which was built in 1962, failed"."""
    for opens, closes in pairwise(COMMA.finditer(string)):
        head, rest = string[: opens.start()], string[closes.end() :]
        clause = string[opens.end() : closes.start()]
        if _is_aside(clause, head) and _ends_on_subject(head) and _is_predicate(rest):
            yield Cut(opens.start(), closes.end() - 1, Role.CLAUSE)


def _is_aside(clause: str, head: str) -> bool:
    # After "each", the rest of the sentence may speak of "its" or "their".
    if not _INSIDE.match(clause) or QUALIFYING.search(clause) or re.search(r"\beach\b", clause):
        return False
    if " " not in head and not re.match(_RELATIVE, clause):  # A lone word may be an adjective.
        return False
    own = re.split(rf"\b(?:that|{_RELATIVE})", clause)[0]
    return not (has_verb(own) if re.match("(?:an?|the) ", own) else has_sure_verb(own))


def _is_predicate(rest: str) -> bool:
    """Not if a later comma may be the one that closes, nor after a source, whose role matters."""
    may_start_later = any(map(_RESUMES.match, COMMA.split(rest)[1:]))
    reports = _REPORTS.search(" ".join(rest.split()[:3]))
    return bool(_RESUMES.match(rest)) and not (may_start_later or reports)


def final_clauses(string: str) -> Iterator[Cut]:
    """Up to the stop or to "police said", after words that are a sentence already."""
    if not (stop := _ENDING.search(string)):
        return
    end, commas = stop.start(), list(COMMA.finditer(string))
    if commas and _SOURCE.match(string, commas[-1].end(), end):
        end = commas.pop().start()
    claim = string[:end]
    starts = [comma.start() for comma in commas if _opens_last_clause(claim, comma)]
    if not string.endswith(" ."):  # In tokenized text a hyphen looks like a dash.
        starts += _afterthoughts(claim)
    for start in (*starts, *_circumstances(claim)):
        head = claim[:start]
        is_whole = head.count(" ") >= _SHORTEST_REST and is_clause(head) and not _hangs(head)
        if is_whole and not QUALIFYING.search(claim, start):
            yield Cut(start, end, Role.CLAUSE)


def _circumstances(claim: str) -> Iterator[int]:
    if found := _CIRCUMSTANCE.search(claim):
        head = claim[: found.start()]
        if is_narrative(head) and not _NEEDS_CIRCUMSTANCE.search(head):
            yield found.start()


def _afterthoughts(claim: str) -> Iterator[int]:
    """After the only dash or semicolon, unless the words before it lead up to it."""
    head, *tails = _BREAK.split(claim)
    if len(tails) == 1 and tails[0].count(" ") > 2 and " " in claim[len(head) : -len(tails[0])]:
        is_free = claim[len(head)] != ";" or is_clause(tails[0])
        if is_free and not (_ANNOUNCES.search(head) or _SETS_CASE.search(head)):
            yield len(head)


def _opens_last_clause(claim: str, comma: re.Match[str]) -> bool:
    """A further comma may close the clause, and the sentence go on. Only examples may have one."""
    head, tail = claim[: comma.start()], claim[comma.end() :]
    last = COMMA.split(head)[-1]
    if re.search("[:=]", claim) or _BREAK.search(tail):
        return False
    if COMMA.search(tail):
        return bool(_LISTED_EXAMPLES.fullmatch(tail)) and not has_verb(tail)
    if _COORDINATE.match(tail):  # The second of two whole clauses, and not the last of a list.
        is_alone = not (_SETS_CASE.search(head) or re.search(r"\bwh(?:en|ere|o|ich|ile)\b", head))
        return last == head and is_alone and has_sure_verb(tail)
    if not _AT_END.match(tail):
        return False
    if re.match(rf"{_RELATIVE}|{_EXAMPLES}", tail):
        return not re.match(r"where \w{1,2}\b(?<!he)(?<!it)(?<!we)(?<! a)", tail)  # A formula's.
    if re.search(r"\b(?:is|are) (?:an?|the) ", last):  # It may be part of a definition.
        return False
    # Any other may be one of a list: "by cutting costs, raising prices and ...".
    if re.match(_ACTIVE, tail):
        return not (re.search(r"\w{2}ing\b", last) or (last != head and " and " in tail))
    return not re.search(r"\b(?:and|or) ", tail) and not has_sure_verb(tail.partition(" ")[2])


def _ends_on_subject(head: str) -> bool:
    """Whether it is a subject, after at most an opening phrase or "He said that"."""
    *before, last = COMMA.split(head)
    subject = re.split(r" that |\b(?:said|says) ", last)[-1]
    if has_verb(subject) or _OPENING_PHRASE.match(subject):
        return False
    return not before or (len(before) == 1 and bool(_OPENING_PHRASE.match(before[0])))


def _hangs(head: str) -> bool:
    """Whether it ends on "and" or the like, or before a verb: "He said that the dam"."""
    last = COMMA.split(head)[-1]
    if FUNCTION_WORD.search(last):
        return True
    if len(opened := _OPENS_CLAUSE.split(last)) > 1:
        return not has_verb(opened[-1])
    return last != head and not has_sure_verb(last)
