"""Lists that are run into one paragraph: "1. Close the ramp 2. Lift the beams"."""

import re
from collections.abc import Iterator

import numpy as np

from optsum.text import characters as c
from optsum.text.arrays import distinct, following
from optsum.text.characters import has
from optsum.text.languages import stop_words
from optsum.text.patterns import compiled
from optsum.text.scan import Scan

_BULLET, _LABEL, _STYLE = "[•‣⁃◦▪●]", r"(?:[0-9]{1,2}|[a-z])", r"(?:\.\)?|\))"
_MARKER = (
    rf"(?<!\S)(?={_BULLET}|{_LABEL}{_STYLE} )"
    rf"(?P<bullet>{_BULLET} ?)?(?:(?P<label>{_LABEL})(?P<style>{_STYLE}) +)?"
)


def part_items(scan: Scan, paragraphs: np.ndarray, start: np.ndarray, language: str) -> np.ndarray:
    """The starts of sentences, with one at each item's marker and none right after it."""
    first, second = scan.kinds[paragraphs], scan.kinds[paragraphs + 1]
    likely = ~has(first, c.UPPER | c.CLOSER) & ~has(second, c.UPPER | c.LOWER | c.UNSPACED)
    likely = scan.matches(_MARKER, paragraphs, likely)
    if not likely.any():
        return start
    spans = np.transpose([paragraphs, following(paragraphs, len(scan.string))])[likely].tolist()
    markers = np.array([marker.span() for span in spans for marker in _items(scan, span, language)])
    return distinct(start[~np.isin(start, markers[:, 1])], markers[:, 0], paragraphs)


def _items(scan: Scan, span: list[int], language: str) -> Iterator[re.Match[str]]:
    """The paragraph's first marker, and each later one that counts on from it."""
    unpunctuated = scan.string[span[0] : span[1]].rstrip()[-1].isalnum()
    markers = compiled(_MARKER).finditer(scan.string, *span)
    yield (last := next(markers))
    for marker in markers:
        if not _follows(marker, last):
            continue
        item = scan.item_start.searchsorted(marker.start()) - 1
        word = scan.string[scan.item_start[item] : scan.item_end[item]]
        # "Go to step 2. Then wait." has stops, and a list's item does not end on "to".
        bare = unpunctuated and word not in stop_words(language)
        if marker["bullet"] or bare or word.endswith((".", "!", "?")):
            yield (last := marker)


def _follows(marker: re.Match[str], last: re.Match[str]) -> bool:
    if marker.group("bullet", "style") != last.group("bullet", "style"):
        return False
    if not (label := last["label"]):
        return True
    return marker["label"] == (str(int(label) + 1) if label.isdigit() else chr(ord(label) + 1))
