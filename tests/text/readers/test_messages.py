"""E-mail, subtitles and logs."""

import datetime
from email.message import EmailMessage

import pytest

from optsum.text.readers import read

EARLIER = "From: Bo <bo@example.org>\nSent: Monday\nTo: Ann\nSubject: Bridge\n\nIs it shut?"
WROTE = "On Mon, 4 May 2026 at 09:00, Bo <bo@example.org>"


def message(body, subject="Re: Brücke", **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Ann <ann@example.org>", subject
    mail["Date"] = "Tue, 5 May 2026 09:00:00 +0000"
    mail.set_content(body, **options)
    return mail


def own(blocks, mail):
    return [each for each in blocks("a.eml", bytes(mail)) if each.startswith(("PARA", "ITEM"))]


@pytest.mark.parametrize(
    ("subtype", "body"),
    [
        ("plain", f"Hi Bo,\nIt is shut.\n\n{WROTE}\nwrote:\n> Is it shut?"),
        ("plain", f"{WROTE} wrote:\n> Is it shut?\n\nIt is shut.\n\n-- \nAnn runs the port."),
        ("plain", f"It is shut.\n\nBest regards,\nAnn Lee\nPort of Ash\n\n{EARLIER}"),
        ("plain", f"It is shut.\n\nSent from my phone\n\n-----Original Message-----\n{EARLIER}"),
        ("plain", "It is shut.\n\nThis e-mail and its files are\nconfidential. Delete it."),
        ("html", f"<div>It is shut.</div>{WROTE} wrote:<blockquote type=cite>Is it?</blockquote>"),
        ("html", "<p>It is shut.</p><div class=gmail_signature>Ann runs the port.</div>"),
        ("html", "<p>It is shut.<p>Thanks,<br>Ann<hr>" + EARLIER.replace("\n", "<br>")),
    ],
    ids=range(8),
)
def test_only_the_senders_own_words_are_prose(blocks, subtype, body):
    assert own(blocks, message(body, subtype=subtype)) == ["PARAGRAPH It is shut."]


def test_quotations_and_signatures_are_typed(blocks):
    expected = ["QUOTED Is it?", "PARAGRAPH It is.", "FURNITURE Cheers,\nAnn"]
    assert blocks("a.eml", bytes(message("> Is it?\nIt is.\n\nCheers,\nAnn"))) == expected


def test_what_is_forwarded_is_text(blocks):
    mail = message(f"See this.\n\n{EARLIER}", subject="FW: Bridge")
    assert own(blocks, mail) == ["PARAGRAPH See this.", "PARAGRAPH Is it shut?"]


def test_thanks_in_the_middle_do_not_end_a_message(blocks):
    mail = message("Got it.\n\nThanks!\n\nWe will shut the bridge at noon.\n\n- Cars\n- Vans")
    assert own(blocks, mail)[2:] == [
        *("PARAGRAPH We will shut the bridge at noon.", "ITEM Cars", "ITEM Vans")
    ]


def test_wrapped_lines_are_joined_and_a_title_stays_apart(blocks):
    mail = message("Plan\nThe bridge will be shut from noon on the first day of\nJune.")
    expected = "PARAGRAPH Plan\nThe bridge will be shut from noon on the first day of June."
    assert own(blocks, mail) == [expected]


def test_alternatives_count_once_and_attached_files_not_at_all(blocks):
    mail = message("It is 106.")
    mail.add_alternative("<p>It is 10<sup>6</sup>.", subtype="html", cte="base64")
    mail.add_attachment("Other text.", filename="a.txt")
    mail.add_attachment(message("It is enclosed."))
    assert own(blocks, mail) == ["PARAGRAPH It is 10⁶.", "PARAGRAPH It is enclosed."]


def test_a_mailbox_gives_a_document_for_each_message(save):
    first = bytes(message("Die Brücke\nist zu.", charset="iso-8859-1", cte="quoted-printable"))
    start = b"From ann@example.org Tue May  5 09:00:00 2026\n"
    path = save("a.mbox", start + first + b"\n" + start + bytes(message("Yes.\n\n>From now on.")))
    one, two = read(path)
    assert (one.text, two.text) == ("Die Brücke ist zu.", "Yes.\n\nFrom now on.")
    assert (one.name, one.title) == (f"{path}:1", "Re: Brücke")
    assert path.read_bytes().split(b"\n")[int(two.name.rpartition(":")[2]) - 1] == start.strip()
    assert one.date == datetime.datetime(2026, 5, 5, 9, tzinfo=datetime.UTC)
    assert one.metadata["sender"] == "Ann <ann@example.org>"


def turns(save, *cues, suffix="srt"):
    text = "".join(
        f"{at + 1}\n00:00:{at:02},000 --> 00:00:{at + 1:02},000\n{cue}\n\n"
        for at, cue in enumerate(cues)
    )
    if suffix == "vtt":
        text = "WEBVTT\n\nNOTE Not said.\n\n" + text.replace(",000", ".000") + "NOTE Nor this."
    [document] = read(save(f"a.{suffix}", text))
    return [
        (each.speaker, int(each.time[6:8]), document.text[each.start : each.end])
        for each in document.blocks
    ]


def test_sentences_run_over_cues_and_know_when_they_start(save):
    cues = ("<i>The bridge, said Dr.</i>", "Lee, is\nclosed. It cost", "40", "pounds. [music]")
    expected = [(None, 0, "The bridge, said Dr. Lee, is closed."), (None, 1, "It cost 40 pounds.")]
    assert turns(save, *cues) == expected


@pytest.mark.parametrize("label", ["<v {}>", "{}: "])
def test_a_sentence_stays_with_its_speaker_through_an_interruption(save, label):
    said = [("Ann Lee", "We shut it"), ("Bo", "Right."), ("Ann Lee", "at noon &amp; left.")]
    cues = (label.format(name) + text for name, text in said)
    expected = [("Ann Lee", 0, "We shut it at noon & left."), ("Bo", 1, "Right.")]
    assert turns(save, *cues, suffix="vtt") == expected


def test_dashes_part_voices_and_a_colon_alone_names_none(save):
    found = turns(save, "- It is\n- Shut.", "Remember: no cars.")
    assert found == [(None, 0, "It is"), (None, 0, "Shut."), (None, 1, "Remember: no cars.")]


def test_rolling_captions_count_once(save):
    cues = ("the<00:00:00.500><c> bridge</c>", "the bridge", "the bridge\nis shut")
    assert turns(save, *cues, suffix="vtt") == [(None, 0, "the bridge is shut")]


def test_each_line_of_a_log_is_a_block(save, blocks):
    log = "\x1b[31mERROR\x1b[0m disk full\n\n  retrying. now"
    assert blocks("app.log.1", log) == ["CODE ERROR disk full", "CODE   retrying. now"]
    assert [each.line for each in read(save("a.log", log))[0].blocks] == [1, 3]
