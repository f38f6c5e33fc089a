"""Model-written office files, as small as their formats allow."""

import datetime
import random
import re

import pytest

import optsum
from optsum.errors import InputError
from optsum.text.document import UNREADABLE, Kind
from optsum.text.readers import Reading, read
from optsum.text.readers.office.number_formats import formatted

USUAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
CORE = "<core><title>Levees</title><created>2021-03-04T09:00:00Z</created></core>"
PREFIXES = " ".join(f'xmlns:{each}="urn:{each}"' for each in ("m", "r", "a", "text", "style"))


def blocks(document):
    return [(block.kind, document.text[block.start : block.end]) for block in document.blocks]


def links(*pairs):
    each = (f'<link Id="{name}" Type="urn/{kind}" Target="{name}.xml"/>' for kind, name in pairs)
    return f"<links>{''.join(each)}</links>"


def package(main, root, **linked):
    """The members of a file, with the others given as name=(kind, XML)."""
    folder, name = main.split("/")
    return {
        "_rels/.rels": links(("officeDocument", main)),
        "docProps/core.xml": CORE,
        f"{main}.xml": root,
        f"{folder}/_rels/{name}.xml.rels": links(*((kind, at) for at, (kind, _) in linked.items())),
        **{f"{folder}/{at}.xml": xml for at, (_, xml) in linked.items()},
    }


def run(text, options=""):
    return f"<r><rPr>{options}</rPr><t>{text}</t></r>"


def paragraph(content, options=""):
    return f"<p><pPr>{options}</pPr>{content if content.startswith('<') else run(content)}</p>"


def table(*rows):
    return "<tbl>" + "".join(f"<tr>{cells}</tr>" for cells in rows) + "</tbl>"


def cell(text, options=""):
    return f"<tc><tcPr>{options}</tcPr>{paragraph(text)}</tc>"


STYLES = """
<style styleId="Secret"><rPr><vanish/></rPr></style>
<style styleId="Aside"><basedOn val="Secret"/></style>
<style styleId="Titre2"><name val="heading 2"/></style>
<style styleId="Clause"><pPr><numPr><numId val="1"/></numPr></pPr></style>
<style styleId="Toc"><name val="toc 1"/></style>"""
NUMBERING = """
<abstractNum abstractNumId="7">
<lvl ilvl="0"><start val="1"/><numFmt val="decimal"/><lvlText val="%1."/></lvl>
<lvl ilvl="1"><start val="1"/><numFmt val="lowerRoman"/><lvlText val="%1(%2)"/></lvl>
<lvl ilvl="2"><numFmt val="bullet"/><lvlText val="o"/></lvl>
</abstractNum><num numId="1"><abstractNumId val="7"/></num>"""


@pytest.fixture
def word(zipped):
    def word(body, name="a.docx", namespace=USUAL):
        def part(root, inner):
            qualified = re.sub(
                r" (\w+)=", r" w:\1=", re.sub(r"(</?)(\w+)(?=[ />])", r"\1w:\2", inner)
            )
            return f'<w:{root} xmlns:w="{namespace}" {PREFIXES}>{qualified}</w:{root}>'

        notes = "".join(f'<footnote id="{at}">{paragraph(f"Note {at}.")}</footnote>' for at in "12")
        members = package(
            "word/document",
            part("document", f"<body>{body}</body>"),
            styles=("styles", part("styles", STYLES)),
            numbering=("numbering", part("numbering", NUMBERING)),
            notes=("footnotes", part("footnotes", notes)),
        )
        return zipped(name, members)

    return word


def math(inner):
    return re.sub(r"(</?)(\w)", r"\1m:\2", f"<oMath>{inner}</oMath>")


