"""The scorers by name, and blends of them."""

import math
from collections.abc import Callable, Collection, Mapping
from importlib import import_module
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from optsum.errors import UsageError
from optsum.objectives.features import Features

Scorer = Callable[[Features], np.ndarray]


class Entry(NamedTuple):
    """Where a scorer is. Modules load on first use, since some are slow to import."""

    module: str
    function: str
    reads_query: bool = False


SCORERS = {
    "position": Entry("basic", "position"),
    "luhn": Entry("luhn", "luhn"),
    "probability": Entry("basic", "probability"),
    "centroid": Entry("basic", "centroid"),
    "signature": Entry("signature", "signature"),
    "lsa": Entry("latent", "lsa"),
    "nmf": Entry("latent", "nmf"),
    "lda": Entry("latent", "lda"),
    "lexrank": Entry("graph", "lexrank", reads_query=True),
    "textrank": Entry("graph", "textrank", reads_query=True),
    "cluster-walk": Entry("clusters", "cluster_walk"),
    "cluster-hits": Entry("clusters", "cluster_hits"),
    "chains": Entry("chains", "chains"),
    "graphsum": Entry("graphsum", "graphsum"),
    "progressive": Entry("progressive", "progressive"),
    "lattice": Entry("lattice", "lattice"),
    "context": Entry("context", "context"),
    "causal": Entry("causal", "causal"),
    "rank-cluster": Entry("rank_cluster", "rank_cluster"),
    "activation": Entry("activation", "activation", reads_query=True),
    "set-type": Entry("set_type", "set_type"),
    "cst": Entry("cst", "cst"),
    "features": Entry("indicators", "weighted_indicators", reads_query=True),
    "query": Entry("basic", "query", reads_query=True),
    "embedding": Entry("basic", "embedding", reads_query=True),
}


def scorer(name: str) -> Scorer:
    """The scorer of that name."""
    if name not in SCORERS:
        raise UsageError(f"unknown relevance {name!r}; choose from {', '.join(SCORERS)}")
    module, function, _ = SCORERS[name]
    return getattr(import_module(f"{__package__}.{module}"), function)


def score(relevance: Any, features: Features) -> np.ndarray:
    """Scores from 0 to 1 for a name, a blend, an array, or a function of the sentences' texts.

    An object with a method `scores(features)`, such as a trained model, serves too.
    """
    if isinstance(relevance, str):
        return _blend(parse_blend(relevance).items(), features)
    if isinstance(relevance, Mapping):
        return _blend(relevance.items(), features)
    return _blend([(relevance, 1)], features)


def rescale(scores: Any) -> np.ndarray:
    """Scores divided by the highest, after a shift if any is negative. All equal gives all 1."""
    scores = scores / 2 - min(scores.min(), 0) / 2  # Halved, so that the range cannot overflow.
    return scores / scores.max() if scores.any() else np.ones(len(scores))


def _blend(parts: Collection[tuple[Any, Any]], features: Features) -> np.ndarray:
    weights = [weight for _, weight in parts]
    if not (
        all(isinstance(w, Real) and 0 <= float(w) < math.inf for w in weights) and any(weights)
    ):
        raise UsageError("relevance weights must be numbers of at least 0, and not all 0")
    names = [part for part, _ in parts if isinstance(part, str)]
    for name in names:
        scorer(name)  # Also those of weight 0 must exist.
    used = [(part, weight / max(weights)) for part, weight in parts if weight]
    heeded = "query" in names or any(_reads_query(part) for part, _ in used)
    if not heeded and features.query_counts.any():
        # Otherwise naming a scorer would silently switch the query off.
        used.append(("query", sum(weight for _, weight in used)))
    return rescale(sum(weight * rescale(_raw(part, features)) for part, weight in used))


def _raw(part: Any, features: Features) -> np.ndarray:
    if isinstance(part, str):
        return scorer(part)(features)
    if callable(getattr(part, "scores", None)):
        part = part.scores(features)
    elif callable(part):
        part = part(list(features.text.texts))
    return features.per_sentence(part, "relevance")


def _reads_query(part: Any) -> bool:
    """The caller's own numbers are taken to be final."""
    return getattr(SCORERS[part] if isinstance(part, str) else part, "reads_query", True)


def parse_blend(blend: str) -> dict[str, float]:
    """`"centroid:2,position"` as `{"centroid": 2, "position": 1}`."""
    parts = [part.partition(":") for part in blend.split(",")]
    try:
        weights = {name.strip(): float(weight or 1) for name, _, weight in parts}
    except ValueError:
        raise UsageError(f"relevance {blend!r} is not a blend like centroid:2,position:1") from None
    if len(weights) < len(parts):
        raise UsageError(f"relevance {blend!r} names a scorer twice")
    return weights
