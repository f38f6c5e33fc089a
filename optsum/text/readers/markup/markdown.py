"""Markdown, with what GitHub, MkDocs, MDX, MyST and Quarto add to it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from typing import Any

from markdown_it.token import Token

from optsum.text.document import Document
from optsum.text.readers import limits, wrapping
from optsum.text.readers.dates import date_in
from optsum.text.readers.markup.dialects import parser_for
from optsum.text.readers.markup.finishing import finish
from optsum.text.readers.markup.tree import as_shown, parse
from optsum.text.readers.markup.walk import parts_of
from optsum.text.readers.plain import tidy
from optsum.text.readers.source import Source

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.M)
_FIELD = re.compile(r"^[\"']?([\w.$/-]+(?: \w+)?)[\"']? *(?::(?!\S)|=)[ \t]*(.*)", re.MULTILINE)
_BETWEEN_FIELDS = re.compile(r"$|[\s#\[\]{}-]")
_TAB = re.compile(r'^( *)===[+!]? +(?=")', re.MULTILINE)
_TAG = re.compile(r"<(/?)([A-Za-z][\w.-]*)")
_PHRASING = {
    *("a", "abbr", "b", "big", "cite", "code", "del", "dfn", "em", "font", "i", "ins", "kbd"),
    *("mark", "q", "s", "samp", "small", "span", "strike", "strong", "sub", "sup", "tt", "u"),
    *("var", "ruby", "rt", "rp", "time", "center", "div", "p", "ul", "ol", "li", "details"),
    *("summary", "picture", "math", "mi", "mn", "mo", "mrow", "msup", "msub", "mfrac"),
}
_EMPTY = {"br", "img", "wbr", "source"}
_NAMES_A_TAG = re.compile(r" (?:(?:tag|element)s?\b|and $)")
# Marks of notes, citations, alerts, tasks, attributes and comments.
_LEFT_OVER = re.compile(
    r"\[\^[\w-]+\]| ?\[-?@[^\[\]]{1,200}\]|^\[![A-Za-z]+\][+-]?|^\[[ xX]\] "
    r"| ?\{:? ?[#.][A-Za-z][^{}]{0,200}\}|\{/\*.{0,500}?\*/\}|\{\{[<%].{0,500}?[>%]\}\}"
)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]+\|)?([^\W\d][^\[\]|]*)\]\]")
_ROLE = re.compile(r"\{[a-z:]+\}$")
_PROSE_FENCE = re.compile(
    r"\{(?:note|tip|hint|warning|caution|danger|important|attention|admonition|seealso|dropdown)\}"
)


def read_markdown(source: Source) -> Iterator[Document]:
    fields, text = _front_matter(tidy(source.text))
    parts = parts_of(as_shown(parse(as_html(text, jsx=source.suffix == ".mdx"))))
    date = date_in(fields.get("date") or fields.get("pubdate", ""))
    yield finish(parts, name=source.name, title=fields.get("title"), date=date)


def as_html(text: str, *, jsx: bool = False, first_line: int = 1) -> str:
    limits.check(len(text), limits.MARKUP_CHARACTERS, "characters of markup")
    parser = parser_for(jsx=jsx)
    state: dict[str, Any] = {}
    tokens = parser.parse(_TAB.sub(r"\1!!! tab ", text), state)
    for token in tokens:
        if token.type == "inline" and token.children:
            _keep_named_tags(token.children)
            _mend_text(token.children, token.content, nested=token.level > 1)
        elif token.map:
            _place(token, first_line + token.map[0])
    return parser.renderer.render(tokens, parser.options, state)


def _front_matter(text: str) -> tuple[dict[str, str], str]:
    """Its plain fields, and the text with blank lines in its place. Prose between rules is none."""
    if not (found := _FRONT_MATTER.match(text)):
        return {}, text
    fields = {name.lower(): value.strip("\"' >|") for name, value in _FIELD.findall(found[2])}
    lines = found[2].split("\n")
    is_data = all(_FIELD.match(line) or _BETWEEN_FIELDS.match(line) for line in lines)
    is_prose = not lines[0] and not any(key[0].islower() for key, _ in _FIELD.findall(found[2]))
    if not (fields and is_data) or is_prose:
        return {}, text
    return fields, "\n" * found[0].count("\n") + text[found.end() :]


def _place(token: Token, line: int) -> None:
    """Leave the line on the element that the token will become."""
    mark = f'<hr data-source-line="{line}">'
    if token.type == "fence" and _PROSE_FENCE.match(token.info):
        body = re.sub(r"\A(?::[\w-]+:.*\n)+", lambda it: "\n" * it[0].count("\n"), token.content)
        token.content = as_html(body, first_line=line + 1)
    elif token.type.startswith("math_block") or (token.type, token.info) == ("fence", "math"):
        token.content = f'{mark}<div class="math">{escape(token.content)}</div>'
    elif token.type in ("fence", "code_block"):
        code = f'<code class="language-{escape(token.info.strip())}">{escape(token.content)}</code>'
        token.content = f"{mark}<pre>{code}</pre>"
    elif token.type == "html_block":
        token.content = mark + token.content
    else:
        if token.nesting == 1:
            token.attrSet("data-source-line", line)
        return
    token.type = "html_block"


def _keep_named_tags(tokens: list[Token]) -> None:
    """A tag that a sentence only names, such as <script> or List<T>, is text."""
    opened: defaultdict[str, list[Token | None]] = defaultdict(list)
    for token, after in zip(tokens, [*tokens[1:], None], strict=True):
        if token.type != "html_inline" or not (tag := _TAG.match(token.content)):
            continue
        closes, name = tag.groups()
        if name.lower() in _EMPTY or token.content.endswith("/>"):
            if after and _NAMES_A_TAG.match(after.content):
                token.type = "text"
        elif closes and opened[name]:
            opener = opened[name].pop()
            if opener and (name.lower() in _PHRASING or name[0].isupper() or "=" in opener.content):
                opener.type = "html_inline"
            else:
                token.type = "text"
        elif closes:
            token.type = "html_inline" if name.lower() in _PHRASING else "text"
        elif name not in ("a", "span", "font") or "=" not in token.content:
            token.type = "text"
            is_named = token.content == "<a>" or (after and _NAMES_A_TAG.match(after.content))
            opened[name].append(None if is_named else token)


def _mend_text(tokens: list[Token], source: str, *, nested: bool) -> None:
    lines = source.split("\n")
    wraps = wrapping.wraps(lines, is_prose=nested)
    breaks = [token for token in tokens if token.type in ("softbreak", "hardbreak")]
    if len(wraps) == len(breaks):
        for token, is_wrap in zip(breaks, wraps, strict=True):
            token.type = token.type if is_wrap else "hardbreak"
    for token, after in zip(tokens, [*tokens[1:], None], strict=True):
        if token.type == "text":
            token.content = _WIKI_LINK.sub(r"\1", _LEFT_OVER.sub("", token.content))
            if after and after.type == "code_inline":
                token.content = _ROLE.sub("", token.content)
