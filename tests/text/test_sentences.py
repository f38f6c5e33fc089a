import textwrap

import pytest

from optsum.text.analysis import analyze
from optsum.text.sentences import LONGEST

PROSE = [
    "The river rose two metres overnight, and Dr. Amara Osei of the U.S. Geological Survey said "
    "that the well-known crossing at Millbrook would stay shut.",
    "Crews from three counties (e.g. Orange and Kent) moved 3.5 tonnes of sand before dawn.",
    "Nobody was hurt.",
    'Mayor Helen Park told The Courier that the town had "never seen anything like it."',
    "Schools reopen on Jan. 12, if the water keeps falling at the rate that engineers expect.",
]


def sentences(*documents, **options):
    return analyze(documents, **options).texts


@pytest.mark.parametrize(
    "marked",
    [
        "Some cities (e.g. Oslo) are cold.| Dr. Lee paid 3.5 dollars.| The U.S. Army left.",
        "She moved to the U.S.| The rest stayed.",
        "J. R. R. Tolkien wrote it.| Mrs. Smith read it at 5 p.m. on Monday.",
        "It was Anna's.| Nobody knew.| I don't.| Ask Tom.",
        "See Fig. 3 and No. 7.| The answer is no.| Others disagree.",
        "Acme Inc. bought Beta Corp. in May.| It paid $4.5 million.| 20 people left.",
        "Really??| Yes!| Well... maybe.| Wait...| Nothing came.",
        '"Why?" Ann asked.| "Go home!" he said.| "No."| She stayed.',
        '"We lost the barn.| We lost the cows.| We will rebuild," he said.',
        "He left (for good.)| She stayed (for now).| It ended.",
        'He said "never mind.| The quote stays open.| So does (this one.| Yet we go on.',
        "Visit example.com/a.Html now.| Use Node.js or numpy.Array here.| Yahoo! is old.",
        "It was known.[1]| Others agreed.[2][3]| So did we.",
        "It rained all night.|The river rose.|Helen left town.",
        "Do this: 1. Mix the flour.| 2. Bake the bread.",
        "THE DAM BROKE AT NOON.| MR. LEE OF THE U.S. ARMY CAME.| ALL ARE SAFE.",
        "the phone is great.| battery lasts approx. two days.| would buy again!| five stars.",
        "cells grew ( e.g. in fig . 2 ) .| smith et al . , found 3.5 % .| we agree .",
        "Am 3. Oktober kam z. B. der sog. Vertrag.| Er galt bis 1990.| Danach kam nichts mehr.",
        "M. Dupont a dit : « Nous partons. »| Il est parti hier soir.| Pourquoi ?| On ne sait pas.",
        "¿Dónde está el Sr. García?| ¡No lo sé!| Vive en la ciudad de Madrid.",
        "А. С. Пушкин жил в г. Москве, на ул. Арбат.| Он умер в 1837 г.| Это знают все.",
        "今天下雨了。|他说：“我们走吧。”|“好！”|价格是3.5元?|A股上涨。",
        "彼は「行こう。」と言った。|雨が降っています！|本当ですか？",
        "ارتفع منسوب النهر ليلا.| هل غادر السكان؟| نعم غادروا.",
        "नदी का पानी बढ़ गया।| डॉ. शर्मा ने लोगों को बचाया।| सब सुरक्षित हैं।",
        "เมื่อคืนนี้ฝนตกหนักทั่วกรุงเทพ และน้ำท่วมถนนหลายสาย| ประชาชนต้องอพยพออกจากบ้าน",
        "መንገዱ ተዘግቷል፧|ነገ ይከፈታል።",
        "Գետը վարար է:| Ճանապարհը փակ է մինչև 10:30:| Սպասում ենք:",
        "Πότε ανοίγει ο δρόμος;| Αύριο το πρωί ανοίγει ξανά.",
        "We set the weight λ; The Times did not.",
        "Живеем на бул. Витоша от много години.| Къщата е стара и голяма.",
        "Navštívili sme veľa krajín, napr. Poľsko a Maďarsko.| Patril k XII. Pluku v meste.",
        "他读了《你好！世界》这本书。|价格涨了２．５％。",
        'She wrote "it never froze." (Marsh 2019).| "It did."| (Nobody checked.)',
        "It is kept as N°. 52 in the hall.| It was 30°.| We left.",
        "It was known.¹˒²| Others agreed.³| So did we.",
        "1. Drain the tank| 2. Flush the pipes| 3. Refill it",
        "a) Drain the tank| b) Flush the pipes",
        "1.) Drain the tank.| 2.) Flush the pipes.",
        "• Drain the tank| • Flush the pipes",
        "1. If it leaks, repeat step 2.| Then refill it.",
        "정부는 지난 2020. 3. 11. 새로운 대책을 발표하였다.| 시민들은 이를 환영하였다.",
        "OSLO, Jan. 3 (Reuters) -| The river rose.",
        "Sycamore, Illinois (CNN)| The man was freed.",
        "(a) Scope.--|The rule applies to all.",
    ],
)
def test_breaks_fall_at_the_marks(marked):
    assert sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", " \n"])
