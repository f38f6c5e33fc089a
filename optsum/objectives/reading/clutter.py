"""What makes a sentence hard to read wherever it stands, in words of cost."""

import numpy as np

from optsum.text import characters as c
from optsum.text.analysis import Text
from optsum.text.arrays import changes, following, preceding
from optsum.text.characters import has
from optsum.text.lexicons.discourse import Word
from optsum.text.patterns import compiled
from optsum.text.rules.eligibility import review
from optsum.text.rules.mentions import Mentions, mentions
from optsum.text.rules.ties import ties

HESITATION = 4.0  # For each "um" or stutter.
TAG = 8.0  # For each mark of a transcriber's, such as "{pause}".
TELEGRAPHIC = 3.0  # For each function word that a sentence lacks to have half its share.
ELSEWHERE = 14.0  # For each mention of a table, figure or section, which the summary does not show.
SYMBOL = 1.0  # For each bracket or formula sign past the first pair.
UNCLOSED = 15.0  # For a quotation or bracket that is never closed.
SCRAP = 6.0  # For a fragment or the like that another sentence brings with it.
SLIGHT = 1.2  # For each term that it falls short of `_SHORT`, among long sentences.
SPEECH = 4.0  # For direct speech, which says less than it seems to out of its scene.
LABEL = 10.0  # For a start such as "MB:" or "Tragic:", outside a transcript.
CAPTION = 25.0  # For what reads like a news picture's caption: in the present tense, and dated.
STRING = 8.0  # For each term too long to be a word, such as a hash or a gene's sequence.
OVERLONG = 0.5  # For each word past `_LONG`.
_SHORT, _LONG = 8, 50
_LONGEST_WORD = 35
_FINAL_DATE = r"\b[A-Z][a-z]{2,8}\.? \d\d?(?:, \d{4})?\.$"
_NOT_PRESENT = (
    r"^(?:\S+ ){0,8}(?<!\ba )(?<!the )"
    r"(?:\w+ed|said|was|were|had|took|began|won|will|must|shall|due|by|until|is|are)\b"
)
_SYMBOLS = "()[]/=<>^_\\`@*~"


def clutter(text: Text) -> np.ndarray:
    """The cost of each sentence of a text that has terms."""
    words, shapes, codes = mentions(text), review(text).shapes, text.scan.codes
    stutter = ~changes(text.scan.terms) & ~words.opens & ~has(words.initial, c.DIGIT)
    tag = (codes[words.begin - 1] == ord("{")) & shapes.dialogue[text.sentence]
    function_words = shapes.size - text.content_size
    lacking = shapes.size * (1 - text.content_size.sum() / len(text.tokens)) / 2 - function_words
    return (
        HESITATION * words.count(words.are(Word.HESITATION) | stutter)
        + TAG * words.count(tag)
        + ELSEWHERE * words.count(_points_elsewhere(words))
        + SYMBOL * np.maximum(text.count(_SYMBOLS) - 2, 0)
        + HESITATION * _gaps(text)
        + UNCLOSED * (ties(text).unclosed | _leaves_bracket_open(text))
        + TELEGRAPHIC * np.maximum(lacking, 0) * text.is_prose
        + SCRAP * (~review(text).fit & text.is_prose)
        + SLIGHT * np.maximum(_SHORT - shapes.size, 0) * (shapes.usual(shapes.size >= 10) > 0.6)
        + SPEECH * shapes.quotes
        + LABEL * (shapes.spoken & (shapes.usual(shapes.spoken) < 0.2))
        + CAPTION * _dated_scenes(text)
        + STRING * words.count(words.end - words.begin > _LONGEST_WORD)
        + OVERLONG * np.maximum(text.words - _LONG, 0)
    )


def _points_elsewhere(words: Mentions) -> np.ndarray:
    """Terms as in "Table 2", "this section", "as follows:" and "see below"."""
    numbered = following(has(words.initial, c.DIGIT) | (words.end - words.begin == 1), False)
    placed = numbered | preceding(words.are(Word.UNIQUE | Word.POINTER), False)
    bare = ~words.spaced | preceding(words.are(Word.DEFINITE), False)
    return words.are(Word.ELSEWHERE) & placed | words.are(Word.SIGNPOST) & bare


def _dated_scenes(text: Text) -> np.ndarray:
    """As in "A visitor arrives at the house on Tuesday, Jan. 24.", in an English news report."""
    words, found = mentions(text), np.zeros(len(text), dtype=bool)
    last = np.maximum(text.offsets[1:] - 1, 0)
    ends_in_number = has(words.initial[last], c.DIGIT) & (text.words >= 10)
    if text.language == "en" and " said" in text.scan.string:
        for index in ends_in_number.nonzero()[0].tolist():
            sentence = text.unwrapped(index)
            dated = compiled(_FINAL_DATE).search(sentence[-25:])
            found[index] = bool(dated) and not compiled(_NOT_PRESENT).search(sentence)
    return found


def _gaps(text: Text) -> np.ndarray:
    """A space before a comma or a stop is where a formula was, unless the text always has one."""
    items, shapes = text.scan.item_start, review(text).shapes
    detached = items[has(text.scan.kinds[items], c.PAUSE | c.PERIOD)]
    gaps = detached.searchsorted(shapes.end) - detached.searchsorted(shapes.start)
    return gaps * (shapes.usual(gaps > 0) < 0.5)


def _leaves_bracket_open(text: Text) -> np.ndarray:
    return (text.count("(") > text.count(")")) & ~following(review(text).quotations.inside, False)
