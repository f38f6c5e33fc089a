"""How well each sentence stands alone: a logistic model, fitted to the order of real texts.

It tells the sentences that open a text or a section from those in the middle of a paragraph, by
their own words alone. `experiments/fit_standing.py --write` refits the numbers.
"""

import numpy as np

from optsum.text.analysis import Text
from optsum.text.lexicons.discourse import Word
from optsum.text.rules.eligibility import review
from optsum.text.rules.mentions import mentions
from optsum.text.rules.ties import ties

COEFFICIENTS = {
    "intercept": 1.03,
    "leaning": -1.22,  # Opens with a pronoun or a link such as "however".
    "person": -0.92,  # "He" or "she" before any name.
    "things": -0.34,  # "It" or "they" before any name.
    "pointer": -0.26,  # "This", "such".
    "additive": -0.51,  # "Also", "other", "then".
    "known": -0.4,  # The log of its phrases like "the X" that do not say which X.
    "quotes": -0.67,  # Starts with a quotation mark.
    "short": -0.35,  # The log of how far it falls short of twenty terms.
    "named": 0.34,  # Holds a name.
    "stop_words": -1.56,  # Their share of its terms.
}


def signals(text: Text) -> dict[str, np.ndarray]:
    """The model's inputs, for a text that has terms."""
    words, shapes = mentions(text), review(text).shapes
    size = np.maximum(shapes.size, 1)
    return {
        "intercept": np.ones(len(text)),
        "leaning": ties(text).leaning,
        "person": words.early(words.are(Word.PERSON), words.subject),
        "things": words.early(words.are(Word.THINGS), words.subject),
        "pointer": words.holding(words.are(Word.POINTER)),
        "additive": words.holding(words.are(Word.ADDITIVE)),
        "known": np.log1p(words.count(words.taken_as_known)),
        "quotes": shapes.quotes,
        "short": np.log(np.maximum(20 / size, 1)),
        "named": words.holding(words.name),
        "stop_words": 1 - text.content_size / size,
    }


def standing(text: Text) -> np.ndarray:
    """From 0 to 1: the chance that a sentence is an opening, if half of all sentences were."""
    odds = sum(COEFFICIENTS[name] * values for name, values in signals(text).items())
    return 1 / (1 + np.exp(-np.asarray(odds)))