@pytest.mark.parametrize("indent", ["", "    "])
def test_wrapping_at_any_width_changes_nothing(newline, indent):
    for width in range(24, 140):
        lines = textwrap.wrap(
            " ".join(PROSE), width, initial_indent=indent, subsequent_indent=indent
        )
        assert sentences(newline.join(lines)) == PROSE, width


def test_double_spaced_wrapping_is_undone():
    assert sentences("\n\n".join(textwrap.wrap(" ".join(PROSE), 60))) == PROSE


def test_one_wrapped_sentence_stays_whole():
    sentence = (
        "Officials in the northern town said late on Monday that Governor Mary\nSmith is well."
    )
    assert sentences(sentence) == [sentence.replace("\n", " ")]


def test_a_suspended_hyphen_keeps_its_space():
    assert sentences("We compared prices in the pre-\nand post-war years.") == [
        "We compared prices in the pre- and post-war years."
    ]


@pytest.mark.parametrize("width", [10, 17, 30])
@pytest.mark.parametrize(
    "prose",
    [
        "昨天夜里河水上涨了两米，政府决定关闭大桥。救援人员在天亮之前运来了沙袋。学校将在下个星期重新开放。",
        "昨夜、川の水位が二メートル上昇しました。救助隊は夜明け前に土のうを運びました。学校は来週再開します。",
        "เมื่อคืนนี้ฝนตกหนักทั่วกรุงเทพและน้ำท่วมถนนหลายสายจนประชาชนต้องอพยพออกจากบ้านของตนเอง",
    ],
)
def test_wrapping_without_spaces_leaves_no_trace(prose, width):
    wrapped = "\n".join(prose[at : at + width] for at in range(0, len(prose), width))
    plain, text = analyze([prose]), analyze([wrapped])
    assert (text.texts, text.stems) == (plain.texts, plain.stems)
    assert text.words.tolist() == plain.words.tolist()
    spans = zip(text.start, text.end, strict=True)
    assert [wrapped[start:end].replace("\n", "") for start, end in spans] == plain.texts


@pytest.mark.parametrize(
    "lines",
    [
        ["great battery life", "the screen is too dim", "fast shipping here", "would buy again"],
        ["Battery lasts all day", "Screen is far too dim", "Shipping was quick.", "Sound is thin"],
        ["love it", "battery died after a week of light use.", "too heavy", "nice colour overall"],
        ["Shopping list:", "- two loaves of bread", "- a pint of milk", "- some ripe plums."],
        ["1. Mix the flour and the water", "2. Knead it for ten minutes", "3. Bake until brown."],
        ["Flood shuts Millbrook", "Rescuers worked all night.", "What comes next", "Schools open."],
        ["电池很耐用", "屏幕太暗了看不清楚", "发货很快", "下次还会再买"],
    ],
)
def test_items_keep_their_lines(lines):
    assert sentences("\n".join(lines)) == lines


def test_a_headline_as_wide_as_the_wrapped_text_stands_apart():
    headline = "Millbrook crossing is shut as the river rises overnight"
    assert sentences(f"{headline}\n{textwrap.fill(' '.join(PROSE), 58)}") == [headline, *PROSE]


def test_wrapped_clauses_of_a_bill():
    bill = (
        "    The Secretary shall make grants to each State that meets paragraph\n"
        "(2) of this section, in order--\n"
        "            (1) to repair bridges that were damaged by floods in the\n"
        "        preceding fiscal year, as the Governor of the State sees fit; and\n"
        "            (2) to train the staff of the agencies that inspect those\n"
        "        bridges.\n"
    )
    assert [each[:13] for each in sentences(bill)] == [
        "The Secretary",
        "(1) to repair",
        "(2) to train ",
    ]


def test_stray_breaks_in_tokenized_text_are_mended():
    text = "in recent years\n, the method spread .\nfew proteins\n( 1 ) are known .\nsee below ."
    assert len(sentences(text)) == 3


def test_no_sentence_or_paragraph_spans_documents():
    text = analyze(["It goes on and on and on to the", "", "end. Then it stops.\n\nAgain."])
    assert text.document.tolist() == [0, 2, 2, 2]
    assert text.paragraph.tolist() == [0, 1, 1, 2]


def test_the_same_sentence_twice_has_two_spans():
    text = analyze(["Rain fell. Rain fell."])
    assert (text.start.tolist(), text.end.tolist()) == ([0, 11], [10, 21])


def test_own_units_are_never_split():
    units = ["One. Two. Three.", "Four!\n\nFive."]
    text = analyze(units, split=False)
    assert (text.start.tolist(), text.end.tolist()) == ([0, 0], [16, 12])


def test_text_without_punctuation_is_cut_into_usable_pieces():
    text = analyze(["and then we went on " * LONGEST])
    assert text.words.max() <= 60
    assert text.words.sum() == 5 * LONGEST


@pytest.mark.parametrize(
    "run", [".", ". ", "?", "(", '"', "a.", "字", "字。", "\r\n", "\0", "\ud800", "A ", "-\n"]
)
def test_long_runs_lose_nothing_and_later_sentences_still_split(run):
    document = f"It began. {run * 50_000} so it went. Then it ended. All was well."
    found = sentences(document, language="en")
    assert found[-2:] == ["Then it ended.", "All was well."]
    assert "".join("".join(found).split()) == "".join(document.split())
