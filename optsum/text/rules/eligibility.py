"""Sentences that are no running text, by their block or else by their form.

Most rules ask whether a sentence is unlike the rest of its own document. A line without a stop is
a heading among prose, and a review like any other among lines without stops.
"""

from typing import NamedTuple

import numpy as np

from optsum.text import characters as c
from optsum.text.analysis import Text, once_a_text
from optsum.text.arrays import following, latest, preceding
from optsum.text.characters import has
from optsum.text.document import UNREADABLE
from optsum.text.rules.cues import cued
from optsum.text.rules.quotations import Quotations, find_quotations
from optsum.text.rules.recurring import notices
from optsum.text.rules.shapes import Shapes

_MARKUP_HEADING = r"[#=]{1,6} "
_DIVISIONS = ("sec", "section", "article", "art", "chapter", "title", "part")
_NUMBERED = r"\W{0,3}\w+\.? [\dIVX][\w-]*[.:](?:\s|$)"
_CAPITALS = r"[^a-zß-ÿа-яα-ω\r\n]{0,150}[\r\n]"
_BYLINE = r"\w+ [A-Z][\w.'’-]*(?: (?:[A-Z][\w.'’-]*|and)){1,5} ?[\r\n,/|]"
_CREDIT = (
    r"\((?:[^()]{0,60}[/ ])?(?:AP|AFP|EPA|Reuters|REUTERS|Getty|Associated Press|[Pp]hoto)\b"
    r"[^()]{0,60}\) ?[\r\n]|(?:REUTERS|AP Photo|Photo|Photograph|Credit)[/:]"
)
_ADDRESS = r"\W?(?:https?://|www\.|[\w.]{1,40}@\w+\.\w)"
_LONGEST_HEADING = 20
_PIECE = 35  # Words. A longer stretch without a stop is part of a sentence that was cut for length.


class Review(NamedTuple):
    """What the rules found in one text."""

    shapes: Shapes
    quotations: Quotations
    reasons: dict[int, str]
    """Why each sentence that is no running text is not."""
    fit: np.ndarray
    """True for the others."""


@once_a_text
def review(text: Text) -> Review:
    """Apply every rule to a text that has terms, once."""
    shapes = Shapes(text)
    unfinished = shapes.alone & ~shapes.closed & ~shapes.listed
    masks = {  # Later reasons replace earlier ones.
        "fragment": _fragments(shapes, _content(text, shapes)),
        "capitals": _capitals(shapes),
        "names": _roll_calls(shapes) & (text.language != "de"),  # Whose nouns all have capitals.
        "heading": _headings(shapes, unfinished),
        "caption": _captions(shapes, unfinished),
        "dateline": _datelines(shapes),
        "byline": _bylines(shapes, unfinished),
        "boilerplate": _notices(shapes) | notices(text),
    }
    reasons: dict[int, str] = {}
    for reason, mask in masks.items():
        reasons.update(dict.fromkeys(mask.nonzero()[0].tolist(), reason))
    quotations = find_quotations(shapes)
    reasons.update(_with_their_brackets(cued(text), shapes, quotations.inside))
    for index in (~text.is_prose).nonzero()[0].tolist():
        reasons[index] = text.block_of(index).kind.name.lower()
    if UNREADABLE in text.scan.string:
        unreadable = text.count(UNREADABLE).nonzero()[0]
        reasons.update(dict.fromkeys(unreadable.tolist(), "unreadable"))
    fit = np.ones(len(text), dtype=bool)
    fit[list(reasons)] = False
    return Review(shapes, quotations, reasons, fit)


def _with_their_brackets(
    found: dict[int, str], shapes: Shapes, inside: np.ndarray
) -> dict[int, str]:
    """What one sentence of a note in brackets shows, holds for the whole note."""
    if not found:
        return found
    opener = latest(~inside)
    notes = {
        opener[at]: why
        for at, why in found.items()
        if shapes.scan.string[shapes.start[opener[at]]] in "(["
    }
    spans = {at: range(at, opener.searchsorted(at, "right")) for at in notes}
    return {index: why for at, why in notes.items() for index in spans[at]} | found


def _content(text: Text, shapes: Shapes) -> np.ndarray:
    """How many terms of each sentence carry content. In long talk, names and "yeah" do not."""
    empty = ~text.content | has(text.scan.initials, c.DIGIT) & (shapes.size <= 3)[text.sentence]
    if shapes.dialogue.any():
        common = np.bincount(text.tokens) > max(20, len(text) / 25)
        empty |= common[text.tokens] & shapes.dialogue[text.sentence]
    return shapes.count(~empty)


def _fragments(shapes: Shapes, content: np.ndarray) -> np.ndarray:
    """Sentences that say next to nothing, or have their start or their end missing."""
    size = shapes.size
    scant = (size < 3) | (size == 3) & (content < 2) | (content <= shapes.dialogue)
    terse = (shapes.usual(scant | (size < 6)) > 0.5) & ~shapes.dialogue
    notes = shapes.usual(shapes.alone & ~shapes.closed & ~shapes.spoken) > 0.5
    leads_in = shapes.clause & following(shapes.listed, False)
    found = scant & ~terse & ~notes & ~leads_in & ~shapes.listed | (size <= 0)

    headless = shapes.lower & ~shapes.unconnected & ~shapes.dialogue
    headless &= shapes.usual(shapes.lower) < 0.1
    headless |= has(shapes.scan.kinds[shapes.start], c.PAUSE)
    cut_off = ~shapes.closed & ~shapes.alone & (size <= 8)
    cut_off &= ~shapes.last  # People leave out the very last stop.
    announces = has(shapes.ending, c.PAUSE) & (size <= _LONGEST_HEADING) & ~shapes.itemized
    unfinished = (cut_off | announces) & ~following(shapes.listed | ~shapes.running, False)
    return found | (headless | unfinished) & shapes.prose & ~shapes.listed


