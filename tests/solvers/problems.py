"""Small random problems, and their optima by enumeration, without the package's own scoring."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from optsum import Factors, Problem

TERMS = ("relevance", "coverage", "redundancy", "mcmr")
CONSTRAINTS = ("rows", "minimum", "include", "exclude", "conflicts", "requires", "requires_any")
LAYOUTS = ("dense", "sparse", "factors")
LENGTHS = ("whole", "fractional", "zeros")


class Optimum(NamedTuple):
    value: float
    selected: tuple[int, ...]


def random_problem(
    seed,
    *,
    size=None,
    terms=None,
    constraints=None,
    layout=None,
    lengths=None,
    negative=None,
    scale=None,
):
    """Draw a problem. Each keyword that is left out is drawn too, so some are infeasible.

    `terms` and `constraints` are subsets of TERMS and CONSTRAINTS, `layout` and `lengths` are one
    of LAYOUTS and LENGTHS, `negative` allows negative relevance and rewards among the pairs, and
    `scale` multiplies the objective.
    """
    rng = np.random.default_rng(seed)

    def given(value, drawn):
        return drawn if value is None else value

    size = given(size, int(rng.integers(6, 14) if rng.random() < 0.9 else rng.integers(0, 6)))
    some_terms = [term for term in TERMS if rng.random() < (0.25 if term == "mcmr" else 0.6)]
    terms = given(terms, some_terms or [rng.choice(TERMS)])
    strictness = rng.choice([0, 0.3, 0.7])
    constraints = given(constraints, [kind for kind in CONSTRAINTS if rng.random() < strictness])
    layout, lengths = given(layout, rng.choice(LAYOUTS)), given(lengths, rng.choice(LENGTHS))
    negative = given(negative, rng.random() < 0.3)
    # Powers of two keep tied values exact, so terms that cancel give 0 and not rounding noise.
    scale = given(scale, rng.choice([1, 1, 1, 1, 2**-40, 2**-20, 2**20, 2**40]))
    return Problem(
        **_length_rows(rng, size, lengths, constraints),
        **_objective(rng, size, terms, layout, negative, scale),
        **_logic(rng, size, constraints),
    )


def chained_problem(seed, size=13, **keywords):
    """Draw a problem in which most neighbours share a reward, and many a rule."""
    terms = ["relevance", "coverage"][: 1 + (seed % 5 > 0)]
    problem = random_problem(seed, size=size, terms=terms, scale=1, **keywords)
    rng = np.random.default_rng(seed)
    upper = np.diag((rng.random(size - 1) - 0.85) * (rng.random(size - 1) < 0.9), 1)
    upper += np.triu(rng.normal(size=(size, size)) * (rng.random((size, size)) < 0.5 / size), 2)
    upper *= rng.choice([0.25, 1, 4])
    neighbours = np.c_[np.arange(size - 1), np.arange(1, size)]

    def some(share):
        return neighbours[rng.random(size - 1) < share]

    return problem.replace(
        relevance=problem.relevance - rng.choice([0, 0.5, 1]),
        redundancy=sparse.csr_array(upper + upper.T),
        requires=np.vstack([problem.requires, some(0.1), some(0.25)[:, ::-1]]),
        conflicts=np.vstack([problem.conflicts, some(0.05)]),
    )


def hard_problem():
    """Return a problem that no selector proves in seconds: its pairs have no structure."""
    rng = np.random.default_rng(0)
    pairs = rng.normal(size=(150, 150))
    return Problem(rng.integers(5, 30, 150), 500, redundancy=pairs + pairs.T)


def enumerate_values(problem):
    """Return the value of every subset, -inf if infeasible. Bit i of the index is item i."""

    def totals(weights, combine=np.add):
        table = np.zeros((1, *weights.shape[1:]))
        for weight in weights:
            table = np.concatenate([table, combine(table, weight)])
        return table

    size = problem.size
    inside = (np.arange(2**size)[:, None] >> np.arange(size) & 1).astype(bool)
    values = totals(problem.relevance)
    if problem.pairwise_relevance:
        values *= np.maximum(inside.sum(axis=1) - 1, 0)
    if problem.coverage is not None:
        values += totals(_whole(problem.coverage).T, np.maximum).sum(axis=1)
    if problem.redundancy is not None:
        values -= (totals(np.triu(_whole(problem.redundancy), 1)) * inside).sum(axis=1)
    used = totals(problem.lengths.T)
    feasible = (used <= problem.budget * (1 + 1e-12)).all(axis=1)
    feasible &= (used >= problem.minimum * (1 - 1e-12)).all(axis=1)
    feasible &= inside[:, problem.include].all(axis=1) & ~inside[:, problem.exclude].any(axis=1)
    for item, other in problem.conflicts:
        feasible &= ~(inside[:, item] & inside[:, other])
    for item, other in problem.requires:
        feasible &= ~inside[:, item] | inside[:, other]
    for item, options in problem.requires_any:
        feasible &= ~inside[:, item] | inside[:, options].any(axis=1)
    return np.where(feasible, values, -np.inf)


def enumerate_optimum(problem):
    """Return the best value with a selection that has it, or None if nothing is feasible."""
    values = enumerate_values(problem)
    best = int(values.argmax())
    if values[best] == -np.inf:
        return None
    return Optimum(float(values[best]), tuple(i for i in range(problem.size) if best >> i & 1))


def _whole(matrix):
    if isinstance(matrix, Factors):
        left = _whole(matrix.left)
        if matrix.middle is not None:
            left = left @ _whole(matrix.middle)
        return left @ _whole(matrix.right).T
    return matrix.toarray() if sparse.issparse(matrix) else matrix


def _length_rows(rng, size, kind, constraints):
    rows = int(rng.integers(2, 4)) if "rows" in constraints else 1
    lengths = rng.integers(1, 30, (rows, size)).astype(float)
    if kind == "fractional":
        # Tenths land on the budget up to rounding; the others never do.
        lengths = lengths / 10 if rng.random() < 0.5 else lengths + rng.random((rows, size))
        lengths *= rng.choice([1, 1, 1e-9, 1e9])
    if kind == "zeros":
        lengths *= rng.random((rows, size)) < 0.7
    if rows > 1 and rng.random() < 0.5:
        lengths[-1] = 1
    budget = lengths.sum(axis=1) * rng.uniform(0.15, 0.7, rows)
    if rng.random() < 0.6:
        budget = np.maximum(
            (lengths * (rng.random(size) < 0.4)).sum(axis=1), lengths.min(axis=1, initial=1e99)
        )
    minimum = np.zeros(rows)
    if "minimum" in constraints and size:
        minimum = budget * rng.choice([0, 0.5, 0.8, 0.97, 1], rows, p=[0.2, 0.3, 0.3, 0.1, 0.1])
    if rng.random() < 0.08:
        budget[rng.integers(rows)] = rng.choice([0, np.inf, np.inf, 1e15])
    return {"lengths": lengths, "budget": budget, "minimum": minimum}


def _objective(rng, size, terms, layout, negative, scale):
    tied = rng.random() < 0.3

    def draw(shape, density=1.0, signed=False):
        values = rng.integers(1, 4, shape) / 4 if tied else rng.random(shape)
        return (values - 0.375 * signed) * (rng.random(shape) < density)

    def stored(matrix):
        return sparse.csr_array(matrix) if layout == "sparse" else matrix

    objective = {"pairwise_relevance": "mcmr" in terms}
    if "relevance" in terms or "mcmr" in terms:
        objective["relevance"] = scale * draw(size, signed=negative)
    if "coverage" in terms:
        rows = int(rng.integers(1, 25))
        if layout == "factors":
            right = sparse.csr_array(draw((size, 4), 0.6))
            objective["coverage"] = Factors(scale * draw((rows, 4), signed=negative), right=right)
        elif rng.random() < 0.5:
            concepts = draw((rows, 1)) * (rng.random((rows, size)) < 0.25)
            objective["coverage"] = stored(scale * concepts)
        else:
            objective["coverage"] = stored(scale * draw((rows, size), rng.choice([0.3, 1])))
    if "redundancy" in terms or "mcmr" in terms:
        weight = scale * rng.choice([0.25, 1, 2])
        if layout == "factors":
            middle = draw((4, 4), signed=negative)
            left = draw((size, 4), 0.6, negative)
            objective["redundancy"] = Factors(left, weight * (middle + middle.T))
        else:
            upper = np.triu(draw((size, size), rng.choice([0.3, 1]), negative))
            objective["redundancy"] = stored(weight * (upper + upper.T))
    return objective


def _logic(rng, size, constraints):
    logic = {}
    for kind in ("include", "exclude"):
        if kind in constraints and size:
            logic[kind] = rng.integers(0, size, rng.integers(1, 3))
    for kind in ("conflicts", "requires"):
        if kind in constraints and size > 1:
            logic[kind] = [rng.choice(size, 2, replace=False) for _ in range(rng.integers(1, size))]
    if "requires_any" in constraints and size:
        items = [*logic.get("include", [])[:1], *rng.integers(0, size, rng.integers(1, size + 1))]
        counts = rng.choice(5, len(items), p=[0.02, 0.13, 0.4, 0.3, 0.15])
        logic["requires_any"] = [
            (item, rng.integers(0, size, count)) for item, count in zip(items, counts, strict=True)
        ]
    return logic
