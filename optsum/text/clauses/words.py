"""The little grammar that cutting needs, from closed classes of words and from endings."""

import re


def any_of(words: str) -> str:
    """A pattern for one of these words. An underscore stands for a space."""
    return rf"(?:{'|'.join(words.split()).replace('_', ' ')})\b"


REPORTING = any_of(
    """said says say saying told tells reported reports reportedly according claim claims claimed
    claiming alleged alleges alleging allegedly added adds adding wrote writes announced stated
    argued argues arguing noted notes noting citing cited explained warned warning insisted believe
    believes believed suggested suggests suggesting testified confirmed denied denies admitted
    finds found show shows showed reveals revealed indicates estimates estimated concludes concluded
    conceded acknowledged thinks thought"""
)
# A negation, condition, restriction or hedge, or the source of a claim.
QUALIFYING = re.compile(
    r"n ?['’]t\b|\b(?:"
    + any_of(
        """not no never none nor neither nothing nobody cannot without except excluding other_than
        unless if whether provided providing assuming depending pending barring until subject_to
        only solely merely but although though albeit however despite yet whereas rather instead
        otherwise at_least at_most up_to may might could would should must shall possibly possible
        probably perhaps maybe likely unlikely apparently potentially presumably supposedly seem
        seems seemed seemingly appear appears appeared unconfirmed disputed false falsely wrongly
        mistakenly contrary as_long_as hardly barely rarely sometimes usually typically generally
        mostly mainly primarily largely partly partially in_part respectively vice_versa sic
        optional optionally deprecated required as_defined within_the_meaning"""
    )
    + rf"|{REPORTING})|\?",
    re.IGNORECASE,
)
_AUXILIARY = any_of(
    """is are was were am has have had does do did will would can could may might must shall should
    cannot isn aren wasn weren hasn haven hadn doesn don didn won wouldn couldn"""
)
_PAST = any_of(
    """said says took came went became began gave saw told wrote won lost met fell rose ran got grew
    knew drew drove flew spoke threw broke chose stood sat led left made found kept held sent spent
    brought bought thought felt paid sold fought sought struck swept hit shot remains includes
    contains provides uses makes takes shows allows requires gives comes goes seems means lives
    works faces wants plans believes occurs consists appears represents offers plays needs"""
)
_ADVERB = r"(?:(?:also|then|later|now|still|first|never|once|already|often|[a-z]+ly) )?"
_IN_ED = r"(?!\w*eed\b|(?:hundred|united|aged|naked|sacred)\b)[a-z]{2,}ed\b(?!-)"
PAST_PARTICIPLE = rf"(?:{_IN_ED}|{any_of('known written taken built born held made led shown')})"
VERB = rf"{_ADVERB}(?:{_AUXILIARY}|{_PAST}|{_IN_ED})(?!-)"
"""A word that is a finite verb if a subject stands before it."""
_OBJECT = any_of("the a an his her their its that him them")
_SURE_VERB = re.compile(
    rf"(?<!\bto)(?<!\bthe)(?<!\ba) (?:{_AUXILIARY}|{_PAST}(?! by\b))(?![-.])"
    rf"|(?<!\bthe)(?<!\ba)(?<!\ban) {_IN_ED} (?:{_OBJECT}|\d)"
    rf"|(?<!\bthe) (?!\w*(?:ss|us|is|wards|times|days)\b|besides|perhaps|always|whereas)"
    r"[a-z]{3,}s (?:an?|the|its|their|most of) "
    rf"|\b(?:[Hh]e|[Ss]he|[Ww]e|[Tt]hey|I) {_ADVERB}[a-z]+"
    r"|\b(?:[Ii]t|[Tt]here|[Hh]e|[Ss]he|[Ww]e|[Tt]hey) ?['’](?:s|re|ve)\b"
)
_SUBORDINATING = any_of(
    """when whenever while although though if unless because since as after before once until
    whereas where whether given despite"""
)
_EMBEDDING = re.compile(
    rf"\b(?:{any_of('that which who whom whose what how why')}|{_SUBORDINATING})", re.IGNORECASE
)
_DEPENDENT = re.compile(
    rf"\W*(?:(?:but|and|yet|so|even|just|only|now|shortly|soon) )*"
    rf"(?:{_SUBORDINATING}|{any_of('which who whose what to in on at for with by from during')}"
    r"|[a-z]+ing\b)",
    re.IGNORECASE,
)
_NO_EVENT = re.compile(
    r"n ?['’]t\b|\b"
    + any_of(
        """not no never none nor without if unless only until is are am do does will would can could
        may might must shall should every each usually always often to_be due scheduled expected"""
    ),
    re.IGNORECASE,
)
_ANY_VERB = re.compile(rf"\b{VERB}")
COMMA = re.compile(r" ?, ")
"""One that parts words, also in tokenized text; not the one in 4,000."""
FUNCTION_WORD = re.compile(
    r"(?:^|\W)"
    + any_of(
        """a an the of in on at by to from with as and or for is are was were be see like than that
        following using include includes including between into cf e\\.g i\\.e unlike via per
        all each every any some"""
    )
    + r"\.?$",
    re.IGNORECASE,
)
"""Ends a string with a word that needs what follows it."""


def is_clause(string: str) -> bool:
    """Whether it surely has a main verb, outside any clause that depends on another."""
    mains = (each for each in COMMA.split(string) if not _DEPENDENT.match(each))
    verbs = ((each, _SURE_VERB.search(" " + each)) for each in mains)
    return any(verb and not _EMBEDDING.search(each, 1, verb.start()) for each, verb in verbs)


def is_narrative(string: str) -> bool:
    """Whether it says that something happened, and not that it does not, may or always does."""
    return has_verb(string) and not _NO_EVENT.search(string)


def has_verb(string: str) -> bool:
    """Whether any of its words may be a finite verb."""
    return bool(_ANY_VERB.search(string))


def has_sure_verb(string: str) -> bool:
    return bool(_SURE_VERB.search(" " + string))
