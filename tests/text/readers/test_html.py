import datetime
import textwrap

import pytest

import optsum
from optsum.text.readers import read

STORY = [
    "The river rose four metres in the night and flooded the lower part of the town.",
    "Rescue crews took sixty people from their homes by boat before the sun came up.",
    "Engineers expect the water to fall by Friday, unless the rain returns to the hills.",
    "The council has opened two schools for the families who cannot go home this week.",
]
PARAGRAPHS = [f"<p>{each}</p>" for each in STORY]
FIRST, SECOND = "".join(PARAGRAPHS[:2]), "".join(PARAGRAPHS[2:])
OTHER = "<p>A baker from the coast has won the national prize with a loaf of rye and honey.</p>"
CARDS = "<ul>" + 5 * f"<li><h3>Prize loaf</h3>{OTHER}</li>" + "</ul>"


def page(body):
    return f"<!doctype html><title>Flood</title><div id=top><a href='/'>Home</a></div>{body}"


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Only text &amp; no tags.", "Only text & no tags."),
        ("<!doctype html><title>A</title><article><p>It rose.</article>", "It rose."),
        ("<html><body></body></html><p>It rose.", "It rose."),
        ("<script src='a.js'/><p>It <i>ro</i>se.", "It rose."),
        ("<p>Red &#27;[31malert.", "Red alert."),
        ("<p>10<sup>6</sup> m<sup>3</sup> of H<sub>2</sub>O", "10⁶ m³ of H₂O"),
        ("<p>10<span style='vertical-align: super'>-3</span>", "10⁻³"),
        ("<style>.c2{vertical-align:super}</style>10<span class=c2>6</span>", "10⁶"),
        ("<p>2<sup>5</sup>/<sub>8</sub> inches", "2 5/8 inches"),
        ("<p>It cost 40<sup><a href='#n'>2</a></sup> in all.", "It cost 40 in all."),
        ("<p>It cost 40<a href='#n'><sup>2</sup></a>.<sup>3</sup>", "It cost 40."),
        ("<p>It rose<a href='#n'>[1]</a>; see part <a href='#b'>2</a>.", "It rose; see part 2."),
        ("<p>If <math><mi>w</mi><mo>&lt;</mo><mn>40</mn></math>, go.", "If w<40, go."),
        ("<p>Take <span class=math>\\(\\frac{a+b}{2}\\)</span>.", "Take (a+b)/2."),
        ("<p>Take <script type='math/tex'>\\binom{n}{k}</script>.", "Take \ufffc."),
        ("<p>So</p><div class=math>x^2=4</div><p>holds.", "So x²=4 holds."),
        ("<p>It is <del>safe</del><b hidden>x</b><i class=sr-only>y</i>shut.", "It is shut."),
        ("<style>.x{display:none}</style><p>Shown.<span class=x> Unseen.</span>", "Shown."),
        ("<style>.x{display:none}.x.on{display:block}</style><p class=x>Tab.", "Tab."),
        ("<div style='display:none'><p>Shown by a script.</div>", "Shown by a script."),
        ("<p>Sound<br>Weak hinge", "Sound\nWeak hinge"),
        (f"<p>{STORY[0][:-10]}<br>the town.", STORY[0]),
    ],
)
def test_a_paragraph_says_what_the_page_shows(blocks, source, text):
    assert blocks("a.html", source) == [f"PARAGRAPH {text}"]


