"""Opening words that point back at an earlier sentence, in each language that has a list."""

from functools import cache
from typing import NamedTuple

# Each language has pronouns, which need whoever was last named; links, which need the sentence just
# before; and exceptions, openings with one of those words that stand on their own.
_OPENERS = {
    "en": (
        "he she they his her their its him",
        """it this that these those such but however yet also moreover furthermore therefore thus
        hence consequently nevertheless nonetheless instead otherwise besides additionally similarly
        likewise conversely accordingly still and or nor then so both neither another indeed
        meanwhile here subsequently afterwards thereafter""",
        r"""it(?:\s?['’]s|\ (?:is|was|has\ been|would\ be|will\ be|may\ be|can\ be|remains))
            (?:n['’]t)?\ (?!the\b)(?:\w+\ ){0,4}?(?:that|to|whether|if|how|why|what|when|who)\b
        | it(?:['’]s|\ \w+)\ (?:\w+\ )?(?:rain|snow|cold|hot|dark|late|early|time|unclear|\d)
        | it\ (?:seem|appear|turn(?:s|ed)\ out|t(?:akes|ook)|rain|snow|should\ be\ noted|follows)
        | this\ (?:\w+\ )?(?:act|bill|section|subsection|title|paragraph|part|chapter|paper|study
            |article|report|review|work|essay|book|guide|document|agreement|case\ report|year|month
            |week|weekend|morning|afternoon|evening|season|summer|winter|spring|fall|autumn|hotel
            |product|\w+day)\b
        | th(?:ese\ days|ose\ (?:who|with|of))\b | so\ (?:far|many|much|long|-)|so- | instead\ of\b
        | here,?\ we\b | besides\ (?!,) | however\ (?:much|many|long)\b | still\ (?!,)
        | both\ (?!of\ th|(?:are|were|have|had|men|women)\b) | neither\ (?:\S+\ ){1,6}nor\b""",
    ),
    "de": (
        "er sie ihr ihre ihm sein seine dessen deren",
        """dies diese dieser dieses diesem diesen aber doch jedoch allerdings außerdem zudem daher
        deshalb deswegen dabei dadurch damit dafür dazu danach daraufhin dennoch trotzdem dort
        dagegen hingegen somit ebenso ferner denn und hierbei davon darunter""",
        r"diese[nrs]?\ (?:jahr|woche|monat|artikel|gesetz|studie|arbeit)\b",
    ),
    "fr": (
        "il elle ils elles",
        """cela ceci celui celle ceux celles ce cet cette ces mais cependant pourtant toutefois
        néanmoins donc ainsi puis ensuite et car or""",
        r"""il\ (?:n['’]y|y|faut|fau[dt]\w+|s['’]agi\w+|existe|pleut|neige|semble|reste
            |est\ \w+\ (?:de|que|d|qu))\b
        | ce(?:t|tte)?\ (?:année|semaine|matin|soir|nuit|été|hiver|week|article|étude|loi|qui|que
            |\w+di|dimanche)\b""",
    ),
    "es": (
        "él ella ellos ellas",
        "esto eso este esta estos estas ese esa esos esas pero además entonces y tampoco asimismo",
        r"""est[ae]\ (?:año|mes|semana|mañana|tarde|noche|artículo|estudio|ley
            |lunes|martes|miércoles|jueves|viernes|sábado|domingo)\b""",
    ),
    "pt": (
        "ele ela eles elas",
        "isto isso esse essa esses essas mas porém contudo entretanto portanto todavia",
        "",
    ),
    "it": (
        "egli lui lei essi esse",
        "ciò questo questi queste ma però tuttavia inoltre quindi",
        "",
    ),
    "nl": (
        "hij zij ze",
        "dit deze maar echter daarom bovendien daarna toch daardoor",
        r"d\w+\ (?:jaar|week)",
    ),
    "ru": (
        "он она оно они его её ее их",
        "это этот эта эти но однако поэтому также зато тогда там",
        "",
    ),
    "zh": (
        "他 她 它 他们 她们 它们 他的 她的",
        "但 但是 然而 不过 因此 所以 而且 此外 另外 于是 这 这些 这样 这种 这是 否则",
        "",
    ),
    "ja": ("彼 彼女 彼ら", "しかし だが また そして そのため それ その これ さらに 一方", ""),
}
# Links of several words, by their first.
_PHRASES = {
    "en": (
        "in as for on at by the after since because second secondly third finally next",
        r"""(?:in\ (?:addition|contrast|fact|response|turn|other\ words|particular)
            |as\ (?:a\ result|such)|for\ (?:example|instance|starters)|by\ contrast
            |on\ the\ (?:other\ hand|contrary)|at\ the\ same\ time
            |second(?:ly)?|third|finally|next|(?:after|since|because\ of)\ (?:that|this|then))\s?,
        | the\ latter\b""",
    ),
    "fr": (
        "en de par",
        r"(?:en\ (?:effet|revanche|outre)|de\ plus|par\ (?:ailleurs|conséquent))\b",
    ),
    "es": ("sin por no", r"(?:sin\ embargo|por\ (?:eso|ello|tanto|lo\ tanto)|no\ obstante)\b"),
}


class Openers(NamedTuple):
    pronouns: list[str]
    links: list[str]
    exceptions: str
    phrase_starts: list[str]
    phrases: str


@cache
def openers(language: str) -> Openers:
    """The language's lists, which are empty if it has none."""
    pronouns, links, exceptions = _OPENERS.get(language, ("", "", ""))
    starts, phrases = _PHRASES.get(language, ("", ""))
    return Openers(
        pronouns.split(), links.split(), _pattern(exceptions), starts.split(), _pattern(phrases)
    )


def _pattern(pattern: str) -> str:
    never = "(?!)"
    return "(?ix)" + (pattern.replace(r"\ ", r"\s+") or never)
