"""How far each heuristic, with default settings, ends from the proved optimum.

    python experiments/heuristics.py

The problems have 150 to 350 sentences and 100 to 220 words. Each has a seed of its own. Where `bnb`
proves no optimum in time, the problem is left out and the first column says so.
"""

import numpy as np
from problems import OBJECTIVES, arguments, print_table, real_problems

import optsum
from optsum.config import parse_selector
from optsum.problem import relative_gap

SENTENCES, WORDS = (150, 350), (100, 150, 220)
SELECTORS = ("tabu", "pso", "ga", "de", "anneal", "greedy", "mmr")


def rows(options):
    selectors, everything = [parse_selector(name) for name in options.selectors], []
    for objective in OBJECTIVES:
        cases = real_problems(
            objective, SENTENCES, WORDS, options.count, options.part, options.corpora
        )
        gaps = []
        for seed, case in enumerate(cases):
            best = optsum.solve(case.problem, time_limit=options.time_limit)
            if best.status == "optimal":
                values = [optsum.solve(case.problem, each, seed=seed).value for each in selectors]
                gaps.append([relative_gap(value, best.value) for value in values])
        everything += gaps
        yield f"`{objective}`, {len(gaps)} of {len(cases)} proved", *cells(gaps)
    yield f"all {len(everything)}", *cells(everything)


def cells(gaps):
    return [f"{each.mean():.3%} ({each.max():.2%})" for each in np.clip(gaps, 0, None).T]


if __name__ == "__main__":
    parser = arguments(__doc__, count=12)
    parser.add_argument("--selectors", nargs="+", default=SELECTORS, help="such as pso:rule=paper")
    parser.add_argument("--time-limit", type=float, default=10, help="seconds for each proof")
    options = parser.parse_args()
    print_table(["mean gap (worst)", *(f"`{name}`" for name in options.selectors)], rows(options))
