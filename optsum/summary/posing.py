"""From a text's terms, rules and caps to the problem that a selector sees."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from optsum.errors import MismatchError, UsageError
from optsum.objectives.features import Features
from optsum.objectives.terms import Terms
from optsum.settings import Settings
from optsum.summary.budgets import Ruler, caps_in_force, length_rows
from optsum.summary.ordering import arranged
from optsum.summary.rules import TOO_SHORT, Rules, Strictness
from optsum.summary.task import Task


def pose(
    features: Features,
    terms: Terms,
    rules: Rules,
    ruler: Ruler,
    settings: Settings,
    *,
    strictness: Strictness | None = None,
) -> Task:
    """The task under the strictest rules that leave a summary possible."""
    text, candidates = features.text, ruler.candidates
    caps = caps_in_force(settings, int(candidates.words.sum()))
    pinned, banned = pins_and_bans(settings, text.words)
    ruler.check_room(caps, pinned, banned)
    fits = ruler.fits(caps)
    answers = (features.focus.answers > 0.5).nonzero()[0].tolist() if features.focus else []

    def eligible(strictness: Strictness) -> tuple[dict[int, str], np.ndarray]:
        reasons = rules.reasons(strictness) | dict.fromkeys(banned.nonzero()[0].tolist(), "banned")
        for index in pinned.nonzero()[0].tolist():
            reasons.pop(index, None)
        for index in answers:
            if reasons.get(index) == TOO_SHORT:
                del reasons[index]
        usable = fits.copy()
        usable[list(reasons)] = False
        return reasons, usable

    include = pinned
    if strictness is None:
        clean = text.split if settings.clean is None else settings.clean
        strictness = Strictness.ALL if clean else Strictness.DUPLICATES
        if _keeps_all_that_fits(terms, settings) and ruler.holds(caps, ~banned):
            strictness = Strictness.REPEATS
            include = eligible(strictness)[1]

    for level in map(Strictness, range(strictness, -1, -1)):
        reasons, usable = eligible(level)
        conflicts, requires = rules.conflicts(level), rules.requires(level)
        requires = requires[~pinned[requires[:, 0]]]
        standalone = usable.copy()
        standalone[requires[:, 0]] = False
        if standalone.any() and text.words[usable].sum() >= (settings.minimum_words or 0):
            break
    offered = candidates.with_required(usable)
    lengths, budget, minimum = length_rows(ruler, caps, settings, offered)
    requires = np.concatenate([requires, candidates.requires])
    problem = terms.widened(len(candidates)).problem(
        lengths,
        budget,
        minimum=minimum,
        include=include.nonzero()[0],
        exclude=(~offered).nonzero()[0],
        conflicts=conflicts[usable[conflicts].all(axis=1) & ~pinned[conflicts].all(axis=1)],
        requires=requires[offered[requires[:, 0]]],
    )
    again = partial(pose, features, terms, rules, ruler, settings)
    return Task(
        problem=problem,
        settings=settings,
        features=features,
        terms=terms,
        ruler=ruler,
        caps=caps,
        pinned=pinned.nonzero()[0],
        reasons=reasons,
        arrange=partial(arranged, features, rules, settings.order),
        looser=partial(again, strictness=Strictness(level - 1)) if level else None,
    )


def pins_and_bans(settings: Settings, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Masks over the sentences, which have these numbers of words."""
    pinned, banned = (_marked(getattr(settings, name), name, len(words)) for name in ("pin", "ban"))
    if (pinned & banned).any():
        raise UsageError(f"sentence {np.argmax(pinned & banned)} is both pinned and banned")
    return pinned & (words > 0), banned  # A blank unit must not pass for a summary.


def _keeps_all_that_fits(terms: Terms, settings: Settings) -> bool:
    """Whether a text that is within every cap is its own best summary."""
    shares = settings.max_share is not None or settings.min_share is not None
    return terms.redundancy is None and not (settings.cover or settings.clean or shares)


def _marked(given: Iterable[int], name: str, size: int) -> np.ndarray:
    indices = np.array(list(given) if isinstance(given, Iterable) else given)
    if indices.ndim != 1 or (indices.size and indices.dtype.kind not in "iu"):
        raise UsageError(f"{name} must be a list of sentence numbers, not {given!r}")
    if indices.size and not -size <= indices.min() <= indices.max() < size:
        raise MismatchError(f"{name} holds a number outside 0 to {size - 1}")
    marked = np.zeros(size, dtype=bool)
    marked[indices.astype(np.intp)] = True
    return marked
