"""What `pso`, `ga`, `de` and `anneal` share: random members, one repair, and a last polish."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from optsum.errors import check_choice
from optsum.problem import Problem
from optsum.solvers.kernels.repair import REPAIRS, Workshop
from optsum.solvers.search import Search


@dataclass(frozen=True, kw_only=True)
class Population(ABC):
    """A selector that proposes members, which a `Workshop` repairs and scores."""

    repair: str = "gain"
    polish: bool = False

    def __post_init__(self) -> None:
        check_choice(self.repair, "repair", REPAIRS)

    def select(self, problem: Problem, search: Search) -> None:
        """Evolve until the default rounds are done or a limit is reached."""
        workshop = Workshop(problem, search, self.repair)
        if workshop.size:
            self._evolve(workshop)
            if self.polish:
                workshop.polish()

    @abstractmethod
    def _evolve(self, workshop: Workshop) -> None: ...
