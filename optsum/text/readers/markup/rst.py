"""reStructuredText, with the roles and directives of Sphinx."""

import re
from collections.abc import Iterator
from functools import cache
from html import escape
from textwrap import dedent
from typing import Any, NamedTuple

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser

from optsum.text.document import UNREADABLE, Document
from optsum.text.readers import limits
from optsum.text.readers.dates import date_in
from optsum.text.readers.markup.finishing import finish
from optsum.text.readers.markup.tree import as_shown, parse
from optsum.text.readers.markup.walk import parts_of
from optsum.text.readers.plain import tidy
from optsum.text.readers.source import Source

_TAGS = {
    name: tag
    for tag, names in {
        "p": "paragraph line_block",
        "ul": "bullet_list",
        "ol": "enumerated_list",
        "li": "list_item",
        "dt": "term option_group rubric",
        "sup": "superscript",
        "sub": "subscript",
        "table": "table",
        "thead": "thead",
        "tr": "row",
        "td": "entry",
        "figcaption": "caption attribution field_name",
        'span class="math"': "math",
        'div class="math"': "math_block",
        'div class="footnote"': "footnote",
        'div class="references"': "citation",
        'div class="furniture"': "decoration",
        'pre class="code"': "literal_block doctest_block",
    }.items()
    for name in names.split()
}
_UNSEEN = {
    *("comment", "substitution_definition", "pending", "raw", "image", "label", "colspec"),
    *("meta", "classifier"),
}
_DIRECTIVE = re.compile(r"\.\. +(?:[\w-]+:)*([\w-]+) ?::(.*)((?:\n +:[\w-]+:.*)*)((?s:.*))")
_CODE = re.compile(r"code|doctest|^test|ipython|plot|jupyter|prompt|productionlist|console")
_NOT_TEXT = re.compile(r"toctree|autosummary|index|graph|raw|include|image|mermaid|uml|meta|tikz")
_OPENS_WITH_TEXT = re.compile(r"seealso|todo|note|warning|impl-detail")
_ROLE = re.compile(r":((?:[\w-]+:)+)`(.*)`|`(.*)`(?::[\w:-]+:|_+)", re.DOTALL)
_TARGET = re.compile(r"(?<=\S)\s*<[^<>]*>$")
_TITLE = re.compile(
    r"(?<=\n\n)(?:(([!-/:-@\[-`{-~])\2+)\n.+\n\1|\S.*\n(([!-/;-@\[-`{-~])\4+))$", re.M
)
_CITATION = "\x01"  # Stands for a mark, until the space before it is taken out too.


class _Section(NamedTuple):
    tree: Any
    level: int
    lines_above: int


def read_rst(source: Source) -> Iterator[Document]:
    text = tidy(source.text).replace("\xa0", " ")
    limits.check(len(text), limits.SOURCE_CHARACTERS, "characters of reStructuredText")
    sections = list(_sections(text))
    fields = {
        field[0].astext().lower(): field[1].astext()
        for field in _opening_fields([section.tree for section in sections[:3]])
    }
    page = re.sub(rf"\s?{_CITATION}", "", _Writer(sections).page())
    date = date_in(fields.get("date") or fields.get("created", ""))
    parts = parts_of(as_shown(parse(page)))
    yield finish(parts, name=source.name, title=fields.get("title"), date=date)


def _sections(text: str) -> Iterator[_Section]:
    """Each is parsed alone: docutils copies the rest of its input at every list."""
    levels: dict[tuple[str, str], int] = {}
    text = "\n\n" + "\n".join(line.rstrip() for line in text.split("\n"))
    start, level, lines_above = 0, 1, -2
    for title in _TITLE.finditer(text):
        yield _Section(_parsed(text[start : title.start()]), level, lines_above)
        lines_above += text.count("\n", start, title.start())
        start, level = title.start(), levels.setdefault((title[2], title[4]), len(levels) + 1)
    yield _Section(_parsed(text[start:]), level, lines_above)


@cache
def _settings() -> Any:
    settings = frontend.get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5  # Never.
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.syntax_highlight = "none"
    settings.line_length_limit = limits.SOURCE_CHARACTERS
    return settings


def _parsed(text: str) -> Any:
    tree = utils.new_document("", _settings())
    Parser().parse(text, tree)
    return tree


def _opening_fields(trees: list[Any]) -> list[Any]:
    """The author, date and the like, which stand before any text. They are marked as furniture."""
    found = (node for tree in trees for node in tree.findall())
    first = next((node for node in found if node.tagname in ("field_list", "paragraph")), None)
    if not isinstance(first, nodes.field_list):
        return []
    first.tagname = "decoration"
    return list(first)


