"""From the source of a page to a tree of what its reader sees."""

import codecs
import re
from collections import Counter
from contextlib import suppress
from typing import TypeAlias

from lxml import etree, html
from selectolax.lexbor import LexborHTMLParser

from optsum.errors import InputError
from optsum.text.document import UNREADABLE
from optsum.text.readers import limits
from optsum.text.readers.mathml import formula, tex_formula
from optsum.text.readers.plain import decode, tidy
from optsum.text.readers.symbols import as_drawn

Element: TypeAlias = etree._Element

_DECLARED = re.compile(rb"<(?:meta[^<>]+charset|\?xml[^<>]+encoding)\s*=\s*[\"']?([\w-]+)", re.I)
# XHTML and JSX close any element this way. To an HTML parser it would stay open.
_SELF_CLOSED = re.compile(r"<(?!br\b)([a-z][\w:.-]*+)((?:\s[^<>]*)?)/>", re.IGNORECASE)
# A paged text such as an RFC has one `pre` a page, and its sentences cross them.
_NEXT_PAGE = re.compile(r"</pre>\s*(?:<(?:!--|hr)[^<>]*>\s*)*<pre class=.newpage.>")
_NEVER_SHOWN = {
    *("head", "script", "style", "template", "noscript", "svg", "iframe", "object", "video"),
    *("audio", "canvas", "dialog", "nav", "button", "select", "textarea", "del", "s", "strike"),
    *("rt", "rp"),
}
_HIDDEN_CLASSES = {
    *("hidden", "hide", "d-none", "sr-only", "visually-hidden", "visuallyhidden", "noprint"),
    *("screen-reader-text", "mw-editsection", "mw-cite-backlink", "headerlink", "linenos"),
    *("pagenum", "MathJax_Preview"),
}
_SHOWN_WHEN_WIDE = re.compile(r":(?:block|flex|grid|inline|table)|\bd-(?:sm|md|lg|xl)-")
_HIDING = re.compile(r"display:none|visibility:hidden|text-decoration(?:-line)?:line-through")
_SHIFT = re.compile(r"vertical-align:(sup|sub)")
_SHIFTED_CLASSES = {"sup": "sup", "superscript": "sup", "sub": "sub", "subscript": "sub"}
_CLASS_RULE = re.compile(r"(?:^|(?<=\}))\s*\w*\.([\w-]+)\s*\{([^{}]*)\}")
_CONDITIONAL_RULES = re.compile(r"/\*.*?\*/|@[^{};]*\{(?:[^{}]|\{[^{}]*\})*\}", re.DOTALL)
_TYPESET = {"katex", "mwe-math-element", "MathJax", "MathJax_SVG", "MathJax_CHTML"}
_TEX_CLASSES = {"math", "arithmatex", "latex", "tex"}
_TEX = re.compile(r"\\\((.{1,500}?)\\\)|\\\[(.{1,2000}?)\\\]|\$\$([^$]{1,2000})\$\$", re.DOTALL)


def decoded(data: bytes, encoding: str | None) -> str:
    """What a file declares counts only if it is not Unicode: editors leave the old name in."""
    if encoding is None and (declared := _DECLARED.search(data[:2048])):
        with suppress(InputError):
            return decode(data, "utf-8" if b"\x1b$" not in data else None)
        with suppress(InputError, LookupError):
            name = codecs.lookup(declared[1].decode()).name
            if not name.startswith("utf"):
                return decode(data, "cp1252" if name in ("iso8859-1", "ascii") else name)
    return decode(data, encoding)


def parse(source: str) -> Element:
    """The tree that a browser would build. lxml alone puts some bodies inside the head."""
    limits.check(len(source), limits.MARKUP_CHARACTERS, "characters of markup")
    source = _SELF_CLOSED.sub(r"<\1\2></\1>", _NEXT_PAGE.sub("", source))
    _lxml_tree(source)  # It refuses at once a depth that would keep the other busy for minutes.
    page = LexborHTMLParser(source)
    page.strip_tags(["wbr", "source", "track", "embed"])  # lxml does not know them to be empty.
    return _lxml_tree(page.html or "")


def _lxml_tree(source: str) -> Element:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    tree = etree.fromstring(source.encode(errors="replace") + b"<p>", parser)
    if tree is None or parser.error_log.filter_from_fatals():
        raise InputError("the markup is damaged or nested too deeply to read")
    return tree


def as_shown(tree: Element, linked_styles: dict[str, str] | None = None) -> Element:
    """The tree with its formulas written out, its styles applied, and nothing that is hidden."""
    _write_formulas(tree)
    styles = (linked_styles or {}) | class_styles(
        "".join(each.text or "" for each in tree.iter("style"))
    )
    for heading in tree.iter("h2", "h3", "h4", "h5"):  # The question of a folding answer.
        for button in heading.iterchildren("button"):
            button.tag = "span"
    drop(tree, list(tree.iter(*_NEVER_SHOWN)))
    half = len("".join(tree.itertext())) / 2
    hidden = []
    for element in tree.iter("*"):
        if not element.attrib:
            continue
        names = classes(element)
        style = "".join([element.get("style", ""), *(styles.get(name, "") for name in names)])
        style = "".join(style.lower().split())
        if "font-family:symbol" in re.sub("['\"]", "", style) or _face(element) == "symbol":
            _write_symbols(element)
        if _is_hidden(element, names, style):
            # Some pages hide everything until a script shows it.
            if element.find(".//p") is None or len("".join(element.itertext())) < half:
                hidden.append(element)
        elif element.tag in ("span", "a", "font") and (shift := _shift(names, style)):
            element.tag = shift
    drop(tree, hidden)
    return tree


def classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def line_of(element: Element) -> int | None:
    """The line of the source, which a reader that writes HTML leaves on its elements."""
    return number(element, "data-source-line") or None


def number(element: Element, attribute: str) -> int:
    value = element.get(attribute, "").strip()
    return int(value) if value.isdecimal() and len(value) < 10 else 0


def drop(tree: Element, elements: list[Element]) -> None:
    for element in elements:
        if element.tag not in ("html", "body"):
            element.tag = "dropped"
    etree.strip_elements(tree, "dropped", with_tail=False)


def set_formula(element: Element, text: str, *, displayed: bool) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = "formula" if displayed else "span", tidy(text)
    if text and re.match(r"(?!th\b)[a-z]{2}", element.tail or ""):
        element.text += " "


def _face(element: Element) -> str:
    return element.get("face", "").partition(",")[0].strip().lower()


def _write_symbols(element: Element) -> None:
    """As Word's pages and mail have them: "m" in this font is µ."""
    for each in element.iter("*"):
        if each.text and (each is element or not each.attrib):
            each.text = re.sub("[!-~\xa1-\xb4\xb6-\xff]+", _in_symbol, tidy(each.text))


def _in_symbol(codes: re.Match[str]) -> str:
    return as_drawn(codes[0], "Symbol")


def _is_hidden(element: Element, names: list[str], style: str) -> bool:
    return (
        element.get("hidden") not in (None, "until-found")
        or element.get("role") in ("navigation", "doc-pagebreak", "doc-toc", "tooltip", "dialog")
        or element.get("epub:type") in ("pagebreak", "toc")
        or bool(_HIDING.search(style))
        or not (_HIDDEN_CLASSES.isdisjoint(names) or _SHOWN_WHEN_WIDE.search(" ".join(names)))
    )


def _shift(names: list[str], style: str) -> str | None:
    if found := _SHIFT.search(style):
        return found[1]
    return next((_SHIFTED_CLASSES[name] for name in names if name in _SHIFTED_CLASSES), None)


def class_styles(sheet: str) -> dict[str, str]:
    """The style of each class that has only one rule, which no other can then undo."""
    mentions = Counter(re.findall(r"\.([\w-]+)", sheet))
    rules = _CLASS_RULE.findall(_CONDITIONAL_RULES.sub("", sheet))
    return {name: style for name, style in rules if mentions[name] == 1}


def _write_formulas(tree: Element) -> None:
    """A typeset formula is a heap of glyphs, with its MathML or TeX in or beside it."""
    scripts = list(tree.iter("script"))
    has_sources = any("math/tex" in each.get("type", "") for each in scripts)
    for element in list(tree.iter("*")):
        names = classes(element)
        displayed = element.tag == "div" or element.get("display") in ("block", "true")
        if element.tag in ("math", "mml:math", "m:math"):
            set_formula(element, formula(element), displayed=displayed)
        elif element.tag == "script" and "math/tex" in element.get("type", ""):
            displayed = "display" in element.get("type", "")
            set_formula(element, tex_formula(element.text or ""), displayed=displayed)
        elif element.tag == "mjx-container" or not _TYPESET.isdisjoint(names):
            if has_sources:
                set_formula(element, "", displayed=False)
            elif (math := element.find(".//math")) is None:
                set_formula(element, UNREADABLE, displayed=displayed)
            else:
                displayed = math.get("display") == "block" or _follows_paragraph(element)
                set_formula(element, formula(math), displayed=displayed)
        elif element.tag == "img" and not _TEX_CLASSES.isdisjoint(names):
            set_formula(element, tex_formula(element.get("alt", "")) or UNREADABLE, displayed=False)
        elif not _TEX_CLASSES.isdisjoint(names) and len(element) == 0:
            tex = (element.text or "").strip()
            if found := _TEX.fullmatch(tex):
                tex = found[found.lastindex or 0]
            set_formula(element, tex_formula(tex), displayed=displayed or "display" in names)
    if any(re.search("(?i)mathjax|katex", each.get("src", "")) for each in scripts):
        _write_loose_tex(tree)


def _follows_paragraph(element: Element) -> bool:
    previous = element.getprevious()
    return previous is not None and previous.tag == "p" and not (previous.tail or "").strip()


def _write_loose_tex(tree: Element) -> None:
    def written(text: str | None) -> str | None:
        return text and _TEX.sub(lambda found: tex_formula(found[found.lastindex or 0]), text)

    for element in tree.iter("*"):
        with suppress(ValueError):  # lxml reads control characters, but does not take them back.
            element.tail = written(element.tail)
            if element.tag not in ("pre", "code", "script", "style"):
                element.text = written(element.text)
