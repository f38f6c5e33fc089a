"""Scoring or selection? Every scorer under top-k, MMR and exact selection, by ROUGE-2 recall.

    python experiments/scorers.py CORPORA [--topics 1000] [--embeddings Xenova/all-MiniLM-L6-v2]

Every cell has the same eligible sentences and constraints, and the topic's query if it has one.

top-k     fills the budget in order of score.
MMR       does so by 0.7 * score - 0.3 * the largest similarity to a sentence already chosen.
exact     solves the objective `pairwise`, over the same scores and similarity.
coverage  solves the default objective, with the scores as its relevance term.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from problems import CORPORA, print_table
from references import CAPS, cases

from optsum import Mmr, Prepared, solve
from optsum.objectives.scorers import SCORERS, score
from optsum.objectives.similarity import blend
from optsum.studies.scoring.rouge import Rouge
from optsum.summary.finishing import finish

SELECTIONS = ("top-k", "MMR", "exact", "coverage")
EVALUATIONS = 1_000_000  # A few long texts would otherwise take most of the time.


def topic_recalls(case, names, embeddings):
    """The recall, and whether it is proved, of the default and of each scorer and selection."""
    prepared = Prepared(case.topic.texts)
    features = prepared.features(case.settings)
    rouge = Rouge(case.topic.references, language=features.text.language)
    similarity = blend(features.spaces(0.5, 0))
    summaries = {("default", "coverage"): prepared.summarize(case.settings)}
    for name in names:
        scores = score(name, replace(features, embeddings=embeddings))
        scored = case.settings.replace(relevance=scores, evaluations=EVALUATIONS)
        task = prepared.task(scored.replace(objective="pairwise"))
        # The constant changes no ranking. It keeps the value above the empty selection's, which
        # `solve` would otherwise return.
        ranked = task.problem.replace(relevance=scores + len(scores), redundancy=similarity)
        summaries[name, "top-k"] = task.summary(solve(ranked, Mmr(trade_off=1)))
        summaries[name, "MMR"] = task.summary(solve(ranked, Mmr()))
        summaries[name, "exact"] = finish(task)
        summaries[name, "coverage"] = prepared.summarize(scored)
    return {
        key: (100 * rouge.score(summary.text).recall, summary.result.status == "optimal")
        for key, summary in summaries.items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", nargs="?", type=Path, default=CORPORA)
    parser.add_argument("--topics", type=int, default=20, help="the most from each corpus")
    parser.add_argument("--embeddings", help="a model, to add the scorer `embedding`")
    parser.add_argument("--scorers", nargs="+", help="names or blends, in place of all")
    given = parser.parse_args()
    names = given.scorers or [name for name in SCORERS if name not in ("query", "embedding")]
    names += ["embedding"] * bool(given.embeddings)

    cells = defaultdict(list)  # For each corpus: the mean recall, and the share proved.
    for corpus in CAPS:
        topics = cases(given.corpora, [corpus])
        sample = topics[:: max(1, len(topics) // given.topics)][: given.topics]
        rows = [topic_recalls(case, names, given.embeddings) for case in sample]
        for key in rows[0]:
            cells[key].append(np.mean([row[key] for row in rows], axis=0))

    def mean(name, selection):
        return f"{np.mean(cells[name, selection], axis=0)[0]:.2f}"

    def by_corpus(name, selection):
        return [f"{recall:.1f}" for recall, _ in cells[name, selection]]

    print(f"The mean over corpora. The default scores {mean('default', 'coverage')}.")
    print_table(
        ["scorer", *SELECTIONS],
        ([f"`{name}`", *(mean(name, each) for each in SELECTIONS)] for name in names),
    )
    proved = np.mean([cells[name, "exact"] for name in names], axis=(0, 1))[1]
    print(f"\nExact selection, by corpus. {proved:.0%} of these summaries are proved optimal.")
    rows = [[f"`{name}`", *by_corpus(name, "exact")] for name in names]
    print_table(["scorer", *CAPS], [*rows, ["default", *by_corpus("default", "coverage")]])


if __name__ == "__main__":
    main()
