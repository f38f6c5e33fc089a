"""The numbers that a text states, with their values."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_DECIMAL_POINT = {"en", "zh", "ja", "ko", "hi", "th", "he", "und"}
# "One" is left out: it is more often a pronoun or an article.
_WORDS = {
    "en": "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen twenty",
    "de": "zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    "fr": "deux trois quatre cinq six sept huit neuf dix onze douze",
    "es": "dos tres cuatro cinco seis siete ocho nueve diez once doce",
}
_SCALES = {
    1e2: "hundred",
    1e3: "thousand tausend mille mil тысяч тысячи",
    1e4: "万",
    1e6: "million millions millionen millón millones milhões milioni miljoen млн",
    1e8: "亿",
    1e9: "billion bn milliarde milliarden milliard milliards miliardi miljard млрд",
    1e12: "trillion",
}
_SCALE = {word: scale for scale, words in _SCALES.items() for word in words.split()}
_SIGNS = {"$": "dollars", "€": "euros", "£": "pounds", "¥": "yen"}


class Number(NamedTuple):
    """`string[start:end]`, with its sign of money or percent and any word such as "million"."""

    start: int
    end: int
    value: float
    step: float
    """What its last digit that is not a trailing 0 counts: 100 for 4,200."""
    unit: str
    """What its sign stands for, such as "dollars", or nothing."""


def find_numbers(string: str, language: str) -> Iterator[Number]:
    """The numbers that stand alone: not those in a time, a range, a code or a compound."""
    words = _WORDS.get(language, "").split()
    for found in _pattern(language).finditer(string):
        if found["word"]:
            whole, fraction = str(words.index(found["word"].lower()) + 2), ""
        else:
            whole, fraction = re.sub(r"\D", "", found["whole"]), found["fraction"] or ""
        scale = _SCALE.get((found["scale"] or "").casefold(), 1)
        place = -len(fraction) or len(whole) - len(whole.rstrip("0"))
        value = float(f"{whole}.{fraction}") * scale * (-1 if found["minus"] else 1)
        unit = "percent" if found["percent"] else _SIGNS.get(found["before"] or found["after"], "")
        yield Number(*found.span(), value, 10.0**place * scale, unit)


@cache
def _pattern(language: str) -> re.Pattern[str]:
    point, group = (r"\.", ",") if language in _DECIMAL_POINT else ("[,.]", r"[.\ ]")
    letter = r"[^\W\u3040-\u9fff]"  # Chinese and Japanese put no space around a number.
    signs, words = "".join(_SIGNS), "|".join(_WORDS.get(language, "(?!)").split())
    return re.compile(
        rf"""(?<!{letter})(?<!\w[-–/:.,])(?P<minus>[-−])?(?P<before>[{signs}])?
        (?>(?P<whole>[1-9]\d{{0,2}}(?:(?:{group}|[\xa0\u202f])\d{{3}}){{1,5}}|\d{{1,15}})
           (?:{point}(?P<fraction>\d{{1,15}}))?
          |(?-i:(?P<word>{words}|{words.title()}))(?!\w))
        (?:\s?(?P<scale>{"|".join(_SCALE)})(?!{letter}))?
        (?:\s?(?:(?P<percent>%|per\ ?cent\b)|(?P<after>[{signs}])(?!\d)))?
        (?!{letter}|[-–/:.,]\d|-(?:one|{words})\b)""",
        re.VERBOSE | re.IGNORECASE,
    )
