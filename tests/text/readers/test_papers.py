"""LaTeX, reStructuredText, XML articles and EPUB."""

import datetime
import io
import zipfile

import pytest

import optsum
from optsum.text.readers import read


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("It rose~\\cite{a}.\n% Check.\nBy \\textbf{9\\%}.", "It rose. By 9%."),
        (r"It rose (see \citep[p.~2]{a}), as in \cite{b}.", "It rose, as in \ufffc."),
        (r"CO$_2$ in $O(n \log n)$ rose$^{1}$.", "CO₂ in O(n log n) rose."),
        (r"From \unknown{1}{2} up.", "From \ufffc12 up."),
        (r"\citet{a} say so.", "\ufffc say so."),
        (r"It holds by Ref.~\citet{e}.", "It holds by Ref \ufffc."),
        (r"Caf\'e -- $10^6$ at \SI{50}{\micro\gram}.", "Café – 10⁶ at 50 µg."),
        (r"Add 2\nicefrac{5}{8} m\textsuperscript{2}.", "Add 2 5/8 m²."),
        (r"\newcommand{\by}[2][Ash]{#1 by #2}\def\m{metres\xspace}\by{4} \m.", "Ash by 4 metres."),
        (r"\noindent We call it \unknown{} here.", "We call it \ufffc here."),
        (r"Type \verb|a%b| at \url{x.org/a_b}.", "Type a%b at x.org/a_b."),
        (r"It is \begin{equation}a^2\label{e}\end{equation} at most.", "It is a² at most."),
        (r"It is \iffalse not \fi\href{http://a/%20}{safe}.", "It is safe."),
    ],
)
def test_latex_text(blocks, source, text):
    assert blocks("a.tex", source) == [f"PARAGRAPH {text}"]


def test_latex_structure(save, blocks):
    save("paper/parts/end.tex", "It fell.")
    save("outside.tex", "Private.")
    source = r"""\documentclass{article}\title{Flood}\author{Lee}
\begin{document}\maketitle
\section{Levels}
It rose\footnote{By a gauge.} as Table~\ref{t} shows.
\begin{table}\begin{tabular}{ll}Town & Level \\ \hline Ash & 4 \\ \end{tabular}
\caption{Peaks.}\label{t}\end{table}
\begin{enumerate}
\item Up
\end{enumerate}
\input{parts/end}\input{../outside}
\begin{thebibliography}{9}\bibitem{a} Lee. Rivers.\end{thebibliography}
\end{document}"""
    assert blocks("paper/a.tex", source) == [
        *("HEADING Flood", "HEADING Levels", "PARAGRAPH It rose as Table 1 shows."),
        *("NOTE By a gauge.", "HEADER Town | Level", "ROW Ash | 4", "CAPTION Peaks.", "ITEM 1. Up"),
        *("PARAGRAPH It fell.", "REFERENCE Lee. Rivers."),
    ]
    [document] = read(save("paper/a.tex", source))
    assert [document.blocks[at].line for at in (1, 2, 7)] == [3, 4, 8]


def test_latex_macros_cannot_grow_without_end(blocks):
    with pytest.raises(optsum.InputError, match="expand without end"):
        blocks("a.tex", r"\def\a{\b\b\b\b\b\b}\def\b{\a\a\a\a\a\a}\a")


def test_rst(save, blocks):
    source = """Flood
=====

:Date: 2024-03-31

.. |town| replace:: Ash

The river in |town| rose by 10\\ :sup:`2` cm [1]_, as
:func:`~river.level` and :ref:`the log <log>` show::

    level()

.. A comment.

.. versionchanged:: 2
   It fell
   again.

.. code-block:: python
   :caption: A call

   go()

.. toctree::

   other

.. include:: a.rst

.. [1] By a gauge.
"""
    assert blocks("a.rst", source)[3:] == [
        "PARAGRAPH The river in Ash rose by 10² cm, as level and the log show:",
        *("CODE level()", "CAPTION versionchanged 2", "PARAGRAPH It fell again.", "CODE go()"),
        "NOTE By a gauge.",
    ]
    [document] = read(save("a.rst", source))
    assert (document.title, document.date) == ("Flood", datetime.date(2024, 3, 31))
    assert [document.blocks[at].line for at in (0, 3, 6)] == [1, 8, 16]


