"""LaTeX source with its comments out, its included files in and its own macros expanded."""

import logging
import re
from pathlib import Path
from typing import NamedTuple

import regex

from optsum.errors import InputError
from optsum.text.readers import limits
from optsum.text.readers.plain import decode, tidy
from optsum.text.readers.source import Source

# Text has no control characters left, so these are free to carry what the parser must not touch.
LINE = re.compile("\x01(\\d+)\x02")
VERBATIM = re.compile("\x03(\\d+)\x04")

_GROUP = r"(?P<group>\{(?:[^{}\\]++|\\.|(?&group))*+\})"
_ARGUMENT = regex.compile(rf"\s*(?:{_GROUP}|(?P<token>\\[A-Za-z]+|\\.|[^{{}}]))", regex.DOTALL)
_OPTION = re.compile(r"\s*\[([^\[\]]*)\]")
_DEFINITION = regex.compile(
    r"\\(?:(?:new|renew|provide)command|DeclareRobustCommand|(?P<operator>DeclareMathOperator))\*?"
    r"\s*\{?\\(?P<name>[A-Za-z@]+)\}?\s*(?:\[(?P<count>\d)\])?\s*(?:\[(?P<default>[^\]]*)\])?\s*"
    r"(?=\{)|\\[gex]?def\s*\\(?P<name>[A-Za-z@]+)(?P<parameters>(?:#\d)*)\s*(?=\{)"
)
_RAW = re.compile(
    r"\\begin\{(?P<kind>\w*[Vv]erbatim\*?|lst\w+|minted|alltt|comment)\}"
    r"(?:\[[^\]]*\])?(?:\{\w+\})?"
    r"(?P<block>.*?)(?:\\end\{(?P=kind)\}|\Z)"
    r"|\\(?:verb\*?|lstinline)(?P<edge>[^\w\s{\[])(?P<inline>[^\n]*?)(?P=edge)"
    r"|\\(?:url|path|lstinline)\{(?P<address>[^{}\n]*)\}|(?P<link>\\href\{[^{}\n]*\})"
    r"|(?<![A-Za-z=])\\iffalse\b.*?(?:\\(?:fi|else)\b|\Z)"
    r"|(?P<escaped>\\[\\%])|%[^\n]*(?:\n[ \t]*(?=[^\s]))?",
    re.DOTALL,
)
_INPUT = re.compile(r"\\(?:input|include|subfile)\s*\{([^{}\n]+)\}")
_MACRO = re.compile(r"\\(?:([A-Za-z]+)|.)")
_KEPT = re.compile(r"sout|\w+Tok")  # Pandoc defines these, and they are known by their names.
_DEEPEST = 12
_GROWTH = 20  # How many times longer than its source a text may get by expansion.


class Verbatim(NamedTuple):
    text: str
    displayed: bool


class _Macro(NamedTuple):
    body: str
    arguments: int
    default: str | None


class TexSource:
    """`text` has a `LINE` before most lines, and a `VERBATIM` for each of `verbatims`."""

    def __init__(self, source: Source) -> None:
        self.verbatims: list[Verbatim] = []
        self._source = source
        self._included = {Path(source.name).resolve()}
        self._macros: dict[str, _Macro] = {}
        lines = enumerate(tidy(source.text).split("\n"), 1)
        numbered = (re.sub(r"^\s*(?=[\w\\$`])", f"\\g<0>\x01{at}\x02", line) for at, line in lines)
        text = self._loaded("\n".join(numbered))
        limits.check(len(text), limits.SOURCE_CHARACTERS, "characters of LaTeX")
        self._room = _GROWTH * len(text) + 10_000
        self.text = self._expanded(self._without_definitions(text), _DEEPEST)

    def _loaded(self, text: str) -> str:
        return _INPUT.sub(self._include, _RAW.sub(self._set_aside, text))

    def _set_aside(self, raw: re.Match[str]) -> str:
        if raw["escaped"] or raw["link"]:
            return raw["escaped"] or ""
        text = raw["block"] or raw["inline"] or raw["address"]
        if not text or raw["kind"] == "comment":
            return ""
        self.verbatims.append(Verbatim(LINE.sub("", text), displayed=bool(raw["block"])))
        return f"\x03{len(self.verbatims) - 1}\x04"

    def _include(self, command: re.Match[str]) -> str:
        """Only a .tex file in or below the folder of the main one, and each only once."""
        main = Path(self._source.name)
        folder = main.parent.resolve()
        path = (folder / f"{command[1].strip().removesuffix('.tex')}.tex").resolve()
        if path in self._included:
            return ""
        if not (main.is_file() and path.is_relative_to(folder) and path.is_file()):
            logging.getLogger("optsum").warning(
                "%s: left out %s, not in its folder", main, path.name
            )
            return ""
        self._included.add(path)
        limits.check(path.stat().st_size, limits.SOURCE_CHARACTERS, "characters of LaTeX")
        text = tidy(decode(path.read_bytes(), self._source.reading.encoding))
        return divided(self._loaded(text))[1]

    def _without_definitions(self, text: str) -> str:
        kept, at = [], 0
        while found := _DEFINITION.search(text, at):
            kept.append(text[at : found.start()])
            body, at = _argument(text, found.end())
            body = LINE.sub("", body)
            count = int(found["count"] or len(found["parameters"] or "") // 2)
            if found["operator"]:
                body = rf"\operatorname{{{body}}}"
            # One that reaches into TeX's insides restyles a standard command, which we know better.
            restyles = re.search(rf"\\(?:{found['name']}\b|[a-z]+@|@[a-z])", body)
            if not restyles and not _KEPT.fullmatch(found["name"]):
                self._macros[found["name"]] = _Macro(body, count, found["default"])
        return "".join(kept) + text[at:]

    def _expanded(self, text: str, depth: int) -> str:
        pieces, at = [], 0
        while found := _MACRO.search(text, at):
            if depth == 0 or found[1] not in self._macros:
                pieces.append(text[at : found.end()])
                at = found.end()
                continue
            pieces.append(text[at : found.start()])
            body, at = _applied(self._macros[found[1]], text, found.end())
            self._room -= len(body) + 1
            if self._room < 0:
                raise InputError("its macros expand without end")
            pieces.append(self._expanded(body, depth - 1))
            if text[at : at + 1].isalpha():  # These letters must not lengthen a command's name.
                pieces.append("{}")
        return "".join(pieces) + text[at:]


def divided(text: str) -> tuple[str, str]:
    """The preamble and the body. A file that another includes may be all body."""
    preamble, begins, body = text.partition(r"\begin{document}")
    return (preamble, body.partition(r"\end{document}")[0]) if begins else ("", text)


def _applied(macro: _Macro, text: str, at: int) -> tuple[str, int]:
    values = []
    if macro.default is not None:
        option = _OPTION.match(text, at)
        values.append(option[1] if option else macro.default)
        at = option.end() if option else at
    while len(values) < macro.arguments:
        value, at = _argument(text, at)
        values.append(value)
    by_number = {f"#{number}": value for number, value in enumerate(values, 1)}
    return re.sub(r"#\d", lambda number: by_number.get(number[0], ""), macro.body), at


def _argument(text: str, at: int) -> tuple[str, int]:
    if not (found := _ARGUMENT.match(text, at)):
        if text[at : at + 80].lstrip().startswith("{"):
            raise InputError("a brace is never closed")
        return "", at
    return found["token"] or found[0].lstrip()[1:-1], found.end()
