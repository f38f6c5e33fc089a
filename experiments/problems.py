"""Real problems from the corpora, in a part to tune on and a part that is held out."""

import argparse
import json
from hashlib import sha256
from itertools import cycle, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
from folders import add_corpora

from optsum import Prepared, Problem, Settings
from optsum.solvers.presolve import decided_items

NAMES = ("multinews", "squality", "pubmed", "qmsum", "klexikon_de", "opinosis", "billsum")
OBJECTIVES = ("coverage", "pairwise", "mcmr", "facility")
PARTS = ("tuning", "held-out")


class Case(NamedTuple):
    name: str
    problem: Problem
    documents: list[str]
    words: int


def real_problems(objective, sentences, words, count, part, corpora):
    """Return up to `count` cases, taking the corpora in turn and the budgets in turn.

    `sentences` is the least and the most eligible sentences, and `words` lists the budgets.
    """
    streams = [_texts(Path(corpora) / f"{name}.jsonl", sentences, part) for name in NAMES]
    texts = (text for turn in zip_longest(*streams) for text in turn if text is not None)
    cases = []
    for (name, prepared), budget in zip(islice(texts, count), cycle(words), strict=False):
        problem = prepared.task(Settings(objective=objective, words=budget)).problem
        cases.append(Case(name, problem, [each.text for each in prepared.documents], budget))
    return cases


def open_items(problem):
    """Count the sentences that a selector has to decide on."""
    return len(decided_items(problem)[1])


def arguments(description, count=None, names=NAMES, *, generated=False):
    """Return a parser with the options that every experiment on these problems has."""
    parser = argparse.ArgumentParser(description=description)
    add_corpora(parser, names, generated=generated)
    if count is not None:
        parser.add_argument("--part", choices=PARTS, default="held-out")
        parser.add_argument("--count", type=int, default=count, help="problems a row")
    return parser


def print_table(header, rows):
    """Print a Markdown table, each row as soon as it is known."""
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def geometric_mean(values):
    return float(np.exp(np.mean(np.log(values))))


def _texts(path, sentences, part):
    least, most = sentences
    seen = set()
    with path.open(encoding="utf-8") as lines:
        for topic in map(json.loads, lines):
            # Topics that share their documents count once, and so fall in one part.
            text = "\n".join(topic["documents"])
            key = sha256(text.encode()).digest()
            if key in seen or PARTS[key[0] % 2] != part or len(text.split()) < 3 * least:
                continue
            seen.add(key)
            prepared = Prepared(topic["documents"])
            if len(prepared.text(Settings())) < least:
                continue
            if least <= open_items(prepared.task(Settings(words=100)).problem) <= most:
                yield f"{path.stem}/{topic['id']}", prepared
