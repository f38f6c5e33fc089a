"""An integer linear program, built block by block."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from optsum.problem.matrices import Floats, Indices

Entries = tuple[Any, Any, Any]  # Rows, columns and coefficients, which broadcast together.


class Program:
    """Maximize `objective @ z` subject to `matrix() @ z <= caps` and `lower <= z <= upper`.

    The first `size` variables are binary, one an item. The others may be left continuous: for
    whole data and a given selection, their best values are whole.
    """

    def __init__(self, relevance: Floats) -> None:
        self.size = len(relevance)
        self.objective = relevance
        self.lower, self.upper = np.zeros(self.size), np.ones(self.size)
        self.caps = np.zeros(0)
        self._entries = [np.zeros((3, 0))]
        self._rules: list[Callable[[Floats], Any]] = []

    def add_variables(
        self, objective: Floats, rule: Callable[[Floats], Any], lower: Any = 0, upper: Any = 1
    ) -> Indices:
        """Add variables and return their columns. `rule` gives their values for a selection."""
        first, count = len(self.objective), len(objective)
        self.objective = np.append(self.objective, objective)
        self.lower = np.append(self.lower, np.broadcast_to(lower, count))
        self.upper = np.append(self.upper, np.broadcast_to(upper, count))
        self._rules.append(rule)
        return np.arange(first, first + count)

    def add_rows(self, caps: Any, *entries: Entries) -> None:
        """Add one constraint for each cap. The entries count these rows from 0."""
        for rows, columns, coefficients in entries:
            block = np.broadcast_arrays(rows + len(self.caps), columns, coefficients)
            self._entries.append(np.reshape(block, (3, -1)))
        self.caps = np.append(self.caps, caps)

    def forbid(self, chosen: Floats) -> None:
        """Rule out one selection, given as zeros and ones, and no other."""
        self.add_rows(chosen.sum() - 1, (0, np.arange(self.size), 2 * chosen - 1))

    def matrix(self) -> Any:
        """Return the coefficients of the constraints, sparse by rows."""
        rows, columns, coefficients = np.hstack(self._entries)
        shape = len(self.caps), len(self.objective)
        matrix = sparse.csr_array((coefficients, (rows.astype(int), columns.astype(int))), shape)
        matrix.eliminate_zeros()
        return matrix

    def complete(self, chosen: Floats) -> Floats:
        """Return the value of every variable for a selection given as zeros and ones."""
        return np.concatenate([chosen, *(rule(chosen) for rule in self._rules)])
