"""Does training beat the default on unseen documents? ROUGE-2 recall, five folds by document.

    python experiments/training.py CORPORA

The shipped default was fitted to these same corpora, test documents included, which favours it.
A user's corpus is new to it. So the second table fits a default without the corpus, and trains
from that: nothing on either side has seen the documents that are scored.
"""

import argparse
from pathlib import Path

import numpy as np
from problems import CORPORA, print_table
from references import CAPS, FOLDS, cases, examples, fit_from_scratch

import optsum
from optsum.studies.corpora.corpus import document_groups
from optsum.studies.scoring.rouge import Rouge
from optsum.studies.scoring.statistics import paired_test
from optsum.studies.train.learners import LEARNERS, concept_example, fit_concepts


def gain(test):
    return f"{100 * test.difference:+.2f} (p {test.p_value:.3f})"


def against_shipped(folder, name, learners, objective):
    path, settings = folder / f"{name}.jsonl", {"objective": objective, **CAPS[name]}
    runs = [optsum.train(path, learner=each, workers=1, **settings) for each in learners]
    return [name, f"{100 * runs[0][0].score:.2f}", *(gain(run.test) for run in runs)]


def as_new_corpus(name, pairs):
    own = [case for case, _ in pairs if case.corpus == name]
    default = fit_from_scratch([pair for pair in pairs if pair[0].corpus != name])
    lessons = [(case.fold, each) for case in own if (each := lesson(case))]
    trained = [
        fit_concepts([each for its, each in lessons if its != fold], default)
        for fold in range(FOLDS)
    ]
    before, after = np.transpose([recalls(case, default, trained[case.fold]) for case in own])
    test = paired_test(after, before, groups=document_groups(case.topic for case in own))
    return [name, f"{100 * before.mean():.2f}", gain(test)]


def lesson(case):
    features = optsum.Prepared(case.topic.texts).features(case.settings)
    return concept_example(features, case.topic.references)


def recalls(case, *models):
    prepared = optsum.Prepared(case.topic.texts)
    rouge = Rouge(case.topic.references, language=prepared.text(case.settings).language)
    summaries = (prepared.summarize(case.settings.replace(model=model)) for model in models)
    return [rouge.score(summary.text).recall for summary in summaries]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", nargs="?", type=Path, default=CORPORA)
    parser.add_argument("--names", nargs="+", choices=CAPS, default=list(CAPS))
    parser.add_argument("--learners", nargs="+", choices=LEARNERS, default=["concepts"])
    parser.add_argument("--objective", default="coverage")
    given = parser.parse_args()
    print_table(
        ["corpus", "shipped default", *given.learners],
        (against_shipped(given.corpora, n, given.learners, given.objective) for n in given.names),
    )
    if "concepts" in given.learners:
        pairs = examples(cases(given.corpora))
        print_table(
            ["corpus", "default fitted without it", "concepts"],
            (as_new_corpus(name, pairs) for name in given.names),
        )


if __name__ == "__main__":
    main()
