"""Headlines and captions that run into the text, as they do where a page's markup was stripped."""

import re

import numpy as np

from optsum.text import characters as c
from optsum.text.characters import has
from optsum.text.scan import Scan

# An English sentence's first word, which no title would leave before a word in small letters; or
# any word after a label that is known to stand alone.
_OPENING = (
    r"(?<=[^\W\d_]{3} )(?:(?:The|This|These|We|It|He|She|They|But|There|When|After) [a-z]{2}"
    r"|However,)|(?<=Scroll down for video )"
)
_FIRST_LETTERS = np.isin(np.arange(128), list(b"TWIHSBA"))
_NAMING = re.compile(r"\b(?:called|titled|entitled|named|word|song|book|film|said|says|is|was) $")


def after_run_ins(scan: Scan) -> np.ndarray:
    """Where a sentence starts after a word, with nothing but a space between them."""
    start, end = scan.item_start[1:], scan.item_end[:-1]
    likely = (
        has(scan.kinds[start], c.UPPER) & has(scan.kinds[end - 1], c.LOWER) & (start - end == 1)
    )
    likely &= _FIRST_LETTERS.take(scan.codes[start], mode="clip") | (
        scan.codes[end - 1] == ord("o")
    )
    found = start[scan.matches(_OPENING, start, likely)].tolist()
    return np.array([at for at in found if not _NAMING.search(scan.string, at - 10, at)], np.intp)
