"""Asking a reranker about a shortlist."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np

from optsum.errors import InputError, UsageError
from optsum.objectives.answers.model import Estimate
from optsum.objectives.answers.passages import passages
from optsum.problem.matrices import as_floats
from optsum.text.analysis import Text
from optsum.text.rules.outline import outline

_FEW = 12  # So few sentences are all scored.
_USUAL = 64
_WITHOUT_CLUES = 512
_LEAST_ON_TOPIC = 0.25
_LONGEST_HEADING = 30  # Words.


def shortlist_size(size: int, fitting: int, before: Estimate | None) -> int:
    """A third of the sentences at most, unless more would fit or the query's words are no guide."""
    if size <= _FEW:
        return size
    if before is None or before.on_topic < _LEAST_ON_TOPIC:
        return max(_WITHOUT_CLUES, 3 * fitting)
    return max(min(size // 3, max(_USUAL, 3 * fitting)), fitting * 3 // 2)


def shortlist(text: Text, logs: np.ndarray, count: int) -> np.ndarray:
    """The likeliest sentences. Headings come last, since they are read with their sentences."""
    return np.lexsort((-logs, passages(text).is_heading, logs == -np.inf))[:count]


def reranked(text: Text, query: str, reranker: Any, listed: np.ndarray) -> np.ndarray:
    """The scores of the listed sentences, each read under its heading; NaN for the others."""
    texts = [_in_context(text, index) for index in listed.tolist()]
    given = as_floats(_scores(reranker, query, texts), "the reranker's scores")
    if given.shape not in ((len(texts),), (len(texts), 1)):
        raise InputError(f"the reranker's scores of {len(texts)} texts have shape {given.shape}")
    if given.min() >= 0 and given.max() <= 1:  # Chances crowd at both ends; log odds do not.
        given = np.log((given + 1e-6) / (1 - given + 1e-6))
    scores = np.full(len(text), np.nan)
    scores[listed] = given.ravel()
    return scores


def _in_context(text: Text, index: int) -> str:
    if not text.split:
        return text.written(index).strip()
    above = (passages(text).above[index], outline(text).header[index])
    lines = [line for line in above if 0 <= line < len(text)]
    context = [text.unwrapped(line) for line in lines if text.words[line] <= _LONGEST_HEADING]
    title = text.documents[text.document[index]].title if above[0] >= len(text) else None
    speaker = text.blocks[text.block[index]].speaker
    return ": ".join(filter(None, [title, *context, speaker, text.unwrapped(index)]))


def _scores(reranker: Any, query: str, texts: list[str]) -> Any:
    if isinstance(reranker, str | os.PathLike):
        from optsum.objectives.networks.cross_encoder import load_cross_encoder

        reranker = load_cross_encoder(reranker)
    for method in ("predict", "score"):  # Of sentence-transformers, and of LangChain.
        if hasattr(reranker, method):
            return getattr(reranker, method)([(query, text) for text in texts])
    if hasattr(reranker, "compress_documents"):
        from langchain_core.documents import Document

        best = reranker.compress_documents([Document(text) for text in texts], query)
        return _by_rank(texts, [each.page_content for each in best])
    if hasattr(reranker, "postprocess_nodes"):
        from llama_index.core.schema import NodeWithScore, TextNode

        nodes = [NodeWithScore(node=TextNode(text=text)) for text in texts]
        best = reranker.postprocess_nodes(nodes, query_str=query)
        return _by_rank(texts, [each.get_content() for each in best])
    if not callable(reranker):
        raise UsageError(f"reranker must be a name, a folder, a model or a function: {reranker!r}")
    return reranker(query, texts)


def _by_rank(texts: Sequence[str], best_first: Sequence[str]) -> np.ndarray:
    """Scores from a framework's reranker, which returns its best few texts in order."""
    ranks = {text: rank for rank, text in enumerate(dict.fromkeys(best_first), 1)}
    return -np.log([ranks.get(text, len(texts) + 1) for text in texts])
