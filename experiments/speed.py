"""Every headline figure of docs/benchmarks.md, in about five minutes.

    python experiments/speed.py [CORPORA] [--only long] [--instance FILE]

Inputs longer than the corpora go through them again with the longer words respelled, so that every
sentence is new and the vocabulary keeps growing.
"""

import json
import multiprocessing
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from itertools import count
from pathlib import Path

import numpy as np
from problems import arguments, print_table

import optsum

HERE = Path(__file__).resolve().parent
ENGLISH = ("multinews", "pubmed", "cnndm", "squality", "billsum", "qmsum", "opinosis")
HEADER = ["work", "items", "time", "of it search", "peak memory", "proof"]


def texts_of(corpora, names):
    texts = {}
    for name in names:
        with (corpora / f"{name}.jsonl").open(encoding="utf-8") as lines:
            texts |= {text: None for line in lines for text in json.loads(line)["documents"]}
    return list(texts)


def documents(corpora, names, words):
    """Return distinct documents with about this many words between them."""
    texts, taken = texts_of(corpora, names), []
    for turn, text in ((turn, text) for turn in count() for text in texts):
        taken.append(re.sub(r"(?<=\b\w{3})(?=\w{3})", "x" * turn, text))
        if (words := words - len(text.split())) <= 0:
            break
    return taken


def measure(call, given, settings):
    """Time one call, or the second if it is brief: the first also loads or compiles kernels."""
    for _ in range(2):
        started = time.perf_counter()
        answer = call(given, **settings)
        if (seconds := time.perf_counter() - started) > 12:
            break
    result, problem = getattr(answer, "result", answer), getattr(answer, "problem", given)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    proof = "optimal" if result.status == "optimal" else f"gap {result.gap:.2%}"
    times = (f"{each:.2f} s" for each in (seconds, result.seconds))
    return f"{problem.size:,}", *times, f"{peak:,.0f} MB", proof


def row(name, given, **settings):
    """Measure in a process of its own, so that the peak memory is this call's."""
    call = optsum.solve if isinstance(given, optsum.Problem) else optsum.summarize
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return name, *pool.apply(measure, (call, given, settings))


def long_rows(options):
    for name in ("multinews", "pubmed", "squality", "qmsum"):
        texts = documents(options.corpora, [name], 30_000)
        yield row(f"6,000 words of 30,000, {name}", texts, words=6000)


def large_rows(options):
    for words in (20_000, 200_000, 2_000_000):
        yield row(f"250 words of {words:,}", documents(options.corpora, ENGLISH, words), words=250)


def mcmr_rows(options):
    articles = texts_of(options.corpora, ["multinews"])
    for first in range(0, 200, 50):
        texts = articles[first : first + 25]
        yield row("`mcmr`, 250 words of 25 articles", texts, objective="mcmr", words=250)


def short_item_rows(options):
    for seed in range(2):
        drawn = optsum.generate_problem(100, "mcmr", budget=300, seed=seed)
        problem = drawn.replace(pairwise_relevance=False, redundancy=0.4 * drawn.redundancy)
        yield row("relevance less redundancy, many short items", problem)
    for path in options.instance:
        yield row(path.name, optsum.read_instance(path).problem)


def similarity_rows(options):
    texts = documents(options.corpora, ENGLISH, 400_000)
    for name in ("pairwise", "mcmr", "facility"):
        yield row(f"`{name}`, 250 words of 400,000", texts, objective=name, words=250)


def vector_rows(options):
    rng, size = np.random.default_rng(0), 10_000
    vectors = rng.normal(0.3, 1, (size, 768)) + rng.normal(size=(50, 768))[np.arange(size) % 50]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    words, scores = (
        " ".join(documents(options.corpora, ENGLISH, 60 * size)).split(),
        rng.random(size),
    )
    chunks = [" ".join(words[60 * chunk : 60 * chunk + 60]) for chunk in range(size)]
    name, given = "10,000 chunks of 768 dimensions, `time_limit=1`", {"time_limit": 1}
    yield row(name, chunks, split=False, words=6000, relevance=scores, embeddings=vectors, **given)
    pairs = optsum.Factors(0.3 * vectors)
    problem = optsum.Problem(np.full(size, 60), 6000, relevance=scores, redundancy=pairs)
    yield row(f"{name}, every pair penalized", problem, **given)


def first_rows(options):
    """Run a copy of the package that has no compiled kernels."""
    with tempfile.TemporaryDirectory() as folder:
        kernels = shutil.ignore_patterns("*.nb[ic]")
        shutil.copytree(Path(optsum.__file__).parent, Path(folder) / "optsum", ignore=kernels)
        command = [sys.executable, "-m", "optsum", "summarize", HERE.parent / "instances/flood"]
        environment = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
        for name in ("the very first `optsum summarize`", "the second"):
            started = time.perf_counter()
            subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=True)
            yield name, "", f"{time.perf_counter() - started:.2f} s", "", "", ""


SCRIPTS = {"sumy": ["speed_summarize.py"], "proofs": ["speed_exact.py", "--only", "coverage"]}
ROWS = {
    "long": long_rows,
    "large": large_rows,
    "mcmr": mcmr_rows,
    "short-items": short_item_rows,
    "similarity": similarity_rows,
    "vectors": vector_rows,
    "first": first_rows,
}

if __name__ == "__main__":
    parser = arguments(__doc__, names=(*ENGLISH, "klexikon_de"), generated=True)
    parser.add_argument("--only", choices=[*SCRIPTS, *ROWS], nargs="+", default=[*SCRIPTS, *ROWS])
    parser.add_argument("--instance", type=Path, nargs="+", default=[], help="more short items")
    options = parser.parse_args()
    if "sumy" in options.only and find_spec("sumy") is None:
        print("To compare with sumy: pip install sumy")
        options.only.remove("sumy")
    for script, *more in (SCRIPTS[name] for name in options.only if name in SCRIPTS):
        subprocess.run([sys.executable, HERE / script, options.corpora, *more], check=True)
    parts = [ROWS[name] for name in options.only if name in ROWS]
    print_table(HEADER, (each for part in parts for each in part(options)))
