"""Clauses that commas set off, inside a sentence or at its end."""

import re
from collections.abc import Iterator
from itertools import pairwise

from optsum.text.clauses.cuts import Cut, Role
from optsum.text.clauses.words import (
    COMMA,
    QUALIFYING,
    REPORTING,
    VERB,
    any_of,
    has_sure_verb,
    has_verb,
    is_clause,
)

_RELATIVE = any_of("which who whose where")
_EXAMPLES = any_of("including such_as especially particularly")
_OBJECT = any_of("the a an his her their its it him them to in")
_PARTICIPLE = (
    r"(?:(?:thus|thereby) )?(?!\w*thing|during|morning|evening|regarding|concerning|considering"
    rf"|meaning|being|having|following)[a-z]{{3,}}ing {_OBJECT}"
)
_INSIDE = re.compile(
    rf"{_RELATIVE}|{_EXAMPLES}|(?:also |better |formerly )?known as |(?:an?|the|one of) "
    r"|(?:of|from) [A-Z]"
)
_AT_END = re.compile(
    rf"{_RELATIVE}|{_EXAMPLES}|{_PARTICIPLE}|(?:also )?known as |followed by |along with "
    r"|(?:after|before|by|while) [a-z]+ing |with (?:\S+ ){1,5}[a-z]{3,}ing "
    r"|an? (?:\S+ ){1,3}(?:that|which|who) "
)
_COORDINATE = re.compile(
    rf"and (?:(?:then )?{VERB}|{any_of('he she it they we I there the this')})"
)
_RESUMES = re.compile(VERB)
_SOURCE = re.compile(rf"according to [^,]+$|(?:[\w.'’-]+ ){{1,6}}{REPORTING}(?: \w+)?$")
_REPORTS = re.compile(rf"\b{REPORTING}")
_SETS_CASE = re.compile(
    r"\b(?:if|unless|either|neither|both|between|whether|not only|shall|means|only)\b",
    re.IGNORECASE,
)
_ENDING = re.compile(r"(?<![A-Z.]) ?\.$")
_SHORTEST_REST = 6  # Words.


def inner_clauses(string: str) -> Iterator[Cut]:
    """Between a subject and its verb, as in "The dam, which was built in 1962, failed"."""
    commas = list(COMMA.finditer(string))
    for place, (opens, closes) in enumerate(pairwise(commas)):
        subject = string[commas[place - 1].end() if place else 0 : opens.start()]
        clause, rest = string[opens.end() : closes.start()], string[closes.end() :]
        if not (_INSIDE.match(clause) and _RESUMES.match(rest)) or QUALIFYING.search(clause):
            continue
        subject = re.split(r" that |\b(?:said|says) ", subject)[-1]
        is_relative = re.match(_RELATIVE, clause)
        # Who a source is belongs to the claim. A later verb may be the one that ends the clause.
        if (
            not has_verb(subject)
            and _is_subject(subject, follows_comma=bool(place), before=string[: opens.start()])
            and not _REPORTS.search(" ".join(rest.split()[:3]))
            and not any(_RESUMES.match(each) for each in COMMA.split(rest)[1:])
            and (is_relative or not has_sure_verb(re.split(r" (?:that|who|which) ", clause)[0]))
        ):
            yield Cut(opens.start(), closes.end() - 1, Role.CLAUSE)


def _is_subject(words: str, *, follows_comma: bool, before: str) -> bool:
    """Not an opening phrase such as "In 2010" or "However", and not the last of a list."""
    opening = r"(?:in|on|at|by|for|with|from|as|after|before|during|since|to|under|like|unlike)\b"
    if re.match(
        rf"(?:(?:but|and) )?(?:{opening}|\w+ing\b|(?:last|this|next|earlier|later) )", words, re.I
    ):
        return False
    if re.fullmatch(r"\w+ly|however|first|second|then|now|today|here|thus|\W*", words, re.I):
        return False
    return not follows_comma or (
        bool(re.match(rf"{opening}|\w+ ?,", before, re.I)) and before.count(",") == 1
    )


def final_clauses(string: str) -> Iterator[Cut]:
    """From a comma to the stop or to "police said", after words that are a sentence already."""
    if not (stop := _ENDING.search(string)):
        return
    commas = list(COMMA.finditer(string))
    end = stop.start()
    if commas and _SOURCE.match(string, commas[-1].end(), end):
        end = commas.pop().start()
    for comma in commas:
        head, tail = string[: comma.start()], string[comma.end() : end]
        first, *more = COMMA.split(tail)
        last = COMMA.split(head)[-1]
        if (
            head.count(" ") < _SHORTEST_REST
            or QUALIFYING.search(tail)
            or re.search("[;:—–]| --? ", tail)
        ):
            continue
        if _COORDINATE.match(first):
            # The second of two whole clauses, and not the last of a list.
            is_free = last == head and has_sure_verb(first) and not _SETS_CASE.search(head)
            is_free = is_free and not _REPORTS.search(head) and " that " not in head
        else:
            is_free = bool(_AT_END.match(first)) and not _continues_list(last, first)
        if is_free and is_clause(head) and not _hangs(head) and not any(map(has_verb, more)):
            yield Cut(comma.start(), end, Role.CLAUSE)


def _continues_list(last: str, first: str) -> bool:
    """Whether both may be of one list: "by cutting costs, raising prices and ..."."""
    if re.match(r"\w+ing\b", first) and not re.match(_EXAMPLES, first):
        return bool(re.search(r"\w{2}ing\b", last))
    return bool(re.match("an? ", first) and re.search(r" (?:and|or) ", first))


def _hangs(head: str) -> bool:
    """Whether it ends on a subject whose verb is still to come: "He said that the dam"."""
    last = COMMA.split(head)[-1]
    opened = re.split(
        rf"\b(?:{any_of('that when while because if but whether although')}|{REPORTING})", last
    )
    if len(opened) > 1:
        return not has_verb(opened[-1])
    return last != head and not has_sure_verb(last)
