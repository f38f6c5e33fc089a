"""From a reduced problem to its integer linear program."""

import math

import numpy as np
from scipy import sparse

from optsum.errors import InputError, UsageError
from optsum.problem import Problem
from optsum.problem.matrices import Floats, Matrix
from optsum.solvers.kernels.model import FlatModel, Reduction, reduce, with_terms
from optsum.solvers.kernels.rules import Rules
from optsum.solvers.linear.coverage import Cuts, Rows, add_levels
from optsum.solvers.linear.pairs import LINEARIZATIONS, add_listed
from optsum.solvers.linear.program import Program
from optsum.solvers.presolve import decided_items, has_dense_pairs

MOST_LEVELS = 12  # A coverage row with more distinct values is cheaper as cuts.
MOST_COEFFICIENTS = 10_000_000  # About a gigabyte, before a back end has its own copy.
MOST_PRODUCTS = 1_000_000


def reduce_within_limits(problem: Problem, linearization: str) -> Reduction:
    """Reduce a problem, or refuse it at once if its linear model would not fit in memory."""
    if problem.function is not None:
        raise UsageError(
            "ilp, cpsat and LP and MPS files need a linear model, which an objective given as a "
            "function (saturated, dpp or your own) does not have; use bnb or a heuristic"
        )
    size = len(decided_items(problem)[1])
    pairs = size**2 if has_dense_pairs(problem) else 0
    coefficients = pairs + len(problem.requires_any.options)
    for matrix in (problem.coverage, None if pairs else problem.redundancy):
        coefficients += _entries(matrix, size)
    if coefficients > MOST_COEFFICIENTS:
        raise InputError(
            f"a linear model holds at most {MOST_COEFFICIENTS:,} coefficients, and this problem "
            f"needs {coefficients:,}; use bnb"
        )
    if linearization != "glover" and pairs // 2 > MOST_PRODUCTS:
        raise InputError(
            f"the {linearization} form holds at most {MOST_PRODUCTS:,} pairs, and this problem "
            f"has {pairs // 2:,}; use the glover form, or bnb"
        )
    return reduce(problem)


def formulate(
    reduction: Reduction, linearization: str, *, whole: bool = False, lazy: bool = False
) -> tuple[Program, Cuts | None]:
    """Return the program, and its cuts if `lazy` leaves part of the coverage term to them.

    With `whole`, every number is rounded to an integer in the direction that favours a selection,
    so that the program's bound holds for the problem.
    """
    model = _rounded(reduction.model) if whole else reduction.model
    program = Program(model.relevance)
    weights, caps = _constrain_lengths(program, model.lengths, model.budget, whole)
    _constrain_lengths(program, -model.lengths, -model.minimum, whole)
    _add_rules(program, model.rules)
    if model.pairs.size:
        LINEARIZATIONS[linearization](program, model.pairs, weights, caps)
    rows = Rows.of(model)
    deep = (rows.levels() > MOST_LEVELS) & lazy
    add_levels(program, Rows(rows.matrix[~deep]))
    return program, Cuts(program, Rows(rows.matrix[deep])) if deep.any() else None


def power_of_two(number: float) -> float:
    """Return a power of two near a positive number. Scaling by it rounds nothing."""
    return math.ldexp(1, max(math.frexp(number)[1], -1000))


def _entries(matrix: Matrix, columns: int) -> int:
    if matrix is None:
        return 0
    return int(matrix.nnz if sparse.issparse(matrix) else matrix.shape[0] * columns)


def _rounded(model: FlatModel) -> FlatModel:
    even = 2 * np.floor(model.pairs / 2)  # Glover's form halves them.
    gains = np.ceil(model.relevance), np.ceil(model.cover_value)
    return with_terms(model, *gains, even, np.floor(model.rules.cost))


def _add_rules(program: Program, rules: Rules) -> None:
    paired, item = 2 * len(rules.cost), rules.item.astype(np.intp)
    add_listed(program, item[:paired:2], item[1:paired:2], rules.cost)
    sizes, sign = np.diff(rules.start[len(rules.cost) :]), rules.sign[paired:]
    rows = np.arange(len(sizes)).repeat(sizes)
    program.add_rows(np.bincount(rows, sign > 0, len(sizes)) - 1, (rows, item[paired:], sign))


def _constrain_lengths(
    program: Program, lengths: Floats, limits: Floats, whole: bool
) -> tuple[Floats, Floats]:
    """Add the rows of `lengths @ x <= limits` that can bind, in a scale fit for a back end."""
    binding = np.maximum(lengths, 0).sum(axis=1) > limits
    weights, caps = lengths[binding], limits[binding]
    for row, weight in enumerate(weights):
        largest = np.abs(weight).max(initial=0)
        counted = largest < 2**24 and (weight == np.round(weight)).all()
        scale = 1 if counted else (2**30 if whole else 2**7) / power_of_two(largest)
        rounding = np.floor if counted or whole else np.asarray
        weights[row], caps[row] = rounding(weight * scale), rounding(caps[row] * scale)
    program.add_rows(caps, (np.arange(len(caps))[:, None], np.arange(program.size), weights))
    return weights, caps
