"""Time `sweep()` against a separate `summarize()` call at each budget, on one core and on all."""

import os
import time
from functools import partial
from itertools import islice

import numpy as np
from problems import NAMES, arguments, geometric_mean, print_table

import optsum
from optsum.studies.corpora.corpus import read_corpus

CORPORA = (*NAMES, "cnndm")
BUDGETS = range(50, 401, 25)


def fastest(work, repeats=3):
    """Return the least time of a few runs, and what the work returns."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return min(times), result


def measure(documents, objective):
    """Return the seconds of separate calls, of the sweep on one core, and of the default sweep."""
    summarize = partial(optsum.summarize, documents, objective=objective)
    sweep = partial(optsum.sweep, documents, objective=objective, words=BUDGETS)
    apart, summaries = fastest(lambda: [summarize(words=each) for each in BUDGETS])
    alone, _ = fastest(partial(sweep, workers=1))
    shared, rows = fastest(sweep)
    for summary, row in zip(summaries, rows, strict=True):
        if row.proved and summary.result.status == "optimal":
            assert abs(row.value - summary.result.value) <= 2e-6 * abs(row.value)
    return apart, alone, shared


def line(name, times):
    apart, alone, shared = np.transpose(times)
    means = (f"{1000 * each.mean():.0f}" for each in (apart, alone, shared))
    return name, *means, *(f"{geometric_mean(apart / each):.1f}" for each in (alone, shared))


def lines(options):
    every = []
    for name in CORPORA:
        topics = read_corpus(options.corpora / f"{name}.jsonl")
        texts = dict.fromkeys(tuple(topic.texts) for topic in topics)
        part = islice(texts, options.part == "held-out", 2 * options.count, 2)
        times = [measure(documents, options.objective) for documents in part]
        every += times
        yield line(name, times)
    yield line("all", every)


def main():
    parser = arguments(__doc__, count=8, names=CORPORA, generated=True)
    parser.add_argument("--objective", default="coverage")
    cores = f"{os.cpu_count()} cores"
    times = ["separate calls, ms", "sweep on 1 core, ms", f"on {cores}, ms"]
    header = ["corpus", *times, "times as fast on 1 core", f"on {cores}"]
    print_table(header, lines(parser.parse_args()))


if __name__ == "__main__":
    main()
