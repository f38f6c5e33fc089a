"""Scoring or selection? Every scorer under top-k, MMR and exact selection, by ROUGE-2 recall.

    python experiments/scorers.py CORPORA [--topics 10] [--embeddings Xenova/all-MiniLM-L6-v2]

Every cell has the same eligible sentences and constraints, and the topic's query if it has one.

top-k     fills the budget in order of score.
MMR       does so by 0.7 * score - 0.3 * the largest similarity to a sentence already chosen.
exact     solves the objective `pairwise`, over the same scores and similarity.
coverage  solves the default objective, with the scores as its relevance term.
"""

import argparse
from dataclasses import replace

import numpy as np
from folders import add_corpora
from problems import print_table
from references import CAPS, cases

from optsum import Mmr, Prepared, solve
from optsum.objectives.scorers import SCORERS, score
from optsum.objectives.scorers.vectors import evenly_spaced
from optsum.objectives.similarity import blend
from optsum.objectives.terms import Terms
from optsum.studies.corpora.corpus import document_groups
from optsum.studies.scoring.rouge import Rouge
from optsum.studies.scoring.statistics import paired_test
from optsum.summary.finishing import finish

SELECTIONS = ("top-k", "MMR", "exact", "coverage")
EVALUATIONS = 100_000  # A few long texts would otherwise take most of the time.


def sample(folder, corpus, most):
    """Some of a corpus's topics, from end to end."""
    topics = cases(folder, [corpus])
    return [topics[at] for at in evenly_spaced(len(topics), most)]


def topic_recalls(case, names, embeddings):
    """The default's recall, each scorer's under each selection, and which are proved."""
    prepared = Prepared(case.topic.documents)
    features = replace(prepared.features(case.settings), embeddings=embeddings)
    rouge = Rouge(case.topic.references, language=features.text.language)
    default = 100 * rouge.score(prepared.summarize(case.settings).text).recall
    alike = blend(features.spaces(0.5, 0))
    recalls, proved = [], []
    for name in names:
        scores = score(name, features)
        given = scores if embeddings else name  # Embeddings must not change the similarity too.
        scored = case.settings.replace(relevance=given, evaluations=EVALUATIONS)
        task = prepared.task(scored.replace(objective="pairwise"))
        summaries = [*by_rank(task, scores, alike), finish(task), prepared.summarize(scored)]
        recalls.append([100 * rouge.score(each.text).recall for each in summaries])
        proved.append(summaries[2].result.status == "optimal")
    return default, recalls, proved


def by_rank(task, scores, similarity):
    # The constant changes no ranking. It keeps the value above the empty selection's, which
    # `solve` would otherwise return.
    terms = Terms(scores + len(scores), redundancy=similarity).widened(task.problem.size)
    ranked = task.problem.replace(relevance=terms.relevance, redundancy=terms.redundancy)
    return [task.summary(solve(ranked, selector)) for selector in (Mmr(trade_off=1), Mmr())]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_corpora(parser, CAPS)
    parser.add_argument("--names", nargs="+", choices=CAPS, default=list(CAPS))
    parser.add_argument("--topics", type=int, default=5, help="the most from each corpus")
    parser.add_argument("--embeddings", help="a model, to add the scorer `embedding`")
    parser.add_argument("--scorers", nargs="+", help="names or blends, in place of all")
    given = parser.parse_args()
    names = given.scorers or [name for name in SCORERS if name not in ("query", "embedding")]
    names += ["embedding"] * bool(given.embeddings)
    chosen = [case for name in given.names for case in sample(given.corpora, name, given.topics)]

    outcomes = (topic_recalls(case, names, given.embeddings) for case in chosen)
    default, recalls, proved = map(np.array, zip(*outcomes, strict=True))
    groups = document_groups(case.topic for case in chosen)

    def row(name, own):
        test = paired_test(own[:, -1], default, groups=groups)
        means = (f"{each:.1f}" for each in own.mean(axis=0))
        return [f"`{name}`", *means, f"{test.difference:+.1f} (p {test.p_value:.2f})"]

    print(f"{len(chosen)} topics. The default scores {default.mean():.1f}.")
    print(f"{proved.mean():.0%} of the exact summaries are proved optimal.")
    header = ["scorer", *SELECTIONS, "against the default"]
    print_table(header, map(row, names, recalls.swapaxes(0, 1)))


if __name__ == "__main__":
    main()