RAISED = '<vertAlign val="superscript"/>'


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (run("50 ") + '<r><sym font="Symbol" char="F06D"/></r>' + run("g"), "50 µg"),
        (run("50 ") + run("m", '<rFonts ascii="Symbol"/>') + run("g"), "50 µg"),
        (run("a ") + '<r><sym font="Webdings" char="F06D"/></r>', f"a {UNREADABLE}"),
        (run("10") + run("-", RAISED) + run("12", RAISED), "10⁻¹²"),
        (run("It rose.") + run("3", RAISED), "It rose."),
        (run("CO") + run("2", '<vertAlign val="subscript"/>'), "CO₂"),
        (run("if ") + math(run("w&lt;40")), "if w<40"),
        (run("is ") + math(f"<f><num>{run('a+b')}</num><den>{run('2')}</den></f>"), "is (a+b)/2"),
        (run("is ") + math(f"<sSup><e>{run('x')}</e><sup>{run('2')}</sup></sSup>"), "is x²"),
        (run("is ") + math(f"<m><mr><e>{run('1')}</e></mr></m>"), f"is {UNREADABLE}"),
        (
            run("is ") + '<r><object><OLEObject ProgID="Equation.3"/></object></r>',
            f"is {UNREADABLE}",
        ),
        (run("Shown.") + run(" Not.", '<rStyle val="Aside"/>'), "Shown."),
        (run("Shown.", '<rStyle val="Secret"/><vanish val="0"/>'), "Shown."),
        (run("It is ") + run("not ", "<strike/>") + run("safe."), "It is safe."),
        (run("By ") + f"<sdt><sdtPr><showingPlcHdr/></sdtPr>{run('Click here')}</sdt>", "By"),
        (run("By ") + f"<sdt><sdtPr/><sdtContent>{run('Ann')}</sdtContent></sdt>", "By Ann"),
        ('<r><t>the</t><br type="page"/><t>end</t><br/><t>next</t></r>', "the end\nnext"),
    ],
)
def test_word_says_what_its_reader_sees(word, content, text):
    assert read(word(paragraph(content)))[0].text == text


def test_word_joins_paragraphs_at_a_deleted_mark_and_drops_hidden_ones(word):
    body = paragraph("Hidden.", '<pStyle val="Secret"/>')
    body += paragraph("It did not ", "<rPr><del/></rPr>") + paragraph("pass.")
    assert read(word(body))[0].text == "It did not pass."


@pytest.mark.parametrize(
    ("name", "namespace"), [("a.docx", USUAL), ("a.docx", STRICT), ("a.dotm", USUAL), ("a", USUAL)]
)
def test_the_blocks_of_a_word_document(word, name, namespace):
    def clause(text, depth):
        return paragraph(text, f'<pStyle val="Clause"/><numPr><ilvl val="{depth}"/></numPr>')

    box = f"<r><txbxContent>{paragraph('In a box.')}</txbxContent></r>"
    body = [
        paragraph("Costs 3", '<pStyle val="Toc"/>'),
        paragraph("Costs", '<pStyle val="Titre2"/>'),
        paragraph(run("They rose.") + '<r><footnoteReference id="2"/></r>' + box),
        *map(clause, ("Sand", "wet", "dry", "fine", "Pumps", "old"), (0, 1, 1, 2, 0, 1)),
        table(
            cell("Town") + cell("Year") + cell("Cost"),
            cell("Mill", '<vMerge val="restart"/>') + cell("2020") + cell("5"),
            "<trPr><del/></trPr>" + cell("Gone") + cell("0") + cell("0"),
            cell("", "<vMerge/>") + cell("2021") + cell("7"),
        ),
        table(cell("A framed warning.")),
    ]
    (document,) = read(word("".join(body), name, namespace))
    items = ("1. Sand", "1(i) wet", "1(ii) dry", "fine", "2. Pumps", "2(i) old")
    assert blocks(document) == [
        (Kind.FURNITURE, "Costs 3"),
        (Kind.HEADING, "Costs"),
        (Kind.PARAGRAPH, "They rose."),
        (Kind.PARAGRAPH, "In a box."),
        *((Kind.ITEM, text) for text in items),
        (Kind.HEADER, "Town | Year | Cost"),
        (Kind.ROW, "Mill | 2020 | 5"),
        (Kind.ROW, "Mill | 2021 | 7"),
        (Kind.PARAGRAPH, "A framed warning."),
        (Kind.NOTE, "Note 2."),
    ]
    assert [block.level for block in document.blocks[1:8]] == [2, 0, 0, 1, 2, 2, 3]
    assert (document.title, document.date) == ("Levees", datetime.date(2021, 3, 4))


def test_a_transcript_in_word_has_its_speakers(word):
    turns = [
        ("Ann", "We shut the gate at noon today."),
        ("Bo", "The pumps ran all night long."),
    ] * 2
    body = "".join(
        paragraph(f"<r><t>0:0:{at}.1 --> 0:0:{at}.9</t><br/><t>{name}</t><br/><t>{said}</t></r>")
        for at, (name, said) in enumerate(turns)
    )
    summary = optsum.summarize(word(body), words=30)
    assert {(each.speaker, each.text) for each in summary.sentences} == set(turns)


