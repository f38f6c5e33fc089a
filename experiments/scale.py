"""Large inputs, long summaries and the hard case.

    python experiments/scale.py [--only large|hard]

The English corpora hold 680,000 words. Longer inputs go through them again with the longer words
respelled, so that every sentence is new and the vocabulary keeps growing.
"""

import json
import multiprocessing
import re
import resource
import time
from itertools import count

from problems import arguments, open_items, print_table

import optsum
from optsum.solvers.solving import SELECTORS

ENGLISH = ("multinews", "pubmed", "cnndm", "squality", "billsum", "qmsum", "opinosis")
GPT2 = "openai-community/gpt2"
# Corpora, words of input, and settings.
LARGE = [
    (ENGLISH, 200_000, {"words": 250}),
    (ENGLISH, 2_000_000, {"words": 250}),
    (ENGLISH, 100_000, {"words": 2000}),
    (ENGLISH, 2_000_000, {"words": 2000}),
    (ENGLISH, 100_000, {"tokens": 8000, "tokenizer": GPT2}),
    (["squality"], 90_000, {"ratio": 0.2}),
    *((ENGLISH, 400_000, {"words": 250, "objective": name}) for name in ("pairwise", "mcmr")),
    (ENGLISH, 400_000, {"words": 250, "objective": "facility"}),
]
HARD = [("multinews", 23_000), ("pubmed", 33_000), ("qmsum", 23_000)]


def documents(corpora, names, words):
    """Return distinct documents with about this many words between them."""
    texts, taken = {}, []
    for name in names:
        with (corpora / f"{name}.jsonl").open(encoding="utf-8") as lines:
            texts |= {text: None for line in lines for text in json.loads(line)["documents"]}
    for turn, text in ((turn, text) for turn in count() for text in texts):
        taken.append(re.sub(r"(?<=\b\w{3})(?=\w{3})", "x" * turn, text))
        if (words := words - len(text.split())) <= 0:
            break
    return taken


def measure(texts, settings):
    """Run in a process of its own, so that the peak memory is this call's."""
    optsum.summarize(texts[:3], **settings | {"evaluations": 1000})
    started = time.perf_counter()
    summary = optsum.summarize(texts, **settings)
    seconds, result = time.perf_counter() - started, summary.result
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    proof = "optimal" if result.status == "optimal" else f"gap {result.gap:.2%}"
    return f"{summary.problem.size:,}", f"{seconds:.1f} s", f"{peak:,.0f} MB", proof


def large_rows(corpora):
    for names, words, settings in LARGE:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            figures = pool.apply(measure, (documents(corpora, names, words), settings))
        shown = ", ".join(f"{key}={settings[key]}" for key in settings if key != "tokenizer")
        yield f"`{shown}`", f"{words:,}", *figures


def hard_rows(corpora):
    for objective in ("pairwise", "mcmr"):
        for name, words in HARD:
            settings = optsum.Settings(objective=objective, words=250)
            problem = optsum.Prepared(documents(corpora, [name], words)).task(settings).problem
            results = {each: optsum.solve(problem, each, time_limit=10) for each in SELECTORS}
            ours, others = results.pop("bnb"), max(each.value for each in results.values())
            exact = ours, results["ilp"], results["cpsat"]
            gaps = ("no bound" if each.gap is None else f"{each.gap:.1%}" for each in exact)
            values = f"{ours.value:.3f}", f"{others:.3f}"
            yield f"`{objective}`", name, f"{open_items(problem):,}", *values, *gaps


if __name__ == "__main__":
    parser = arguments(__doc__, names=ENGLISH)
    parser.add_argument("--only", choices=("large", "hard"))
    options = parser.parse_args()
    if options.only != "hard":
        header = ["settings", "input words", "sentences", "time", "peak memory", "proof"]
        print_table(header, large_rows(options.corpora))
    if options.only != "large":
        header = ["objective", "text", "eligible sentences", "`bnb` value", "best other value"]
        gaps = (f"`{name}` gap" for name in ("bnb", "ilp", "cpsat"))
        print_table([*header, *gaps], hard_rows(options.corpora))
