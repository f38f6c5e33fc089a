"""Sentence embeddings: from a named model, the caller's own model or function, or vectors."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np

from optsum.errors import InputError
from optsum.objectives.networks.encoder import Encoder
from optsum.objectives.networks.files import load
from optsum.objectives.similarity import unit_rows
from optsum.problem.matrices import as_floats

# The methods that embed many passages and one query, in LangChain and in LlamaIndex.
_METHODS = {"embed_documents": "embed_query", "get_text_embedding_batch": "get_query_embedding"}


def embed(model: Any, texts: list[str], query: str | None) -> tuple[np.ndarray, np.ndarray | None]:
    """Unit vectors of the texts, and of the query if there is one."""
    if isinstance(model, str | os.PathLike):
        model = load_encoder(model)
    queries = [query] if query else []
    vectors, count = as_floats(_vectors(model, texts, queries), "embeddings"), len(texts + queries)
    if vectors.ndim != 2 or len(vectors) != count:
        raise InputError(f"embeddings of {count} texts came back with shape {vectors.shape}")
    vectors = unit_rows(vectors)
    return (vectors[:-1], vectors[-1]) if queries else (vectors, None)


def is_model(source: Any) -> bool:
    """Whether `embeddings` names or is something that makes vectors, and not the vectors."""
    methods = any(hasattr(source, name) for name in (*_METHODS, "encode"))
    return methods or callable(source) or isinstance(source, os.PathLike)


def load_encoder(source: str | os.PathLike[str]) -> Encoder:
    """The model in a folder, or of that name on the Hugging Face hub."""
    return load(Encoder, source, "embedding model")


def _vectors(model: Any, texts: list[str], queries: Sequence[str]) -> Any:
    """Those of the texts, then of the queries, which many models embed in another way."""
    for of_texts, of_query in _METHODS.items():
        if hasattr(model, of_texts):
            return [*getattr(model, of_texts)(texts), *map(getattr(model, of_query), queries)]
    if hasattr(model, "encode_query"):
        passages = getattr(model, "encode_document", model.encode)(texts)
        return [*passages, *model.encode_query(queries)] if queries else passages
    return getattr(model, "encode", model)([*texts, *queries])
