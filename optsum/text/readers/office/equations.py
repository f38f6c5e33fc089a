"""Equations of Word and PowerPoint, by way of MathML."""

import re

from lxml.builder import E

from optsum.text.document import UNREADABLE
from optsum.text.readers.mathml import formula
from optsum.text.readers.office.package import Element, child, children, name_of, value

_SHAPES = {
    "sSup": ("msup", "e", "sup"),
    "sSub": ("msub", "e", "sub"),
    "sSubSup": ("msubsup", "e", "sub", "sup"),
    "limLow": ("munder", "e", "lim"),
    "f": ("mfrac", "num", "den"),
}
_ROWS = {"oMathPara", "oMath", "e", "sub", "sup", "num", "den", "deg", "lim", "fName", "box", "ins"}
_SILENT = re.compile(r"\w+Pr|del|moveFrom|phant|bookmark\w+|proofErr|comment\w+")


def equation(element: Element) -> str:
    """One line of text, or `UNREADABLE`."""
    return formula(_mathml(element))


def _mathml(element: Element | None) -> Element:
    name = "e" if element is None else name_of(element)
    if element is None or _SILENT.fullmatch(name):
        return E.mrow()
    options = child(element, f"{name}Pr")

    def part(name: str) -> Element:
        return _mathml(child(element, name))

    def option(name: str, default: str) -> str:
        return value(child(options, name), default=default)

    if name in _ROWS:
        return E.mrow(*(_mathml(each) for each in element if not _SILENT.fullmatch(name_of(each))))
    if name in _SHAPES and option("type", "") != "noBar":
        tag, *parts = _SHAPES[name]
        return E(tag, *map(part, parts))
    match name:
        case "r":
            return E.mtext("".join(each.text or "" for each in children(element, "t")))
        case "eqArr" | "borderBox" if len(children(element, "e")) == 1:
            return part("e")
        case "d":
            fences = {"open": option("begChr", "("), "close": option("endChr", ")")}
            inner = map(_mathml, children(element, "e"))
            return E.mfenced(*inner, **fences, separators=option("sepChr", "|"))
        case "rad":
            return E.mroot(part("e"), part("deg")) if _has(element, "deg") else E.msqrt(part("e"))
        case "func" if child(element, "e", "f") is not None:
            return E.mrow(part("fName"), E.mfenced(part("e")))
        case "func":
            return E.mrow(part("fName"), E.mspace(), part("e"))
        case "acc":
            return E.mover(part("e"), E.mo(option("chr", "\u0302")))
        case "bar":
            return E.mover(part("e"), E.mo("¯"))
        case "nary":
            sign = E.mo(option("chr", "∫"))
            return E.mrow(E.msubsup(sign, part("sub"), part("sup")), part("e"))
    return E.mtext(UNREADABLE)


def _has(element: Element, name: str) -> bool:
    return element.find(f"{{*}}{name}//{{*}}t") is not None
