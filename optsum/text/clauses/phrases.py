"""Cuts that their own wording shows: brackets, openers, hesitations and stock phrases."""

import re
from collections.abc import Iterator

from optsum.text.clauses.cuts import Cut, Role
from optsum.text.clauses.words import FUNCTION_WORD, QUALIFYING, VERB, any_of, is_narrative

_BRACKETS = re.compile(r" (?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])(?= ?[,.;:]| [^(\[]|$)")
_MONTH = any_of(
    """January February March April May June July August September October November December
    Jan Feb Mar Apr Aug Sept? Oct Nov Dec"""
)
_WORK = rf"(?!{_MONTH})(?:van |de )?[A-Z][^\d;()=]{{1,60}}(?:,|\.| and \w+) ?(?:19|20)\d\d[a-z]?"
_POINTER = re.compile(
    r"\[ ?[1-9]\d{0,2}(?: ?[-–,] ?\d{1,3})* ?\]"
    rf"|\((?:(?:see|e\.g\.,?|cf\.) )?{_WORK}(?:; ?{_WORK})*\)"
    r"|(?i:\( ?(?:see )?(?:fig(?:ure)?s?|tables?|appendix|section) ?\.? ?S?\d[^()]{0,12}\)"
    r"|\(\d+ U\.S\.C\. [\w().–-]+(?: et seq\.| note)?\)"
    r"|\((?:pictured|see (?:above|below))[\w ]{0,12}\))"
)
# A list's marker, a formula, a second option, or a test that found nothing.
_NO_ASIDE = re.compile(
    r"\( ?(?:\W*(?:[a-z]\w?\b\W*)*|\d\d?|[ivx]+|"
    + any_of(
        """and or plus minus less in per when where for as after before with at on under over to
        beyond above below within from by about"""
    )
    + r".*) ?\)$|.*\bp ?(?:>|= ?0?\.(?:0[5-9]|[1-9]))",
    re.IGNORECASE,
)
_MODIFIER = re.compile(r" \([a-z-]+\) [a-z]")  # "each (complete) derivation"
_WHOLE_WORD = re.compile(r"(?:\w\w[%'’\"”]?|\d%?)$")
_TAKES_VALUE = re.compile(  # "The range [1, 10]" cites nothing.
    any_of(
        """range interval array list vector tuple pair shape size values? index indices returns?
        gives yields prints becomes equals contains holds"""
    )
    + r"[(\[]$"
)
_DASHES = re.compile(r"(?P<dash> (?:--?|–|—) )(?!and |or )(?:[^\s—–;:]+ ){2,40}?\S+(?P=dash)(?=\w)")
_LINK = re.compile(
    r"(?:"
    + any_of(
        """however moreover furthermore in_addition additionally also meanwhile indeed in_fact
        finally similarly in_particular specifically"""
    )
    + r" ?, |(?:but|and|yet)(?: ,|,)? (?!then|yet|so\b|also|if|for\b|not\b|neither|nor\b))(?=\w)",
    re.IGNORECASE,
)
_OPENER = re.compile(
    any_of(
        """of_course interestingly importantly notably actually basically honestly anyway well oh
        in_this_(?:paper|work|study|article) in_the_present_study in_conclusion in_summary
        in_short first_of_all as_a_matter_of_fact"""
    )
    + r" ?, (?=\w)|here(?: ?,)? (?=we )",
    re.IGNORECASE,
)
_NUMBERING = re.compile(r"(?:``)?\((?:\d{1,2}|[A-Za-z])\) (?=[A-Z][a-z]*\b(?!.*\.--).*\.$)")
_DAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_AFTER_DAY = any_of("that in at after when as with for by on during")
_WHEN = re.compile(
    rf"(?: late| early)?(?P<on> on)? {_DAY}(?: (?:morning|afternoon|evening|night))?"
    rf"(?=\.$|, [a-z]| {_AFTER_DAY}(?! \d)|(?(on) {VERB}|(?!)))"
)
_NEEDS_DAY = re.compile(
    any_of(
        """was were been last this next since until till through before after earlier later late
        early began started ended expired opened closed came fell happened occurred place born
        Black Good Super Easter Palm Cyber Ash Bloody"""
    )
    + "$"
)
_STOCK = re.compile(
    r"\b(?:said|announced)(?P<where> in a (?:statement|(?:news|press) release))(?= that |\.$)"
    r"|\b(?:is|are|was|were|has|have|will|can|[Ww]e|[Ii]t|[Hh]e|[Ss]he|[Tt]hey|I)"
    r"(?P<adverb> (?:also|actually|basically))(?= (?!not|never)[a-z])"
    r"|(?<=\w)(?P<order> in order)(?= to )"
)
_NAMED = rf"(?:Mrs?|Ms|[A-Z][a-z]+) (?!{_MONTH})[A-Z][a-z]+"
_AGE = re.compile(
    rf"{_NAMED}(?:(?P<age>, (?:aged? )?[1-9]\d?,)(?= {VERB})"
    r"|(?P<first>, [1-9]\d)(?=, (?:who|of|from) ))"
)
_UM = r"(?<!\d\ )(?-i:[Uu][hm]+|[Ee]rm?)"  # Not "10 um" or "the ER".
_FILLER = rf"(?:{_UM}|hmm+|\{{[a-z]+\}})"
_HESITATION = re.compile(
    rf"""^(?:(?:{_FILLER}|so|well|oh|I\ mean|you\ know)\ ?,\ |{_FILLER}\ )+(?=\w)
    | (?:\ ?,)?\ (?:{_FILLER}(?:\ ?,)?\ )*{_UM}(?:\ ?,)?(?=\ \w)
    | (?:\ \{{[a-z]+\}})+(?=\ )
    | \ ?,\ (?:you\ know|I\ mean)\ ?,(?=\ \w)
    | \ (?P<word>{any_of("the a an I we they of and if our")})
        (?:\ \{{[a-z]+\}}|\ ,)?(?=\ (?P=word)\b(?!\ ?['’-]))""",
    re.VERBOSE | re.IGNORECASE,
)


