"""The habits of other programs and writers. The texts are model-written."""

import pytest

from optsum import summarize
from optsum.text.analysis import analyze
from optsum.text.document import UNREADABLE, Kind
from optsum.text.readers import read
from optsum.text.readers.mending import mended
from optsum.text.readers.parts import Part

PROSE = "The river rose all through the night and broke the levee near the old mill. " * 2


def spoken(documents):
    text = analyze(documents)
    blocks = (text.blocks[at] for at in text.block)
    return [(each.speaker, each.time, said) for each, said in zip(blocks, text.texts, strict=True)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "time,speaker,text\n0:01,Ann,We start.\n0:02,bob,I object.\n"),
        (
            "a.json",
            '[{"start": "0:01", "speaker": "Ann", "text": "We start."},'
            '{"start": "0:02", "speaker": "bob", "text": "I object."}]',
        ),
        ("a.md", "Time|Speaker|Text\n-|-|-\n0:01|Ann|We start.\n0:02|bob|I object.\n"),
        ("a.vtt", "WEBVTT\n\n0:01 --> 0:02\nAnn: We start.\n\n0:02 --> 0:03\nbob: I object.\n"),
    ],
)
def test_records_tables_and_subtitles_name_their_speakers(save, name, content):
    assert spoken(read(save(name, content))) == [
        ("Ann", "0:01", "We start."),
        ("bob", "0:02", "I object."),
    ]


def test_a_table_of_names_and_words_needs_no_header(save):
    turns = [("Ann", None, "We start."), ("Bob", None, "I object."), ("Ann", None, "Noted.")]
    rows = "".join(f"<tr><td>{who}:<td>{said}" for who, _, said in turns)
    assert spoken(read(save("a.html", f"<table>{rows}</table>"))) == turns


def test_a_speaker_in_a_pdf_follows_a_turn_without_a_stop(save, pdf_bytes):
    lines = [
        "Ann: The river rose all through the night and broke the levee.",
        "Bob: That is news to all of us in the lower town",
        "cy young: I saw it.",
        "Ann: Thanks.",
        "Bob: Good.",
    ]
    page = [(72, 700 - 14 * at, 11, line) for at, line in enumerate(lines)]
    found = spoken(read(save("a.pdf", pdf_bytes([page]))))
    assert [f"{who}: {said}" for who, _, said in found] == lines


@pytest.mark.parametrize(
    ("dates", "read_as"),
    [
        (["03/04/2024", "25/04/2024"], ["2024-04-03", "2024-04-25"]),
        (["03/04/2024", "4/25/24 10:00"], ["2024-03-04", "2024-04-25"]),
        (["1700000000"], ["2023-11-14T22:13:20+00:00"]),
        (["03/04/2024", "05/05/2024"], [None, "2024-05-05"]),
        (["45385"], [None]),
    ],
)
def test_a_date_is_settled_by_its_file_or_reported(save, caplog, dates, read_as):
    path = save("a.csv", "date,text\n" + "".join(f"{date},It rose.\n" for date in dates))
    assert [each.date for each in read(path)] == read_as
    assert (dates[0] in caplog.text) == (None in read_as)


def test_hidden_columns_of_an_open_spreadsheet_are_not_read(zipped):
    cells = "".join(f"<table-cell><p>{text}</p></table-cell>" for text in ("North", "secret", "12"))
    columns = '<table-column/><table-column visibility="collapse"/><table-column/>'
    table = f'<table name="A">{columns}<table-row>{cells}</table-row></table>'
    content = f"<document><body><spreadsheet>{table}</spreadsheet></body></document>"
    assert read(zipped("a.ods", {"content.xml": content}))[0].text == "North | 12"


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"It rose, as Table~\ref{x} shows.", "It rose, as the table shows."),
        (r"It rose. Eq.~\eqref{x} says why.", "It rose. The equation says why."),
        (r"See line~\ref{x} too.", f"See line {UNREADABLE} too."),
        (r"\hypertarget{a}{It costs \sout{five} six.}", "It costs six."),
    ],
)
def test_no_reference_of_latex_vanishes(blocks, tex, text):
    assert blocks("a.tex", tex) == [f"PARAGRAPH {text}"]


def test_a_long_table_has_one_header(blocks):
    rows = r"\caption{Sales}\\ A & B\\ \endfirsthead A & B\\ \endhead North & 1\\"
    found = blocks("a.tex", rf"\begin{{longtable}}{{ll}}{rows}\end{{longtable}}")
    assert found == ["CAPTION Sales", "HEADER A | B", "ROW North | 1"]


@pytest.mark.parametrize(
    "m", ["<font face=Symbol>m</font>", "<i style='font-family: Symbol'>m</i>"]
)
def test_the_symbol_font_in_a_page(blocks, m):
    assert blocks("a.html", f"<p>Give 50 {m}g daily.</p>") == ["PARAGRAPH Give 50 µg daily."]


def test_teasers_under_their_heading_and_notes_below_references(blocks):
    teaser = "## Mehr zum Thema\n\n[Neue Fähren](/a)\n\nDie Stadt kauft Boote.\n\n"
    page = f"It rose.[^1]\n\n{teaser}## References\n\nLee, A. 2020.\n\n[^1]: By a gauge.\n"
    kinds = [each.split()[0] for each in blocks("a.md", page)]
    assert kinds == ["PARAGRAPH", *["FURNITURE"] * 3, "HEADING", "REFERENCE", "NOTE"]


def test_a_space_after_the_name_of_a_transfer_encoding(blocks):
    mail = "From: a@b.example\nContent-Transfer-Encoding: base64 \n\nSXQgcm9zZS4=\n"
    assert blocks("a.eml", mail) == ["PARAGRAPH It rose."]


def test_two_dashes_above_prose_open_no_signature(blocks):
    found = blocks("a.eml", f"From: a@b.example\n\nIt is paid.\n\n--\n\n{PROSE}")
    assert found[-1] == f"PARAGRAPH {PROSE.strip()}"


@pytest.mark.parametrize("formula", ["E=mc²", UNREADABLE])
def test_a_displayed_formula_stays_in_its_sentence(formula):
    kinds = (Kind.PARAGRAPH, Kind.CODE, Kind.PARAGRAPH)
    texts = ("It is given by", formula, "where m is small.")
    assert mended(list(map(Part, kinds, texts))) == [Part(Kind.PARAGRAPH, " ".join(texts))]


def test_lone_numbered_lines_above_prose_are_headings(blocks):
    page = f"<p>1. The night</p><p>{PROSE}</p><p>2. The day</p><p>{PROSE}</p>"
    assert [each.split()[0] for each in blocks("a.html", page)] == ["HEADING", "PARAGRAPH"] * 2


def test_a_header_is_not_shown_without_a_row(save):
    path = save("a.md", f"It rose.\n\nPlace|Rise\n-|-\nMill|{UNREADABLE}4\n")
    assert summarize(path, words=50).text == "It rose."


def test_plain_text_has_aligned_tables_and_references():
    table = "Route       Boats   Fare\nNorth pier  2       1.00\nSouth pier  2       1.00"
    text = f"{PROSE}\n\n{table}\n\nReferences\n\nLee, A. (2020). The south pier fare. Leeds.\n"
    assert (
        summarize(text, words=7, query="south fare").text == "Route Boats Fare\nSouth pier 2 1.00"
    )
    assert "Leeds" not in summarize(text, words=200).text
