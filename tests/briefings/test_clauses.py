"""What may be cut from a sentence, and what never may."""

from itertools import combinations

import pytest

from optsum.text.clauses.cuts import edited, outermost
from optsum.text.clauses.finding import find_cuts


def shortest(sentence, **options):
    return edited(sentence, outermost(find_cuts(sentence, **options)))


# What is between bars goes.
TRIMMED = [
    "The dam|, which was built in 1962,| failed during the night.",
    "The lawsuit|, filed in 2014 by a former dancer,| was settled out of court.",
    "The vessel|, a ship with room for 300 passengers,| will be delivered in spring.",
    "Ana Ruiz|, 54,| was rescued from her roof.",
    "The river flooded the eastern half of the town|, forcing 4,000 people to leave|.",
    "The river flooded the eastern half of the town|, which has 900 homes|, police said.",
    "The ferry carries most of their supplies|, including food, fuel and medicine|.",
    "The repairs cost 24 million euros| (a third of the budget)| in all.",
    "The method was tested on two corpora| (Lind and Okafor, 2004; Sato, 2011)|.",
    "The tower| — a landmark for two centuries —| was pulled down.",
    "The council rejected the plan| on Tuesday|.",
    "The driver was arrested near the bridge| after leaving the car|.",
    "the serum held a high amount of virus| , which fell by day four| .",
]
WHOLE = [
    "The dam, which was not inspected, failed during the night.",
    "The drug, which may cause fever, was approved for adults.",
    "The grant is paid to all residents (except students) every month.",
    "The grant is paid to all residents of the town, provided that they apply.",
    "The river flooded the eastern half of the town, according to the police.",
    "The minister resigned from the cabinet last night, saying that he was ill.",
    "Jan Berg, a spokesman for the operator, said that nobody was hurt.",
    "The fleet has the Churchill, the Lancaster, the B-52 and two tankers.",
    "She set a record of 2 days, 14 hours, and 6 minutes.",
    "The firm saved money by cutting the staff, raising the prices and selling land.",
    "When the ferry reached the harbour at last, which took hours, the crowd left.",
    "He said that the old dam above the town, which was built in 1962.",
    'He said: "The dam, which was built in 1962, failed (as we feared)."',
    "Most tumours are found late in life, which is when screening starts, a new study finds.",
    "Old, withered by winds, baked like clay in the heat.",
    "The owner must prove that it has the means, including boats, staff or money, to clean up.",
    "The gas comes in two kinds: a light one, whose nuclei hold a proton, and a heavy one.",
    "The attacks have led the former mayor, whose courage I admire, to call for an inquiry.",
    "Most of the regions saw gains in the range of 3– 4% over the year as a whole.",
    "The function maps every score into the range [1, 10] before use.",
    "The museum is closed on Monday.",
    "The vote was moved from Monday to Tuesday.",
    "The hearing was scheduled on Friday.",
    "Treatment helped the younger patients (p = 0.31) in this trial.",
    "The proof is given in (Sato, 2011) and elsewhere.",
    "The air in the room was filled with a hot, sickening smell of smoke.",
    "The town was founded on May 5, 1850, by settlers from the coast.",
    "He was arrested two days after leaving the country.",
    "The plan did not fail at the vote — it was withdrawn before that.",
]


@pytest.mark.parametrize("marked", TRIMMED)
def test_cuts(marked):
    assert shortest(marked.replace("|", "")) == "".join(marked.split("|")[::2])


@pytest.mark.parametrize("sentence", WHOLE)
def test_never_cut(sentence):
    assert shortest(sentence) == sentence


def test_a_capital_is_restored_unless_the_word_has_its_own_case():
    assert shortest("However, the dam held all night.") == "The dam held all night."
    assert shortest("However, mRNA was found in all cells.") == "mRNA was found in all cells."


def test_hesitations_go_only_from_talk():
    said = "Um , we should , uh , move the the button ."
    assert shortest(said, spoken=True) == "We should move the button ."
    assert shortest(said) == said
    meant = "I told you you should take the 10 um filter to the ER today."
    assert shortest(meant, spoken=True) == meant


def test_any_choice_of_cuts_saves_the_words_that_they_hold():
    sentence = (
        "However, the dam, which was built in 1962 (Sato, 2011), also failed on Tuesday,"
        " forcing the town (4,000 people) to leave."
    )
    cuts = find_cuts(sentence)
    assert len(cuts) >= 4
    for made in (outermost(some) for size in (1, 2, 3) for some in combinations(cuts, size)):
        saved = sum(sentence.count(" ", cut.start, cut.end) for cut in made)
        assert len(edited(sentence, made).split()) == len(sentence.split()) - saved
