"""How well each sentence stands alone: a logistic model, fitted to the order of real texts.

It tells the sentences that open a text or a section from those in the middle of a paragraph, by
their own words alone. `experiments/fit_standing.py --write` refits the numbers.
"""

import numpy as np

from optsum.text import characters as c
from optsum.text.analysis import Text
from optsum.text.characters import has
from optsum.text.lexicons.discourse import Word
from optsum.text.rules.eligibility import review
from optsum.text.rules.mentions import mentions
from optsum.text.rules.ties import ties

COEFFICIENTS = {
    "intercept": 0.0,
    "leaning": -2.0,  # Opens with a pronoun or a link such as "however".
    "person": -1.0,  # "He" or "she" before any name.
    "things": -0.5,  # "It" or "they" before any name.
    "pointer": -0.5,  # "This", "such".
    "additive": -0.7,  # "Also", "other", "then".
    "opens_with_known": -0.7,  # Starts with "the X", and does not say which X.
    "known": -0.1,  # The log of the number of such phrases.
    "quotes": -1.0,  # Starts with a quotation mark.
    "short": -1.0,  # The log of how far it falls short of twenty terms.
    "named": 0.3,  # Holds a name.
    "stop_words": -1.0,  # Their share of its terms.
}


def signals(text: Text) -> dict[str, np.ndarray]:
    """The model's inputs, for a text that has terms."""
    words, shapes = mentions(text), review(text).shapes
    size = np.maximum(shapes.size, 1)

    def unexplained(pronoun: Word) -> np.ndarray:
        return words.count(words.first_in_sentence(words.are(pronoun), words.subject)) > 0

    second = np.minimum(text.offsets[:-1] + 1, len(text.tokens) - 1)
    return {
        "intercept": np.ones(len(text)),
        "leaning": ties(text).leaning,
        "person": unexplained(Word.PERSON),
        "things": unexplained(Word.THINGS),
        "pointer": words.count(words.are(Word.POINTER)) > 0,
        "additive": words.count(words.are(Word.ADDITIVE)) > 0,
        "opens_with_known": words.taken_as_known[second],
        "known": np.log1p(words.count(words.taken_as_known)),
        "quotes": has(text.scan.kinds[shapes.start], c.QUOTE),
        "short": np.log(np.maximum(20 / size, 1)),
        "named": words.count(words.name) > 0,
        "stop_words": 1 - words.count(words.content) / size,
    }


def standing(text: Text) -> np.ndarray:
    """From 0 to 1: the chance that a sentence is an opening, if half of all sentences were."""
    odds = sum(COEFFICIENTS[name] * values for name, values in signals(text).items())
    return 1 / (1 + np.exp(-np.asarray(odds)))
