"""The corpora that quality is measured on, their budgets, and fits that leave part of them out."""

import hashlib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from optsum import Prepared, Settings
from optsum.objectives.fitting import Example, example, fit
from optsum.studies.corpora.corpus import Topic, read_corpus
from optsum.studies.topics import topic_settings

CAPS = {
    "multinews": {"words": 220},
    "cnndm": {"words": 60},
    "billsum": {"words": 140},
    "pubmed": {"words": 220},
    "opinosis": {"words": 20},
    "squality": {"words": 190},
    "qmsum": {"words": 60},
    "klexikon_de": {"words": 290},
    "orangesum_fr": {"words": 40},
    "scisummnet": {"words": 150},
    "shop_reviews": {"words": 50},
    "dialogsum": {"words": 20},
    "vcsum_zh": {"characters": 150},
}
FOLDS = 5
UNFITTED = {
    "agreement": 1.0,
    "summing_up": 0.5,
    "recurring": -1.0,
    "in_title": 0.3,
}  # The corpora hardly show these.


class Case(NamedTuple):
    corpus: str
    topic: Topic
    settings: Settings
    fold: int
    """Topics that share their documents are in one fold."""


def cases(folder: Path, names=CAPS) -> list[Case]:
    return [
        Case(name, topic, topic_settings(topic, Settings(**CAPS[name])), _fold(topic))
        for name in names
        for topic in read_corpus(folder / f"{name}.jsonl")
    ]


def examples(all_cases: list[Case]) -> list[tuple[Case, Example | None]]:
    return [
        (
            case,
            example(Prepared(case.topic.texts).features(case.settings), case.topic.references),
        )
        for case in all_cases
    ]


def fit_from_scratch(pairs: list[tuple[Case, Example | None]]) -> dict[str, float]:
    """Each corpus counts the same. The prior is 0, so the shipped numbers leak nothing into it."""
    sizes = Counter(case.corpus for case, _ in pairs)
    fitted = fit(
        [each for _, each in pairs],
        prior=UNFITTED,
        pull=0.01,
        weights=[1 / sizes[case.corpus] for case, _ in pairs],
        fixed=UNFITTED,
    )
    return {name: round(value, 2) for name, value in fitted.items()}


def _fold(topic: Topic) -> int:
    return hashlib.sha256("\n".join(topic.texts).encode()).digest()[0] % FOLDS
