import datetime
import random
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

from optsum.errors import InputError
from optsum.text.document import UNREADABLE, Kind
from optsum.text.readers import read

PROSE = (
    "The river rose all through the night and broke the levee near the old mill at three in "
    "the morning. Crews from four counties moved sand until dawn, and by noon the water had "
    "begun to fall. Nobody in the town was hurt, but the school will stay shut for a week."
)
LINES = textwrap.wrap(PROSE, 60)


def blocks(document):
    return [(block.kind, document.text[block.start : block.end]) for block in document.blocks]


def column(*lines, x=72, top=700, size=11):
    return [(x, top - 14 * at, size, line) for at, line in enumerate(lines)]


@pytest.fixture
def document(save, pdf_bytes):
    return lambda *pages, **options: read(save("a.pdf", pdf_bytes(pages, **options)))[0]


@pytest.mark.parametrize(
    ("above", "below", "joined"),
    [
        ("evacu-", "ated", "evacuated"),
        ("well-", "known", "well-known"),
        ("anti-", "French", "anti-French"),
        ("40-", "metre", "40-metre"),
        ("re-", "entry", "re-entry"),
        ("flood-", "water", "floodwater"),
    ],
)
def test_only_the_typesetters_hyphens_go(document, above, below, joined):
    lines = column(f"No re-entry, for floodwater was {above}", f"{below} as a flood of water.")
    assert document(lines).text == f"No re-entry, for floodwater was {joined} as a flood of water."


def test_a_sentence_runs_over_columns_footnotes_and_pages(document):
    first = [
        *column("The river rose all through", "the night and it broke the"),
        *column("levee near the mill at three", "in the morning, when the", x=400),
        *column("1 Or so they say.", x=400, top=200, size=8),
        (300, 40, 11, "- 1 -"),
    ]
    found = document(first, [*column("town slept. It woke soon."), (300, 40, 11, "- 2 -")])
    assert found.text == (
        "The river rose all through the night and it broke the levee near the mill at three "
        "in the morning, when the town slept. It woke soon.\n\n1 Or so they say."
    )
    pages = [found.page_at(found.text.index(word)) for word in ("The", "It woke", "Or so")]
    assert pages == [1, 2, 1]
    assert found.cite(0).endswith("a.pdf, p. 1")


def test_indents_start_paragraphs_even_on_a_turned_page(document, typeset):
    paragraphs = [f"The {what} rose in the night. " * 5 + "It fell." for what in ("sea", "lake")]
    pages = typeset(paragraphs, indent=True, per_page=4)
    assert document(*pages).text == "\n\n".join(paragraphs)
    assert document(*pages, turn="0 1 -1 0 800 0").text == "\n\n".join(paragraphs)


def test_text_near_the_edge_is_not_taken_for_a_running_head(document):
    pages = [
        [
            (72, 760, 11, f"Sales rose by {number}%."),
            *column(f"It is the {word} since", year, top=90),
        ]
        for number, word, year in ((4, "best", "1931"), (9, "most", "1962"))
    ]
    text = document(*pages).text
    assert all(part in text for part in ("by 4%.", "by 9%.", "1931", "1962"))


def test_scans_are_named(document, caplog):
    with pytest.raises(InputError, match=r"a\.pdf: the PDF holds only images"):
        document(None, None)
    assert document(column("The river rose."), None).text == "The river rose."
    assert "1 of 2 pages hold only images, from page 2" in caplog.text


def test_an_encrypted_pdf_is_named(document):
    key = "ab" * 32
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>"
    with pytest.raises(InputError, match=r"a\.pdf: the PDF is encrypted"):
        document(column("The river rose."), trailer=lock)


def test_a_single_page_loses_its_head_but_not_its_title_or_first_line(document):
    body = column("The river rose all through", "the night and broke the levee.")
    prose = "The river rose all through the night and broke the levee."
    assert document([(72, 760, 9, "The Gazette"), *body, (72, 30, 9, "Draft 2")]).text == prose
    assert document([(72, 760, 18, "Flood"), *body]).text == f"Flood\n\n{prose}"
    assert document([(x, y + 70, size, text) for x, y, size, text in body]).text == prose


