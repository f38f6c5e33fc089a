"""LaTeX, written as HTML and read from there."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from pylatexenc import latex2text, latexwalker

from optsum.errors import InputError
from optsum.text.document import UNREADABLE, Document
from optsum.text.readers import notation
from optsum.text.readers.dates import date_in
from optsum.text.readers.markup import tex_commands as commands
from optsum.text.readers.markup.finishing import finish
from optsum.text.readers.markup.tex_references import (
    CITATION,
    Labels,
    reference_mark,
    with_references,
)
from optsum.text.readers.markup.tex_source import LINE, VERBATIM, TexSource, divided
from optsum.text.readers.markup.tree import parse
from optsum.text.readers.markup.walk import parts_of
from optsum.text.readers.mathml import tex_formula
from optsum.text.readers.source import Source

_SETTING = re.compile(
    r"\\(?:looseness|parskip|parindent|tabcolsep|itemsep|baselineskip|[vh]skip|kern|penalty)"
    r"\s*=?\s*-?[\d.]+(?:pt|em|ex|mm|cm|in)?|\\cmidrule(?:\[[^\]]*\])?(?:\(\w*\))?\{[^{}]*\}"
    r"|\\let\s*\\\w+\s*=?\s*\\\w+"
)
_OPENS_NO_SENTENCE = re.compile(r"[ \t]*(?:[\n\\A-Z}]|$)")
_ONE_ARGUMENT = re.compile(r"\{(?!\}|[^{}]*\}\{[^}])")
_CHARACTERS = latex2text.LatexNodes2Text()


def read_latex(source: Source) -> Iterator[Document]:
    tex = TexSource(source)
    preamble, body = divided(_SETTING.sub("", tex.text))
    title = re.search(r"\\title\s*[\[{]", preamble)
    writer = _Writer(tex)
    page = writer.title(preamble, title.start()) if title else ""
    page += writer.source(body)
    date = re.search(r"\\date\{([^{}]*)\}", tex.text)
    parts = parts_of(parse(writer.resolved(page)))
    yield finish(parts, name=source.name, date=date_in(date[1]) if date else None)


class _Writer:
    def __init__(self, tex: TexSource) -> None:
        self.verbatims = tex.verbatims
        self.text = ""
        self.top = 0 if r"\chapter" in tex.text else 1
        self.sections = [0] * len(commands.HEADINGS)
        self.in_appendix = False
        self.floats: Counter[str] = Counter()
        self.float: str | None = None
        self.latest: tuple[str, str] | None = None  # What a label would name: ("Table", "2").
        self.labels: Labels = {}

    def title(self, preamble: str, start: int) -> str:
        return self.html(self.parsed(preamble[start:], read_max_nodes=1))

    def source(self, text: str) -> str:
        return self.html(self.parsed(text))

    def parsed(self, text: str, **limit: int) -> list[Any]:
        self.text = text
        walker = latexwalker.LatexWalker(text, latex_context=commands.parser_context())
        try:
            return walker.get_latex_nodes(**limit)[0]
        except latexwalker.LatexWalkerError as error:
            raise InputError(f"damaged LaTeX: {error}") from None

    def html(self, nodes: Iterable[Any]) -> str:
        return "".join(self.node(node) for node in nodes if node is not None)

    def node(self, node: Any) -> str:
        match node:
            case latexwalker.LatexCharsNode():
                return re.sub(r"\n\s*\n", "<hr>", escape(node.chars.replace("`", "‘"), quote=False))
            case latexwalker.LatexGroupNode():
                return self.html(node.nodelist)
            case latexwalker.LatexMathNode() if "\n\n" in node.latex_verbatim():
                return UNREADABLE + self.html(node.nodelist)  # A stray dollar sign.
            case latexwalker.LatexMathNode():
                return _formula(node.nodelist, displayed=node.displaytype == "display")
            case latexwalker.LatexEnvironmentNode():
                return self.environment(node)
            case latexwalker.LatexMacroNode():
                return self.macro(node)
        return escape(_CHARACTERS.node_to_text(node))

    def environment(self, node: Any) -> str:
        name = node.environmentname.rstrip("*")
        if name in commands.FORMULAS:
            return _formula(node.nodelist, displayed=True)
        if name in commands.PICTURES:
            return ""
        if name == "Highlighting":  # Pandoc's listing, with a command around each word.
            code = re.sub(r"^\[\]|\\\w+Tok\{((?:\\.|[^{}\\])*)\}", r"\1", _source(node.nodelist))
            return f"<pre><code>{escape(code)}</code></pre>"
        if name in commands.TABLES:
            return self.table(node.nodelist)
        outer = self.float, self.latest
        if name in commands.FLOATS or name.startswith("sub"):
            self.float = commands.FLOATS.get(name, "")
        if name not in ("center", "minipage"):
            self.latest = None
        content = self.html(node.nodelist)
        self.float, self.latest = outer
        tag = "figure" if name in commands.FLOATS else commands.ENVIRONMENTS.get(name, "div")
        heading = "<h2>Abstract</h2>" if name == "abstract" else ""
        return f"{heading}<{tag}>{content}</{tag.split()[0]}>"

    def table(self, nodes: list[Any]) -> str:
        rows: list[list[list[Any]]] = [[[]]]
        for node in nodes:
            if getattr(node, "macroname", "") in ("\\", "tabularnewline"):
                rows.append([[]])
            elif getattr(node, "specials_chars", "") == "&":
                rows[-1].append([])
            else:
                rows[-1][-1].append(node)
        # A long table has its caption in a row, and names its columns again for later pages.
        captions = [self.html(row[0]) for row in rows if _has(row[0], "caption")]
        rows = [row for row in rows if not _has(row[0], "caption")]
        if any(_has(row[0], "endhead") for row in rows):
            rows = [row for row in rows if not _has(row[0], "endfirsthead")]
        return "".join(captions) + self.rows(rows)

    def rows(self, rows: list[list[list[Any]]]) -> str:
        if all(len(cells) == 1 for cells in rows):  # Only a way to break a line.
            return " ".join(self.html(cells[0]) for cells in rows)
        lines: list[str] = []
        for cells in rows:
            tag = "td" if lines else "th"
            line = "".join(f"<{tag}{_spans(cell)}>{self.html(cell)}</{tag}>" for cell in cells)
            number = LINE.search(line)
            lines.append(f'<tr data-source-line="{number[1] if number else ""}">{line}</tr>')
        return f"<table>{''.join(lines)}</table>"

    def macro(self, node: Any) -> str:
        name = node.macroname
        given = [each for each in getattr(node.nodeargd, "argnlist", None) or () if each]
        if name == "label" and given:
            self.labels[_inner(given[-1])] = self.latest
        elif name == "appendix":
            self.in_appendix, self.sections = True, [0] * len(self.sections)
        if name in commands.SILENT or name == "hspace":
            return " " if name == "hspace" else node.macro_post_space
        if name in commands.WRAPPERS:
            return self.html(given[-1:])
        if name in commands.HEADINGS:
            return self.heading(name, given)
        if name in commands.CITATIONS:
            return CITATION
        if name in commands.NAMED_CITATIONS:
            return UNREADABLE
        if name in commands.REFERENCES:
            return reference_mark(name, _inner(given[-1]) if given else "")
        if name in commands.SYMBOLS:
            return escape(commands.SYMBOLS[name]) + node.macro_post_space
        return self.special(name, given) or self.symbol(node)

    def special(self, name: str, given: list[Any]) -> str | None:
        match name, given:
            case (("\\" | "newline" | "linebreak"), _):
                return "<br>"
            case "par", _:
                return "<hr>"
            case "item" | "bibitem", _:
                return f"<li>{self.html(given) if name == 'item' else ''} "
            case "title" | "part" | "frametitle", [*_, text]:
                level = 1 if name == "title" else 2
                return f"<h{level}>{self.node(text).replace('<br>', ' ')}</h{level}>"
            case "caption" | "captionof", [*_, text]:
                self.count(_inner(given[0]).title() if name == "captionof" else self.float)
                return f"<figcaption>{self.node(text)}</figcaption>"
            case "footnote" | "footnotetext", [*_, text]:
                return f'{CITATION}<span class="footnote">{self.node(text)}</span>'
            case "textsuperscript" | "textsubscript" | "enquote", [*_, text]:
                tag = "q" if name == "enquote" else name[4:7]
                return f"<{tag}>{self.node(text)}</{tag}>"
            case "nicefrac" | "sfrac" | "frac", [*_, above, below]:
                return f"<sup>{self.node(above)}</sup>/<sub>{self.node(below)}</sub>"
            case "ensuremath", [text]:
                return _formula([text], displayed=False)
            case "SI" | "qty", [*_, number, unit]:
                return f"{self.node(number)} {_unit(unit)}"
            case "SIrange" | "qtyrange", [*_, low, high, unit]:
                return f"{self.node(low)} to {self.node(high)} {_unit(unit)}"
            case "si" | "unit", [*_, unit]:
                return _unit(unit)
            case ("num" | "abstract" | "multicolumn" | "multirow", [*_, text]) | (
                "texorpdfstring",
                [text, _],
            ):
                return self.node(text) or " "
        return None

    def symbol(self, node: Any) -> str:
        """An unknown command is styling if it has one argument or stands before a sentence."""
        if _CHARACTERS.latex_context.get_macro_spec(node.macroname) is not None:
            return escape(_CHARACTERS.node_to_text(node))
        end = node.pos + node.len
        if arguments := getattr(node.nodeargd, "argnlist", None):
            return self.html(arguments[-1:])
        if _ONE_ARGUMENT.match(self.text, end):
            return ""
        opens_line = self.text[node.pos - 1 : node.pos] in ("", "\x02", "\n", "{")
        after = node.pos + 1 + len(node.macroname)
        if opens_line and _OPENS_NO_SENTENCE.match(self.text, after):
            return node.macro_post_space
        return UNREADABLE + node.macro_post_space

    def heading(self, name: str, given: list[Any]) -> str:
        depth = commands.HEADINGS.index(name)
        self.latest = None
        if given and given[0].latex_verbatim() != "*" and depth < 4 - (self.top == 0):
            self.sections[depth:] = [self.sections[depth] + 1] + [0] * (
                len(self.sections) - depth - 1
            )
            if depth == 0:
                self.floats.clear()
            self.latest = ("Chapter" if depth == 0 else "Section", self.number(depth))
        level = min(depth - self.top + 2, 6)
        return f"<h{level}>{self.html(given[-1:])}</h{level}>"

    def number(self, depth: int) -> str:
        first, *rest = self.sections[self.top : depth + 1]
        return ".".join(
            [chr(ord("@") + first) if self.in_appendix else str(first), *map(str, rest)]
        )

    def count(self, kind: str | None) -> None:
        if kind:
            self.floats[kind] += 1
            chapter = f"{self.number(0)}." if self.top == 0 else ""
            self.latest = (kind, f"{chapter}{self.floats[kind]}")

    def resolved(self, page: str) -> str:
        """With what could only be known at the end: references, and the text around citations."""
        page = VERBATIM.sub(self.verbatim, with_references(page, self.labels))
        return LINE.sub(r'<span data-source-line="\1"></span>', page)

    def verbatim(self, found: re.Match[str]) -> str:
        text, displayed = self.verbatims[int(found[1])]
        return f"<pre><code>{escape(text)}</code></pre>" if displayed else escape(text)


def _source(nodes: list[Any]) -> str:
    return LINE.sub("", "".join(node.latex_verbatim() for node in nodes))


def _formula(nodes: list[Any], *, displayed: bool) -> str:
    tex = _source(nodes)
    if raised := re.fullmatch(r"\^\{?([\w, *+-]+)\}?", tex):  # As in 1$^{st}$, or a note's mark.
        return f"<sup>{raised[1]}</sup>"
    text = escape(tex_formula(tex))
    return f"<formula>{text}</formula>" if displayed else text


def _has(nodes: list[Any], macro: str) -> bool:
    return any(getattr(node, "macroname", "") == macro for node in nodes)


def _inner(group: Any) -> str:
    return group.latex_verbatim().strip("{} ")


def _unit(group: Any) -> str:
    text = re.sub(
        r"\\(\w+)\s*", lambda name: commands.UNITS.get(name[1], UNREADABLE), _inner(group)
    )
    return escape(re.sub(r"\^\{?(-?\d+)\}?", lambda power: notation.power(power[1]), text))


def _spans(cell: list[Any]) -> str:
    for node in cell:
        if _has([node], "multicolumn") and node.nodeargd:
            return f' colspan="{escape(_inner(node.nodeargd.argnlist[0]))}"'
    return ""
