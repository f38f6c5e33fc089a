"""The two systems that every evaluation is read against: lead and the oracle."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from optsum.problem import Problem
from optsum.solvers import solve
from optsum.studies.scoring.rouge import Rouge, bigrams, tokenize
from optsum.summary.budgets import Ruler


def lead(ruler: Ruler, caps: Mapping[str, int]) -> list[int]:
    """Sentences in source order, passing over each that no longer fits."""
    lengths, room = _rows(ruler, caps)
    chosen = []
    for index in np.flatnonzero((lengths <= room[:, None]).all(axis=0)).tolist():
        if (lengths[:, index] <= room).all():
            room -= lengths[:, index]
            chosen.append(index)
    return _trimmed(ruler, caps, chosen)


def oracle(ruler: Ruler, caps: Mapping[str, int], rouge: Rouge) -> list[int]:
    """The sentences that best cover the references' bigrams.

    This is no strict upper bound on ROUGE-2: it credits each bigram to one sentence, and sees none
    across the join of two. Nor does it aim at any other metric.
    """
    wanted: dict[tuple[str, str], list[int]] = {}
    for reference in rouge.units("rouge2"):
        for bigram, count in reference.items():
            wanted.setdefault(bigram, []).append(count)
    rows = {bigram: row for row, bigram in enumerate(wanted)}
    matches = sparse.dok_array((max(len(rows), 1), len(ruler.text)))
    for index, sentence in enumerate(ruler.text.texts):
        for bigram, count in bigrams(tokenize(sentence, rouge.language)).items():
            if bigram in wanted:
                matches[rows[bigram], index] = sum(min(count, each) for each in wanted[bigram])
    result = solve(Problem(*_rows(ruler, caps), coverage=matches.tocsr()))
    return _trimmed(ruler, caps, list(result.selected))


def _rows(ruler: Ruler, caps: Mapping[str, int]) -> tuple[np.ndarray, np.ndarray]:
    lengths, joins = zip(*map(ruler.row, caps), strict=True)
    return np.array(lengths, dtype=float), np.add(list(caps.values()), joins, dtype=float)


def _trimmed(ruler: Ruler, caps: Mapping[str, int], chosen: list[int]) -> list[int]:
    """Token counts do not add up exactly, so the joined text may be over a cap."""
    while chosen and any(ruler.measure(unit, chosen) > cap for unit, cap in caps.items()):
        chosen.pop()
    return chosen
