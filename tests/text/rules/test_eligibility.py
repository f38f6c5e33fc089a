import pytest

from optsum.text.analysis import analyze
from optsum.text.rules.eligibility import review
from tests.samples import ARTICLE


def reasons(*documents, **options):
    text = analyze(documents, **options)
    return {text.texts[index]: reason for index, reason in review(text).reasons.items()}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("What the town will do next", "heading"),
        ("FLOOD RELIEF FOR FARM BUSINESSES.", "heading"),
        ("By Helen Park and Tom Reyes", "byline"),
        ("Tom Reyes contributed to this report.", "byline"),
        ("Updated Jan. 3, 2027 at 10:15 a.m.", "byline"),
        ("Photo: Tom Reyes for the Courier", "caption"),
        ("In this Monday photo, a man wades through Main Street.", "caption"),
        ("Figure 2: Water levels at the bridge by hour.", "caption"),
        ("We use cookies to improve your experience.", "boilerplate"),
        ("Sign up for our morning newsletter today.", "boilerplate"),
        ("Subscribe now for unlimited access.", "boilerplate"),
        ("Copyright 2027 The Millbrook Courier.", "boilerplate"),
        ("© The Millbrook Courier and its owners.", "boilerplate"),
        ("Share this article with your friends.", "boilerplate"),
        ("Read more: Ten floods that changed the valley.", "boilerplate"),
        ("Advertisement", "boilerplate"),
        ("https://example.com/floods/2027", "boilerplate"),
        ("Present were Ann Lee, Bob Ray, Cy Todd, Di Fox and Ed Poe.", "names"),
        ("Not yet.", "fragment"),
        ("The council named three causes of the flood:", "fragment"),
        ("* * *", "fragment"),
        ("which nobody had expected at the time.", "fragment"),
    ],
)
def test_furniture_is_set_aside(line, reason):
    assert reasons("\n\n".join([ARTICLE[0], line, ARTICLE[1]])) == {line: reason}


@pytest.mark.parametrize(
    "sentence",
    [
        "The bakery sold cookies to raise money for the victims.",
        "Copyright law does not protect flood maps.",
        "Few farmers subscribe to the warning service.",
        "Share prices of insurers fell sharply on Monday.",
        "Figure 2 shows that the water peaked at noon.",
        "The council has put the list of shelters at https://example.com/shelters for residents.",
        "By Monday the water had gone.",
        "Thirteen people died.",
        "Subscribe to the topic before you publish a message.",
        "- move cattle to higher ground",
    ],
)
def test_sentences_that_only_look_like_furniture_stay(sentence):
    assert reasons("\n\n".join([ARTICLE[0], sentence, ARTICLE[1]])) == {}


def test_a_dateline_goes_and_the_lead_stays():
    assert reasons(f"MILLBROOK, Ohio (AP) — {ARTICLE[0]}") == {"MILLBROOK, Ohio (AP) —": "dateline"}


def test_a_dateline_goes_before_an_acronym():
    assert reasons("DAYTON (AP) — FEMA teams reached the town.") == {"DAYTON (AP) —": "dateline"}


def test_the_terms_of_a_glossary_are_not_datelines():
    assert reasons("HTTP - A protocol for web pages.\nSMTP - A protocol for sending mail.") == {}


def test_a_credit_marks_its_whole_caption():
    found = reasons(
        f"A man wades through Main Street on Monday. (AP Photo/Tom Reyes)\n\n{ARTICLE[0]}"
    )
    assert list(found.values()) == ["caption", "caption"]


def test_headings_need_no_word_list():
    body = "昨天夜里河水上涨了两米，政府决定关闭大桥。救援人员在天亮之前运来了沙袋。"
    assert reasons(f"洪水袭击北方小镇\n\n{body}") == {"洪水袭击北方小镇": "heading"}


@pytest.mark.parametrize(
    "documents",
    [
        ["great battery\nthe screen is far too dim outdoors\nfast shipping and careful packing"],
        ["Great battery life", "The screen is far too dim outdoors", "Works well"],
        [
            "The battery lasts for three days.\nThe screen is too dim\nShipping was quick.\n"
            "sound is thin but clear enough.\nI would buy this phone again tomorrow."
        ],
        [" ".join(ARTICLE).upper()],
        ["Ann: we should move the launch to May\nBob: the parts will not arrive before June"],
        ["Cats purr. Dogs bark. Birds sing."],
        ["เมื่อคืนนี้ฝนตกหนักทั่วกรุงเทพ\n\nประชาชนต้องอพยพออกจากบ้าน"],
        [
            "The Secretary shall make grants to each eligible State--\n"
            "    (1) to repair bridges damaged by floods; and\n    (2) to train their inspectors."
        ],
    ],
)
def test_the_substance_of_a_document_is_kept(documents):
    assert reasons(*documents) == {}


def test_turns_of_filler_are_fragments():
    turns = [
        f"Ann: yeah um I think so .\nBob: yeah um part {n} costs {n + 100} ." for n in range(30)
    ]
    assert reasons("\n".join(turns)) == {"yeah um I think so .": "fragment"}


def test_a_heading_does_not_make_its_sentence_a_repeat():
    found = reasons(f"Insurers put the damage at nine million dollars\n\n{ARTICLE[1]}")
    assert list(found.values()) == ["heading"]


def test_a_footnote_after_the_stop_does_not_make_a_heading():
    assert reasons(f"{ARTICLE[0]}\n\nThe bridge was built in 1950.[12]\n\n{ARTICLE[1]}") == {}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("The flooded mill is seen from the bridge in Millbrook, January 3, 2027.", "caption"),
        ("Watch the mayor's whole speech to the council below.", "boilerplate"),
        (" ".join(["THIS REPORT COMES WITH NO WARRANTY OF ANY KIND"] * 3) + ".", "capitals"),
    ],
)
def test_furniture_that_looks_like_a_sentence_is_set_aside(line, reason):
    assert reasons("\n\n".join([ARTICLE[0], line, ARTICLE[1]])) == {line: reason}
