"""No sentence is chosen beside one that implies it."""

from itertools import combinations

import numpy as np
import pytest

import optsum
from optsum import InputError, Prepared, Settings, UsageError
from optsum.objectives import entailment

UNITS = [
    "The flood killed two farmers in the valley.",
    "There were fatalities.",
    "Soldiers are repairing the levee.",
    "Schools stay closed until Monday.",
]


def implies(pairs):
    return [pair == (UNITS[0], UNITS[1]) for pair in pairs]


def chosen(units=UNITS, **settings):
    return [each.index for each in optsum.summarize(units, split=False, **settings).sentences]


@pytest.mark.parametrize("solver", ["bnb", "greedy"])
def test_an_implied_sentence_stays_out_even_when_all_would_fit(solver):
    assert chosen(words=100, solver=solver) == [0, 1, 2, 3]
    assert chosen(words=100, solver=solver, entailment=implies) == [0, 2, 3]
    assert chosen(UNITS[::-1], words=100, solver=solver, entailment=implies) == [0, 1, 3]


def test_pins_come_first():
    assert chosen(words=100, entailment=implies, pin=[1]) == [1, 2, 3]
    assert chosen(words=100, entailment=implies, pin=[0, 1]) == [0, 1, 2, 3]


def test_pairs_that_the_shortlist_misses_leave_the_same_optimum(monkeypatch):
    monkeypatch.setattr(entailment, "SHORTLIST", 2)
    random = np.random.default_rng(0)
    units = [" ".join(f"w{word}" for word in random.integers(60, size=6)) for _ in range(20)]
    pairs = [pair for pair in combinations(range(20), 2) if random.random() < 0.3]
    implied, asked = {(units[second], units[first]) for first, second in pairs}, []

    def judge(given):
        asked.extend(given)
        return [pair in implied for pair in given]

    prepared, settings = Prepared(units), Settings(split=False, language="en", sentences=4)
    whole = prepared.task(settings).problem.replace(conflicts=pairs)
    found = prepared.summarize(settings.replace(entailment=judge)).result
    assert found.value == pytest.approx(optsum.solve(whole).value)
    assert found.value < prepared.summarize(settings).result.value
    assert len(asked) == len(set(asked)) < 20 * 19 / 2


@pytest.mark.parametrize(
    ("judge", "error", "message"),
    [
        (3, UsageError, "must be a function"),
        (lambda pairs: [1], InputError, "for each pair"),
        (lambda pairs: [4.2] * len(pairs), InputError, "from 0 to 1"),
    ],
)
def test_faults_are_named(judge, error, message):
    with pytest.raises(error, match=message):
        chosen(entailment=judge)
