"""The whole front of 200 sentences, against closing its corners with HiGHS.

    python experiments/speed_front.py CORPORA

HiGHS solves one integer program for each point: the most benefit, with less redundancy than the
point before. It gets the better of two linearizations, and `--time-limit` seconds for each.
"""

import time

import highspy
import numpy as np
from problems import arguments, open_items, print_table, real_problems

import optsum
from optsum.problem.matrices import block
from optsum.solvers.kernels.model import reduce
from optsum.solvers.linear.formulation import formulate
from optsum.solvers.linear.pairs import LINEARIZATIONS
from optsum.studies.front.study import text_tradeoff

SENTENCES = 180, 220
STEP = 1e-4  # Of the largest redundancy. A smaller step would drown in HiGHS's tolerances.


def highs_model(tradeoff, linearization):
    """Return the model, whose last row caps the redundancy, and its problem's reduction."""
    reduction = reduce(tradeoff.problem)
    program, model = formulate(reduction, "per-pair")[0], reduction.model
    pairs = block(tradeoff.redundancy, reduction.items, reduction.items)
    np.fill_diagonal(pairs, 0)
    first = len(program.objective)
    LINEARIZATIONS[linearization](program, pairs, model.lengths[:1], model.budget[:1])
    columns = np.arange(first, len(program.objective))
    program.add_rows(np.inf, (0, columns, -program.objective[first:]))
    program.objective[first:] = 0
    highs, matrix = highspy.Highs(), program.matrix()
    for name, value in {"output_flag": False, "mip_rel_gap": 1e-6, "threads": 1}.items():
        highs.setOptionValue(name, value)
    highs.addVars(len(program.lower), program.lower, program.upper)
    highs.changeColsCost(len(program.lower), np.arange(len(program.lower)), -program.objective)
    highs.changeColsIntegrality(program.size, np.arange(program.size), np.ones(program.size, "u1"))
    rows, floors = len(program.caps), np.full(len(program.caps), -np.inf)
    highs.addRows(
        rows, floors, program.caps, matrix.nnz, matrix.indptr, matrix.indices, matrix.data
    )
    return highs, reduction


def highs_front(tradeoff, linearization, time_limit):
    """Return whether it finished, the points found, and the seconds taken."""
    started, points = time.perf_counter(), []
    highs, reduction = highs_model(tradeoff, linearization)
    while (left := time_limit - (time.perf_counter() - started)) > 0:
        highs.setOptionValue("time_limit", left)
        highs.run()
        if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            break
        chosen = np.array(highs.getSolution().col_value[: len(reduction.items)]) > 0.5
        points.append(tradeoff.point(reduction.expand(chosen)))
        if (cap := points[-1].redundancy - STEP * points[0].redundancy) <= 0:
            return True, points, time.perf_counter() - started
        highs.changeRowBounds(highs.getNumRow() - 1, -np.inf, cap)
    return False, points, time.perf_counter() - started


def rows(options):
    for objective in ("coverage", "pairwise"):
        cases = real_problems(
            objective, SENTENCES, [options.words], options.count, options.part, options.corpora
        )
        for case in cases:
            settings = {"objective": objective, "words": options.words}
            optsum.front(case.documents, **settings, effort=0.01)  # Loads the kernels.
            started = time.perf_counter()
            front = optsum.front(case.documents, **settings)
            own = time.perf_counter() - started
            task = optsum.Prepared(case.documents).task(optsum.Settings(**settings))
            tries = [
                highs_front(text_tradeoff(task), form, options.time_limit)
                for form in ("glover", "per-pair")
            ]
            done, points, seconds = max(tries, key=lambda t: (t[0], -t[2] if t[0] else len(t[1])))
            agree = all(np.isclose(front.column("benefit"), each.benefit).any() for each in points)
            over = "" if done else "over "
            yield (
                f"`{objective}`",
                open_items(case.problem),
                f"{len(front)}, {'proved' if front.complete else f'gap {front.gap:.1%}'}",
                f"{own:.2f} s",
                f"{over}{seconds:.1f} s, {len(points)} points",
                f"{over}{seconds / own:.0f}",
                "yes" if agree else "NO",
            )


if __name__ == "__main__":
    parser = arguments(__doc__, count=2, generated=True)
    parser.add_argument("--time-limit", type=float, default=10, help="seconds for each HiGHS front")
    parser.add_argument("--words", type=int, default=100)
    header = "objective", "sentences", "points", "optsum", "HiGHS", "times as fast", "agree"
    print_table(header, rows(parser.parse_args()))