def test_the_blocks_of_a_paper(document):
    page = [
        (200, 740, 18, "Floods and Levees"),
        *column("Ann Marsh and Bo Lind", "Valley College", x=220, top=715),
        (72, 670, 14, "Abstract"),
        *column(*LINES, top=650),
        (72, 560, 14, "1 Method"),
        *column(*LINES, top=540),
        *column("• Sand was moved.", "• Pumps were run.", top=455),
        *[(90, 410, 11, "Depth"), (200, 390, 8, "Monday"), (300, 370, 14, "Levee")],
        (72, 340, 10, "Figure 1: The water rose on Monday."),
        (72, 310, 12, "1.1 Costs"),
        *column(*LINES, top=290),
        (72, 200, 14, "References"),
        *column("A. Marsh. 2019. Levees that fail. Water, 3:1-9.", top=180),
        *column("B. Lind. 2020. Sand in floods. Water, 4:7-12.", top=160),
    ]
    found = document(page)
    assert [block for block in blocks(found) if block[0] is not Kind.FURNITURE] == [
        (Kind.HEADING, "Floods and Levees"),
        (Kind.HEADING, "Abstract"),
        (Kind.PARAGRAPH, PROSE),
        (Kind.HEADING, "1 Method"),
        (Kind.PARAGRAPH, PROSE),
        (Kind.ITEM, "Sand was moved."),
        (Kind.ITEM, "Pumps were run."),
        (Kind.CAPTION, "Figure 1: The water rose on Monday."),
        (Kind.HEADING, "1.1 Costs"),
        (Kind.PARAGRAPH, PROSE),
        (Kind.HEADING, "References"),
        (Kind.REFERENCE, "A. Marsh. 2019. Levees that fail. Water, 3:1-9."),
        (Kind.REFERENCE, "B. Lind. 2020. Sand in floods. Water, 4:7-12."),
    ]
    assert [block.level for block in found.blocks if block.kind is Kind.HEADING] == [1, 2, 2, 3, 2]
    assert (found.title, found.date) == ("Floods and Levees", datetime.date(2021, 3, 4))


def test_the_labels_of_a_chart_at_the_foot_of_a_page_are_no_notes(document):
    page = [*column(*LINES), (90, 150, 8, "2 4 6 8"), (150, 120, 8, "Depth (m)")]
    assert [kind for kind, _ in blocks(document(page))] == [Kind.PARAGRAPH, *[Kind.FURNITURE] * 2]


def test_a_section_about_references_is_prose(document):
    found = document([(72, 730, 14, "References"), *column(*LINES)])
    assert blocks(found)[1] == (Kind.PARAGRAPH, PROSE)


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        ([(72, 700, 10, "10"), (83.2, 704, 7, "6"), (90, 700, 10, "cells")], "10⁶ cells"),
        ([(72, 700, 10, "CO"), (87, 698, 7, "2"), (94, 700, 10, "rose")], "CO₂ rose"),
        ([(72, 700, 10, "rose."), (94.3, 704, 7, "12"), (105, 700, 10, "Then")], "rose. Then"),
        (
            [
                (72, 700, 10, "Add 2"),
                (99, 704, 7, "5"),
                (99, 696.5, 7, "8"),
                (107, 700, 10, "cups"),
            ],
            "Add 2 5/8 cups",
        ),
        ([(72, 700, 10, "Zu"), (79.2, 700, 10, "¨"), (83.7, 700, 10, "rich")], "Zürich"),
        ([(72, 686, 32, "T"), (93, 700, 10, "he river rose.")], "The river rose."),
    ],
)
def test_raised_and_lowered_text_keeps_its_meaning(document, pieces, text):
    assert document(pieces).text == text


def test_a_sentence_that_leads_to_a_formula_is_marked_and_not_joined_to_the_next(document):
    page = [
        *column(*LINES[:-1], "week. The depth of the water is"),
        (200, 625, 11, "h = q / (v + 1)"),
        *column(*LINES, top=605),
    ]
    first, second = document(page).text.split("\n\n")
    assert (first.endswith(f"water is {UNREADABLE}"), second) == (True, PROSE)


@pytest.mark.parametrize(("x", "step"), [(50, 1), (420, 1), (50, 5)])
@pytest.mark.parametrize("drawn_first", [False, True])
def test_line_numbers_go(document, x, step, drawn_first):
    prose = " ".join([PROSE] * 5)
    lines = column(*textwrap.wrap(prose, 60))
    numbers = [(x, line[1], 11, str(at)) for at, line in enumerate(lines, 1) if at % step == 0]
    page = numbers + lines if drawn_first else sorted(numbers + lines, key=lambda each: -each[1])
    assert document(page).text == prose


@pytest.mark.parametrize("offset", [0, 5])
def test_columns_drawn_row_by_row_are_read_down(document, offset):
    lines = textwrap.wrap(PROSE, 30)
    page = column(*lines[:5]) + column(*lines[5:], x=260, top=700 - offset)
    assert document(sorted(page, key=lambda line: -line[1])).text == PROSE


