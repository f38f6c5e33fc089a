"""Set phrases of web pages and news wires.

A word such as "cookies" or "copyright" proves nothing, since an article can be about it. It is a
key: only the sentences that hold it are searched for the phrases that go with it.
"""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from optsum.text.analysis import Text
from optsum.text.patterns import compiled

Label = TypeVar("Label")

_AGENCIES = "ap|afp|reuters|getty|associated press|epa|dpa"
_NETWORKS = "twitter|facebook|instagram|linkedin|pinterest|whatsapp|reddit|youtube|e-?mail"
_OPENING = r"^\W{0,4}(?:please )?"
_DATED = r"^(?=.*, \w+\.? \d\d?, \d{4}\b).*"

# Reason, then keys and their pattern. Patterns see the sentence unwrapped and in lower case.
_CUES = {
    "boilerplate": {
        "cookies cookie": r"\b(?:we|this (?:web)?site|our (?:web)?site) (?:also )?uses? cookies"
        r"|\bour (?:use of cookies|cookie)|^(?:accept|manage|allow) (?:\w+ )?cookie"
        r"|\b(?:wir verwenden|website verwendet|site utilise|utilisons|utilizamos) .{0,9}cookies",
        "reserved vorbehalten réservés reservados riservati защищены": r"all rights reserved"
        r"|rechte vorbehalten|droits réservés|(?:derechos|direitos) reservados|diritti riservati"
        r"|права защищены",
        "copyright": rf"{_OPENING}copyright (?:©|\(c\)|\d{{4}})|copyright on this publication",
        "redistributed": r"may not be .{0,60}redistributed",
        "subscribe subscribing subscriber": rf"{_OPENING}subscribe(?:\W*$| (?:for|and|via)\b)"
        r"|\bsubscribe (?:now|today|here|to our)|thank you for subscribing|already a subscriber",
        "newsletter newsletters inbox": r"\b(?:our|unseren|notre|nuestra) (?:\S+ ){0,3}newsletter"
        r"|^(?:get|sign|receive|want)\b.{0,80}\b(?:newsletter|your inbox)",
        "sign log": rf"{_OPENING}(?:sign|log) (?:up|in) (?:for (?:our|free|the latest)|here|now"
        r"|today|to (?:get|receive|comment|continue|read|our))",
        "click tap": r"\b(?:click|tap) here\b|^click to (?:share|email|print|enlarge|play)",
        "share": rf"{_OPENING}share (?:this(?: \w+)?\W*$|this (?:article|story|post|page)"
        rf"|(?:this )?(?:on|via) (?:{_NETWORKS}))",
        "follow like": rf"{_OPENING}(?:follow|like us) .{{0,60}}(?:on (?:{_NETWORKS})|@\w)",
        "read": rf"{_OPENING}read (?:more|also|next|the full (?:story|article))"
        r"(?:\W*$|:| here| at )",
        "here": rf"{_OPENING}(?:follow|read|see|watch|find|learn|check) .{{0,60}} here\W*$"
        r"|\bsee here\W*$",
        "below above": rf"{_OPENING}(?:read|watch|see|check out|listen to) "
        r".{0,80} (?:below|above)\W*$",
        "related see watch": rf"{_OPENING}(?:(?:related(?: \w+)?|see also|watch(?: \w+)?) ?:"
        r"|watch (?:the|our|this) (?:full )?(?:report|video|clip|interview)\b)"
        r"|^must watch .*\d:\d\d",
        "lire lesen lee": rf"{_OPENING}(?:(?:[àa] )?lire aussi|lesen sie auch|lee también)",
        "abonnez abonnieren suscríbete": rf"{_OPENING}(?:abonnez-vous|abonnieren sie|suscríbete)",
        "advertisement": rf"{_OPENING}advertisement\b(?! (?:is|was|of|for|in)\b)"
        r"|below advertisement",
        "sponsored": rf"{_OPENING}sponsored (?:content|links?|by)\b",
        "continue": rf"{_OPENING}continue reading\b",
        "scroll": r"\bscroll down for (?:video|more|the)",
        "javascript browser": r"\benable javascript|\byour browser (?:does not|doesn.t) support",
        "privacy terms": r"\b(?:agree to|accept|see|read) our (?:privacy|terms|user agreement)",
        "supplementary": r"\b(?:contains|online) supplementary"
        r"|^supplementary (?:\w+ ){1,4}available",
        "alerts": r"\b(?:get|receive) (?:\w+ ){0,2}(?:news|e-?mail) alerts",
        "stay": r"\bto stay up to date (?:on|with) the latest\b",
        "requested": r"\bpage you requested",
        "etext ebook proofreading": r"this etext was|project gutenberg ebook|distributed proofr",
        "twitter co": r"pic\.twitter\.com/|//t\.co/",
        "版权 转载 点击 责任": r"版权所有\W*$|^\W?版权所有|转载请注明|不得转载"
        r"|^点击(?:这里|查看)|^\W?责任编辑",
    },
    "byline": {
        "reporting editing writing": r"^\((?:additional )?(?:reporting|editing|writing) by",
        "contributed": r"contributed (?:to this (?:report|story|article)|reporting)",
        "reached": r"can be reached (?:at|by|on) \S*[@\d]",
        "posted published updated": rf"{_OPENING}(?:last |first |originally )?"
        r"(?:posted|published|updated)(?: on| at|:)? (?:\w+\W+){0,2}\d(?:\W*\w+){0,8}\W*$",
    },
    "caption": {
        "photo photos photograph image images picture pictured foto credit video": rf"{_OPENING}"
        r"(?:file )?(?:photos?|photograph|images?|pictured?|foto|credit|video)"
        r"(?: ?:| (?:by|credit|courtesy|copyright|caption|source)\b)"
        r"|\((?:photo|image|foto|credit)(?: ?:| by| credit| courtesy)"
        rf"|\b(?:{_AGENCIES}) photo/|[/(|] ?getty images"
        r"|\bin this .{0,40}\bphoto\b|\bfile photo\b"
        r"|^this (?:\w+ ){0,3}(?:photo|image) (?:provided|released|taken|made|from)\b",
        "seen shown poses": rf"{_DATED}\b(?:(?:is|are) (?:seen|shown)|poses)\b",
        "left right": rf"{_DATED}\w, (?:\w+ from |far )?(?:left|right), (?!and |or |center)",
        "courtesy handout via": r"^courtesy (?!of )|\bhandout via\b|\bvia (?:ap|afp|getty)\W*$",
        "associated reuters getty": r"^(?:associated press|reuters|getty images) (?:an?|the) ",
        "caption": r"\b(?:hide|toggle|image|media) caption",
        "embed watched": r"^embed more\b|^just watched\b",
        "fig figure table abb abbildung": r"^(?:fig|figure|table|abb|abbildung)"
        r"\.? ?\d+[a-z]? ?[.:|–—]",
    },
}
_LONGEST = 80  # Words. A longer sentence or unit has more to it than its set phrase.


def cued(text: Text) -> dict[int, str]:
    """The sentences that hold a set phrase, and what it shows them to be."""
    return dict(matching(text, _RULES))


def matching(text: Text, rules: Mapping[str, tuple[Label, str]]) -> Iterator[tuple[int, Label]]:
    """Each sentence that holds a key and matches its pattern, with that rule's label."""
    scan = text.scan
    places = scan.among(rules)[scan.terms].nonzero()[0]
    sentences = text.offsets.searchsorted(places, "right") - 1
    short = text.words[sentences] <= _LONGEST
    keys = zip(sentences[short].tolist(), scan.terms[places[short]].tolist(), strict=True)
    for index, (label, pattern) in dict.fromkeys((at, rules[scan.forms[key]]) for at, key in keys):
        if compiled(pattern).search(text.unwrapped(index).lower()):
            yield index, label


def by_key(cues: Mapping[Label, Mapping[str, str]]) -> dict[str, tuple[Label, str]]:
    """Rules as `matching` takes them, from each label's keys and their patterns."""
    return {
        key: (label, pattern)
        for label, own in cues.items()
        for keys, pattern in own.items()
        for key in keys.split()
    }


_RULES = by_key(_CUES)
