"""Name or detect a language, and give its stems and stop words."""

from collections.abc import Sequence
from functools import cache
from itertools import compress, count, repeat
from operator import not_

import pycld2
import Stemmer

from optsum.errors import UsageError
from optsum.text.lexicons.function_words import FUNCTION_WORDS
from optsum.text.scan import normalize

NEUTRAL = "und"  # ISO 639's "undetermined": no stems and no stop words.

_SAMPLE = 200  # Characters taken from each of a few places.
_REMEMBERED = 50_000  # Stems kept from one text for the next, which shares most of its words.
_stems: dict[str, dict[str, str]] = {}
_CURRENT_CODES = {"iw": "he", "jw": "jv", "nb": "no", "nn": "no", "fil": "tl", "un": NEUTRAL}


def resolve(language: str) -> str:
    """The ISO 639 code for a code, a tag such as "pt-BR", or an English name."""
    key = str(language).strip().lower()
    key = key.replace("_", "-").partition("-")[0]
    if key not in _codes():
        raise UsageError(
            f"unknown language {language!r}: give a code such as 'en', a name such as 'german', "
            f"or {NEUTRAL!r} for no stems and no stop words"
        )
    return _codes()[key]


@cache
def _codes() -> dict[str, str]:
    names = {
        name.lower(): _current(code)
        for name, code in pycld2.LANGUAGES
        if name in pycld2.DETECTED_LANGUAGES and not code.startswith("xx")
    }
    return names | {code: code for code in names.values()} | _CURRENT_CODES | {NEUTRAL: NEUTRAL}


def _current(code: str) -> str:
    code = code.partition("-")[0]
    return _CURRENT_CODES.get(code, code)


def detect(string: str) -> str:
    """The main language, judged from a few evenly spaced samples."""
    places = min(5 + len(string) // 20_000, 50)
    step = max(_SAMPLE, len(string) // places + 1)
    sample = " ".join(string[at : at + _SAMPLE] for at in range(0, len(string), step))
    sample = " ".join(sample.split())
    if not sample.isprintable():  # The detector refuses control characters.
        sample = "".join(filter(str.isprintable, sample))
    reliable, _, guesses = pycld2.detect(sample, isPlainText=True)
    if not reliable and sample.isascii():
        return "en"
    return _codes().get(_current(guesses[0][1]), NEUTRAL)


def stem(forms: Sequence[str], language: str) -> list[str]:
    """Snowball stems, or the forms themselves in a language that Snowball lacks."""
    try:
        stemmer = Stemmer.Stemmer(language, 0)  # Its own cache is slower than none.
    except KeyError:
        return list(forms)
    known = _stems.setdefault(language, {})
    stems = list(map(known.get, forms, repeat("")))
    places = list(compress(count(), map(not_, stems)))
    new = [forms[place] for place in places]
    for place, found in zip(places, stemmer.stemWords(new), strict=True):
        stems[place] = known[forms[place]] = found
    if len(known) > _REMEMBERED:
        _stems[language] = {}
    return stems


@cache
def stop_words(language: str) -> frozenset[str]:
    """Words too common to carry content; none for a language without a list."""
    if language in FUNCTION_WORDS:
        return frozenset(FUNCTION_WORDS[language].split())
    import stopwordsiso  # Reads every language's list.

    return frozenset(map(normalize, stopwordsiso.stopwords(language)))