def _headings(shapes: Shapes, unfinished: np.ndarray) -> np.ndarray:
    scan = shapes.scan
    short = shapes.words <= _LONGEST_HEADING
    bare = unfinished & ~shapes.clause & (~shapes.lower | (shapes.words <= 5))
    titled = shapes.capitals >= 0.75 * (shapes.offsets[1:] - shapes.offsets[:-1])
    titled &= shapes.usual(titled) < 0.5
    # Among items, some simply lack their stop: only a first line or capitals make a title.
    found = bare & shapes.prose & (~shapes.itemized | ~shapes.spoken & (shapes.first | titled))
    title = bare & shapes.first & ~shapes.spoken
    if title.any():  # Above a text too short to count as prose.
        found |= title & (shapes.usual(shapes.closed | title) == 1) & (shapes.usual(title) < 0.5)

    exclaimed = (shapes.final == ord("!")) | shapes.asks
    found |= titled & exclaimed & shapes.opens & (shapes.size >= 6) & ~shapes.itemized
    shouted = titled & short & ~shapes.itemized & has(shapes.second, c.UPPER)
    run_in = has(shapes.ending, c.DASH) & (scan.codes[shapes.end - 3] == ord("."))  # "Scope.--"
    markup = shapes.opens & (shapes.first_letter > shapes.start + 1)
    found |= run_in | shapes.matching(_CAPITALS, shouted) | shapes.matching(_MARKUP_HEADING, markup)
    # "Sec. 4. Repairs." is one sentence or two.
    numbered = shapes.matching(_NUMBERED, shapes.starts_with_any(_DIVISIONS))
    found |= numbered & (shapes.words <= 12) | preceding(numbered & (shapes.words <= 2), False)
    return found & short


def _capitals(shapes: Shapes) -> np.ndarray:
    """Long runs of capitals and figures in ordinary prose: disclaimers, titles, tables."""
    likely = (shapes.size >= 10) & ~has(shapes.initial | shapes.second, c.LOWER | c.UNSPACED)
    if not likely.any():
        return likely
    last_letters = shapes.scan.kinds[shapes.scan.term_spans[1] - 1]
    found = likely & (shapes.count(has(last_letters, c.LOWER)) <= shapes.size / 10)
    found &= shapes.count(has(last_letters, c.UPPER)) >= shapes.size / 3
    return found & (shapes.usual(found) < 0.6) & ~shapes.unconnected


def _roll_calls(shapes: Shapes) -> np.ndarray:
    """Lists of those present, of authors or of addresses: hardly anything but names."""
    found = (shapes.capitals >= 0.7 * shapes.size) & (shapes.size >= 8)
    if not found.any():
        return found
    pauses = has(shapes.scan.kinds[shapes.scan.term_spans[1]], c.PAUSE)
    return found & (shapes.count(pauses) * 5 >= shapes.size) & (shapes.usual(found) < 0.5)


def _captions(shapes: Shapes, unfinished: np.ndarray) -> np.ndarray:
    """Short paragraphs that end with a picture's credit, and long lines without a stop in prose."""
    found = unfinished & (shapes.words > _LONGEST_HEADING) & has(shapes.ending, c.ALPHANUMERIC)
    found &= ~shapes.itemized & ~shapes.last
    if found.any():
        found &= shapes.usual(shapes.closed) >= 0.85
    runs_in = ~shapes.closed & ~shapes.closes & has(shapes.ending, c.LOWER)
    found |= runs_in & (shapes.words < _PIECE) & shapes.prose & ~shapes.dialogue
    last = ~shapes.opens & ~shapes.closed & shapes.closes
    credit = shapes.matching(_CREDIT, last)
    if credit.any():
        credited = np.bincount(shapes.paragraph, credit) * (np.bincount(shapes.paragraph) <= 4)
        found |= credited[shapes.paragraph] > 0
    return found


def _datelines(shapes: Shapes) -> np.ndarray:
    """Nothing else ends inside a paragraph with a dash or a bracket and no stop."""
    codes = shapes.scan.codes
    ending = has(shapes.ending, c.DASH) | (shapes.final == ord(")"))
    ending &= (codes[shapes.end - 3] != ord(".")) & (shapes.words <= 12)
    return ending & shapes.opens & ~shapes.alone & ~shapes.closed


def _bylines(shapes: Shapes, unfinished: np.ndarray) -> np.ndarray:
    by = shapes.starts_with(("by", "von", "par", "por"))
    return shapes.matching(_BYLINE, by & unfinished & (shapes.words <= _LONGEST_HEADING))


def _notices(shapes: Shapes) -> np.ndarray:
    """Copyright lines, and web or mail addresses with hardly a word before them."""
    scan = shapes.scan
    last = scan.item_start[scan.item_start.searchsorted(shapes.end) - 1]
    address = scan.matches(_ADDRESS, last, (shapes.words <= 6) & (shapes.end - last > 10))
    return address & (~shapes.closed | (shapes.words == 1)) | (scan.codes[shapes.start] == ord("©"))
