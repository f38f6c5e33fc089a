import gc
import weakref

import pytest

from optsum.text.analysis import analyze
from optsum.text.rules import antecedents, sequels
from tests.samples import ARTICLE


def needs(*documents):
    return dict(antecedents(analyze(documents)).tolist())


@pytest.mark.parametrize(
    "second",
    [
        "She opened the shelter at noon.",
        "However, the road stayed shut all day.",
        "This angered many of the farmers.",
        "It flooded again the next morning.",
        "As a result, the schools were closed.",
        '"We will rebuild the bridge."',
        '"We will rebuild the bridge," she said.',
    ],
)
def test_a_sentence_that_points_back_needs_the_one_before(second):
    assert needs(f"Mayor Helen Park visited the town. {second}") == {1: 0}


@pytest.mark.parametrize(
    "second",
    [
        "It is raining across the whole valley.",
        "It is hard to say when the road will open.",
        "This bill gives the town nine million dollars.",
        "Those who stayed were given food.",
        "Both Ohio and Kent sent crews.",
        "IT staff moved the servers upstairs.",
        '"We will rebuild the bridge," Park said.',
    ],
)
def test_a_sentence_that_stands_alone_needs_nothing(second):
    assert needs(f"Mayor Helen Park visited the town. {second}") == {}


@pytest.mark.parametrize(
    "document",
    [
        "Die Bürgermeisterin besuchte gestern die Stadt. Sie eröffnete dort eine Notunterkunft.",
        "Le maire a visité la ville hier. Il a ouvert un refuge. Il faut reconstruire le pont.",
        "El alcalde visitó ayer la ciudad. Sin embargo, la carretera sigue cerrada.",
        "Мэр вчера приехал в затопленный город. Он открыл там новый приют.",
        "市长昨天访问了受灾的小镇。但是道路仍然没有开放。",
    ],
)
def test_openings_in_other_languages(document):
    assert needs(document) == {1: 0}


@pytest.mark.parametrize("marks", ['""', "“”", "''", "‘’"])
def test_the_middle_of_a_quotation_needs_its_start(marks):
    story = "Park said: {}We lost Tom's old barn. We lost most of the cows.{} Crews came at noon."
    assert needs(story.format(*marks)) == {1: 0}


def test_a_clause_needs_the_words_that_lead_into_it():
    bill = (
        "The Secretary shall make grants to each eligible State--\n"
        "    (1) to repair bridges damaged by floods; and\n    (2) to train their inspectors."
    )
    assert needs(bill) == {1: 0, 2: 0}


def test_pronouns_go_back_to_the_name_past_furniture_but_not_past_the_document():
    first = (
        "Helen Park visited the town.\n\nAdvertisement\n\nShe saw the bridge. She met the crews."
    )
    assert needs(first, "She flew home that night.") == {2: 0, 3: 0}


def test_chains_stay_short():
    links = needs(
        "The town was flooded. " + " ".join(f"But street {n} stayed dry." for n in range(9))
    )
    assert links == {1: 0, 2: 1} | dict.fromkeys(range(3, 10), 0)


def test_the_original_stands_in_for_a_repeated_antecedent():
    lead = "Helen Park visited the town."
    assert needs(lead, f"{lead} She met the crews.") == {2: 0}


def test_one_review_does_not_need_another():
    assert (
        needs("I love my new phone a lot.\nIt has a very bright screen.\nBut you need a case.")
        == {}
    )


def test_the_rules_do_not_keep_a_text_alive():
    text = analyze(ARTICLE)
    antecedents(text)
    reference = weakref.ref(text)
    del text
    gc.collect()
    assert reference() is None


@pytest.mark.parametrize(
    ("middle", "pairs"),
    [
        ("Who will pay for the repairs? The county has promised half.", [[3, 4]]),
        ("Who will pay for the repairs? Who will pay for the repairs?", []),
        ("The county engineer shall--\n\n(1) repair bridges; and\n\n(2) raise levees.", [[3, 4]]),
    ],
)
def test_questions_and_lead_ins_need_what_follows(middle, pairs):
    assert sequels(analyze(["\n\n".join([ARTICLE[0], middle, ARTICLE[1]])])).tolist() == pairs


def test_a_quotation_in_single_marks_needs_its_speaker():
    quoted = "Mayor Lund spoke at noon. ‘We have lost a lot. Nobody is giving up. ‘Help is coming.’"
    assert set(needs(quoted)) == {1, 2, 3}
