"""Refit the model of how well a sentence stands alone, and test it on each corpus left out.

    python experiments/fit_standing.py CORPORA --write

No one labelled anything: the first sentences of texts, of sections and of reference summaries count
as standing alone, and the other sentences of the same texts as not.
"""

import argparse
from collections.abc import Iterator

import numpy as np
from fit_concepts import write
from folders import add_corpora
from problems import print_table
from references import cases
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from optsum.objectives.reading import standing
from optsum.text.analysis import Text, analyze
from optsum.text.arrays import changes
from optsum.text.rules.eligibility import review
from optsum.text.rules.outline import outline

PROSE = ("multinews", "cnndm", "scisummnet", "klexikon_de", "orangesum_fr", "squality")


def rows(text: Text) -> Iterator[np.ndarray]:
    """For each sentence of running text: whether it opens something, and its signals."""
    fit = review(text).fit
    opens = changes(text.document[fit]) | changes(outline(text).above[fit])
    signals = np.column_stack(list(standing.signals(text).values()))
    yield from np.column_stack([opens, signals[fit]])


def fitted(tables: list[np.ndarray]) -> LogisticRegression:
    """Each corpus counts the same, and within it the openings count as much as the rest."""
    labels = [table[:, 0].astype(int) for table in tables]
    weights = np.concatenate([100 / np.bincount(each)[each] for each in labels])
    model = LogisticRegression(fit_intercept=False, max_iter=500)
    return model.fit(np.vstack(tables)[:, 1:], np.concatenate(labels), weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_corpora(parser, PROSE)
    parser.add_argument("--write", action="store_true", help="replace the package's numbers")
    arguments = parser.parse_args()
    tables = {}
    for name in PROSE:
        topics = [case.topic for case in cases(arguments.corpora, [name])]
        texts = (analyze([*t.documents, *t.references], language=t.language) for t in topics)
        tables[name] = np.array([row for text in texts for row in rows(text)])

    def area(name: str) -> float:
        model = fitted([table for other, table in tables.items() if other != name])
        return roc_auc_score(tables[name][:, 0], model.decision_function(tables[name][:, 1:]))

    print_table(["left out", "area under the ROC curve"], ([name, area(name)] for name in PROSE))
    numbers = fitted(list(tables.values())).coef_[0].round(2).tolist()
    coefficients = dict(zip(standing.COEFFICIENTS, numbers, strict=True))
    print_table(["signal", "fitted"], map(list, coefficients.items()))
    if arguments.write:
        write(standing, coefficients)


if __name__ == "__main__":
    main()
