import datetime
import json

import pytest

import optsum
from optsum.text.readers import read


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("good sound\nweak hinge", "good sound\nweak hinge"),
        ("It was\nwrapped.", "It was wrapped."),
        ("Ann: Is it shut?\nBo: It is.", "Ann: Is it shut?\nBo: It is."),
        ("Type <folder> and <b>go</b> ~~now~~.", "Type <folder> and go ."),
        ("Put the <script> tag first.\n\nGo on.", "Put the <script> tag first.\n\nGo on."),
        ("<style> holds rules.\n\nGo on.", "<style> holds rules.\n\nGo on."),
        ("Between <title> and </title> type it.", "Between <title> and </title> type it."),
        ("It gives a List<S>.\n\nGo on.", "It gives a List<S>.\n\nGo on."),
        ("<!-- opens a comment.\n\nGo on.", "<!-- opens a comment.\n\nGo on."),
        ("- It wraps\n  here", "It wraps here"),
        ("**Flood**\nIt rose.", "Flood\nIt rose."),
        ("Use the <br> tag.", "Use the <br> tag."),
        ("---\n# Flood\n\nIt rose.\n\n---\nMore.", "Flood\n\nIt rose.\n\nMore."),
        ("---\n\nNote: it rose.\n\n---\nMore.", "Note: it rose.\n\nMore."),
        ('+++\ntitle = "x"\n+++\nText.<!-- Not this. -->', "Text."),
        ('??? question "Why?"\n\n    It rose.', "Why?\n\nIt rose."),
        ("> [!WARNING]\n> It rose.", "It rose."),
        ("import A from 'a';\n\n:::tip\nIt rose.\n:::", "It rose."),
        ("import duties rose.", "import duties rose."),
        ("It is 2*3*4, or 10<sup>6</sup>.", "It is 2*3*4, or 10⁶."),
        ("It holds for $x_1 \\le 10^{-3}$.", "It holds for x₁≤10⁻³."),
        ("Pay $5-$10 into $HOME/$USER.", "Pay $5-$10 into $HOME/$USER."),
        ("The area is\n\n$$\n\\pi r^2\n$$\n\nat most.", "The area is πr² at most."),
        ("It rose [@lee2019].[^9] See [[Floods|this]].", "It rose. See this."),
    ],
)
def test_text(save, source, text):
    assert read(save("a.md", source))[0].text == text


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "!!! note\n\n    It rose."),
        ("a.md", '=== "Linux"\n\n    It rose.'),
        ("a.md", "```{warning}\n:class: wide\nIt rose.\n```"),
        (
            "a.mdx",
            "export const a = {\n  b: 1,\n};\n\n<Tab a={{b: 1}}\n  c='d'>\n    It *rose*.\n</Tab>",
        ),
    ],
)
def test_the_prose_in_a_box_is_prose(blocks, name, source):
    assert [each for each in blocks(name, source) if "CAPTION" not in each] == [
        "PARAGRAPH It rose."
    ]


def test_blocks_know_their_kind_level_and_line(save):
    source = (
        "---\ntitle: 'Flood'\ndate: 2024-03-31\n---\n## Levels\n\nIt rose.[^a]\n\n"
        "1. Up\n   - Far\n\n"
        "|a|b|\n|-|-|\n|1|1|\n\n```\nx = 1\n```\n\n- [Levels](#levels)\n\n[^a]: By a gauge."
    )
    [document] = read(save("a.md", source))
    assert (document.title, document.date) == ("Flood", datetime.date(2024, 3, 31))
    assert [
        (each.kind.name, document.text[each.start : each.end], each.level, each.line)
        for each in document.blocks
    ] == [
        ("HEADING", "Levels", 2, 5),
        ("PARAGRAPH", "It rose.", 0, 7),
        ("ITEM", "1. Up", 1, 9),
        ("ITEM", "Far", 2, 10),
        ("HEADER", "a | b", 0, 12),
        ("ROW", "1 | 1", 0, 14),
        ("CODE", "x = 1", 0, 16),
        ("FURNITURE", "Levels", 1, 20),
        ("NOTE", "By a gauge.", 0, 22),
    ]


def test_a_notebook_gives_its_cells_without_their_output(blocks):
    cells = [
        {"cell_type": "markdown", "source": ["# Flood\n", "It rose\n", "fast."]},
        {"cell_type": "code", "source": "print(1 < 2)", "outputs": [{"text": ["True"]}]},
    ]
    expected = ["HEADING Flood", "PARAGRAPH It rose fast.", "CODE print(1 < 2)"]
    assert blocks("a.ipynb", json.dumps({"cells": cells})) == expected
    with pytest.raises(optsum.InputError, match="not a Jupyter notebook"):
        blocks("a.ipynb", "[1]")