class _Writer:
    def __init__(self, sections: list[_Section]) -> None:
        self.sections = sections
        self.substitutions = {
            name: text for each in sections for name, text in each.tree.substitution_defs.items()
        }
        self.lines_above = self.depth = 0

    def page(self) -> str:
        pieces = []
        for tree, level, lines_above in self.sections:
            self.depth, self.lines_above = level - 1, lines_above
            pieces.append(self.content(tree))
        return "".join(pieces)

    def html(self, node: Any) -> str:
        if isinstance(node, nodes.Text):
            return escape(node.astext())
        match node.tagname:
            case "footnote_reference":
                return _CITATION
            case "citation_reference":
                return escape(f"[{node.astext()}]")
            case name if name in _UNSEEN:
                return ""
            case "system_message":
                return "".join(map(self.refused, node.findall(nodes.literal_block)))
            case "problematic":
                return _role(node.astext())
            case "substitution_reference":
                return self.substituted(node["refname"])
            case "line":
                return self.content(node) + "<br>"
            case "topic" if "contents" in node["classes"]:
                return ""
            case "section":
                self.depth += 1
                section = self.content(node)
                self.depth -= 1
                return section
        return self.element(node)

    def content(self, node: Any) -> str:
        return "".join(map(self.html, node.children))

    def element(self, node: Any) -> str:
        tag = _TAGS.get(node.tagname, "span" if isinstance(node, nodes.Inline) else "div")
        line = node.line or 0
        if node.tagname == "title" and node.parent.tagname == "section":
            tag, line = f"h{min(self.depth, 6)}", line - 1  # It counts the underline.
        elif node.tagname == "title":
            tag = "caption" if node.parent.tagname == "table" else "figcaption"
        elif node.tagname in ("tgroup", "tbody"):
            return self.content(node)
        elif "code" in node["classes"]:
            line -= node.astext().count("\n") + 1  # It counts to the end of a directive.
        elif tag == "tr":
            line = getattr(node.next_node(nodes.paragraph), "line", 0) or 0
        attributes = f' data-source-line="{self.lines_above + line}"' if line > 0 else ""
        if tag == "td":
            attributes += f' colspan="{node.get("morecols", 0) + 1}"'
            attributes += f' rowspan="{node.get("morerows", 0) + 1}"'
        elif tag == "ol":
            attributes += f' start="{node.get("start", 1)}"'
        return f"<{tag}{attributes}>{self.content(node)}</{tag.split()[0]}>"

    def substituted(self, name: str) -> str:
        """One that is defined elsewhere, such as |release|, cannot be known."""
        definition = self.substitutions.get(name)
        return UNREADABLE if definition is None else escape(_without_images(definition))

    def refused(self, source: Any) -> str:
        """Source that docutils hands back, most often a directive that only Sphinx knows."""
        line = source.parent.get("line") or 1
        if not (directive := _DIRECTIVE.match(source.astext())):
            return self.element(source)
        name, argument, options, body = directive.groups()
        mark = f'<hr data-source-line="{self.lines_above + line}">'
        if _NOT_TEXT.search(name):
            return ""
        if name == "math":
            return f'{mark}<div class="math">{escape(argument + body)}</div>'
        if _CODE.search(name):
            return f'{mark}<pre class="code">{escape(dedent(body))}</pre>'
        if _OPENS_WITH_TEXT.search(name):
            label, text = "", argument.strip() + dedent(body)
        elif name in ("only", "ifconfig"):
            label, text = "", dedent(body)
        elif name.startswith(("version", "deprecated")):
            label, text = f"<figcaption>{name}{escape(argument)}</figcaption>", dedent(body)
        else:
            label, text = f"<dt>{escape(argument)}</dt>", dedent(body)
        tree, above = _parsed(text), self.lines_above
        self.substitutions.update(tree.substitution_defs)
        self.lines_above += line - 1 + options.count("\n")
        page = mark + label + self.content(tree)
        self.lines_above = above
        return page


def _without_images(definition: Any) -> str:
    texts = definition.findall(nodes.Text)
    return "".join(text.astext() for text in texts)[:1000]


def _role(source: str) -> str:
    """What Sphinx shows for :func:`~a.b` and :ref:`text <target>`."""
    if not (role := _ROLE.fullmatch(source)):
        return escape(source)
    if role[1] and "cite" in role[1]:
        return UNREADABLE if role[1].endswith(":t:") else _CITATION
    text = _TARGET.sub("", role[2] or role[3] or "").lstrip("!")
    return escape(text.rpartition(".")[2].lstrip("~") if text.startswith("~") else text)
