"""Trained models, and their file: versioned JSON that holds names and numbers alone."""

import json
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import ClassVar, TypeAlias

import numpy as np

from optsum.errors import InputError, LoadError, UsageError
from optsum.objectives.coefficients import COEFFICIENTS
from optsum.objectives.features import Features
from optsum.objectives.model_checks import check_numbers
from optsum.objectives.salience import concept_weights
from optsum.objectives.sentence_models import (
    ChainModel,
    MixtureModel,
    NetworkModel,
    OddsModel,
    RelevanceModel,
    SentenceModel,
)
from optsum.settings import Settings
from optsum.support.files import write_atomically

FORMAT = "optsum-model"
VERSION = 1


@dataclass(frozen=True, eq=False, repr=False)
class ConceptModel:
    """The log weight of a concept: a coefficient for each signal, and offsets for its words."""

    kind: ClassVar[str] = "concepts"
    coefficients: Mapping[str, float]
    stems: Mapping[str, float] = field(default_factory=dict)
    bigrams: Mapping[str, float] = field(default_factory=dict)
    """By two stems with a space between."""

    def __post_init__(self) -> None:
        check_numbers(self.coefficients, "coefficients", COEFFICIENTS)
        check_numbers(self.stems, "stems")
        check_numbers(self.bigrams, "bigrams")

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


TrainedModel: TypeAlias = ConceptModel | RelevanceModel
_KINDS: dict[str, type[TrainedModel]] = {
    each.kind: each
    for each in (ConceptModel, SentenceModel, OddsModel, ChainModel, NetworkModel, MixtureModel)
}


def with_model(settings: Settings) -> Settings:
    """The settings with their model where recipes look: a sentence model is their relevance."""
    model = settings.model
    if isinstance(model, str | os.PathLike):
        model = load_model(model)
    elif isinstance(model, Mapping):
        model = ConceptModel(model)
    if isinstance(model, RelevanceModel):
        if settings.relevance is not None:
            raise UsageError("this model gives the relevance, so relevance cannot be given too")
        return settings.replace(model=None, relevance=model)
    if not isinstance(model, ConceptModel):
        raise UsageError(f"model must be a model or its file, not {type(model).__name__}")
    return settings.replace(model=model)


def save_model(model: TrainedModel, path: str | os.PathLike[str]) -> None:
    """Write a model file."""
    fields = {"format": FORMAT, "version": VERSION, "kind": model.kind, **asdict(model)}
    with write_atomically(path) as temporary:
        temporary.write_text(
            json.dumps(fields, indent=1, ensure_ascii=False) + "\n", encoding="utf-8"
        )


def load_model(path: str | os.PathLike[str]) -> TrainedModel:
    """Read a model file, and check every part of it."""
    from optsum.text.readers import read_plain

    try:
        source = read_plain(path)
    except InputError as error:
        raise LoadError(str(error)) from None
    try:
        return _parse(source)
    except InputError as error:
        raise LoadError(f"{path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise LoadError(f"{path}: not a model file, which is JSON ({error})") from None


@lru_cache(2)  # A batch names the same file for every record.
def _parse(source: str) -> TrainedModel:
    fields = json.loads(source)
    if not isinstance(fields, dict) or fields.pop("format", None) != FORMAT:
        raise InputError("not a model file written by optsum train")
    if (version := fields.pop("version", None)) != VERSION:
        raise InputError(f"version {version!r} is unknown; this optsum reads {VERSION}")
    if (kind := str(fields.pop("kind", None))) not in _KINDS:
        raise InputError(f"kind must be one of {', '.join(_KINDS)}, not {kind!r}")
    try:
        return _KINDS[kind](**fields)
    except TypeError:
        raise InputError(f"the fields {sorted(fields)} are not those of a {kind} model") from None