def shape(role, *paragraphs):
    placeholder = f'<nvSpPr><nvPr><ph type="{role}"/></nvPr></nvSpPr>' if role else ""
    return f"<sp>{placeholder}<txBody>{''.join(map(paragraph, paragraphs))}</txBody></sp>"


def slides():
    order = "".join(f'<sldId id="9" r:id="{name}"/>' for name in ("z", "hidden", "b"))
    power = run("10") + '<r><rPr baseline="30000"/><t>6</t></r>' + run(" litres")
    members = package(
        "ppt/presentation",
        f"<presentation {PREFIXES}><sldIdLst>{order}</sldIdLst></presentation>",
        b=("slide", f"<sld><grpSp>{shape('', 'The end.')}</grpSp></sld>"),
        hidden=("slide", f'<sld show="0">{shape("body", "Draft.")}</sld>'),
        z=(
            "slide",
            f"<sld>{shape('body', power)}{shape('ftr', 'Acme')}{shape('title', 'Flood')}</sld>",
        ),
    )
    return members | {
        "ppt/_rels/b.xml.rels": links(("notesSlide", "said")),
        "ppt/said.xml": f"<notes>{shape('body', 'Thank them.')}{shape('sldNum', '3')}</notes>",
        "ppt/embedded.bin": "word/document.xml xl/workbook.xml",
    }


def test_slides_are_read_in_their_order_as_pages(zipped):
    (document,) = read(zipped("a.pptx", slides()))
    assert blocks(document) == [
        (Kind.HEADING, "Flood"),
        (Kind.ITEM, "10⁶ litres"),
        (Kind.PARAGRAPH, "The end."),
        (Kind.NOTE, "Thank them."),
    ]
    assert [document.page_at(block.start) for block in document.blocks] == [1, 1, 3, 3]
    assert document.title == "Flood"


def workbook(*rows, columns=""):
    def written(column, content):
        if isinstance(content, str):
            return f'<c r="{column}1" t="inlineStr"><is><t>{content}</t></is></c>'
        return "" if content is None else f'<c r="{column}1" {content[0]}><v>{content[1]}</v></c>'

    data = "".join(f"<row>{''.join(map(written, 'ABCD', cells))}</row>" for cells in rows)
    data += f'<row hidden="1">{written("A", "Hidden row.")}</row>'
    sheet = f"<worksheet><cols>{columns}</cols><sheetData>{data}</sheetData></worksheet>"
    sheets = '<sheet name="A" r:id="one"/><sheet name="B" state="hidden" r:id="one"/>'
    styles = '<cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="14"/></cellXfs>'
    return package(
        "xl/workbook",
        f"<workbook {PREFIXES}><sheets>{sheets}</sheets></workbook>",
        one=("worksheet", sheet),
        styles=("styles", f"<styleSheet>{styles}</styleSheet>"),
        strings=("sharedStrings", f"<sst><si>{run('10')}{run('6', RAISED)}</si></sst>"),
    )


def test_a_sheet_is_rows_under_a_header_as_they_are_shown(zipped):
    members = workbook(
        ["Flood costs."],
        ["Town", "Share", "Day", "Secret"],
        ["Mill", ('s="1"', 0.15), ('s="2"', 44259), "x"],
        [('t="s"', 0), None, ("", 0.1 + 0.2)],
        columns='<col min="4" max="4" hidden="1"/>',
    )
    assert blocks(*read(zipped("a.xlsx", members))) == [
        (Kind.PARAGRAPH, "Flood costs."),
        (Kind.HEADER, "Town | Share | Day"),
        (Kind.ROW, "Mill | 15% | 2021-03-04"),
        (Kind.ROW, "10⁶ | | 0.3"),
    ]


def test_a_header_of_two_rows_is_one(zipped):
    members = workbook(["Place", "Cost"], ["Town", "Sand", "Pumps"], ["Mill", "5", "7"])
    assert blocks(*read(zipped("a.xlsx", members))) == [
        (Kind.HEADER, "Place Town | Cost Sand | Cost Pumps"),
        (Kind.ROW, "Mill | 5 | 7"),
    ]


