"""Fit the answer model of `pack`, and print its numbers or write them into the package.

python experiments/fit_answers.py QUESTIONS [--neural CACHE] [--write]
"""

import re
from collections import Counter
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np
from questions import cached_models, parser, plain, read_questions
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from optsum.objectives.answers import coefficients
from optsum.objectives.answers.coefficients import COEFFICIENTS, OPINIONS, PRESENCE
from optsum.objectives.answers.matching import Matches
from optsum.objectives.answers.model import estimate, weighted
from optsum.objectives.answers.opinions import opinion_signals
from optsum.objectives.answers.passages import passages
from optsum.objectives.answers.reranking import Shortlist, reranked
from optsum.objectives.answers.signals import Evidence
from optsum.text.analysis import analyze

PENALTY = 1e-3  # On the squares of the coefficients.
REWORDED = 0.7  # The share of a query's words that are hidden, to stand for other wording.


@cache
def analyzed(documents):
    return analyze(documents)


def text_of(question):
    return analyzed(tuple(question.documents))


@cache
def needed(question):
    """Groups of sentences: a context needs one of each."""
    record, text = question.record, text_of(question)
    sentences = list(map(plain, text.texts))
    whole = "".join(each[:-1] for each in sentences) + " "
    ends = np.cumsum([len(each) - 1 for each in sentences])
    gold = np.isin(text.document, record.get("gold_documents", text.document)).nonzero()[0]
    parts = [[each] for each in record.get("evidence", record.get("hop_answers", []))]
    groups = []
    for choices in parts or [record["answers"]]:
        choices = list(map(plain, choices))
        if holders := [at for at in gold if any(each in sentences[at] for each in choices)]:
            groups.append(holders)
        elif (start := whole.find(choices[0])) >= 0:  # It runs over several sentences.
            first, last = ends.searchsorted([start, start + len(choices[0]) - 2], "right")
            groups += [[at] for at in range(first, last + 1)]
    return groups


@cache
def evidence(question):
    """With its direct signals. None if no word of the query is in the text."""
    matches = Matches(passages(text_of(question)), question.query)
    return (found := Evidence(matches), found.direct()) if matches.any else None


def fit_softmax(examples, names):
    """The coefficients that make the needed sentences likeliest.

    Each example is a question with its signals. A set counts as the root of its size.
    """
    sizes = np.array([len(text_of(question)) for question, _ in examples])
    starts, counts = sizes.cumsum() - sizes, Counter(question.family for question, _ in examples)
    table = np.zeros((sizes.sum(), len(names)))
    members, weights, shares = [], [], []
    for (question, signals), start, size in zip(examples, starts, sizes, strict=True):
        for name, values in signals.items():
            table[start : start + size, names.index(name)] = values
        groups = needed(question)
        weights.append(counts[question.family] ** -0.5)
        members += [start + np.array(group) for group in groups]
        shares += [weights[-1] / len(groups)] * len(groups)
    weights, shares = np.array(weights) / sum(weights), np.array(shares) / sum(weights)
    blocks = [
        (table, sizes, weights),
        (table[np.concatenate(members)], np.array(list(map(len, members))), -shares),
    ]

    def loss(numbers):
        value, slope = PENALTY * numbers @ numbers, 2 * PENALTY * numbers
        for rows, lengths, factors in blocks:
            logs, firsts = rows @ numbers, lengths.cumsum() - lengths
            totals = np.logaddexp.reduceat(logs, firsts)
            value += factors @ totals
            slope += (np.exp(logs - totals.repeat(lengths)) * factors.repeat(lengths)) @ rows
        return value, slope

    return minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-6).x.round(2)


def refit(table, column, examples):
    for name, number in zip(table, fit_softmax(examples, list(table)).tolist(), strict=True):
        table[name] = (number, table[name][1]) if column == 0 else (table[name][0], number)


@cache
def shares_found(question, other):
    """Of the question's query in its own text, and in that of another."""
    texts = map(text_of, (question, other))
    return [Matches(passages(text), question.query).share_found for text in texts]


def fit_presence(questions):
    pairs = zip(questions, np.roll(questions, 25), strict=True)
    strangers = [(a, b) for a, b in pairs if a.set == b.set and a.fold != b.fold]
    shares = np.array([shares_found(*pair) for pair in strangers]).reshape(-1, 1)
    model = LogisticRegression(C=10).fit(shares, [1, 0] * len(strangers))
    PRESENCE["on_topic"] = tuple(np.append(model.intercept_, model.coef_).round(2).tolist())


def fit_opinions(questions, rerank, embed):
    """On each query as it is, and as if reworded: the models see it whole, the words do not."""
    random, examples = np.random.default_rng(0), ([], [])
    for question in (each for each in questions if each.sampled):
        text, query = text_of(question), question.query
        hidden = " ".join(w[::-1] + "q" if random.random() < REWORDED else w for w in query.split())
        cosines = embed(text.texts) @ embed([query])[0]
        if before := estimate(text, query):
            scores = reranked(text, query, rerank, before, Shortlist.of(len(text), 0))
            examples[0].append((question, opinion_signals(text, before, cosines)))
            examples[1].append((question, opinion_signals(text, before, scores)))
        if before := estimate(text, hidden):
            examples[0].append((question, opinion_signals(text, before, cosines)))
            examples[1].append((question, opinion_signals(text, before, rerank(query, text.texts))))
    for column in (0, 1):
        refit(OPINIONS, column, examples[column])


@contextmanager
def fitted(questions, models=None):
    """Let the package use numbers that are fitted to these questions, for a while."""
    questions = [each for each in questions if needed(each) and evidence(each)]
    with patch.dict(COEFFICIENTS), patch.dict(PRESENCE), patch.dict(OPINIONS):
        refit(COEFFICIENTS, 0, [(each, evidence(each)[1]) for each in questions])
        examples = []
        for question in questions:
            found, direct = evidence(question)
            examples.append(
                (question, direct | found.second_hop(weighted(direct, COEFFICIENTS, 0)))
            )
        refit(COEFFICIENTS, 1, examples)
        fit_presence(questions)
        if models:
            fit_opinions(questions, *models)
        yield


def main():
    options = parser(__doc__)
    options.add_argument("--write", action="store_true", help="rewrite coefficients.py")
    given = options.parse_args()
    path = Path(coefficients.__file__)
    source = path.read_text("utf-8")
    with fitted(read_questions(given.folder), given.neural and cached_models(given.neural)):
        for name, numbers in (COEFFICIENTS | PRESENCE | OPINIONS).items():
            print(f"{name:24}{numbers[0]:6.2f}{numbers[1]:6.2f}")
            source = re.sub(rf'"{name}": \(.*?\)', f'"{name}": {numbers}', source)
    if given.write:
        path.write_text(source, "utf-8")


if __name__ == "__main__":
    main()