@pytest.mark.parametrize(
    "body",
    [
        f"<article><h1>Flood</h1>{FIRST}<div class=gallery>{CARDS}</div>{SECOND}</article>",
        f"<div id=a><div><h1>Flood</h1><div>{FIRST}{SECOND}</div></div><div>{CARDS}</div></div>",
        f"<h1>Flood</h1><div class=a>{FIRST}</div><p class=ad>Buy</p><div class=b>{SECOND}</div>",
        f"<article><h1>Flood</h1>{FIRST}<aside class=warning>{SECOND}</aside></article>",
        f"<main><h1>Flood</h1>{FIRST}<aside>{SECOND}</aside></main><aside>{OTHER}</aside>",
        f"<article><h1>Flood</h1>{FIRST}{SECOND}</article><article><h2>Loaf</h2>{OTHER}</article>",
        f"<h1>Flood</h1><div class=sidebar-left>{FIRST}{SECOND}</div><footer>{OTHER}</footer>",
        f"<h1>Flood</h1><div>{FIRST}{SECOND}</div><div id=comments>{9 * OTHER}</div>",
        f"<main><h1>Flood</h1>{FIRST}</main><aside role=note>{SECOND}</aside>",
        f"<article><h1>Flood</h1><div>{FIRST}</div><aside>{SECOND}</aside></article>",
        "<h1>Flood</h1>"
        + "".join(f"<div class=c{at}>{each}</div>" for at, each in enumerate(PARAGRAPHS)),
        f"<h1>Flood</h1>{FIRST}<section id=related-work>{SECOND}</section>",
        "<h1>Flood</h1><pre>" + "\n\n".join(textwrap.fill(each, 55) for each in STORY) + "</pre>",
    ],
    ids=range(13),
)
def test_a_page_gives_all_of_its_story_and_nothing_else(blocks, body):
    expected = ["HEADING Flood", *(f"PARAGRAPH {each}" for each in STORY)]
    assert blocks("a.html", page(body)) == expected


def test_blocks_are_typed(blocks):
    source = (
        "<h2>Levels</h2><ol start=3><li>Up<ul><li>Far</ul><li>Down</ol><pre>if x:\n  go()</pre>"
        "<p>It rose<span class=sidenote>By a gauge.</span> fast.</p>"
        "<figure><img src=a><figcaption>The weir.</figcaption></figure>"
        "<h2>References</h2><p>Lee, A. (2019). Rivers rise."
    )
    assert blocks("a.html", source) == [
        *("HEADING Levels", "ITEM 3. Up", "ITEM Far", "ITEM 4. Down", "CODE if x:\n  go()"),
        *("PARAGRAPH It rose fast.", "NOTE By a gauge.", "CAPTION The weir."),
        *("HEADING References", "REFERENCE Lee, A. (2019). Rivers rise."),
    ]


def test_each_value_of_a_table_stays_under_its_column(blocks):
    source = (
        "<table><tr><th rowspan=2>Town<th colspan=2>Level<tr><th>May<th>June"
        "<tr><td rowspan=2>Ash<td>1<td>2<tr><td>3<td>10<sup>2</sup></table>"
    )
    expected = ["HEADER Town | Level May | Level June", "ROW Ash | 1 | 2", "ROW Ash | 3 | 10²"]
    assert blocks("a.html", source) == expected


def test_a_table_that_lays_out_a_page_is_read_as_paragraphs(blocks):
    source = f"<table><tr><td>{FIRST}<td>{SECOND}</table>"
    assert blocks("a.html", source) == [f"PARAGRAPH {each}" for each in STORY]


def test_a_sentence_crosses_the_pages_of_preformatted_text(blocks):
    source = (
        f"<pre>{STORY[0]}\n\n{STORY[1][:-13]}\n\nLee     [Page 1]\n</pre>"
        "<pre class='newpage'>\nRFC 1     Floods\n\nsun came up.</pre>"
    )
    assert blocks("a.html", source) == [f"PARAGRAPH {each}" for each in STORY[:2]]


def test_title_date_and_declared_encoding(save):
    source = (
        "<meta charset=iso-8859-2><title>Łódź | News</title><h1>Łódź</h1>"
        "<meta property='article:published_time' content='2024-03-31T08:00:00Z'>"
    )
    for encoding in ("iso-8859-2", "utf-8"):
        [document] = read(save("a.html", source.encode(encoding)))
        assert (document.title, document.date) == ("Łódź", datetime.date(2024, 3, 31))


def test_deep_nesting_is_refused(save):
    with pytest.raises(optsum.InputError, match="nested too deeply"):
        read(save("a.html", "<div>" * 1500 + "Text."))


@pytest.mark.parametrize("name", ["share-price", "related-work"])
def test_a_box_of_prose_is_kept_whatever_its_subject(blocks, name):
    aside = (
        "The price of the ferry company's shares fell by a tenth once the fire became known there."
    )
    story = "".join(f"<p>{each} {each}</p>" for each in STORY)
    source = page(f'<article>{story}<div class="{name}"><p>{aside}</p></div>{story}</article>')
    assert aside in str(blocks("page.html", source))
