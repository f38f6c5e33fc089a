"""A LangChain document compressor."""

from collections.abc import Sequence
from typing import Any

from optsum.integrations.chunks import SPANS, checked, excerpts
from optsum.support.extras import import_extra

import_extra("langchain_core", "langchain")

from langchain_core.callbacks import Callbacks  # noqa: E402
from langchain_core.documents import BaseDocumentCompressor, Document  # noqa: E402


class PackCompressor(BaseDocumentCompressor):
    """Fits the retrieved documents into one budget. Takes the keywords of `optsum.pack()`."""

    options: dict[str, Any]

    def __init__(self, **keywords: Any) -> None:
        options = checked(keywords.pop("options", {}) | keywords)
        super().__init__(options=options)  # type: ignore[call-arg]

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> Sequence[Document]:
        """Copies of the documents that have something kept, in order, with ids and metadata."""
        chunks = [(each.page_content, each.metadata) for each in documents]
        return [
            documents[number].model_copy(
                update={
                    "page_content": text,
                    "metadata": documents[number].metadata | {SPANS: spans},
                }
            )
            for number, text, spans in excerpts(chunks, query, self.options)
        ]
