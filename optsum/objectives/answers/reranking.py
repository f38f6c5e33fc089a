"""Asking a reranker about a shortlist."""

import os
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from optsum.errors import InputError, UsageError
from optsum.objectives.answers.model import Estimate
from optsum.objectives.answers.passages import passages
from optsum.problem.matrices import as_floats
from optsum.text.analysis import Text
from optsum.text.rules.outline import outline

_FEW = 8  # So few sentences are all scored.
_USUAL, _WIDE = 64, 512  # The most that are scored, unless the budget calls for more.
_LONGEST_HEADING = 30  # Words.


class Shortlist(NamedTuple):
    """How many sentences to score at first, and in all if the answer does not seem to be there."""

    first: int
    most: int

    @classmethod
    def of(cls, sentences: int, fitting: int) -> "Shortlist":
        """A quarter of the sentences at most, unless more than that would fit the budget."""
        usual = max(min(sentences // 4, max(_USUAL, 3 * fitting)), fitting + fitting // 4, 3)
        return cls(_FEW if sentences <= _FEW else usual, max(_WIDE, 3 * fitting))


def reranked(
    text: Text, query: str, reranker: Any, before: Estimate, sizes: Shortlist
) -> np.ndarray:
    """The scores of the likeliest sentences, each read under its heading; NaN for the others."""
    order = np.lexsort((-before.logs, passages(text).is_heading))
    order = order[np.isfinite(before.logs[order])]
    scores = np.full(len(text), np.nan)
    # The query's words made the list. If few of them are in the text, it may miss the answer.
    for listed in (order[: sizes.first], order[sizes.first : sizes.most]):
        if len(listed):
            scores[listed] = _checked(reranker, query, [_in_context(text, i) for i in listed])
        known = scores[~np.isnan(scores)]
        # Chances crowd at both ends; log odds do not.
        are_chances = ((known >= 0) & (known <= 1)).all()
        is_sure = (known > (0.5 if are_chances else 0)).any()
        if before.on_topic >= (0.1 if is_sure else 0.4):
            break
    return np.log((scores + 1e-6) / (1 - scores + 1e-6)) if are_chances else scores


def _checked(reranker: Any, query: str, texts: list[str]) -> np.ndarray:
    given = as_floats(_scores(reranker, query, texts), "the reranker's scores")
    if given.shape not in ((len(texts),), (len(texts), 1)):
        raise InputError(f"the reranker's scores of {len(texts)} texts have shape {given.shape}")
    return given.ravel()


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
