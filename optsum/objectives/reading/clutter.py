"""What makes a sentence hard to read wherever it stands, in words of cost."""

import numpy as np

from optsum.text import characters as c
from optsum.text.analysis import Text
from optsum.text.arrays import changes, following, preceding
from optsum.text.characters import has
from optsum.text.lexicons.discourse import Word
from optsum.text.rules.eligibility import review
from optsum.text.rules.mentions import mentions
from optsum.text.rules.ties import ties

HESITATION = 3.0  # For each "um", stutter or transcriber's tag.
ELSEWHERE = 9.0  # For each mention of a table, figure or section, which the summary does not show.
SYMBOL = 1.0  # For each bracket or formula sign past the first pair.
UNCLOSED = 15.0  # For a quotation that is never closed.
SPEECH = 4.0  # For direct speech, which says less than it seems to out of its scene.
OVERLONG = 0.5  # For each word past `_LONG`.
_LONG = 50
_SYMBOLS = np.isin(np.arange(128), list(b"()[]/=<>^_\\`@*~"))


def clutter(text: Text) -> np.ndarray:
    words, shapes, codes = mentions(text), review(text).shapes, text.scan.codes
    digit = has(words.initial, c.DIGIT)
    stutter = ~changes(text.scan.terms) & ~words.opens & ~digit
    tag = (codes[words.begin - 1] == ord("{")) & shapes.dialogue[text.sentence]
    numbered = following(digit | (words.end - words.begin == 1), False)
    placed = numbered | preceding(words.are(Word.UNIQUE), False)  # "Table 2", "the next section".
    signpost = words.are(Word.SIGNPOST) & ~words.spaced  # "As follows:", "see below."
    symbols = np.diff(
        _SYMBOLS.take(codes, mode="clip").nonzero()[0].searchsorted(text.spans), axis=0
    )
    # A space before a comma or a stop is where a formula was, unless the text always has one.
    detached = has(text.scan.kinds[text.scan.item_start], c.PAUSE | c.PERIOD)
    gaps = np.diff(text.scan.item_start[detached].searchsorted(text.spans), axis=0)[0]
    gaps *= shapes.usual(gaps > 0) < 0.5
    return (
        HESITATION * words.count(words.are(Word.HESITATION) | stutter | tag)
        + ELSEWHERE * words.count(words.are(Word.ELSEWHERE) & placed | signpost)
        + SYMBOL * np.maximum(symbols[0] - 2, 0)
        + HESITATION * gaps
        + UNCLOSED * ties(text).unclosed
        + SPEECH * has(text.scan.kinds[shapes.start], c.QUOTE)
        + OVERLONG * np.maximum(text.words - _LONG, 0)
    )
