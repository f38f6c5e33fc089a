"""Make "OSLO, Jan. 3 (AP) —" a sentence of its own, so that a summary can take the lead alone."""

import numpy as np

from optsum.text import characters as c
from optsum.text.arrays import distinct
from optsum.text.characters import has
from optsum.text.patterns import compiled
from optsum.text.scan import Scan

_AGENCY = r"\((?:AP|AFP|UPI|CNN\w{0,8}|Reuters|REUTERS|dpa|EFE|ANSA|Xinhua|Bloomberg|CBS\w{0,8})\)"
_PLACE = r"(?:,? [A-Z\d][\w.]{0,15}){0,5}"
_DASH = r"(?:--?\s|--|[–—―]|>>)\s{0,3}"
_DATELINE = (
    rf"""(?:(?:[A-Z][\w./]{{1,20}}{_PLACE}\s)?{_AGENCY}\s{{0,3}}(?:{_DASH})?"""
    rf"""|[A-Z][a-z]{{2,8}}\.? \d\d?, \d{{4}}\s{_DASH}"""
    rf"""|(?:[A-Z]{{2,3}}\.? )?[A-Z][A-Z/]{{3,30}}(?: [A-Z]{{2,15}}){{0,2}}(?:,{_PLACE})?"""
    rf"""(?: \([\w .]{{2,25}}\)| /[\w -]{{2,25}}/)?\s{{1,3}}{_DASH})"""
    r"""(?=[A-Z][^A-Z]|[A-Z]{2,5}\W[a-z]|[\d"“'‘])"""
)


def part_datelines(
    scan: Scan, paragraphs: np.ndarray, borders: np.ndarray, start: np.ndarray
) -> np.ndarray:
    """The starts of sentences, with one after each dateline and none inside it."""
    capitals = has(scan.kinds[paragraphs] & scan.kinds[paragraphs + 1], c.UPPER)
    brackets = (scan.codes[scan.item_start] == ord("(")).nonzero()[0]
    item = scan.item_start.searchsorted(paragraphs)
    dated = has(scan.kinds[scan.item_start.take(item + 2, mode="clip")], c.DIGIT)
    likely = paragraphs[
        capitals | dated | (brackets.searchsorted(item) < brackets.searchsorted(item + 7))
    ]
    matches = filter(None, (compiled(_DATELINE).match(scan.string, at) for at in likely.tolist()))
    found = [(*match.span(), "(" in match[0]) for match in matches if "\n" not in match[0]]
    if not found:
        return start
    rows = np.array(found)
    # Several with no agency are the terms of a glossary or the speakers of a play.
    document = borders.searchsorted(rows[:, 0], "right")
    spans = rows[(rows[:, 2] > 0) | (np.bincount(document)[document] == 1), :2]
    inside = spans.ravel().searchsorted(start) % 2 == 1
    return distinct(start[~inside], spans[:, 1], paragraphs)
