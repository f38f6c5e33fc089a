"""A LlamaIndex node postprocessor."""

from typing import Any

from optsum.integrations.chunks import SPANS, checked, excerpts
from optsum.support.extras import import_extra

import_extra("llama_index.core", "llamaindex")

from llama_index.core.postprocessor.types import BaseNodePostprocessor  # noqa: E402
from llama_index.core.schema import NodeWithScore, QueryBundle  # noqa: E402


class PackPostprocessor(BaseNodePostprocessor):
    """Fits the retrieved nodes into one budget. Takes the keywords of `optsum.pack()`.

    With `use_scores`, the nodes' own scores count as `relevance`, as suits those of a reranker.
    """

    options: dict[str, Any]
    use_scores: bool = False

    def __init__(self, **keywords: Any) -> None:
        own = {name: keywords.pop(name) for name in type(self).model_fields if name in keywords}
        own["options"] = checked(own.get("options", {}) | keywords)
        super().__init__(**own)

    @classmethod
    def class_name(cls) -> str:
        """The name that LlamaIndex stores it under."""
        return "PackPostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        chunks = [(each.node.get_content(), each.node.metadata) for each in nodes]
        options, kept = dict(self.options), []
        if self.use_scores:
            options["relevance"] = [each.get_score(raise_error=True) for each in nodes]
        query = query_bundle.query_str if query_bundle else None
        for number, text, spans in excerpts(chunks, query, options):
            node = nodes[number].node.model_copy(deep=True)
            node.set_content(text)
            node.metadata[SPANS] = spans
            node.excluded_llm_metadata_keys.append(SPANS)
            node.excluded_embed_metadata_keys.append(SPANS)
            kept.append(NodeWithScore(node=node, score=nodes[number].score))
        return kept
