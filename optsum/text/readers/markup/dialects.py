"""A Markdown parser that knows the common extensions, and gives way where they would eat prose."""

import re
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]
# Lines for the site's generator, which its readers never see.
_DIRECTIVE = re.compile(
    r"""(?: :::.* | ///.* | \[\[?_?(?:TOC|toc)_?\]\]? | --8<--.* | \*\[[^\]\n]+\]:.* | \([\w-]+\)=
    | \{%[^\n]*%\} | \{\{[<%][^\n]*[>%]\}\} | \{:[^\n]*\} | \{/\*(?s:.{0,2000}?)\*/\}
    | import\ (?:[\w\s{},*$]{1,1000}\ from\ )?["'][^\n]+["'];?
    | export\ (?:const|let|var|function|default\ (?:function|\w+;|[({]))[^\n]*(?:\n[^\n]+)*
    )[ \t]*$""",
    re.VERBOSE | re.MULTILINE,
)
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_COMPONENT = re.compile(
    rf"""(?:</?[A-Z][a-z][\w.]*+(?:[^<>{{}}"]|"[^"]*+"|{_BRACES}){{0,2000}}+>[ \t]*)+$""",
    re.MULTILINE,
)
_RAW_TAG = re.compile(
    r"<!--|<(script|style|pre|textarea|title|iframe|noscript|select|template)\b", re.I
)
_NAMED_TAG = re.compile(r"<(?!(?:p|li|td|th|dd|dt)>)(\w+)>,? (?:[a-z]|<)(?!.*</\1)")
# Prices and shell variables are no formulas: a dollar opens before a word and closes after one.
_MATH = re.compile(
    r"(?<![\w$])(?:\$\$([^$]{1,2000})\$\$|\$(?!\s)([^$`]{1,500})(?<![\s/:])\$(?![\w{(]))"
)
_PRODUCT = re.compile(r"(?<=\d)\*\*?(?=[A-Za-z\d(])|(?<=[A-Za-z)])\*\*?(?=\d)")


@cache
def parser_for(*, jsx: bool) -> MarkdownIt:
    parser = MarkdownIt("js-default", {"html": True})  # CommonMark, tables and strikethrough.
    if jsx:
        parser.disable("code")  # In MDX, an indent is only layout.
    for plugin in (admon_plugin, deflist_plugin, footnote_plugin):
        parser.use(plugin)
    parser.use(dollarmath_plugin, allow_blank_lines=False)
    parser.block.ruler.before("fence", "directive", _directive, {"alt": _INTERRUPTS})
    parser.block.ruler.at("html_block", _html_block, {"alt": _INTERRUPTS[:3]})
    parser.inline.ruler.at("math_inline", _math)
    parser.inline.ruler.before("emphasis", "product", _product)
    parser.add_render_rule("formula", lambda _, tokens, at, *rest: tokens[at].content)
    return parser


def _directive(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    found = _DIRECTIVE.match(state.src, start) or _COMPONENT.match(state.src, start)
    if found is None or state.is_code_block(line):
        return False
    if not silent:
        state.line = min(end, line + 1 + found[0].count("\n"))
    return True


def _html_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Not a sentence that opens with the name of a tag, which could hide all that follows."""
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
    if _NAMED_TAG.match(text):
        return False
    if raw := _RAW_TAG.match(text):
        closer = f"</{raw[1]}" if raw[1] else "-->"
        last = state.env.setdefault("last_closers", {})
        if closer not in last:
            last[closer] = state.src.rfind(closer)
        if last[closer] < state.bMarks[line]:
            return False
    return html_block(state, line, end, silent)


def _math(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "$" or not (
        found := _MATH.match(state.src, state.pos, state.posMax)
    ):
        return False
    if not silent:
        names, tex = ("math display", found[1]) if found[1] else ("math", found[2])
        state.push("formula", "", 0).content = f'<span class="{names}">{escape(tex)}</span>'
    state.pos = found.end()
    return True


def _product(state: StateInline, silent: bool) -> bool:
    """Emphasis would turn 2*3*4 into 234."""
    if not (found := _PRODUCT.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True
