"""The coverage term as linear constraints: by levels, or by cuts that are added when needed."""

import numpy as np
from scipy import sparse

from optsum.problem.matrices import Floats, Indices, Matrix
from optsum.solvers.kernels.model import FlatModel
from optsum.solvers.linear.program import Program


class Rows:
    """The entries of a coverage matrix, row by row and from the largest down."""

    def __init__(self, matrix: Matrix) -> None:
        self.matrix, self.count = matrix, matrix.shape[0]
        entries = matrix.tocoo()
        order = np.lexsort((entries.col, -entries.data, entries.row))
        self.row, self.item, self.value = (
            part[order] for part in (entries.row, entries.col, entries.data)
        )
        self.opens_row = np.diff(self.row, prepend=-1) != 0
        self.opens_level = self.opens_row | (np.diff(self.value, prepend=0) != 0)

    @classmethod
    def of(cls, model: FlatModel) -> "Rows":
        """Return a model's rows. Those with the same holders and one value each become one row."""
        arrays = model.cover_value, model.cover_row.astype(int), model.cover_start.astype(int)
        matrix = sparse.csc_array(arrays, (model.cover_rows, len(model.relevance))).tocsr()
        matrix.eliminate_zeros()
        matrix = matrix[np.diff(matrix.indptr) > 0]
        flat, firsts = cls(matrix).levels() == 1, {}  # type: ignore[var-annotated]
        target = np.arange(len(flat))
        for row in np.flatnonzero(flat).tolist():
            holders = matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
            target[row] = firsts.setdefault(holders.tobytes(), row)
        merge = sparse.csr_array(
            (np.ones(len(flat)), (target, np.arange(len(flat)))), (len(flat),) * 2
        )
        return cls((merge @ matrix)[np.unique(target)])

    def levels(self) -> Indices:
        """Count the distinct values of each row."""
        return np.bincount(self.row[self.opens_level], minlength=self.count)

    def reached(self, point: Floats) -> Floats:
        """Return the value at which each row has collected one whole item, or 0.

        For a selection, that is the row's maximum over the chosen items.
        """
        collected = np.cumsum(point[self.item])
        before = (collected - point[self.item])[self.opens_row]
        enough = collected - before[self.row] >= 1 - 1e-9
        values = np.zeros(self.count)
        np.maximum.at(values, self.row[enough], self.value[enough])
        return values


def add_levels(program: Program, rows: Rows) -> None:
    """Give each distinct value of a row a variable: 1 if the row's maximum is at least that.

    A level is reached through the level above it or through an item at that level, and it earns
    its lead over the level below. This is as tight as assigning rows to items, and for a concept
    it is the usual `y <= sum(x)`.
    """
    row, value, top = (part[rows.opens_level] for part in (rows.row, rows.value, rows.opens_row))
    below = np.where(np.roll(top, -1), 0, np.roll(value, -1))
    reached = program.add_variables(value - below, lambda x: rows.reached(x)[row] >= value)
    level = np.arange(len(row))
    program.add_rows(
        np.zeros(len(row)),
        (level, reached, 1),
        (level[~top], reached[~top] - 1, -1),
        (np.cumsum(rows.opens_level) - 1, rows.item, -1),
    )


class Cuts:
    """A row earns at most `v + sum(max(a[i] - v, 0) * x[i])`, for whichever v have been added.

    Any v >= 0 gives a valid cut, so the program is a relaxation. All of them together are as tight
    as the levels, but a row of similarities needs only a few. A row's variable is minus what it
    earns: CP-SAT tries low values first, and would climb from them one unit at a time.
    """

    def __init__(self, program: Program, rows: Rows) -> None:
        self.program, self.rows = program, rows
        self.columns = program.add_variables(
            -np.ones(rows.count), lambda x: -rows.reached(x), -rows.value[rows.opens_row], 0
        )
        self._made: set[tuple[int, float]] = set()

    def add(self, point: Floats, claimed: Floats | float = np.inf) -> int:
        """Add the tightest cut at a point to each row that claims more than it; count them."""
        rows = self.rows
        floors = rows.reached(point)
        excess = np.maximum(rows.value - floors[rows.row], 0)
        allowed = floors + np.bincount(rows.row, excess * point[rows.item], rows.count)
        broken = np.flatnonzero(claimed > allowed * (1 + 1e-9)).tolist()
        new = np.array([row for row in broken if (row, floors[row]) not in self._made], dtype=int)
        self._made.update(zip(new.tolist(), floors[new], strict=True))
        inside = np.isin(rows.row, new) & (excess > 0)
        self.program.add_rows(
            floors[new],
            (np.arange(len(new)), self.columns[new], -1),
            (np.searchsorted(new, rows.row[inside]), rows.item[inside], -excess[inside]),
        )
        return len(new)
