"""Against the real langchain-core and llama-index-core."""

import asyncio

import pytest
from langchain_core.documents import BaseDocumentCompressor, Document
from langchain_core.embeddings import Embeddings
from langchain_core.language_models import FakeListLLM
from llama_index.core import VectorStoreIndex
from llama_index.core.embeddings import MockEmbedding
from llama_index.core.llms import MockLLM
from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import NodeWithScore, TextNode

import optsum
from optsum.integrations.langchain import PackCompressor
from optsum.integrations.llamaindex import PackPostprocessor

CHUNKS = [
    "The shop opens at nine. It sells tea and maps.",
    "The town has a mill. The ferry leaves at noon. Dogs ride free.",
    "Rain is expected all week. Bring a coat.",
]
QUERY, ANSWER = "When does the ferry leave?", "[…] The ferry leaves at noon. […]"


def nodes():
    made = (TextNode(text=text, id_=str(n), metadata={"page": n}) for n, text in enumerate(CHUNKS))
    return [NodeWithScore(node=node, score=n / 10) for n, node in enumerate(made)]


def test_the_langchain_compressor_keeps_ids_and_metadata():
    given = [Document(text, id=str(n), metadata={"page": n}) for n, text in enumerate(CHUNKS)]
    compressor = PackCompressor(words=7)
    (kept,) = compressor.compress_documents(given, QUERY)
    assert (kept.page_content, kept.id) == (ANSWER, "1")
    assert kept.metadata == {"page": 1, "optsum_spans": [[21, 46]]}
    assert (given[1].page_content, given[1].metadata) == (CHUNKS[1], {"page": 1})
    assert asyncio.run(compressor.acompress_documents(given, QUERY)) == [kept]
    assert compressor.compress_documents([], QUERY) == []
    with pytest.raises(optsum.UsageError, match="did you mean 'words'"):
        PackCompressor(word=7)


def test_the_llamaindex_postprocessor_keeps_ids_scores_and_metadata():
    given = nodes()
    (kept,) = PackPostprocessor(words=7).postprocess_nodes(given, query_str=QUERY)
    assert (kept.text, kept.node_id, kept.score) == (ANSWER, "1", 0.1)
    assert kept.metadata == {"page": 1, "optsum_spans": [[21, 46]]}
    assert given == nodes()
    by_score = PackPostprocessor(words=10, split=False, use_scores=True)
    restored = PackPostprocessor.from_dict(by_score.to_dict())
    assert [each.text for each in restored.postprocess_nodes(given)] == [CHUNKS[2]]


def test_a_query_engine_sends_the_excerpt_and_not_its_spans():
    index = VectorStoreIndex(
        [each.node for each in nodes()], embed_model=MockEmbedding(embed_dim=2)
    )
    engine = index.as_query_engine(
        llm=MockLLM(), similarity_top_k=3, node_postprocessors=[PackPostprocessor(words=7)]
    )
    prompt = str(engine.query(QUERY))  # This model echoes its prompt.
    assert ANSWER in prompt
    assert "optsum_spans" not in prompt and "shop" not in prompt


class ChainEmbeddings(Embeddings):
    def embed_documents(self, texts):
        return [[float("coat" in text), 0.1] for text in texts]

    def embed_query(self, text):
        return [1.0, 0.0]


class IndexEmbedding(MockEmbedding):
    def _get_text_embedding(self, text):
        return [float("coat" in text), 0.1]

    def _get_query_embedding(self, query):
        return [1.0, 0.0]


class ChainReranker(BaseDocumentCompressor):
    def compress_documents(self, documents, query, callbacks=None):
        return [each for each in documents if "coat" in each.page_content]


class IndexReranker(BaseNodePostprocessor):
    def _postprocess_nodes(self, nodes, query_bundle=None):
        return [each for each in nodes if "coat" in each.text]


class PairScorer:
    def predict(self, pairs):
        return [float("coat" in text) for _, text in pairs]


@pytest.mark.parametrize(
    "held",
    [
        {"embeddings": ChainEmbeddings()},
        {"embeddings": IndexEmbedding(embed_dim=2)},
        {"reranker": ChainReranker()},
        {"reranker": IndexReranker()},
        {"reranker": PairScorer()},
    ],
)
def test_the_frameworks_own_models_serve(held):
    assert optsum.pack(CHUNKS, query="clothing", words=4, **held).text == "[…] Bring a coat."


@pytest.mark.parametrize(
    "tokenizer", [str.split, FakeListLLM(responses=[], custom_get_token_ids=str.split)]
)
def test_the_frameworks_own_tokenizers_serve(tokenizer):
    assert optsum.pack(CHUNKS, query=QUERY, tokens=7, tokenizer=tokenizer).text == ANSWER
