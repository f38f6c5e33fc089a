"""A table's displayed cells as Markdown and as LaTeX. Text in them stays text."""

import re
from collections.abc import Sequence

Shown = Sequence[str]

_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>|&~$@#]|:(?=//)")
_LATEX = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
        # At the start of a row, these would be read as part of the line break before it.
        "[": "{[}",
        "*": "{*}",
    }
)


def markdown(title: str, headings: Shown, rows: Sequence[Shown], numeric: Sequence[bool]) -> str:
    def plain(text: str) -> str:
        return _MARKDOWN_MARKS.sub(r"\\\g<0>", text)

    rule = ["---:" if right else "---" for right in numeric]
    lines = [[*map(plain, headings)], rule, *([*map(plain, row)] for row in rows)]
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
    return f"{plain(title)}\n\n{table}" if title else table


def latex(title: str, headings: Shown, rows: Sequence[Shown], numeric: Sequence[bool]) -> str:
    """A float, which shrinks if it is wider than the line. It needs booktabs and graphicx."""

    def line(cells: Shown) -> str:
        pairs = zip(cells, numeric, strict=True)
        return " & ".join(_latex_cell(cell, right) for cell, right in pairs) + r" \\"

    lines = [
        r"\begin{table}",
        r"\centering\small",
        *([rf"\caption{{{title.translate(_LATEX)}}}"] if title else []),
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{''.join('r' if right else 'l' for right in numeric)}}}",
        *(r"\toprule", line(headings), r"\midrule", *map(line, rows), r"\bottomrule"),
        r"\end{tabular}}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _latex_cell(text: str, is_number: bool) -> str:
    if text == "-":
        return "--"
    text = text.translate(_LATEX)
    return re.sub(r"-(?=\d)", "$-$", text) if is_number else text
