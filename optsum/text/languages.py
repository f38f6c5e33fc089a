"""Name or detect a language, and give its stems and stop words."""

import re
from collections.abc import Sequence
from functools import cache

import Stemmer

from optsum.errors import UsageError
from optsum.text.lexicons.function_words import FUNCTION_WORDS
from optsum.text.lexicons.language_names import CODES
from optsum.text.scan import normalize, split_terms

NEUTRAL = "und"  # ISO 639's "undetermined": no stems and no stop words.

_SAMPLE = 200  # Characters taken from each of a few places.
_REMEMBERED = 50_000  # Stems kept from one text for the next, which shares most of its words.
_CURRENT_CODES = {"iw": "he", "jw": "jv", "nb": "no", "nn": "no", "fil": "tl", "un": NEUTRAL}
_CODES = CODES | {code: code for code in (*CODES.values(), NEUTRAL)} | _CURRENT_CODES
_ONLY_ENGLISH = {"the", "The", "and", "of", "that", "with", "this", "from", "have", "were", "you"}
_ENGLISH_SHARE = 0.08  # English prose has about twice as many.
_FEW_WORDS = 40  # Below this the detector is often sure and wrong, so stop words must agree.


def resolve(language: str) -> str:
    """The ISO 639 code for a code, a tag such as "pt-BR", or an English name."""
    key = str(language).strip().lower()
    key = key.replace("_", "-").partition("-")[0]
    if key not in _CODES:
        raise UsageError(
            f"unknown language {language!r}: give a code such as 'en', a name such as 'german', "
            f"or {NEUTRAL!r} for no stems and no stop words"
        )
    return _CODES[key]


def detect(string: str) -> str:
    """The main language, judged from a few evenly spaced samples."""
    places = min(5 + len(string) // 20_000, 50)
    step = max(_SAMPLE, len(string) // places + 1)
    words = " ".join(string[at : at + _SAMPLE] for at in range(0, len(string), step)).split()
    # The detector would add a third to the time that an article takes to analyze.
    if sum(map(_ONLY_ENGLISH.__contains__, words)) > _ENGLISH_SHARE * len(words):
        return "en"
    sample = "".join(filter(str.isprintable, " ".join(words)))
    if 2 * len(sample.encode("ascii", "ignore")) < len(sample):
        # Latin names and labels among another script mislead the detector.
        return _guess(re.sub("[A-Za-z]+", " ", sample))
    language = _guess(sample)
    if len(words) < _FEW_WORDS and not _is_likelier_than_english(language, sample):
        language = NEUTRAL
    return "en" if language == NEUTRAL and sample.isascii() else language


def _guess(sample: str) -> str:
    from gcld3 import NNetLanguageIdentifier

    guess = NNetLanguageIdentifier(0, 4 * len(sample) + 1).FindLanguage(sample)
    return _CODES.get(guess.language, NEUTRAL) if guess.is_reliable else NEUTRAL


def _is_likelier_than_english(language: str, sample: str) -> bool:
    terms = split_terms(sample)
    own, english = (sum(map(stop_words(code).__contains__, terms)) for code in (language, "en"))
    return own > english or language == "en"


def stem(forms: Sequence[str], language: str) -> list[str]:
    """Snowball stems, or the forms themselves in a language that Snowball lacks."""
    try:
        known = _stems(language)
    except KeyError:
        return list(forms)
    stems = list(map(known.__getitem__, forms))
    if len(known) > _REMEMBERED:
        known.clear()
    return stems


class _Stems(dict[str, str]):
    """The stem of each form, worked out when it is first asked for."""

    def __init__(self, language: str) -> None:
        self._stem = Stemmer.Stemmer(language, 0).stemWord  # Its own cache is slower than none.

    def __missing__(self, form: str) -> str:
        found = self[form] = self._stem(form)
        return found


_stems = cache(_Stems)


@cache
def stop_words(language: str) -> frozenset[str]:
    """Words too common to carry content; none for a language without a list."""
    if language in FUNCTION_WORDS:
        return frozenset(FUNCTION_WORDS[language].split())
    import stopwordsiso  # Reads every language's list.

    return frozenset(map(normalize, stopwordsiso.stopwords(language)))