def brackets(string: str) -> Iterator[Cut]:
    """Pointers to other places are clutter. Other asides may go unless the sentence needs them."""
    for found in _BRACKETS.finditer(string):
        aside, before = found[0][1:], string[: found.start()][-20:]
        is_needed = FUNCTION_WORD.search(before) or _TAKES_VALUE.search(before + aside[0])
        if is_needed or not _WHOLE_WORD.search(before) or _MODIFIER.match(string, found.start()):
            continue
        if _POINTER.fullmatch(aside):
            yield Cut(*found.span(), Role.CLUTTER)
        elif aside[0] == "(" and not (_NO_ASIDE.match(aside) or QUALIFYING.search(aside)):
            yield Cut(*found.span(), Role.DETAIL)


def dashes(string: str) -> Iterator[Cut]:
    """An aside between the only two dashes. In tokenized text a hyphen looks like one."""
    if (found := _DASHES.search(string)) and string.count(found["dash"]) == 2:
        head, rest = string[: found.start()], string[found.end() :]
        # Some writers let the second dash open a new clause.
        resumes = re.match(rf"(?:{VERB}|{any_of('to as in on at for with from and that')})", rest)
        is_sure = resumes and not string.endswith(" .") and not head.endswith(",")
        if is_sure and not QUALIFYING.search(found[0]):
            yield Cut(found.start(), found.end() - 1, Role.CLAUSE)


def openers(string: str, *, keep_number: bool) -> Iterator[Cut]:
    if found := _LINK.match(string):
        yield Cut(*found.span(), Role.LINK)
    elif found := _OPENER.match(string):
        yield Cut(*found.span(), Role.DETAIL)
    elif not keep_number and (found := _NUMBERING.match(string)):
        yield Cut(*found.span(), Role.CLUTTER)


def weekdays(string: str) -> Iterator[Cut]:
    """The one day that a sentence names, if it only says when something happened."""
    if (found := _WHEN.search(string)) and len(re.findall(_DAY, string)) == 1:
        head = string[: found.start()]
        is_needed = _NEEDS_DAY.search(head) or FUNCTION_WORD.search(head) or head.endswith(",")
        if is_narrative(string) and not is_needed:
            yield Cut(*found.span(), Role.DETAIL)


def stock_phrases(string: str) -> Iterator[Cut]:
    """An age, where something was said, and words such as "actually"."""
    for found in (*_STOCK.finditer(string), *_AGE.finditer(string)):
        yield Cut(*found.span(found.lastgroup or 0), Role.DETAIL)


def hesitations(string: str) -> Iterator[Cut]:
    return (Cut(*found.span(), Role.CLUTTER) for found in _HESITATION.finditer(string))
