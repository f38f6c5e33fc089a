"""Does training beat the default on unseen documents? ROUGE-2 recall, in folds by document.

    python experiments/training.py CORPORA [--topics 40] [--folds 3] [--learners crf trees]

Each learner is fitted and tested on each corpus apart. The default's weights were fitted to these
same corpora, which favours it.
"""

import argparse

import numpy as np
from folders import add_corpora
from problems import print_table
from references import CAPS
from scorers import EVALUATIONS, sample

import optsum
from optsum.studies.train.learners import LEARNERS


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_corpora(parser, CAPS)
    parser.add_argument("--names", nargs="+", choices=CAPS, default=list(CAPS))
    parser.add_argument("--learners", nargs="+", choices=LEARNERS, default=list(LEARNERS))
    parser.add_argument("--topics", type=int, default=9, help="the most from each corpus")
    parser.add_argument("--folds", type=int, default=3)
    given = parser.parse_args()
    corpora = {name: sample(given.corpora, name, given.topics) for name in given.names}

    def train(name, learner):
        options = {"folds": given.folds, "workers": 1, "evaluations": EVALUATIONS, **CAPS[name]}
        return optsum.train([case.topic for case in corpora[name]], learner=learner, **options)

    def rows():
        for learner in given.learners:
            runs = [train(name, learner) for name in corpora]
            if learner == given.learners[0]:
                scores = [100 * run[0].score for run in runs]
                yield ["the default", *(f"{each:.1f}" for each in [*scores, np.mean(scores)])]
            mean = 100 * np.mean([run.test.difference for run in runs])
            yield [f"`{learner}`", *(gain(run.test) for run in runs), f"{mean:+.1f}"]

    print("Topics:", ", ".join(f"{name} {len(cases)}" for name, cases in corpora.items()))
    print_table(["learner", *corpora, "mean"], rows())


def gain(test):
    """In points, with a star where p is under 0.05."""
    return f"{100 * test.difference:+.1f}{'*' if test.p_value < 0.05 else ''}"


if __name__ == "__main__":
    main()
