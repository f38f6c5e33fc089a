"""Transcripts in their usual layouts. The texts are model-written."""

import textwrap

import pytest

from optsum.text.analysis import analyze

SAID = [
    "The cracks are deeper than the first survey showed.",
    "We cannot pay for the repairs from this year's budget.",
    "The ferry company has offered two more boats.",
    "I oppose the closure of the footpath on the east side.",
    "The council should publish the survey before the vote.",
    "Parking at the terminal will be free until June.",
    "The contractor can start on Monday.",
    "Nobody has asked the schools about their buses.",
    "My department will write to every household.",
    "The insurers have refused the claim.",
    "Our lawyers disagree with them.",
    "The vote is on Friday.",
]
NAMES = ("Ann Lee", "Bob Stone", "Cy Young")


def check(names, layout, order=(0, 1, 0, 2, 1, 0), between=" ", width=200):
    each = len(SAID) // len(order)
    turns = (
        layout.format(name=names[who], at=at, said=between.join(SAID[at * each :][:each]))
        for at, who in enumerate(order)
    )
    lines = "".join(turns).split("\n")
    text = analyze(["\n".join(textwrap.fill(line, width, expand_tabs=False) for line in lines)])
    assert text.texts == SAID
    speakers = [text.blocks[block].speaker for block in text.block]
    assert speakers == [names[who] for who in order for _ in range(each)]


@pytest.mark.parametrize(
    "layout",
    [
        "{name}\n{said}\n\n",
        "{name} -- Treasurer\n\n{said}\n\n",
        "{name}\n\n{said}\n\n",
        "{name} - {said}\n",
        "[{name}] {said}\n",
        "[00:0{at}.000 --> 00:0{at}.500] [{name}]: {said}\n",
        "[00:0{at}:00 - 00:0{at}:30] {name}: {said}\n",
        "10:0{at}:11 From {name} to Everyone:\n{said}\n",
        "00:0{at}:00 {name}\n{said}\n\n",
        "00:0{at}:00\n{name}: {said}\n\n",
        "{name}\n00:0{at}:00\n{said}\n\n",
        "{name}: (00:0{at})\n{said}\n\n",
        "{name} — Today at 10:0{at} AM\n{said}\n",
        "{name}:{said}\n",
        "- **{name}:** {said}\n",
        "{name}: {said} ",
    ],
)
def test_every_layout_gives_turns(layout):
    check(NAMES, layout)


@pytest.mark.parametrize(
    "names",
    [
        ("ann lee", "bob stone", "cy young"),
        ("Ann", "Bob", "cy young"),
        ("Chair", "Project manager", "Member of the public"),
        ("Mr Speaker", "Ann Lee (Leeds) (Lab)", "The Under-Secretary of State for Transport (Cy)"),
        ("Ann", "Bob", "The Chair (Hon. Cy Young (Minister of Employment and Work, Leeds, Lib.))"),
        ("Mme la présidente", "M. Jean Dupont", "M. le ministre"),
        ("राम", "सीता", "विद्यासागरजी"),
    ],
)
@pytest.mark.parametrize("between", [" ", "\n\n"])
def test_one_who_speaks_once_is_a_speaker_whatever_the_name(names, between):
    check(names, "{name}: {said}\n\n", between=between)


@pytest.mark.parametrize("names", [("Senator Lee", "Mr. STONE", "The Chairman"), ("Q", "A", "Q")])
def test_hearings_end_a_name_with_a_stop(names):
    check(names, "    {name}. {said}\n", width=70)


@pytest.mark.parametrize("order", [(0, 1), (0, 1, 0), (0, 1, 2)])
def test_a_few_long_speeches_are_turns(order):
    check(NAMES, "{name}: {said}\n\n", order, between="\n\n", width=40)


def test_a_clause_or_a_wrapped_word_before_a_colon_is_no_speaker():
    turns = "Ann: We meet again on\nFriday: that is settled.\nThe point is this: we pay.\n"
    text = analyze([turns + "Bob: Good.\nAnn: Thanks.\nBob: Bye.\n"])
    assert {block.speaker for block in text.blocks} == {"Ann", "Bob"}


def test_one_who_speaks_once_may_follow_a_turn_without_a_stop():
    talk = "Ann: Good.\nBob: Yes.\nAnn: Go ahead\nHon. Cy Young (Finance): Thanks.\nBob: Bye.\n"
    assert analyze([talk]).blocks[3].speaker == "Hon. Cy Young (Finance)"


@pytest.mark.parametrize(
    "document",
    [
        "Background: We met twice.\nMethods: We counted.\nResults: It rose.",
        "It does NOT trust:\n- Tokens: they expire.\n- Keys: they leak.",
        "Ingredients\nTwo eggs.\n\nMethod\nI boil them.\n\n" * 3,
        "Type: string\n\nIt names the file.\n\nIt is read once.\n\nStability: 2\n\nIt stays.\n\n"
        * 3,
        "try:\n  x = 1\nelse:\n  x = 2\n" * 3,
    ],
)
def test_other_labelled_text_is_no_transcript(document):
    assert not any(block.speaker for block in analyze([document]).blocks)