def test_a_column_of_text_gives_records_as_in_csv(zipped):
    path = zipped(
        "a.xlsx", workbook(["Survey"], ["Who", "Text"], ["Ann", "It rose."], ["Bo", "No."])
    )
    assert [(each.text, each.metadata) for each in read(path)] == [
        ("It rose.", {"Who": "Ann"}),
        ("No.", {"Who": "Bo"}),
    ]
    assert [each.text for each in read(path, Reading(field="who"))] == ["Ann", "Bo"]
    with pytest.raises(InputError, match="'body'"):
        read(path, Reading(field="body"))


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (0.125, "0.0%", "12.5%"),
        (2.5, "0", "3"),
        (-1234.5, '"$"#,##0.00_);[Red]("$"#,##0.00)', "-$1,234.50"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (2_500_000, '0.0,,"M"', "2.5M"),
        (7, '0 "days"', "7 days"),
        (501, "00000", "00501"),
        (1.5e-7, "0.00E+00", "1.5e-07"),
        (1.5, "# ?/?", "1.5"),
        (44259.75, "d/m/yy h:mm", "2021-03-04 18:00"),
        (1.5, "[h]:mm", "36:00"),
        (3, "General", "3"),
    ],
)
def test_numbers_are_shown_in_their_formats(number, code, shown):
    assert formatted(number, code) == shown


def open_document(kind, body):
    styles = """
    <style name="Up"><look style:text-position="super 58%"/></style>
    <style name="Secret"><look text:display="none"/></style>
    <style name="Aside" parent-style-name="Secret"/>
    <list-style name="L">
    <list-level-style-number level="1" num-format="a" num-suffix=")"/></list-style>"""
    return {
        "mimetype": f"application/vnd.oasis.opendocument.{kind}",
        "meta.xml": "<meta><title>Levees</title><creation-date>2021-03-04</creation-date></meta>",
        "content.xml": f"<content {PREFIXES}><styles>{styles}</styles>"
        f"<body><{kind}>{body}</{kind}></body></content>",
        "Object 1/content.xml": "<math><msup><mi>x</mi><mn>2</mn></msup></math>",
    }


def grid(*rows):
    lines = ("".join(f"<table-cell><p>{text}</p></table-cell>" for text in cells) for cells in rows)
    return "<table>" + "".join(f"<table-row>{line}</table-row>" for line in lines) + "</table>"


LETTER = open_document(
    "text",
    f"""<tracked-changes><p>Deleted.</p></tracked-changes><h outline-level="2">Costs</h>
    <p>Add<s/>10<span style-name="Up">6</span> litres<note><note-citation>1</note-citation>
    <note-body><p>Or so.</p></note-body></note><annotation><p>Why?</p></annotation> to
    <frame><object href="./Object 1"/></frame>.</p><p style-name="Aside">Hidden.</p>
    <list style-name="L">
    <list-item><p>Sand</p></list-item><list-item><p>Pumps</p></list-item></list>
    {grid(["Town", "Cost"], ["Mill", "5"])}""",
)


def test_the_blocks_of_an_open_document(zipped):
    (document,) = read(zipped("a.odt", LETTER))
    assert blocks(document) == [
        (Kind.HEADING, "Costs"),
        (Kind.PARAGRAPH, "Add 10⁶ litres to x²."),
        (Kind.ITEM, "a) Sand"),
        (Kind.ITEM, "b) Pumps"),
        (Kind.HEADER, "Town | Cost"),
        (Kind.ROW, "Mill | 5"),
        (Kind.NOTE, "Or so."),
    ]
    assert (document.title, document.date) == ("Levees", datetime.date(2021, 3, 4))


def test_open_spreadsheets_and_presentations(zipped):
    sheet = open_document("spreadsheet", grid(["text"], ["It rose."], ["It fell."]))
    assert [each.text for each in read(zipped("a.ods", sheet))] == ["It rose.", "It fell."]
    pages = '<page><frame class="title"><p>Flood</p></frame></page><page><p>It rose.</p></page>'
    (talk,) = read(zipped("a.odp", open_document("presentation", pages)))
    assert blocks(talk) == [(Kind.HEADING, "Flood"), (Kind.PARAGRAPH, "It rose.")]
    assert talk.page_at(len(talk.text) - 1) == 2


@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("a.odt", LETTER),
        ("a.pptx", slides()),
        ("a.xlsx", workbook(["a", ('s="2"', 9), ('t="s"', 0)])),
    ],
)
def test_damage_inside_a_file_gives_a_message_that_names_it(zipped, name, members):
    rng, refused = random.Random(0), 0
    for _ in range(60):
        member = rng.choice(list(members))
        found = rng.choice(list(re.finditer(r"\w+", members[member])))
        changed = members[member].replace(found[0], rng.choice(["x", "-1", "1e999", ""]))
        try:
            read(zipped(name, members | {member: changed}))
        except InputError as error:
            refused += 1
            assert name in str(error)
    assert refused
