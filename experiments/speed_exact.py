"""Time to a proof: `bnb` against the fastest of HiGHS and CP-SAT, on real problems.

    python experiments/speed_exact.py [--only coverage]

`bnb` is charged all of `solve()`. A peer gets optsum's presolve, its linear model and a warm start
from tabu search, and is timed twice: its own solve call alone, and the whole call with those. An
unproved run is charged the whole limit.
"""

import sys

import numpy as np
from problems import arguments, geometric_mean, print_table, real_problems

import optsum

# Sentences, budgets in words, and the time limit.
WORK = {
    "coverage": ((150, 1500), (60, 100, 150, 200, 250), 8),
    "pairwise": ((50, 350), (100, 140, 180, 220), 4),
    "mcmr": ((50, 350), (100, 140, 180, 220), 4),
    "facility": ((50, 350), (60, 100, 150, 220), 4),
}


def peers(problem):
    yield from (optsum.Ilp(), optsum.CpSat())
    if problem.redundancy is not None:
        yield optsum.Ilp(linearization="rlt")


def peer_proof(problem, peer, limit):
    """Return the back end's own seconds and its result, or None if `limit` of them do not do."""
    set_up = 0.1
    while True:
        search = optsum.Search(problem, time_limit=set_up + limit)
        seconds, result = peer.run(problem, search), search.result("")
        if result.status == "optimal" and seconds < limit:
            return seconds, result
        if seconds >= 0.95 * limit:
            return None
        set_up = max(2 * set_up, 1.2 * (result.seconds - seconds))


def race(problem, limit):
    """Return our seconds, and the fastest peer's alone and whole. Each has to beat the last."""
    runs = [optsum.solve(problem, time_limit=limit)]
    runs += [optsum.solve(problem, time_limit=limit) for _ in range(2 * (runs[0].seconds < 0.1))]
    ours = np.median([run.seconds if run.status == "optimal" else limit for run in runs])
    alone = whole = limit
    for peer in peers(problem):
        if (proof := peer_proof(problem, peer, alone)) is not None:
            alone, whole, optimum = proof[0], min(whole, proof[1].seconds), proof[1].value
            if not runs[0].value * (1 - 2e-6) <= optimum <= runs[0].bound * (1 + 1e-9):
                sys.exit(f"{peer} proves {optimum}, against {runs[0]}")
    return ours, alone, whole


def row(objective, options):
    sentences, words, limit = WORK[objective]
    cases = real_problems(objective, sentences, words, options.count, options.part, options.corpora)
    ours, alone, whole = np.array([race(case.problem, limit) for case in cases]).T
    times = (
        f"{1000 * geometric_mean(side):,.1f} ms, {(side < limit).sum()} proved"
        for side in (ours, alone)
    )
    ratios = (
        f"{geometric_mean(side / ours):.0f}x ({min(side / ours):.0f}x)" for side in (alone, whole)
    )
    return f"`{objective}`", len(cases), *times, *ratios


if __name__ == "__main__":
    parser = arguments(__doc__, count=20, generated=True)
    parser.add_argument("--only", choices=WORK, nargs="+", default=list(WORK))
    options = parser.parse_args()
    header = ["objective", "problems", "`bnb`", "fastest peer alone", "ratio", "to its whole call"]
    print_table(header, (row(objective, options) for objective in options.only))
