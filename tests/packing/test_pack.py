"""What `pack` keeps, and how it shows it. The texts are model-written."""

import json

import numpy as np
import pytest

import optsum
from optsum import Document, InputError, UsageError
from optsum.cli import main
from optsum.text.lengths import count_words

GUIDE = """# Widget manual

Widget turns drawings into cutting plans. It runs on Linux and macOS. Most people use a package.

## Building

You need a C compiler and CMake 3.20 or later. Older compilers fail with long messages.

To make a debug build, run the following.

```sh
cmake -B dbg -DASSERTS=ON
  cmake --build dbg -j4
```

The logs are then written to the working folder. They can grow large.

## Plans

| Plan | Price | Storage |
|---|---|---|
| Basic | $5 | 10 GB |
| Team | $20 | 100 GB |
| Pro | $50 | 1 TB |
| Campus | $900 | 20 TB |

## Security

The sandbox does NOT trust:

- files from removable drives
- plugins without a signature
- anything on a network share

Report problems by mail. We answer within two days.
"""
TOWNS = [
    "Ida Marsh\n\nIda Marsh is a painter of harbours. She was born in Kelby. Her brother sails.",
    "Orm\n\nOrm lies on the river Tay. It has a mill and two schools. The fair is held in May.",
    "Kelby\n\nKelby lies on the river Wend. It has a castle and a zoo. The market opens daily.",
    "Dunn\n\nDunn lies on the river Usk. It has a port and a college. The ferry runs all year.",
]
FACTS = [
    "The council approved the budget for next year on Monday.",
    "The physician prescribed strong antibiotics for the chest infection.",
    "Heavy rain flooded the roads in the northern valley.",
    "Ticket prices at the stadium will rise in the autumn.",
]


@pytest.fixture(params=["string", "path"])
def guide(request, tmp_path):
    (path := tmp_path / "guide.md").write_text(GUIDE)
    return path if request.param == "path" else GUIDE


def test_a_command_comes_with_its_introduction_and_heading(guide):
    text = optsum.pack(guide, query="How do I make a debug build?", words=30).text
    code = "```sh\ncmake -B dbg -DASSERTS=ON\n  cmake --build dbg -j4\n```"
    assert f"To make a debug build, run the following.\n\n{code}" in text
    assert text.index("## Building") < text.index("To make")


def test_a_row_comes_whole_under_its_header(guide):
    text = optsum.pack(guide, query="storage of the Pro plan", words=25).text
    header, mark, row = (line.strip("| ") for line in text[text.index("Plan |") :].split("\n")[:3])
    assert (header, mark, row) == ("Plan | Price | Storage", "[…]", "Pro | $50 | 1 TB")


def test_an_item_keeps_its_lead_in_and_no_heading_stands_alone(guide):
    context = optsum.pack(guide, query="plugins signature", words=22)
    assert "does NOT trust:" in context.text
    assert "- plugins without a signature" in context.text
    assert not any(name in context.text for name in ("Plans", "Building"))


def test_a_log_entry_keeps_its_lines():
    lines = [f"2026-03-01 10:{n:02}:07 INFO finished job {n}" for n in range(40)]
    entry = "2026-03-01 10:20:09 ERROR payment failed\nTraceback:\n    send(card)\nTimeoutError"
    log = "\n".join([*lines[:21], entry, *lines[21:]])
    assert optsum.pack(log, query="why did payment fail", words=11).text == f"[…]\n{entry}\n[…]"


def test_a_reply_follows_its_question_under_its_speaker():
    chat = (
        "[10:01] Ann: Morning all. Shall we start with the launch?\n"
        "[10:02] Bob: The site is ready, and the copy has been checked twice.\n"
        "[10:03] Ann: Which day did the printer promise the boxes?\n"
        "[10:04] Bob: Thursday the 14th.\n"
        "[10:05] Ann: Then let us talk about hiring, since two roles are open.\n"
    )
    text = optsum.pack(chat, query="When will the printer send the boxes?", words=18).text
    assert "promise the boxes?\n[10:04] Bob: Thursday the 14th." in text


def test_a_second_hop_is_followed():
    text = optsum.pack(TOWNS, query="On which river was Ida Marsh born?", words=26).text
    assert "born in Kelby" in text
    assert "Kelby lies on the river Wend." in text


def test_a_title_outside_the_text_counts():
    seats = [Document(f"It has {n} seats. It is old.", title=f"{name} Hall") for n, name in
             [(90, "Elm"), (300, "Oak"), (45, "Ash")]]  # fmt: skip
    context = optsum.pack(seats, query="How many seats has Oak Hall?", words=7, labels=True)
    assert context.text == "[Oak Hall]\nIt has 300 seats. […]"


