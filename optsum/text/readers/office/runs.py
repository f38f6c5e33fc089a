"""A paragraph's text, from stretches that may be raised or lowered."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from optsum.text.readers import notation

SHIFTS = {"superscript": 1, "subscript": -1}


class Run(NamedTuple):
    text: str
    shift: int = 0
    """1 if raised, -1 if lowered."""


def joined(runs: Iterable[Run]) -> str:
    texts, before = [], ""
    for shift, same in groupby((run for run in runs if run.text), lambda run: run.shift):
        text = "".join(run.text for run in same)
        if shift:
            text = notation.superscript(text, before) if shift > 0 else notation.subscript(text)
        texts.append(text)
        before = (before + text)[-80:]
    return "".join(texts)
