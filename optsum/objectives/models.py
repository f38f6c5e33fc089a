"""Trained models, and their file: versioned JSON that holds names and numbers alone."""

import json
import os
from collections.abc import Container, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Any, ClassVar, TypeAlias

import numpy as np

from optsum.errors import InputError, UsageError
from optsum.objectives.coefficients import COEFFICIENTS
from optsum.objectives.features import Features
from optsum.objectives.salience import concept_weights
from optsum.objectives.scorers.indicators import INDICATORS, indicators
from optsum.settings import Settings
from optsum.support.files import write_atomically

FORMAT = "optsum-model"
VERSION = 1
DEEPEST = 32
LARGEST = 1e6

Tree: TypeAlias = float | Mapping[str, Any]
"""A leaf's value, or `{"if": indicator, "at_most": number, "then": Tree, "else": Tree}`."""


@dataclass(frozen=True, eq=False, repr=False)
class ConceptModel:
    """The log weight of a concept: a coefficient for each signal, and offsets for its words."""

    kind: ClassVar[str] = "concepts"
    coefficients: Mapping[str, float]
    stems: Mapping[str, float] = field(default_factory=dict)
    bigrams: Mapping[str, float] = field(default_factory=dict)
    """By two stems with a space between."""

    def __post_init__(self) -> None:
        _check_numbers(self.coefficients, "coefficients", COEFFICIENTS)
        _check_numbers(self.stems, "stems")
        _check_numbers(self.bigrams, "bigrams")

    def weights(self, features: Features) -> np.ndarray:
        """The weight of each concept, scaled so that the most is 1."""
        weights = concept_weights(features, self.coefficients)
        if not (self.stems or self.bigrams):
            return weights
        concepts, stems = features.concepts, features.text.stems
        own = np.array([self.stems.get(stem, 0.0) for stem in stems])
        ends = zip(concepts.first.tolist(), concepts.last.tolist(), strict=True)
        pairs = [self.bigrams.get(f"{stems[first]} {stems[last]}", 0.0) for first, last in ends]
        offsets = own[concepts.first] + own[concepts.last] + ~concepts.is_unigram * pairs
        with np.errstate(divide="ignore"):
            logs = np.log(weights) + offsets
        return np.exp(logs - logs.max(initial=-np.inf))


@dataclass(frozen=True, eq=False, repr=False)
class SentenceModel:
    """The relevance of a sentence: a linear function of its indicators, plus a sum of trees."""

    kind: ClassVar[str] = "sentences"
    intercept: float
    coefficients: Mapping[str, float]
    trees: Sequence[Tree] = ()
    reads_query: bool = False
    """Whether it was trained with queries. If not, a query is blended in beside it."""

    def __post_init__(self) -> None:
        _check_number(self.intercept, "intercept")
        _check_numbers(self.coefficients, "coefficients", INDICATORS)
        if not isinstance(self.trees, list | tuple) or not isinstance(self.reads_query, bool):
            raise InputError("trees must be a list, and reads_query true or false")
        for tree in self.trees:
            _check_tree(tree, DEEPEST)

    def scores(self, features: Features) -> np.ndarray:
        """What each sentence is predicted to earn a word."""
        return np.maximum(self.predict(indicators(features)), 0)

    def predict(self, inputs: Mapping[str, np.ndarray]) -> np.ndarray:
        """The function's value for these indicators."""
        total = np.full(len(inputs[INDICATORS[0]]), float(self.intercept))
        for name, coefficient in self.coefficients.items():
            total += coefficient * inputs[name]
        for tree in self.trees:
            total += _descend(tree, inputs)
        return total


Model: TypeAlias = ConceptModel | SentenceModel
_KINDS: dict[str, type[Model]] = {each.kind: each for each in (ConceptModel, SentenceModel)}


def with_model(settings: Settings) -> Settings:
    """The settings with their model where recipes look: a sentence model is their relevance."""
    model = settings.model
    if isinstance(model, str | os.PathLike):
        model = load_model(model)
    elif isinstance(model, Mapping):
        model = ConceptModel(model)
    if isinstance(model, SentenceModel):
        if settings.relevance is not None:
            raise UsageError("this model gives the relevance, so relevance cannot be given too")
        return settings.replace(model=None, relevance=model)
    if not isinstance(model, ConceptModel):
        raise UsageError(f"model must be a model or its file, not {type(model).__name__}")
    return settings.replace(model=model)


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    """Write a model file."""
    fields = {"format": FORMAT, "version": VERSION, "kind": model.kind, **asdict(model)}
    with write_atomically(path) as temporary:
        temporary.write_text(
            json.dumps(fields, indent=1, ensure_ascii=False) + "\n", encoding="utf-8"
        )


def load_model(path: str | os.PathLike[str]) -> Model:
    """Read a model file, and check every part of it."""
    from optsum.text.readers import read_plain

    source = read_plain(path)
    try:
        return _parse(source)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not a model file, which is JSON ({error})") from None


@lru_cache(2)  # A batch names the same file for every record.
def _parse(source: str) -> Model:
    fields = json.loads(source)
    if not isinstance(fields, dict) or fields.pop("format", None) != FORMAT:
        raise InputError("not a model file written by optsum train")
    if (version := fields.pop("version", None)) != VERSION:
        raise InputError(f"version {version!r} is unknown; this optsum reads {VERSION}")
    if (kind := str(fields.pop("kind", None))) not in _KINDS:
        raise InputError(f"kind must be {' or '.join(_KINDS)}, not {kind!r}")
    try:
        return _KINDS[kind](**fields)
    except TypeError:
        raise InputError(f"the fields {sorted(fields)} are not those of a {kind} model") from None


def _descend(tree: Tree, inputs: Mapping[str, np.ndarray]) -> np.ndarray | float:
    if not isinstance(tree, Mapping):
        return tree
    low, high = _descend(tree["then"], inputs), _descend(tree["else"], inputs)
    return np.where(inputs[tree["if"]] <= tree["at_most"], low, high)


def _check_tree(tree: Any, depth: int) -> None:
    if not isinstance(tree, Mapping):
        _check_number(tree, "a leaf")
    elif tree.keys() != {"if", "at_most", "then", "else"} or not depth:
        raise InputError(f"a branch holds if, at_most, then and else, at most {DEEPEST} deep")
    else:
        _check_numbers({str(tree["if"]): tree["at_most"]}, "a branch", INDICATORS)
        _check_tree(tree["then"], depth - 1)
        _check_tree(tree["else"], depth - 1)


def _check_numbers(numbers: Any, part: str, known: Container[str] | None = None) -> None:
    if not isinstance(numbers, Mapping):
        raise InputError(f"{part} must give a number for each name")
    for name, value in numbers.items():
        if known is not None and name not in known:
            raise InputError(f"this optsum has no input named {name!r}; train the model again")
        _check_number(value, name)


def _check_number(value: Any, name: str) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < LARGEST:
        raise InputError(f"{name} must be a number within ±{LARGEST:g}, not {value!r:.40}")
