"""Repeat the MCMR study: branch-and-bound against PSO, GA and greedy, for alpha from 0 to 1.

Each selector does its default amount of work with seed 0, so a run repeats exactly.
"""

import argparse
from itertools import islice
from pathlib import Path

import numpy as np
from problems import CORPORA, print_table
from references import CAPS

import optsum
from optsum.problem import relative_gap
from optsum.studies.corpora.corpus import document_groups, read_corpus
from optsum.studies.parallel import map_ordered
from optsum.studies.scoring.rouge import Rouge
from optsum.studies.scoring.statistics import holm, paired_test
from optsum.studies.topics import summarize_topic

NAMES = ("multinews", "opinosis", "cnndm", "billsum", "pubmed", "klexikon_de", "orangesum_fr")
ALPHAS = (0, 0.25, 0.5, 0.75, 1)
SOLVERS = {
    "bnb": "bnb",
    "pso": "pso",
    "paper's pso": optsum.Pso(rule="paper", repair="random", particles=30, iterations=500),
    "ga": "ga",
    "greedy": "greedy",
}
ROUGE2, SU4, GAP, PROVED = range(4)


def measure(job):
    """Return an array of alphas by solvers by the four measures, for one topic."""
    topic, caps = job
    prepared, rows = optsum.Prepared(topic.texts), []
    for alpha in ALPHAS:
        settings = optsum.Settings(objective="mcmr", alpha=alpha, **caps)
        summaries = [
            summarize_topic(topic, settings.replace(solver=solver), prepared)
            for solver in SOLVERS.values()
        ]
        if any(isinstance(summary, str) for summary in summaries):
            return None
        rouge = Rouge(topic.references, language=summaries[0].language)
        best = max(summary.result.value for summary in summaries)
        rows.append(
            [
                (
                    *(rouge.score(each.text, metric).recall for metric in ("rouge2", "su4")),
                    relative_gap(each.result.value, best),
                    each.result.status == "optimal",
                )
                for each in summaries
            ]
        )
    return 100 * np.array(rows)


def cells(values):
    return [f"{value:.2f}" for value in values]


def print_tests(pairs, groups):
    """`pairs` maps a name to two arrays of topics by measures."""
    columns = []
    for metric in (ROUGE2, SU4):
        tests = [paired_test(a[:, metric], b[:, metric], groups=groups) for a, b in pairs.values()]
        columns.append([f"{t.difference:+.2f} ({t.low:+.2f} to {t.high:+.2f})" for t in tests])
        columns.append([f"{p:.3f}" for p in holm([test.p_value for test in tests])])
    header = ["difference", "ROUGE-2 (95% interval)", "p", "SU4 (95% interval)", "p"]
    print_table(header, zip(pairs, *columns, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="?", type=Path, default=CORPORA)
    parser.add_argument("--count", type=int, default=8, help="topics a corpus")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    listed = [
        (name, topic)
        for name in NAMES
        for topic in islice(read_corpus(options.corpora / f"{name}.jsonl"), options.count)
    ]
    jobs = [(topic, CAPS[name]) for name, topic in listed]
    outputs = zip(listed, map_ordered(measure, jobs, workers=options.workers), strict=True)
    kept = [(name, topic, output) for (name, topic), output in outputs if output is not None]
    names, topics, measures = zip(*kept, strict=True)
    measures, groups = np.array(measures), document_groups(topics)
    exact, by_solver = measures[:, :, 0], measures.mean(axis=1)
    proved = exact[..., PROVED].mean()
    print(f"{len(kept)} of {len(listed)} topics; bnb proved {proved:.1f}% of its runs")

    header = [f"alpha {alpha}" for alpha in ALPHAS]
    means = measures.mean(axis=0)
    print_table(
        ["solver", "% under the best value", *header],
        (
            [solver, *cells([means[:, at, GAP].mean(), *means[:, at, ROUGE2]])]
            for at, solver in enumerate(SOLVERS)
        ),
    )
    print_table(
        ["bnb on", *header],
        ([name, *cells(exact[np.equal(names, name), :, ROUGE2].mean(axis=0))] for name in NAMES),
    )
    others = list(enumerate(SOLVERS))[1:]
    print_tests(
        {f"bnb less {name}": (by_solver[:, 0], by_solver[:, at]) for at, name in others}, groups
    )
    blend = exact[:, ALPHAS.index(0.5)]
    print_tests(
        {"blend less NGD": (blend, exact[:, 0]), "blend less cosine": (blend, exact[:, -1])}, groups
    )


if __name__ == "__main__":
    main()
