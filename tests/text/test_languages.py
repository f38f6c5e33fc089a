import unicodedata

import pytest

import optsum
from optsum.errors import InputError, UsageError
from optsum.text import languages
from optsum.text.analysis import analyze
from optsum.text.scan import split_terms

SAMPLES = {
    "en": "The river rose during the night and the town was flooded.",
    "de": "Der Fluss ist in der Nacht gestiegen und hat die Stadt überflutet.",
    "fr": "La rivière a monté pendant la nuit et la ville a été inondée.",
    "ru": "Ночью река вышла из берегов, и город оказался под водой.",
    "ar": "ارتفع منسوب النهر خلال الليل وغمرت المياه المدينة.",
    "hi": "रात में नदी का पानी बढ़ गया और शहर में बाढ़ आ गई।",
    "zh": "昨天夜里河水上涨，整个城市都被淹没了。",
    "ja": "夜の間に川の水位が上がり、町は浸水しました。",
    "th": "เมื่อคืนนี้น้ำในแม่น้ำสูงขึ้นและท่วมเมือง",
}


def content(text):
    return [text.stems[token] for token in text.tokens if not text.is_stop[token]]


@pytest.mark.parametrize("language", SAMPLES)
def test_language_is_detected_and_has_stop_words(language):
    text = analyze([SAMPLES[language]])
    assert text.language == language
    assert 2 <= len(content(text)) < len(text.tokens)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "en"),
        ("12 345", "en"),
        ("Basic plan costs 10 dollars", "en"),
        ("Rain fell. Rain fell.", "en"),
        ("Der Hund bellt sehr laut.", "de"),
        ("Ça va.", "und"),
    ],
)
def test_a_few_words_are_not_taken_for_an_unlikely_language(text, code):
    assert languages.detect(text) == code


def test_control_characters_do_not_upset_detection():
    assert languages.detect(SAMPLES["de"] + "\0\x7f\ud800\uffff") == "de"


@pytest.mark.parametrize(
    ("given", "code"), [("pt-BR", "pt"), ("German", "de"), ("zh_TW", "zh"), ("nb", "no")]
)
def test_languages_go_by_code_tag_or_name(given, code):
    assert languages.resolve(given) == code


def test_an_unknown_language_is_named():
    with pytest.raises(UsageError, match="'elvish'"):
        analyze(["Text."], language="elvish")


def test_a_document_that_is_not_text_is_named():
    with pytest.raises(InputError, match="document 1 is bytes"):
        optsum.summarize(["Text.", b"Bytes."])


def test_the_neutral_path_keeps_every_word_as_it_is():
    assert content(analyze(["The rivers flooded."], language="und")) == ["the", "rivers", "flooded"]


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "flood floods flooding"), ("de", "Haus Häuser"), ("ru", "война войны войну")],
)
def test_forms_of_a_content_word_share_a_stem(language, words):
    assert len(set(content(analyze([words], language=language)))) == 1


def test_stems_of_one_language_do_not_leak_into_another():
    assert languages.stem(["national"], "en") == ["nation"]
    assert languages.stem(["national"], "de") == ["national"]


def test_unicode_forms_and_soft_hyphens_make_no_difference():
    typed = unicodedata.normalize("NFD", SAMPLES["fr"]).replace("pendant", "pen\xaddant")
    assert content(analyze([typed], language="fr")) == content(analyze([SAMPLES["fr"]]))


def test_terms_in_other_scripts():
    assert split_terms("नदी का पानी।") == ["नदी", "का", "पानी"]
    assert split_terms("我们喜欢Python语言。") == ["我们", "喜欢", "python", "语言"]


def test_terms_line_up_in_a_long_text():
    text = analyze(["我们喜欢音乐。" * 40_000 + "The end."], language="zh")
    assert [text.stems[token] for token in text.tokens[text.offsets[-2] :]] == ["the", "end"]


def test_a_query_is_stemmed_like_the_text():
    text = analyze([SAMPLES["en"]])
    assert [text.stems[stem] for stem in text.encode("Flooding rivers, volcano")] == [
        "flood",
        "river",
    ]
