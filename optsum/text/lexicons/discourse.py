"""Closed classes of words that tie a sentence to its context, by language."""

from enum import IntFlag, auto
from functools import cache


class Word(IntFlag):
    PERSON = auto()
    """Stands for someone who was named before."""
    THINGS = auto()
    """Stands for a thing, or for several things or people."""
    POINTER = auto()
    ADDITIVE = auto()
    """Adds to, or turns against, what was said before."""
    DEFINITE = auto()
    RESTRICTING = auto()
    """After a noun, goes on to say which one is meant."""
    UNIQUE = auto()
    """After "the", needs no introduction."""
    CALENDAR = auto()
    TITLE = auto()
    FUTURE = auto()
    HESITATION = auto()
    ELSEWHERE = auto()
    """A part of the document that a summary does not show."""
    SIGNPOST = auto()
    """At the end of a clause, points to such a part."""
    ITSELF = auto()
    """After "this", means the document itself or the time of writing."""
    NEGATION = auto()
    SPEAKER = auto()
    """The writer or the one addressed."""


_CLASSES = {
    "en": {
        Word.PERSON: "he she him his her himself herself",
        Word.THINGS: "it its they them their",
        Word.POINTER: "this these those such here aforementioned",
        Word.ADDITIVE: """also too however other others another again either instead therefore thus
            latter former same still then later further furthermore additional similar similarly
            though nevertheless meanwhile else both finally second third""",
        Word.DEFINITE: "the",
        Word.RESTRICTING: "of that which who where for between",
        Word.UNIQUE: """world first last most next past best worst least future public internet sun
            sky ground time day night morning week weekend year country nation government air sea
            way end number police following previous subsequent""",
        Word.CALENDAR: """monday tuesday wednesday thursday friday saturday sunday january february
            march april may june july august september october november december""",
        Word.TITLE: "mr mrs ms miss dr sir",
        Word.FUTURE: "will expected scheduled slated tomorrow upcoming",
        Word.HESITATION: "uh um er erm mm hmm mmm yeah yep huh",
        Word.ELSEWHERE: "table tables figure figures fig appendix equation eq algorithm"
        " section sections subsection paragraph subparagraph clause",
        Word.SIGNPOST: "follows above below pictured",
        Word.ITSELF: """paper study article work report review book document guide agreement act
            bill section subsection title chapter month summer winter spring fall autumn season
            afternoon evening as""",
        Word.NEGATION: "not no nor never none cannot t without",
        Word.SPEAKER: "i me my you your",
    },
    "de": {
        Word.PERSON: "er ihn ihm seine seinem seinen seiner seines",
        Word.THINGS: "sie ihnen ihre ihrer ihren ihrem dessen deren",
        Word.POINTER: "dies diese dieser dieses diesem diesen solche solcher dort dabei dazu davon",
        Word.ADDITIVE: """auch jedoch aber andere anderen weitere weiteren wieder ebenfalls daher
            deshalb dagegen zudem dann später letztere allerdings hingegen""",
        Word.DEFINITE: "der die das dem den des ein eine einem einen einer eines im zum zur vom am",
        Word.TITLE: "herr herrn frau dr",
        Word.FUTURE: "soll sollen voraussichtlich morgen",
        Word.HESITATION: "äh ähm hm",
        Word.ELSEWHERE: "tabelle abbildung abb anhang siehe",
        Word.ITSELF: "jahr jahres woche monat artikel gesetz studie arbeit",
        Word.NEGATION: "nicht kein keine keinen keiner nie ohne",
        Word.SPEAKER: "ich mich mir mein meine du dich dir",
    },
    "fr": {
        Word.PERSON: "elle lui",
        Word.THINGS: "il ils elles eux leur leurs",
        Word.POINTER: "ce cet cette ces cela celui celle tel telle",
        Word.ADDITIVE: """aussi également cependant toutefois pourtant autre autres encore donc
            ensuite alors néanmoins ainsi dernier""",
        Word.DEFINITE: "le la les l",
        Word.RESTRICTING: "de du des d qui que dont",
        Word.TITLE: "m mme mlle dr",
        Word.FUTURE: "sera seront devrait devraient demain",
        Word.HESITATION: "euh hum",
        Word.ELSEWHERE: "tableau annexe",
        Word.ITSELF: "année semaine matin soir nuit été article étude loi lundi mardi mercredi"
        " jeudi vendredi samedi dimanche",
        Word.NEGATION: "ne n pas non jamais sans aucun aucune",
        Word.SPEAKER: "je j me moi mon ma mes vous votre",
    },
    "es": {
        Word.PERSON: "él ella",
        Word.THINGS: "ellos ellas",
        Word.POINTER: "este esta estos estas ese esa esos esas esto eso dicho dicha",
        Word.ADDITIVE: "también tampoco además otro otra otros otras entonces luego mismo misma",
        Word.DEFINITE: "el la los las",
        Word.RESTRICTING: "de del que",
        Word.TITLE: "sr sra dr dra",
        Word.FUTURE: "será serán previsto",
        Word.ELSEWHERE: "tabla anexo",
        Word.NEGATION: "no nunca sin ni",
        Word.SPEAKER: "yo me mi mis usted",
    },
    "pt": {
        Word.PERSON: "ele ela dele dela",
        Word.THINGS: "eles elas",
        Word.POINTER: "este esta estes estas esse essa esses essas isso isto",
        Word.ADDITIVE: "também porém outro outra outros outras ainda então",
        Word.NEGATION: "não nunca sem nem",
    },
    "it": {
        Word.PERSON: "lui lei egli",
        Word.THINGS: "loro essi",
        Word.POINTER: "questo questa questi queste ciò tale",
        Word.ADDITIVE: "anche però inoltre altro altra altri ancora poi invece",
        Word.NEGATION: "non mai senza",
    },
    "nl": {
        Word.PERSON: "hij hem",
        Word.THINGS: "zij ze hun",
        Word.POINTER: "dit deze zulke daar",
        Word.ADDITIVE: "ook echter andere weer toch daarna",
        Word.NEGATION: "niet geen nooit zonder",
    },
    "ru": {
        Word.PERSON: "он она его её ее ему ей",
        Word.THINGS: "они их им",
        Word.POINTER: "это этот эта эти этого этой такой там",
        Word.ADDITIVE: "также тоже однако другой другие снова затем",
        Word.NEGATION: "не нет ни без",
    },
    "zh": {
        Word.PERSON: "他 她 他的 她的",
        Word.THINGS: "它 他们 她们",
        Word.POINTER: "这些 这样 这种 该 此",
        Word.ADDITIVE: "也 还 另外 然后 其他",
        Word.NEGATION: "不 没 没有 未 无 不是",
        Word.HESITATION: "呃 嗯 啊",
    },
}


@cache
def word_classes(language: str) -> dict[str, int]:
    """Each listed word's classes, as bit flags. Empty for a language without lists."""
    flags: dict[str, int] = {}
    for kind, words in _CLASSES.get(language, {}).items():
        for word in words.split():
            flags[word] = flags.get(word, 0) | kind.value
    return flags