def test_a_table_keeps_its_rows_ranks_and_wrapped_cells(document):
    cells = [("No.", "Town", "Homes"), ("1", "Mill", "310"), ("2", "Upper|bank", "85")]
    cells += [("3", "Ford", "40"), ("4", "Weir", "7")]
    page = [
        line
        for top, row in zip((700, 684, 668, 638, 622), cells, strict=True)
        for x, cell in zip((72, 130, 220), row, strict=True)
        for line in column(*cell.split("|"), x=x, top=top)
    ]
    assert blocks(document(page)) == [
        (Kind.ROW if at else Kind.HEADER, " | ".join(row).replace("r|b", "r b"))
        for at, row in enumerate(cells)
    ]


@pytest.mark.parametrize("gap", [14, 50])
def test_a_running_head_of_several_parts_never_enters_a_sentence(document, gap):
    head = [(72, "3 May 2021"), (200, "Flood report"), (380, "FINAL"), (450, "Valley")]
    pages = [
        [*((x, 700 + gap, 11, text) for x, text in head), *column(*lines)]
        for lines in (LINES[:2], LINES[2:4], LINES[4:])
    ]
    assert document(*pages).text == PROSE


@pytest.mark.parametrize("rotation", [90, 180, 270])
@pytest.mark.parametrize("turn", ["1 0 0 1 0 0", "0 1 -1 0 800 0", "-1 0 0 -1 800 800"])
def test_a_turned_page_reads_the_same(document, rotation, turn):
    assert document(column(*LINES), page=f"/Rotate {rotation}", turn=turn).text == PROSE


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["밤새 강물이 불어나 제방이 무너지", "고 마을이 물에 잠겼다."], "무너지고 마을이"),
        (["밤새 강물이 불어나 마을의 제방이", "무너지고 말았다."], "제방이 무너지고"),
        (["밤새 강물이 불어나 마을 초등학", "교가 물에 잠겼다."], "초등학교가"),
    ],
)
def test_korean_is_joined_inside_words_only(document, lines, text):
    syllables = sorted(set("".join(lines)) - set(" ."))
    glyphs = dict(zip("ABCDEFGHKLMNOPQRSTUVXYZ", syllables, strict=False))
    codes = str.maketrans({syllable: code for code, syllable in glyphs.items()})
    assert text in document(column(*(line.translate(codes) for line in lines)), glyphs=glyphs).text


@pytest.mark.parametrize("singly", [False, True])
def test_arabic_is_read_from_the_right_with_its_ligatures_and_numbers(document, singly):
    glyphs = {"a": "س", "b": "لا", "d": "م", "e": "ف", "g": "ي"}
    drawn = "250 ge dba"  # From the left.
    letters = [(300 + 6.1 * at, 700, 11, code) for at, code in enumerate(drawn) if code != " "]
    page = letters[::-1] if singly else [(300, 700, 11, drawn)]
    assert document(page, glyphs=glyphs).text == "سلام في 250"


def test_speakers_keep_their_lines(document):
    page = column("Ann Marsh 0:03", "We shut the gate.", "Bo Lind 0:09", "Good.")
    assert document(page).text == "Ann Marsh 0:03\nWe shut the gate.\n\nBo Lind 0:09\nGood."


def test_threads_read_side_by_side(save, pdf_bytes, typeset):
    path = save("a.pdf", pdf_bytes(typeset([PROSE] * 6)))
    with ThreadPoolExecutor(4) as pool:
        texts = set(pool.map(lambda _: read(path)[0].text, range(40)))
    assert texts == {read(path)[0].text}


def test_the_uneven_sizes_of_recognized_text_do_not_part_a_sentence(document):
    sizes = (11, 9.8, 11.2, 10, 11)
    page = [(x, y, size, text) for (x, y, _, text), size in zip(column(*LINES), sizes, strict=True)]
    assert document(page).text == PROSE


def test_any_layout_gives_blocks_that_tile_the_text(document):
    rng = random.Random(0)
    texts = [*LINES, *"•¨123-az", "(a)", "x=1", "References", "Abstract", "2019."]
    texts += ["Figure 1", "Algorithm 1", "Ann 0:03", "1.1 Costs", " ", "T", "\x03", "\xad"]
    for _ in range(150):
        grid = [(72 + 9 * rng.choice([0, 0, 1, 25]), 760 - 7 * at // 2) for at in range(200)]
        pages = [
            [
                (*place, rng.choice([0, 1, 7, 11, 11, 11, 30]), rng.choice(texts))
                for place in sorted(rng.sample(grid, rng.randrange(30)), key=lambda at: -at[1])
            ]
            for _ in range(rng.randrange(1, 4))
        ]
        glyphs = rng.choice([None, None, {"a": "س", "e": "\u064e", "t": "م"}, {"e": "다"}])
        found = document([(72, 40, 11, "It rose.")], *pages, glyphs=glyphs)
        assert found.text == "\n\n".join(text for _, text in blocks(found))