@pytest.mark.parametrize(
    ("text", "query", "answer"),
    [
        ("Der Zug fährt um acht ab. Die Hausratversicherung kostet 90 Euro. Es regnet seit Tagen.",
         "Wie teuer ist die Versicherung?", "90 Euro"),
        ("今天下雨了。图书馆早上九点开门。我们喜欢音乐。他在学校教书。",
         "图书馆几点开门？", "九点"),
        ("Сегодня идёт дождь. Библиотека открывается в девять часов. Мы любим музыку и театр.",
         "Когда открывают библиотеку?", "девять"),
    ],
)  # fmt: skip
def test_other_languages(text, query, answer):
    assert answer in optsum.pack(text, query=query, sentences=1).text


def test_a_clause_in_capitals_is_not_hidden():
    clause = "IN NO EVENT SHALL THE SELLER BE LIABLE FOR ANY INDIRECT DAMAGES."
    text = " ".join([*FACTS[:2], clause, *FACTS[2:]])
    assert optsum.pack(text, query="liable for damages", words=15).text == f"[…] {clause} […]"


def test_only_a_sentence_too_long_to_fit_is_cut():
    long = (
        "The tenant shall keep the garden tidy, shall sweep the stairs every week, shall not keep\n"
        "dogs or cats, shall pay a deposit of 900 euros before moving in, and shall return all the "
        "keys, with their tags, on the last day."
    )
    context = optsum.pack(text := f"{FACTS[0]} {long} {FACTS[2]}", query="deposit", words=16)
    assert "shall pay a deposit of 900 euros" in context.text
    assert context.text.startswith("[…]") and context.text.endswith("[…]")
    assert all(each.index == 1 and text[each.start : each.end] == each.text
               for each in context.sentences)  # fmt: skip
    assert long in [each.text for each in optsum.pack(text, query="deposit", words=45).sentences]


def test_a_text_that_fits_comes_back_as_it_was():
    assert optsum.pack(GUIDE, query="debug", words=len(GUIDE.split())).text == GUIDE.strip()
    assert optsum.pack(FACTS * 2, words=80).text == "\n\n".join(FACTS * 2)


@pytest.mark.parametrize("documents", [[], "", [" ", "\n"]])
def test_an_empty_retrieval_gives_an_empty_context(documents):
    context = optsum.pack(documents, query="anything", words=50)
    assert (context.text, context.sentences, context.result.status) == ("", (), "optimal")


def test_a_floor_keeps_irrelevant_text_out():
    options = {"words": 500, "floor": 0.02}
    assert optsum.pack(FACTS, query="flooded roads", **options).text == FACTS[2]
    assert optsum.pack(FACTS, query="quantum entanglement", **options).text == ""
    stray = "quantum entanglement between photons in a valley"
    assert optsum.pack(FACTS, query=stray, **options).text == ""


def test_without_a_query_it_is_an_overview():
    text = optsum.pack(GUIDE, words=30).text
    assert text.startswith("# Widget manual\n\nWidget turns drawings into cutting plans.")


@pytest.mark.parametrize(
    ("second", "is_copy"),
    [
        ("Nausea was the most common side effect in 14 patients.", True),
        ("In 14 patients the most common side effect was nausea.", True),
        ("Nausea was the most common side effect in 41 patients.", False),
        ("Nausea was not the most common side effect in 14 patients.", False),
        ("Nausea was the most common side effect in 14 Danish patients.", False),
    ],
)
def test_copies(second, is_copy):
    units = ["Nausea was the most common side effect in 14 patients.", second]
    units += ["One side effect of the drug was a mild headache.", *FACTS]
    chosen = optsum.pack(
        units, query="common side effect", split=False, sentences=2
    ).result.selected
    assert (chosen[:2] != (0, 1)) == is_copy


def test_room_is_used_and_the_best_scores_go_first():
    random = np.random.default_rng(0)
    chunks = [" ".join(f"w{n}" for n in random.integers(900, size=40)) for _ in range(100)]
    scores, vectors = random.random(100), 1 + random.random((100, 8))
    context = optsum.pack(chunks, split=False, relevance=scores, embeddings=vectors, words=3000)
    assert context.lengths["words"] == 3000
    assert set(np.argsort(-scores)[:60]) <= {each.index for each in context.sentences}
    assert len(optsum.pack(chunks, split=False, query="w1 w2", words=3960).sentences) == 99


def test_pins_and_ties():
    history = [
        "Be brief.",
        "Yes",
        "call weather(Oslo) now",
        "It is 4 degrees",
        "Yes",
        "Thanks. Why?",
    ]
    options = {"split": False, "relevance": range(6), "pin": [0, -1], "ties": [(2, 3)]}
    for words, kept in [(9, [0, 1, 4, 5]), (12, [0, 2, 3, 4, 5])]:
        context = optsum.pack(history, words=words, **options)
        assert [each.index for each in context.sentences] == kept
    with pytest.raises(InputError, match="pinned sentences have 4 words"):
        optsum.pack(history, words=3, **options)


def test_a_reranker_reads_a_shortlist_under_its_headings_and_its_choice_is_kept():
    asked = []

    def reranker(query, texts):
        asked.extend(texts)
        return [9.0 if "zoo" in text else -5.0 - len(text) / 99 for text in texts]

    context = optsum.pack([*TOWNS, *FACTS], query="river at Kelby", words=10, reranker=reranker)
    assert "castle and a zoo" in context.text
    assert len(asked) <= 20 / 3
    assert "Kelby: It has a castle and a zoo." in asked


