"""Superscripts, subscripts and fractions as plain text that still says the same."""

import re

_RAISED = str.maketrans("0123456789+-−–=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱ")
_LOWERED = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
_FRACTIONS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾", "1/8": "⅛"}
_CONTEXT = 40  # Characters before a superscript that are enough to tell what it is.

_ORDINAL = re.compile(r"st|nd|rd|th|e|er|re|ère|ème|eme|es|nde")
_ABBREVIATED = re.compile(
    r"(?:\bM(?:me|lle|mes|lles|gr|c)|\b(?:Dr|Pr|St|Ste|[Nn]o)|[IVX]+(?:e|er))$"
)
_SIGNS = {"TM": "™", "SM": "℠", "∘": "°"} | {sign: sign for sign in "®™©°ºª"}
_PRIMES = re.compile(r"[′″'’]+")
_NUMBERS = r"\d{1,3}(?:\s*[,;–−-]\s*\d{1,3})*"
_ALWAYS_A_MARK = re.compile(r"\[[^\[\]]{1,40}\](?:[\s,–-]*\[[^\[\]]{1,40}\])*|[*∗†‡§¶,\s]+")
_MAY_BE_A_MARK = re.compile(rf"\(?(?:{_NUMBERS}|[a-z])\)?[,*†‡]*")
_SEVERAL = re.compile(r"\d+(?:\s*[,;]\s*\d+|–\d+)+")
# What a number can be a power of: a number, a bracket, a short symbol or a longer unit.
_BASE = re.compile(
    r"(?:\d|[)\]}|]|(?<![^\W\d_])(?:[^\W\d_]{1,2}|sin|cos|tan|log|exp|mol|sec|min|[Cc]hi|dam"
    r"|inch(?:es)?|miles?|feet|foot|yards?|seconds?|radius|sigma|eta|omega"
    r"|(?:kilo|centi|milli)?met(?:er|re)s?)|[₀-₉]|[/×·*=+÷] ?\(?\w+)$"
)
_NO_BASE = re.compile(
    r"(?:\b(?:al|am|an|as|at|be|by|do|go|he|if|is|it|me|my|no|of|on|or|so|to|up|us|we|US|UK|EU|UN)"
    r"|(?:\b(?:[Ii]n|since|until|by|from|[A-Z][a-z]+\.?,?) |\()(?:1[5-9]|20)\d\d\)?"
    r"|[^\W\d_]{4}\)|\([A-Z]{2,}s?\)|[\u3040-\u9fff\uac00-\ud7af])$"
)
_BRACKETED_SUM = re.compile(r"[+×*=÷−][^()]*\)$")
_SIMPLE = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]\w*|\((?:[^()]|\([^()]*\))*\)")


def superscript(text: str, before: str = "") -> str:
    """What to write for raised `text` that follows `before`: nothing if it marks a note."""
    return _spaced(text, "" if is_note_mark(text, before) else power(text.strip(), before))


def power(text: str, before: str = "") -> str:
    """Raised text that is known not to mark a note, as in a formula."""
    if text == "o" and before[-1:].isdigit():
        return "°"
    if text in _SIGNS:
        return _SIGNS[text]
    if not text or _PRIMES.fullmatch(text) or _is_word_ending(text, before[-_CONTEXT:]):
        return text
    return _shifted(text, _RAISED, "^")


def subscript(text: str) -> str:
    return _spaced(text, _shifted(text.strip(), _LOWERED, "_"))


def fraction(numerator: str, denominator: str, before: str = "") -> str:
    """A stacked fraction. After a whole number it stays apart, so that 2 5/8 is not 25/8."""
    text = "/".join(grouped(each) for each in (numerator, denominator))
    if text in _FRACTIONS:
        return _FRACTIONS[text]
    return f" {text}" if before[-1:].isalnum() else text


def grouped(text: str) -> str:
    """In brackets, unless it is one number or name."""
    text = text.strip()
    return text if _SIMPLE.fullmatch(text) else f"({text})"


def is_note_mark(text: str, before: str) -> bool:
    """Whether raised text points to a footnote or a citation, judged by what it follows."""
    text, before = text.strip(), before[-_CONTEXT:]
    if _ALWAYS_A_MARK.fullmatch(text):
        return not (text in ("*", "∗") and _is_base(before) and before[-1].isalpha())
    if text == "o" or not _MAY_BE_A_MARK.fullmatch(text) or _is_word_ending(text, before):
        return False
    if not before or before[-1].isspace() or before[-1] in "([/-":
        return bool(_SEVERAL.fullmatch(text))  # Otherwise it opens a word, as in ¹⁴C.
    return not _is_base(before) or bool(_SEVERAL.fullmatch(text))


def _is_base(before: str) -> bool:
    return bool(_BASE.search(before)) and not (
        _NO_BASE.search(before) and not _BRACKETED_SUM.search(before)
    )


def _is_word_ending(text: str, before: str) -> bool:
    """As in 1st, XIXe and Mme."""
    if before[-1:].isdigit() or (text == "th" and before[-1:].isalpha()):
        return bool(_ORDINAL.fullmatch(text))
    return text.isalpha() and before[-1:].isalpha() and bool(_ABBREVIATED.search(before + text))


def _shifted(text: str, table: dict[int, int], sign: str) -> str:
    if all(ord(character) in table for character in text):
        return text.translate(table)
    return f"{sign}({text})"


def _spaced(text: str, written: str) -> str:
    """A space that was raised or lowered with the text still parts it from the next word."""
    return f"{written} " if text[-1:].isspace() else written
