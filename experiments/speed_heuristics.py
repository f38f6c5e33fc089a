"""`greedy` against apricot and submodlib, `pso` against pyswarms, and `ga` against DEAP's eaSimple.

    python -m venv .venv-peers
    .venv-peers/bin/pip install -e . apricot-select submodlib-py pyswarms
    OMP_NUM_THREADS=1 .venv-peers/bin/python experiments/speed_heuristics.py

The peers know one budget and no other constraint, so both sides get the eligible sentences without
their conflicts and requirements. A ratio is the peer's time over ours: the geometric mean, and the
worst case in brackets. One-time compilation is left out on both sides.

Greedy: each side goes from its own arrays to a selection, and its fastest of a few runs counts.
apricot cannot pose `pairwise`, and neither peer `mcmr`.

Populations: the peer runs with a repair and with a penalty, and the better final value counts. Its
time is when it first reached that value, not when it stopped. Ours runs until it has that value.
"""

import time

import numpy as np
import peers
from problems import OBJECTIVES, arguments, geometric_mean, print_table, real_problems

import optsum
from optsum.problem import matrices, relative_gap
from optsum.solvers.presolve import decided_items

SENTENCES, WORDS = (150, 350), (100, 150, 220)
REPEATS = 7
TIME_LIMIT = 5  # Charged in full if the peer's value is not reached.
TIE = 1e-9


def plain(problem):
    """Return a problem's eligible items under its budget alone."""
    items, terms = decided_items(problem)[1], {}
    if problem.redundancy is not None:
        terms["redundancy"] = matrices.block(problem.redundancy, items, items)
    if problem.coverage is not None:
        terms["coverage"] = problem.coverage[:, items]
    return optsum.Problem(
        problem.lengths[0, items],
        problem.budget[0],
        relevance=problem.relevance[items],
        pairwise_relevance=problem.pairwise_relevance,
        **terms,
    )


def greedy(problem):
    started = time.perf_counter()
    result = optsum.solve(problem.replace(), "greedy")  # Checking the arrays counts too.
    return peers.Run(result.value, time.perf_counter() - started)


def fastest(run, problem, repeats=REPEATS):
    return min((run(problem) for _ in range(repeats)), key=lambda each: each.seconds)


def greedy_row(objective, problems):
    ours = [fastest(greedy, problem) for problem in problems]
    theirs = {"submodlib": [fastest(peers.submodlib, problem) for problem in problems]}
    if objective != "pairwise":
        theirs["apricot"] = [fastest(peers.apricot, problem, 1) for problem in problems]
    values, seconds = np.array(list(theirs.values())).T
    as_good = sum(
        run.value >= best * (1 - TIE) for run, best in zip(ours, values.max(axis=1), strict=True)
    )
    times = [milliseconds(theirs.get(name)) for name in ("submodlib", "apricot")]
    ratios = seconds.min(axis=1) / [run.seconds for run in ours]
    return f"`{objective}`", milliseconds(ours), *times, ratio(ratios), f"{as_good} of {len(ours)}"


def time_to_reach(problem, name, value, seed):
    target = value * (1 - TIE)
    result = optsum.solve(
        problem,
        name,
        seed=seed,
        time_limit=TIME_LIMIT,
        callback=lambda now: now.value is not None and now.value >= target,
    )
    reached = (step.seconds for step in result.history if step.value >= target)
    return peers.Run(result.value, next(reached, TIME_LIMIT))


def population_rows(name, peer, problems):
    everything = []
    for objective, group in problems.items():
        ours, theirs, gaps = [], [], []
        for seed, problem in enumerate(group):
            theirs.append(max(peer(problem, repair, seed) for repair in (True, False)))
            ours.append(time_to_reach(problem, name, theirs[-1].value, seed))
            gaps.append(relative_gap(theirs[-1].value, optsum.solve(problem, "tabu").value))
        ratios = [other.seconds / one.seconds for one, other in zip(ours, theirs, strict=True)]
        everything += ratios
        times = milliseconds(ours), milliseconds(theirs)
        yield f"`{objective}`", *times, ratio(ratios), f"{np.mean(gaps):.1%}"
    yield "all", "", "", ratio(everything), ""


def milliseconds(runs):
    return f"{1000 * geometric_mean([run.seconds for run in runs]):.2f}" if runs else ""


def ratio(ratios):
    return f"{geometric_mean(ratios):.1f}x ({min(ratios):.1f}x)"


def main():
    parser = arguments(__doc__, count=6, generated=True)
    parser.add_argument("--only", choices=("greedy", "pso", "ga"))
    options = parser.parse_args()
    draw = SENTENCES, WORDS, options.count, options.part, options.corpora
    problems = {
        objective: [plain(case.problem) for case in real_problems(objective, *draw)]
        for objective in OBJECTIVES
    }
    if options.only in (None, "greedy"):
        print_table(
            ["objective", "`greedy`, ms", "submodlib", "apricot", "ratio", "value at least theirs"],
            (greedy_row(*entry) for entry in problems.items() if entry[0] != "mcmr"),
        )
    for name, peer in (("pso", peers.pyswarms), ("ga", peers.deap)):
        if options.only in (None, name):
            header = ["objective", f"`{name}`, ms", peer.__name__, "ratio", "its gap to `tabu`"]
            print_table(header, population_rows(name, peer, problems))


if __name__ == "__main__":
    main()
