"""Formulas as one line of text."""

import re

from lxml import etree

from optsum.text.document import UNREADABLE
from optsum.text.readers import notation

_ROWS = {"math", "mrow", "mstyle", "mpadded", "mtd"}
_UNSEEN = {"annotation", "annotation-xml", "mphantom"}
_ACCENTS = {
    **dict.fromkeys("^ˆ\u0302", "\u0302"),
    **dict.fromkeys("~˜\u0303", "\u0303"),
    **dict.fromkeys("¯ˉ‾_―\u0304", "\u0304"),
    **dict.fromkeys("→\u20d7", "\u20d7"),
    **dict.fromkeys("˙\u0307", "\u0307"),
}
_WITH_LIMITS = re.compile(r"[∑∏∫⋃⋂]|[a-z ]{3,}")
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))
_TEX_SIZES = re.compile(r"\\(?:label|tag)\*?\{[^{}]*\}|\\(?:nonumber|notag|xspace|limits)\b")
_TEX_SYNONYMS = {"bm": "boldsymbol", "textrm": "text", "textit": "text", "textbf": "text"}
_TEX_SYNONYMS |= {"texttt": "text", "textsc": "text", "nicefrac": "frac", "mathbbm": "mathbb"}
_LONGEST_TEX = 2000


def formula(math: etree._Element) -> str:
    """MathML as text, or `UNREADABLE` if a line cannot show it, as with a matrix."""
    text = re.sub(r"(?<=\() | (?=[.,)])", "", " ".join(_written(math).split()))
    return UNREADABLE if UNREADABLE in text else text


def tex_formula(tex: str) -> str:
    """The same for TeX, given without its dollar signs."""
    from docutils.utils.math.latex2mathml import tex2mathml

    if len(tex) > _LONGEST_TEX:
        return UNREADABLE
    tex = _TEX_SIZES.sub("", tex).replace("\xa0", " ").replace("{,}", ",")
    tex = re.sub(r"(?<=\\)[a-z]+", lambda name: _TEX_SYNONYMS.get(name[0], name[0]), tex)
    # TeX takes one digit as an argument where the converter would take the whole number.
    tex = re.sub(r"(?<=[_^])\d", r"{\g<0>}", re.sub(r"frac ?(\d)(\d)", r"frac{\1}{\2}", tex))
    tex = re.sub(r"^\s*(?=[_^])", "{}", tex)
    try:
        return formula(etree.fromstring(tex2mathml(tex).replace("&ApplyFunction;", "")))
    except Exception:  # The converter fails in many ways on what it does not know.
        return UNREADABLE


def _written(element: etree._Element) -> str:
    name = _name(element)
    if name in ("mi", "mn", "mo", "ms"):
        text = "".join(element.itertext()).strip().translate(_INVISIBLE_OPERATORS)
        return f" {text} " if len(text) > 1 and text.isalpha() else text
    if name == "mtext":
        return "".join(element.itertext())
    if name in _UNSEEN or name == "mspace":
        return " " if name == "mspace" else ""
    children = list(element.iterchildren("*"))
    if name in _ROWS:
        return _row(children)
    if name == "msqrt":
        return "√" + _base(_row(children))
    match name, [_written(child).strip() for child in children]:
        case ("semantics", [text, *_]) | ("mtable" | "mtr", [text]):
            return text
        case "mtr", cells:
            return "".join(cells)
        case "mfenced", texts:
            inner = element.get("separators", ",")[:1].join(texts)
            return element.get("open", "(") + inner + element.get("close", ")")
        case "mfrac", [above, below] if not re.match(
            r"0(?![.\d])", element.get("linethickness", "")
        ):
            return notation.fraction(above, below)
        case "mroot", [text, degree]:
            return f"{_base(text)}^(1/{notation.grouped(degree)})"
        case "mover", [text, accent] if len(text) == 1 and accent in _ACCENTS:
            return text + _ACCENTS[accent]
        case "munderover", [text, below, accent] if len(text) == 1 and accent in _ACCENTS:
            return text + _ACCENTS[accent] + notation.subscript(below)
        case "msup", [text, above]:
            return _base(text) + notation.power(above)
        case "msub" | "munder", [text, below] if name == "msub" or _WITH_LIMITS.fullmatch(text):
            return _scripted(text, notation.subscript(below))
        case "msubsup" | "munderover", [text, below, above]:
            return _scripted(text, notation.subscript(below) + notation.power(above))
    return UNREADABLE


def _row(children: list[etree._Element]) -> str:
    texts = [_written(child) for child in children]
    for index, child in enumerate(children):
        before = texts[index - 1] if index else ""
        after = texts[index + 1] if index + 1 < len(texts) else ""
        if _is_fraction(child) and "/" in texts[index]:
            if before[-1:].isdigit() and texts[index].replace("/", "").isdigit():
                texts[index] = " " + texts[index]  # A mixed number.
            elif re.match(r"[\w)/]", before[-1:]) or re.match(r"[\w(√/]", after):
                texts[index] = f"({texts[index]})"
        elif _name(child) == "msqrt" and after[:1].isalnum():
            texts[index] += " "
    return "".join(texts)


def _is_fraction(element: etree._Element) -> bool:
    while _name(element) in _ROWS and len(element) == 1:
        element = element[0]
    return _name(element) == "mfrac"


def _scripted(text: str, scripts: str) -> str:
    return f" {text}{scripts} " if _WITH_LIMITS.fullmatch(text) else _base(text) + scripts


def _base(text: str) -> str:
    return text if len(text) < 2 or text[1:] in _ACCENTS else notation.grouped(text)


def _name(element: etree._Element) -> str:
    return re.split("[}:]", str(element.tag))[-1]
