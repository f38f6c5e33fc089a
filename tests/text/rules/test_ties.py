import gc
import weakref

import numpy as np
import pytest

from optsum.text.analysis import analyze
from optsum.text.rules.introductions import introductions
from optsum.text.rules.lists import lead_ins, sequels
from optsum.text.rules.ties import ties
from tests.samples import ARTICLE


def needs(*documents):
    return dict(ties(analyze(documents)).pairs.tolist())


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
def test_a_quotation_is_taken_whole(marks):
    story = "Park said: {}We lost Tom's old barn. We lost most of the cows.{} Crews came at noon."
    assert needs(story.format(*marks)) == {1: 0, 0: 1}


def test_a_clause_needs_the_words_that_lead_into_it():
    bill = (
        "The Secretary shall make grants to each eligible State--\n"
        "    (1) to repair bridges damaged by floods; and\n    (2) to train their inspectors."
    )
    text = analyze([bill])
    assert (lead_ins(text).tolist(), list(sequels(text))) == ([[1, 0], [2, 0]], [(0, [1, 2])])


def test_pronouns_go_back_to_the_name_past_furniture_but_not_past_the_document():
    first = (
        "Helen Park visited the town.\n\nAdvertisement\n\nShe saw the bridge. She met the crews."
    )
    assert needs(first, "She flew home that night.") == {2: 0, 3: 0}


def test_a_link_needs_the_very_sentence_before_it():
    text = "The town was flooded. " + " ".join(f"But street {n} stayed dry." for n in range(4))
    assert needs(text) == {1: 0, 2: 1, 3: 2, 4: 3}


def test_a_nested_list_leads_back_to_each_lead_in():
    text = (
        "It trusts:\n- the staff who have:\n    - a badge\n    - a key\n- the owner\n\nThat is all."
    )
    assert dict(lead_ins(analyze([text])).tolist()) == {1: 0, 2: 1, 3: 1, 4: 0}


def introduced(*documents, first=0):
    text = analyze(documents)
    return list(introductions(text, first, np.zeros(len(text.stems), dtype=bool)))


def test_a_surname_needs_its_full_name_from_its_own_or_the_first_document():
    one = "Crews met Mayor Helen Park at noon. The rain went on. Crews thanked Park for the food."
    two = "Farmers wrote to Helen Park in May. Few of the farmers trust Ms Park with the levee."
    assert introduced(one, two) == [(2, [0]), (4, [3, 0])]
    assert introduced(one, two, first=1)[1] == (4, [3])


@pytest.mark.parametrize("case", [str, str.lower])
def test_an_abbreviation_needs_its_definition(case):
    text = (
        "We measured the heart rate (HR) of each runner.\nRain fell.\nThe mean HR rose by a third."
    )
    assert introduced(case(text)) == [(2, [0])]


def test_one_review_does_not_need_another():
    assert (
        needs("I love my new phone a lot.\nIt has a very bright screen.\nBut you need a case.")
        == {}
    )


def test_the_rules_do_not_keep_a_text_alive():
    text = analyze(ARTICLE)
    ties(text)
    reference = weakref.ref(text)
    del text
    gc.collect()
    assert reference() is None


def test_a_question_needs_its_answer():
    asked = "Who will pay for the repairs? The county has promised half."
    assert needs("\n\n".join([ARTICLE[0], asked, ARTICLE[1]])) == {3: 4}


def test_a_quotation_in_single_marks_needs_its_speaker():
    quoted = "Mayor Lund spoke at noon. ‘We have lost a lot. Nobody is giving up. ‘Help is coming.’"
    assert set(needs(quoted)) == {1, 2, 3}


def test_a_sentence_that_may_have_been_cut_at_initials_is_taken_whole():
    assert needs('A jury acquitted James "O.J." Simpson of both of the murders.') == {0: 1, 1: 0}
    assert needs("Prices rose across the U.S. The farmers were glad of it.") == {}


def test_words_that_are_announced_need_their_announcement():
    said = "Its chief, Helen Park, said:\n\nWe offer a year of leave to all new parents."
    assert needs(f"{ARTICLE[0]}\n\n{said}\n\n{ARTICLE[1]}") == {4: 3}
