"""What LaTeX's common commands take and do. In a signature, [ is an option and { an argument."""

from functools import cache
from typing import Any

from pylatexenc import latexwalker, macrospec


def _each(groups: dict[str, str]) -> dict[str, str]:
    return {name: value for value, names in groups.items() for name in names.split()}


HEADINGS = ("chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
SILENT = _each({
    "": "maketitle tableofcontents listoffigures listoftables centering raggedright raggedleft"
    " noindent indent tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge bf"
    " it em rm sf tt sc sl bfseries itshape scshape ttfamily rmfamily sffamily normalfont upshape"
    " selectfont boldmath hline hfill vfill smallskip medskip bigskip newpage clearpage protect"
    " cleardoublepage relax xspace sloppy frontmatter mainmatter backmatter appendix center fi"
    " printbibliography makeatletter makeatother endhead endfirsthead endfoot qed ignorespaces"
    " tightlist endlastfoot"
    " unskip allowbreak nobreak leavevmode begingroup endgroup looseness @ / - ! and",
    "[": "toprule midrule bottomrule addlinespace pagebreak nolinebreak footnotemark",
    "*[{": "label index vspace includegraphics bibliography bibliographystyle color rowcolor"
    " cellcolor pagestyle thispagestyle pagenumbering usepackage documentclass author affiliation"
    " affil address institute email thanks keywords date todo marginpar nocite cline sout st"
    " phantom hphantom vphantom captionsetup lstset hypersetup graphicspath lstinputlisting"
    " usetikzlibrary linespread IEEEauthorblockN IEEEauthorblockA ccsdesc deleted",
    "[{{": "setlength addtolength setcounter addtocounter fontsize markboth rule",
    "{{{": "addcontentsline definecolor",
    "*{[[{{": "newenvironment renewenvironment",
    "*{[{[": "newtheorem",
})  # fmt: skip
# These show their last argument.
WRAPPERS = _each({
    "{": "emph textbf textit texttt textsc textsf textsl textrm textup textmd textnormal text mbox"
    " underline uline fbox hl centerline",
    "[[{": "makebox framebox shortstack makecell added",
    "[{{": "textcolor colorbox scalebox rotatebox raisebox parbox foreignlanguage hyperlink"
    " hypertarget",
    "[{": "hyperref",
    "*{{{": "resizebox",
})  # fmt: skip
CITATIONS = {"cite", "citep", "parencite", "autocite", "footcite", "citealp", "supercite"}
NAMED_CITATIONS = {"citet", "Citet", "textcite", "citealt", "citeauthor", "citeyear", "newcite"}
REFERENCES = {"ref", "eqref", "pageref", "autoref", "cref", "Cref", "nameref"}
SYMBOLS = {
    **{"LaTeX": "LaTeX", "TeX": "TeX", "S": "§", "P": "¶", "euro": "€", "pounds": "£"},
    **{"textless": "<", "textgreater": ">", "textbackslash": "\\", "textasciitilde": "~"},
    **{"textbar": "|", "textunderscore": "_", "slash": "/", "dots": "…", "checkmark": "✓"},
    **{"%": "%", ",": " ", ";": " ", " ": " ", "\n": " ", "quad": " ", "qquad": " "},
}
UNITS = {
    **{"nano": "n", "micro": "µ", "milli": "m", "centi": "c", "kilo": "k", "mega": "M"},
    **{"giga": "G", "gram": "g", "kilogram": "kg", "metre": "m", "meter": "m", "second": "s"},
    **{"litre": "L", "liter": "L", "hertz": "Hz", "watt": "W", "volt": "V", "kelvin": "K"},
    **{"joule": "J", "newton": "N", "pascal": "Pa", "mole": "mol", "hour": "h", "minute": "min"},
    **{"percent": "%", "celsius": "°C", "degreeCelsius": "°C", "degree": "°", "per": "/"},
    **{"squared": "²", "cubed": "³", "byte": "B"},
}
_OTHERS = _each({
    "*[{": " ".join([*HEADINGS, *REFERENCES])
    + " part title caption footnote footnotetext bibitem hspace enquote num si unit frametitle",
    "*[[{": " ".join(CITATIONS | NAMED_CITATIONS),
    "{": "textsuperscript textsubscript abstract",
    "[{{": "SI qty texorpdfstring nicefrac sfrac",
    "*{[{": "captionof",
    "{{{": "multicolumn",
    "[{{{": "multirow SIrange qtyrange",
})  # fmt: skip

TABLES = _each({"[{": "tabular longtable", "{[{": "tabular* tabularx tabulary"})
FORMULAS = {
    "equation",
    "align",
    "gather",
    "multline",
    "eqnarray",
    "displaymath",
    "flalign",
    "alignat",
}
FLOATS = {"figure": "Figure", "wrapfigure": "Figure", "table": "Table", "wraptable": "Table"}
PICTURES = {"tikzpicture", "picture", "algorithm", "algorithmic", "CCSXML", "filecontents"}
ENVIRONMENTS = _each({
    "ul": "itemize description compactitem",
    "ol": "enumerate compactenum",
    'div class="references"': "thebibliography",
    'div class="furniture"': "acks ack acknowledgments acknowledgements titlepage keywords keyword"
    " IEEEkeywords",
})  # fmt: skip
_ENVIRONMENT_SIGNATURES = TABLES | _each({
    "{": "thebibliography multicols spacing adjustbox otherlanguage",
    "[[[{": "minipage subfigure subtable column",
    "[{[{": "wrapfigure wraptable",
    "[": "algorithm tcolorbox mdframed frame compactitem compactenum columns",
})  # fmt: skip


@cache
def parser_context() -> Any:
    context = latexwalker.get_default_latex_context_db()
    context.add_context_category(
        "optsum",
        macros=[macrospec.MacroSpec(*each) for each in (SILENT | WRAPPERS | _OTHERS).items()],
        environments=[macrospec.EnvironmentSpec(*each) for each in _ENVIRONMENT_SIGNATURES.items()],
        prepend=True,
    )
    return context
