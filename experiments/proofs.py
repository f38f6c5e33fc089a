"""How often default settings prove a summary optimal, and how long the search takes.

python experiments/proofs.py
"""

import json

import numpy as np
from problems import arguments, print_table

import optsum

BUDGETS = {"multinews": 220, "squality": 190}


def row(path, words):
    with path.open(encoding="utf-8") as lines:
        summaries = [
            optsum.summarize(topic["documents"], words=words, query=topic.get("query"))
            for topic in map(json.loads, lines)
        ]
    proved = sum(each.result.status == "optimal" for each in summaries)
    within = sum(len(each.text.split()) <= words for each in summaries)
    times = np.percentile([each.result.seconds for each in summaries], [50, 100]) * 1000
    return path.stem, words, len(summaries), proved, within, *(f"{each:.1f} ms" for each in times)


if __name__ == "__main__":
    corpora = arguments(__doc__, names=BUDGETS).parse_args().corpora
    header = ["corpus", "words", "topics", "proved", "within budget", "median search", "longest"]
    print_table(header, (row(corpora / f"{name}.jsonl", words) for name, words in BUDGETS.items()))