def test_a_reranker_reads_on_when_the_words_are_no_guide():
    def reranker(query, texts):
        return [0.9 if text == FACTS[1] else 0.01 for text in texts]

    query = "Which medicine did doctors in town give him at the river?"
    assert optsum.pack([*TOWNS, *FACTS], query=query, words=9, reranker=reranker).text == FACTS[1]


def test_embeddings_find_a_reworded_answer():
    def embed(texts):
        return [[("physician" in text or "doctor" in text) + 0.1, len(text) / 99] for text in texts]

    query = "Which medicine did the doctor choose on Monday?"
    assert optsum.pack(FACTS, query=query, sentences=1).text == FACTS[0]
    assert optsum.pack(FACTS, query=query, sentences=1, embeddings=embed).text == FACTS[1]


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"word": 5}, UsageError, "did you mean 'words'"),
        ({"tokens": 5}, UsageError, "needs a tokenizer"),
        ({"query": None, "reranker": len}, UsageError, "needs a query"),
        ({"reranker": 3}, UsageError, "reranker must be"),
        ({"reranker": lambda *_: [1]}, InputError, r"4 texts have shape \(1,\)"),
        ({"reranker": lambda *_: [np.nan] * 4}, InputError, "reranker"),
        ({"relevance": [1, 2]}, InputError, "relevance needs one number"),
        ({"ties": [1, 2]}, UsageError, "groups of numbers"),
        ({"ties": ["1+9"]}, UsageError, "outside 0 to 3"),
        ({"split": False, "words": 3}, InputError, "a budget of 9 words would work"),
    ],
)
def test_faults_are_named(options, error, cause):
    with pytest.raises(error, match=cause):
        optsum.pack(FACTS, **{"query": "rain", "words": 20} | options)


@pytest.mark.parametrize("seed", range(60))
def test_caps_spans_and_marks_hold_for_any_mix(seed):
    random = np.random.default_rng(seed)
    pool = [
        GUIDE,
        *TOWNS,
        " ".join(FACTS),
        "",
        "--- ***",
        "今天下雨了，图书馆早上九点开门，我们都去看书。好。",
    ]
    documents = [pool[n] for n in random.permutation(len(pool))[: random.integers(3, 6)]]
    counts = {"words": count_words, "characters": len}
    counts["tokens"] = lambda text: 2 + len(text.encode()) // 4
    unit = list(counts)[seed % 3]
    cap = int(random.integers(7, 90)) * {"words": 1, "characters": 6, "tokens": 2}[unit]
    query = [None, "river debug storage", "图书馆 sandbox trust mill"][seed // 3 % 3]
    context = optsum.pack(
        documents, query=query, labels=seed % 2 == 1, tokenizer=counts["tokens"], **{unit: cap}
    )
    assert 0 < counts[unit](context.text) <= cap
    assert context.result.gap <= 0.01
    places = [(each.document, each.start) for each in context.sentences]
    assert places == sorted(places)
    for each in context.sentences:
        assert documents[each.document][each.start : each.end] == each.text
        assert each.text.split()[0] in context.excerpts[each.document]
    for number, excerpt in context.excerpts.items():
        is_whole = all(word in excerpt for word in documents[number].split() if word.isalpha())
        assert is_whole or "[…]" in excerpt


def test_an_independent_solver_proves_the_same_value():
    options = {"query": "river mill debug", "words": 45, "gap": 0}
    ours, theirs = (optsum.pack([GUIDE, *TOWNS], solver=each, **options) for each in ("bnb", "ilp"))
    assert ours.result.status == theirs.result.status == "optimal"
    assert ours.result.value == pytest.approx(theirs.result.value)


def test_the_command(tmp_path, capsys):
    (path := tmp_path / "facts.txt").write_text(" ".join(FACTS))
    arguments = ["pack", str(path), "--query", "rain", "--words", "22", "--ties", "2+0"]
    assert main([*arguments, "--mark", "(cut)"]) == 0
    assert capsys.readouterr().out == f"{FACTS[0]} (cut) {FACTS[2]} (cut)\n"
    assert main([*arguments, "--format", "json"]) == 0
    assert [each["index"] for each in json.loads(capsys.readouterr().out)["sentences"]] == [0, 2]


@pytest.mark.parametrize(("words", "kept"), [(10, [0, 2, 3, 4]), (99, [0, 1, 2, 3, 4])])
def test_a_tool_call_without_text_stays_with_its_result(words, kept):
    chat = ["Be brief.", "Tell me a long story.", "", "4 degrees in Oslo today", "Need a coat?"]
    context = optsum.pack(
        chat, split=False, words=words, relevance=range(5), pin=[0, -1], ties=[[2, 3]]
    )
    assert [each.document for each in context.sentences] == kept
    assert context.text == "\n\n".join(chat[number] for number in kept if chat[number])
