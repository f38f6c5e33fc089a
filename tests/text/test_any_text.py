"""What must hold of any text at all."""

from hypothesis import given, settings
from hypothesis import strategies as st

from optsum.text.analysis import analyze
from optsum.text.lengths import count_words, join
from optsum.text.scan import split_terms

PIECES = [
    *".!?…。！।,:：-—\"“”«»'()[]「」#*©\0\xad\ufeff\ud800",
    *[" ", " ", " ", "\n", "\n\n", "\r\n", ". ", ".--", "\u2028", "(AP) ", "1. ", "(a) ", "- "],
    *["The", "He ", "But ", "the", "Dr", "U.S", "river rose fast", "OSLO ", "3", "said", "Ann: "],
    *["中国", "他", "と", "ฝนตกหนักทั่วกรุงเทพ", "नदी", "é", "İ", "e\u0301", "photo", "By "],
]
piece = st.sampled_from(PIECES) | st.text(st.characters(exclude_categories=()), max_size=3)
documents = st.lists(st.lists(piece, max_size=40).map("".join), max_size=3)
languages = st.sampled_from([None, "en", "de", "zh", "und"])
seeded = settings(max_examples=500, derandomize=True, deadline=None, database=None)


@seeded
@given(documents, languages)
def test_sentences_tile_the_text(documents, language):
    text = analyze(documents, language=language)
    rebuilt = [""] * len(documents)
    for index, (document, start, end) in enumerate(
        zip(text.document, text.start, text.end, strict=True)
    ):
        span, sentence = documents[document][start:end], text.texts[index]
        rebuilt[document] += "".join(span.split())
        assert span == span.strip() != ""
        assert "".join(span.split()) == sentence.replace(" ", "")
        assert text.words[index] == count_words(sentence)
        assert text.offsets[index + 1] - text.offsets[index] == len(split_terms(sentence))
    assert rebuilt == ["".join(document.split()) for document in documents]
    assert count_words(join(text.texts)) <= text.words.sum()
