"""Filling a context window: optsum beside top-k truncation and pyversity's MMR.

    pip install pyversity 'optsum[embeddings]'
    python experiments/context.py CORPORA

Each document is cut into chunks, and the chunks nearest the query are retrieved by embedding. Every
method gets those chunks, scores and vectors, and the same budget. The score is how much of the
reference answers the context holds. No language model reads it.
"""

import argparse
from collections import defaultdict
from functools import cache
from statistics import fmean

import numpy as np
from folders import add_corpora
from problems import print_table
from pyversity import diversify

import optsum
from optsum.objectives.embeddings import load_encoder
from optsum.studies.corpora.corpus import document_groups, read_corpus
from optsum.studies.scoring.rouge import Rouge
from optsum.studies.scoring.statistics import paired_test
from optsum.text.analysis import analyze

MODEL = "Xenova/all-MiniLM-L6-v2"
NAMES = ("squality", "qmsum")
CHUNK_WORDS = 50
RETRIEVED = 40
BASELINE = "top-k truncation"


@cache
def index(documents: tuple[str, ...]) -> tuple[list[str], np.ndarray]:
    """Runs of whole sentences, each of at least `CHUNK_WORDS` words, and their vectors."""
    chunks = [""]
    for sentence in analyze(documents).texts:
        if len(chunks[-1].split()) >= CHUNK_WORDS:
            chunks.append("")
        chunks[-1] = f"{chunks[-1]} {sentence}".lstrip()
    return chunks, load_encoder(MODEL).encode(chunks)


def fill(chunks: list[str], order, words: int) -> str:
    """Chunks in the given order, passing over each that no longer fits."""
    kept = []
    for chunk in (chunks[at] for at in order):
        if len(chunk.split()) <= words:
            words -= len(chunk.split())
            kept.append(chunk)
    return "\n\n".join(kept)


def contexts(topic, words: int) -> dict[str, str]:
    chunks, vectors = index(tuple(topic.texts))
    scores = vectors @ load_encoder(MODEL).encode([topic.query])[0]
    best = np.argsort(-scores)[:RETRIEVED]
    chunks, vectors, scores = [chunks[at] for at in best], vectors[best], scores[best]
    found = {BASELINE: fill(chunks, range(len(chunks)), words)}
    for diversity in (0.2, 0.5):
        order = diversify(vectors, scores, len(chunks), "mmr", diversity).indices
        found[f"pyversity MMR, diversity {diversity}"] = fill(chunks, order, words)
    given = {
        "query": {"query": topic.query},
        "scores": {"relevance": scores},
        "scores and vectors": {"relevance": scores, "embeddings": vectors},
        "query and scores": {"query": topic.query, "relevance": scores},
        "query, scores, vectors": {
            "query": topic.query,
            "relevance": scores,
            "embeddings": vectors,
        },
    }
    for name, settings in given.items():
        summary = optsum.summarize(chunks, split=False, words=words, **settings)
        found[f"optsum: {name}"] = summary.text
    return found


def cells(topics: list, words: int) -> dict[str, list[str]]:
    """Each method's ROUGE-1 and ROUGE-2 recall, starred where it differs from the baseline's."""
    recalls = defaultdict(lambda: defaultdict(list))
    for topic in topics:
        rouge = Rouge(topic.references)
        for name, context in contexts(topic, words).items():
            for metric in ("rouge1", "rouge2"):
                recalls[name][metric].append(100 * rouge.score(context, metric).recall)

    def cell(name, metric):
        own, baseline = recalls[name][metric], recalls[BASELINE][metric]
        differs = paired_test(own, baseline, groups=document_groups(topics)).p_value < 0.05
        return f"{fmean(own):.1f}" + "\\*" * differs

    return {name: [cell(name, metric) for metric in recalls[name]] for name in recalls}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_corpora(parser, NAMES)
    parser.add_argument("--words", type=int, default=400)
    arguments = parser.parse_args()

    tables = [
        cells(list(read_corpus(arguments.corpora / f"{name}.jsonl")), arguments.words)
        for name in NAMES
    ]
    print_table(
        ["method", *(f"{name} ROUGE-{size}" for name in NAMES for size in (1, 2))],
        ([name, *(cell for table in tables for cell in table[name])] for name in tables[0]),
    )


if __name__ == "__main__":
    main()
