"""Other libraries' heuristics, each on a problem that has one budget and no other constraint."""

import logging
import random
import time
from contextlib import chdir
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from deap import algorithms, base, tools
from needs import needs
from scipy import sparse

from optsum.problem.matrices import dense

with needs("apricot-select submodlib-py"):
    from apricot import FacilityLocationSelection
    from apricot.functions.base import BaseSelection
    from submodlib import FacilityLocationFunction, GraphCutFunction, SetCoverFunction

with needs("pyswarms"), TemporaryDirectory() as folder, chdir(folder):
    from pyswarms.discrete import BinaryPSO  # It opens a log in the working folder.
logging.disable(logging.INFO)  # It also turns on every library's messages.

PARTICLES, MOVES = 30, 500  # Reported for the MCMR paper.
POPULATION, GENERATIONS = 60, 250  # As many selections.


class Run(NamedTuple):
    value: float
    seconds: float


def submodlib(problem):
    """Lazy greedy by gain per cost. The time runs from arrays in the form it asks for."""
    size = problem.size
    if problem.coverage is None:
        kind = GraphCutFunction
        arrays = {"mgsijs": problem.relevance[None], "ggsijs": _pairs(problem), "n_rep": 1}
        arrays |= {"mode": "dense", "lambdaVal": 0.5, "separate_rep": True}
    elif sparse.issparse(matrix := problem.coverage):
        kind, rows = SetCoverFunction, np.split(matrix.indices, matrix.indptr[1:-1])
        arrays = {"cover_set": [set(row.tolist()) for row in rows], "num_concepts": matrix.shape[0]}
        arrays["concept_weights"] = matrix.max(axis=1).toarray().tolist()
    else:
        kind = FacilityLocationFunction
        arrays = {"mode": "dense", "sijs": matrix, "separate_rep": True, "n_rep": len(matrix)}
    costs, budget = _rescaled(problem)
    options = {"costs": costs.tolist(), "costSensitiveGreedy": True, "show_progress": False}
    started = time.perf_counter()
    picks = kind(size, **arrays).maximize(budget, "LazyGreedy", stopIfNegativeGain=True, **options)
    return _checked(problem, [item for item, _ in picks], time.perf_counter() - started)


class _TimedFacilityLocation(FacilityLocationSelection):
    def _initialize(self, rows):
        super()._initialize(rows)
        self.started = time.perf_counter()


def apricot(problem):
    """Lazy greedy by gain per cost. It compiles on every call, so only its search is timed."""
    (costs, budget), rows = _rescaled(problem), np.ascontiguousarray(dense(problem.coverage).T)
    if sparse.issparse(problem.coverage):
        rows = sparse.csr_matrix(rows)
    selector = _TimedFacilityLocation(budget, "precomputed", optimizer="lazy")
    # Weighted concepts are facility location too, but its own `fit` asks for a square matrix.
    BaseSelection.fit(selector, rows, sample_cost=costs)
    return _checked(problem, selector.ranking, time.perf_counter() - selector.started)


class Fitness:
    """Scores rows of bits with numpy, and notes when the best feasible value was first seen.

    With `repair`, a row keeps its items in order of value per length, up to the budget. Without it,
    a row over the budget scores minus its excess.
    """

    def __init__(self, problem, repair):
        self.problem, self.repair = problem, repair
        self.lengths, self.budget = problem.lengths[0], problem.budget[0]
        self.pairs = None if problem.redundancy is None else _pairs(problem)
        self.columns = None
        alone = problem.relevance
        if problem.coverage is not None:
            self.columns = np.ascontiguousarray(dense(problem.coverage).T, np.float32)
            alone = alone + self.columns.sum(axis=1)
        self.order = np.argsort(-alone / self.lengths)
        self.share = self.budget / self.lengths.sum()
        self.best, self.value, self.seconds, self.started = [], 0, 0, time.perf_counter()

    def __call__(self, bits):
        items = self.order[bits[self.order] > 0]
        used = self.lengths[items].cumsum()
        if len(items) and used[-1] > self.budget:
            if not self.repair:
                return self.budget - used[-1]
            items = items[: used.searchsorted(self.budget, "right")]
        value = self.problem.relevance[items].sum()
        if self.problem.pairwise_relevance:
            value *= len(items) - 1
        if self.pairs is not None:
            value -= self.pairs[items[:, None], items].sum() / 2
        if self.columns is not None:
            value += self.columns[items].max(axis=0, initial=0).sum()
        if value > self.value * (1 + 1e-6):
            self.best, self.value, self.seconds = items, value, time.perf_counter() - self.started
        return value

    def run(self):
        return _checked(self.problem, self.best, self.seconds)


def pyswarms(problem, repair, seed):
    """BinaryPSO, from positions that about fit the budget."""
    np.random.seed(seed)  # noqa: NPY002
    fitness, count = Fitness(problem, repair), PARTICLES
    start = np.random.default_rng(seed).random((count, problem.size)) < fitness.share
    pulls = {"w": 1.0, "c1": 2.0, "c2": 2.0, "k": count, "p": 2}
    with TemporaryDirectory() as folder, chdir(folder):
        swarm = BinaryPSO(count, problem.size, pulls, 1 * start, velocity_clamp=(-6, 6))
    # Its own first velocities would set every other bit.
    swarm.swarm.velocity = np.full(start.shape, np.log(fitness.share))
    fitness.started = time.perf_counter()
    swarm.optimize(lambda rows: -np.array(list(map(fitness, rows))), MOVES, verbose=False)
    return fitness.run()


class _Maximum(base.Fitness):
    weights = (1.0,)


class _Bits(bytearray):
    def __init__(self, bits, values=None):
        super().__init__(bits)
        self.fitness = _Maximum(values or ())


def deap(problem, repair, seed):
    """eaSimple with stock operators, on bytes, which copy much faster than lists."""
    random.seed(seed)
    fitness, toolbox = Fitness(problem, repair), base.Toolbox()
    toolbox.register("evaluate", lambda bits: (fitness(np.frombuffer(bits, np.uint8)),))
    toolbox.register("clone", lambda bits: _Bits(bits, bits.fitness.values))
    toolbox.register("mate", tools.cxTwoPoint)
    toolbox.register("mutate", tools.mutFlipBit, indpb=2 / problem.size)
    toolbox.register("select", tools.selTournament, tournsize=3)
    start = np.random.default_rng(seed).random((POPULATION, problem.size)) < fitness.share
    members = [_Bits(bits.tobytes()) for bits in start]
    algorithms.eaSimple(members, toolbox, 0.6, 0.5, GENERATIONS, verbose=False)
    return fitness.run()


def _pairs(problem):
    return dense(problem.redundancy) * (1 - np.eye(problem.size))


def _rescaled(problem):
    """Both libraries refuse a budget above the number of items. Powers of two round nothing."""
    scale = 2 ** np.ceil(np.log2(max(1, (problem.budget[0] + 1) / problem.size)))
    return problem.lengths[0] / scale, problem.budget[0] / scale


def _checked(problem, selected, seconds):
    if (violation := problem.violation(selected)) is not None:
        raise RuntimeError(f"a peer's selection is not feasible: {violation}")
    return Run(problem.value(selected), seconds)
