"""Fonts that draw other characters than their codes name: in Symbol, "m" is µ."""

import re

from optsum.text.document import UNREADABLE

_LOW = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
)
_HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑"
_SYMBOL = dict(enumerate(_LOW, 0x20)) | dict(enumerate(_HIGH, 0xA0)) | {0xF1: "⟩", 0xF2: "∫"}
_WINGDINGS = {0x20: " "} | dict(
    zip(b"JKLlno\xa7\xa8\xd8\xdf\xe0\xe8\xfb\xfc\xfd\xfe", "☺😐☹●■☐▪☐➢←→→✗✓☒☑", strict=True)
)
_PICTURES = re.compile(r"wingdings|webdings|dingbats|mt extra", re.IGNORECASE)
_PRIVATE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")
_CODED = re.compile("[\x20-\xff\uf020-\uf0ff]")


def as_drawn(text: str, font: str) -> str:
    """What text looks like in a font, when its characters are that font's own codes."""
    table = _table(font)
    if table is None:
        return _PRIVATE.sub(UNREADABLE, text)
    drawn = _CODED.sub(lambda code: table.get(ord(code[0]) & 0xFF, UNREADABLE), text)
    return _PRIVATE.sub(UNREADABLE, drawn)


def without_private(text: str, font: str) -> str:
    """The same for text in Unicode, where only the private characters are the font's own."""
    return _PRIVATE.sub(lambda code: as_drawn(code[0], font), text)


def _table(font: str) -> dict[int, str] | None:
    name = font.lower().rpartition("+")[2].removesuffix("-regular")
    if name in ("symbol", "symbolmt"):
        return _SYMBOL
    if name == "wingdings":
        return _WINGDINGS
    return {0x20: " "} if _PICTURES.search(name) else None