@pytest.mark.parametrize(
    "source",
    [
        "<!DOCTYPE article SYSTEM 'jats.dtd'><article><front><journal-title>J</journal-title>"
        "<article-title>Flood</article-title><aff>Ash</aff></front><body><sec><label>1</label>"
        "<title>Levels</title><p>It rose<sup><xref ref-type='bibr'>4</xref></sup><fn><p>By a gauge."
        "</p></fn> 10<sup>6</sup> &micro;m.</p></sec></body><back><ref><element-citation><surname>"
        "Lee</surname><year>2019</year></element-citation></ref></back></article>",
        "<TEI xmlns='http://www.tei-c.org/ns/1.0'><teiHeader><title>Flood</title><p>Free.</p>"
        "</teiHeader><text><body><div><head>Levels</head><p>It rose<note>By a gauge.</note> 10"
        "<hi rend='superscript'>6</hi> µm.</p></div></body><listBibl><bibl>Lee 2019</bibl>"
        "</listBibl></text></TEI>",
        "<article><info><title>Flood</title><author>Lee</author></info><section><title>Levels"
        "</title><para>It rose<footnote><para>By a gauge.</para></footnote> 10<superscript>6"
        "</superscript> µm.</para></section><bibliomixed>Lee 2019</bibliomixed></article>",
    ],
    ids=["JATS", "TEI", "DocBook"],
)
def test_xml_articles(blocks, source):
    assert blocks("a.xml", source) == [
        *("HEADING Flood", "HEADING Levels", "PARAGRAPH It rose 10⁶ µm."),
        *("NOTE By a gauge.", "REFERENCE Lee 2019"),
    ]


def test_xml_loads_no_other_file(save, blocks):
    other = save("other.txt", "Private.")
    source = (
        f"<!DOCTYPE a [<!ENTITY e SYSTEM '{other.as_uri()}'>]><article><p>See &e;.</p></article>"
    )
    assert blocks("a.xml", source) == ["PARAGRAPH See \ufffc."]


def book(**more):
    files = {
        "META-INF/container.xml": "<container><rootfile full-path='text/a.opf'/></container>",
        "text/a.opf": "<package><metadata><title>Flood</title></metadata><manifest>"
        "<item id='b' href='b.html'/><item id='a' href='a%201.html'/>"
        "<item id='n' href='n.html' properties='nav'/></manifest><spine><itemref idref='n'/>"
        "<itemref idref='a'/><itemref idref='b'/></spine></package>",
        "text/a.css": "span.up { vertical-align: super }",
        "text/b.html": "<p>It fell.</p><aside epub:type='footnote'>By a gauge.</aside>",
        "text/a 1.html": "<html><head><title/></head><p>It rose 10<span class='up'>2</span> cm."
        "<a epub:type='noteref' href='b.html'>1</a></p></html>",
    }
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, text in (files | more).items():
            archive.writestr(name, text)
    return stream.getvalue()


def test_a_book_is_read_in_the_order_of_its_spine(blocks):
    expected = ["PARAGRAPH It rose 10² cm.", "PARAGRAPH It fell.", "NOTE By a gauge."]
    assert blocks("a.epub", book()) == expected


def test_a_locked_book_is_refused(blocks):
    lock = {"META-INF/encryption.xml": "<a><CipherReference URI='text/b.html'/></a>"}
    with pytest.raises(optsum.InputError, match="DRM"):
        blocks("a.epub", book(**lock))


def test_rst_headings_take_their_levels_from_the_order_of_their_styles(save):
    source = "===\nTop\n===\n\nOne\n===\n\nPart\n----\n\nIn |town|.\n\nTwo\n===\n\n"
    [document] = read(save("a.rst", source + ".. |town| replace:: Ash"))
    assert document.text == "Top\n\nOne\n\nPart\n\nIn Ash.\n\nTwo"
    assert [each.level for each in document.blocks] == [1, 2, 3, 0, 2]
    assert [each.line for each in document.blocks] == [2, 5, 8, 11, 13]
