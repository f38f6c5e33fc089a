"""The same prose reads the same in every format."""

import csv
import html
import io
import json
import textwrap
import unicodedata
import zipfile
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import optsum
from optsum.text.readers import Reading, limits, read

PROSE = (Path(__file__).parents[3] / "instances/flood/1-wire.txt").read_text().strip()
PROSE = PROSE.replace("old mill", "old café – a “listed” building")
TITLE, *BODY = PARAGRAPHS = PROSE.split("\n\n")
TAGGED = f"<h1>{TITLE}</h1>" + "".join(
    f"<p>\n{textwrap.fill(html.escape(each))}</p>" for each in BODY
)


def text_of(path, **reading):
    return "\n\n".join(document.text for document in read(path, Reading(**reading)))


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def word_file():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "The Valley Gazette"
    document.add_heading(TITLE)
    for paragraph in BODY[:-1]:
        document.add_paragraph(paragraph)
    document.add_table(1, 1).cell(0, 0).text = BODY[-1]
    return saved(document)


def csv_file():
    stream = io.StringIO()
    csv.writer(stream).writerows([["id", "text"], [1, PROSE]])
    return stream.getvalue()


FILES = {
    "plain": PROSE,
    "mark.txt": PROSE.encode("utf-8-sig"),
    "windows.TXT": PROSE.replace("\n", "\r\n").encode("cp1252"),
    "unicode.txt": PROSE.encode("utf-16"),
    "unmarked.txt": PROSE.encode("utf-16-le"),
    "mac.txt": unicodedata.normalize("NFD", PROSE).replace("\n", "\r"),
    "colour.txt": PROSE.replace("Two people", "\x1b[1;31mTwo\x1b[0m peo\xadple"),
    "notes.MD": f"---\ntitle: Notes\n---\n# {TITLE}\n\n"
    + "\n\n".join(map(textwrap.fill, BODY))
    .replace("levee", "**levee**")
    .replace("Police", "![A boat](boat.png)[Police](https://example.org)[^1]"),
    "fragment.htm": f"<style>p {{}}</style>{TAGGED}<p hidden>Unseen.</p>",
    "bare.html": f"<html><head><title>Gazette</title></head><body>{TAGGED}</body></html>",
    "page.html": "<!DOCTYPE html><html><body><nav><a href='/'>Home</a></nav>"
    "<div class='menu'><a href='/a'>Sport</a> <a href='/b'>Weather</a></div>"
    f"<div id='content'>{TAGGED}<script>track('It is a script.')</script></div>"
    "<div class='comments'><p>I saw the whole thing from my window, it was awful.</p></div>"
    "<footer>All rights reserved.</footer></body></html>",
    "piped": f"<!doctype html><body>{TAGGED}",
    "report.docx": word_file(),
    "rows.jsonl": json.dumps({"id": 1, "text": PROSE}) + "\n",
    "rows.json": json.dumps([{"Text": PROSE}], indent=1),
    "rows.csv": csv_file(),
}


@pytest.mark.parametrize("name", FILES)
def test_the_prose_comes_out_whole_and_alone(save, name):
    assert text_of(save(name, FILES[name])) == PROSE


def test_a_pdf_gives_the_summary_of_its_prose(save, pdf_bytes, typeset):
    text = text_of(save("report.PDF", pdf_bytes(typeset(PARAGRAPHS, per_page=11))))
    assert text == PROSE
    assert optsum.summarize(text, words=40).text == optsum.summarize(PROSE, words=40).text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Река вышла из берегов, и жители покинули свои дома рано утром."),
        ("shift_jis", "川が氾濫し、住民は朝早くに家を離れました。橋は閉鎖されています。"),
        ("iso2022_jp", "川が氾濫し、住民は朝早くに家を離れました。橋は閉鎖されています。"),
        ("gb18030", "河水泛滥，居民们一大早就离开了家园。大桥目前仍然关闭。"),
    ],
)
def test_other_scripts_are_detected(save, encoding, text):
    assert text_of(save("a.txt", text.encode(encoding))) == text


def test_the_encoding_can_be_given(save):
    assert text_of(save("a.txt", "Å".encode("mac_roman")), encoding="mac-roman") == "Å"
    with pytest.raises(optsum.InputError, match="not valid utf-8 at byte 3"):
        text_of(save("b.txt", b"caf\xe9"), encoding="utf-8")
    with pytest.raises(optsum.UsageError, match="unknown encoding"):
        Reading(encoding="base64")


def test_word_reads_as_if_changes_were_accepted(save):
    document = docx.Document()
    paragraph = document.add_paragraph("The river ")
    for change, word in (("del", "fell"), ("ins", "rose"), ("moveFrom", "again")):
        element = f"<w:{change} {nsdecls('w')}><w:r><w:t>{word}</w:t></w:r></w:{change}>"
        paragraph._p.append(parse_xml(element))
    paragraph.add_run(" in secret").font.hidden = True
    paragraph.add_run(".")
    document.add_paragraph("x = 1", style="macro")
    assert text_of(save("a.docx", saved(document))) == "The river rose.\n\nx = 1"


def test_a_word_file_is_measured_before_it_is_unpacked(save, monkeypatch):
    monkeypatch.setattr(limits, "OFFICE_XML_BYTES", 10**6)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2 * 10**6)
    with pytest.raises(optsum.InputError, match=r"a.docx: too large.*unpacked"):
        read(save("a.docx", stream.getvalue()))


@pytest.mark.parametrize("tag", ["p", "div"])
def test_a_page_keeps_the_lists_and_short_blocks_among_its_paragraphs(save, tag):
    first, second, *rest = (f"<{tag}>{html.escape(each)}</{tag}>" for each in BODY)
    page = (
        '<html><body><div class="menu"><a href="/">Home</a></div><div id="x">'
        f"{first}<div>Two died.</div>{second}<ul><li>Roads shut.</li><li>Schools too.</li></ul>"
        f'{"".join(rest)}<div class="share"><a href="/t">Share</a></div></div></body></html>'
    )
    expected = [BODY[0], "Two died.", BODY[1], "Roads shut.", "Schools too.", *BODY[2:]]
    assert text_of(save("a.html", page)).split("\n\n") == expected


def test_a_corpus_needs_no_field(save):
    assert text_of(save("a.jsonl", '{"documents": ["One.", "Two."]}')) == "One.\n\nTwo."
