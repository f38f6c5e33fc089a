"""The objectives by name."""

from collections.abc import Callable

from optsum.errors import UsageError
from optsum.objectives.features import Features
from optsum.objectives.recipes.coverage import coverage
from optsum.objectives.recipes.facility import facility
from optsum.objectives.recipes.mcmr import mcmr
from optsum.objectives.recipes.pairwise import pairwise
from optsum.objectives.terms import Terms
from optsum.settings import Settings

Recipe = Callable[[Features, Settings], Terms]

OBJECTIVES: dict[str, Recipe] = {
    "coverage": coverage,
    "pairwise": pairwise,
    "mcmr": mcmr,
    "facility": facility,
}


def recipe(name: str) -> Recipe:
    """The recipe of that name."""
    if name not in OBJECTIVES:
        raise UsageError(f"unknown objective {name!r}; choose from {', '.join(OBJECTIVES)}")
    return OBJECTIVES[name]
