"""The objectives by name, and a caller's own."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from optsum.errors import UsageError
from optsum.objectives.features import Features
from optsum.objectives.recipes.coverage import coverage
from optsum.objectives.recipes.dpp import dpp
from optsum.objectives.recipes.facility import facility
from optsum.objectives.recipes.mcmr import mcmr
from optsum.objectives.recipes.pairwise import pairwise
from optsum.objectives.recipes.saturated import saturated
from optsum.objectives.terms import Terms
from optsum.problem.functions import OfFirst
from optsum.settings import Settings

Recipe = Callable[[Features, Settings], Terms]

OBJECTIVES: dict[str, Recipe] = {
    "coverage": coverage,
    "pairwise": pairwise,
    "mcmr": mcmr,
    "facility": facility,
    "saturated": saturated,
    "dpp": dpp,
}


def recipe(objective: str | Recipe) -> Recipe:
    """The recipe of that name, or a caller's own with its terms checked."""
    if callable(objective):
        return partial(_checked, objective)
    if not isinstance(objective, str) or objective not in OBJECTIVES:
        raise UsageError(f"unknown objective {objective!r}; choose from {', '.join(OBJECTIVES)}")
    return OBJECTIVES[objective]


def _checked(build: Recipe, features: Features, settings: Settings) -> Terms:
    try:
        inspect.signature(build).bind(features, settings)
    except TypeError:
        raise UsageError("an objective must take two arguments: features and settings") from None
    terms, size = build(features, settings), len(features.text)
    if not isinstance(terms, Terms):
        raise UsageError(f"an objective must return optsum.Terms, not {type(terms).__name__}")
    problem = terms.problem(features.text.words, features.text.words.sum())
    arrays = {name: getattr(problem, name) for name in ("relevance", "coverage", "redundancy")}
    return replace(terms, **arrays, function=terms.function and OfFirst(terms.function, size))
