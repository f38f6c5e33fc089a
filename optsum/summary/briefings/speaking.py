"""How well a sentence speaks for its section or its date."""

import re

import numpy as np

from optsum.objectives.features import Features
from optsum.objectives.reading.clutter import clutter
from optsum.objectives.reading.standing import standing
from optsum.text import characters as c
from optsum.text.analysis import Text, once_a_text
from optsum.text.arrays import changes, latest
from optsum.text.characters import has
from optsum.text.rules.mentions import mentions
from optsum.text.rules.outcomes import outcomes
from optsum.text.rules.outline import outline

# By the start of a heading, what all that stands under it counts.
_HEADINGS = {
    1.5: r"(?:notable|breaking|important|major) changes|highlights|(?:executive )?summary"
    r"|abstract|conclusions?|(?:key |main )?(?:results|findings)|recommendations?|decisions?",
    0.5: r"(?:related|previous|prior) work|commits",
    0.1: r"acknowledge?ments?|references|bibliography|see also|external links|further reading"
    r"|(?:table of )?contents|(?:foot)?notes$|funding$|licen[sc]e$|copyright|supplementary"
    r"|authors?.{0,2} (?:address|contribution)|competing interests|conflicts? of interest",
}
_SIGNPOST = re.compile(  # Says what the text does, and not what it found.
    r"\b(?:th(?:is|e (?:next|following|previous|rest of this)) (?:sub)?(?:section|chapter)"
    r"|sections? \d+(?:\.\d+)* (?:\w+s|we)\b|is organi[sz]ed as|as follows"
    r"|^(?:\w+, )?we (?:next|now|then|first)\b|(?:described|discussed|shown) (?:below|above)"
    r"|read more|for more (?:information|details)|^see )",
    re.IGNORECASE,
)


@once_a_text
def weight_of_place(text: Text) -> np.ndarray:
    """About 1 for each sentence: more under "Conclusions", less in end matter and for signposts."""
    level, above, _ = outline(text)
    weights = np.ones(len(text) + 1)
    for index in level.nonzero()[0].tolist():
        heading = text.unwrapped(index).lower()
        own = (w for w, words in _HEADINGS.items() if re.match(rf"[\W\d]*(?:{words})", heading))
        weights[index] = next(own, weights[above[index]])
    return weights[above] * [0.3 if _SIGNPOST.search(each) else 1 for each in text.texts]


def speaks_for_label(features: Features, part: np.ndarray, decay: float) -> np.ndarray:
    """High for a sentence that stands alone, comes early in its part, or states an outcome."""
    if not features.reviewed:
        return np.ones(len(features.text))
    text, words, found = features.text, mentions(features.text), outcomes(features.text)
    before, opens = features.before(features.prose), changes(part) | changes(text.document)
    in_part = before - before[latest(opens)]
    under_heading = before - before[latest(opens | (outline(text).level > 0))]
    has_figure = words.count(has(words.initial, c.DIGIT)) > 0
    states = (1 + (found.result | found.decision) + 0.2 * has_figure) * np.exp(-clutter(text) / 12)
    return states * np.sqrt(standing(text)) / ((1 + in_part) * (1 + under_heading)) ** decay
