"""Embeddings from a real model, from a function and from vectors."""

import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import optsum
from optsum import InputError, Prepared, Settings, UsageError
from optsum.objectives import embeddings
from optsum.objectives.recipes.registry import OBJECTIVES

MODEL = "Xenova/all-MiniLM-L6-v2"
UNITS = [
    "The council approved the budget for next year on Monday.",
    "The physician prescribed strong antibiotics for the chest infection.",
    "Heavy rain flooded the roads in the northern valley.",
    "Streets up north were under water after the downpour.",
]


@pytest.fixture(scope="module")
def files():
    hub = pytest.importorskip("huggingface_hub")
    pytest.importorskip("onnxruntime")
    try:
        return [hub.hf_hub_download(MODEL, name) for name in ("tokenizer.json", "onnx/model.onnx")]
    except OSError as error:
        pytest.skip(f"{MODEL} cannot be fetched: {error}")


@pytest.fixture(scope="module")
def encoder(files):
    return embeddings.load_encoder(MODEL)


def test_paraphrases_are_close_and_a_vector_ignores_its_batch(encoder):
    vectors = encoder.encode([*UNITS, UNITS[0]])
    cosines = vectors @ vectors.T
    assert vectors.shape == (5, 384)
    assert cosines[2, 3] > 0.5 > 0.2 > cosines[1, 3]
    assert cosines[0, 4] == pytest.approx(1)
    assert encoder.encode(UNITS[2:3])[0] == pytest.approx(vectors[2], abs=1e-5)


def test_the_end_of_a_long_text_counts_and_odd_text_is_embedded(encoder):
    start = f"{UNITS[0]} " * 50
    long, short, topic = encoder.encode([start + f"{UNITS[1]} " * 50, start, UNITS[1]])
    assert long @ topic > short @ topic + 0.2
    odd = encoder.encode(["", "\ud800", "河" * 600, "x" * 6000])
    assert np.linalg.norm(odd, axis=1) == pytest.approx(1)


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_a_query_finds_a_sentence_with_none_of_its_words(encoder, objective):
    settings = {"split": False, "sentences": 1, "query": "doctor medicine", "objective": objective}
    assert optsum.summarize(UNITS, **settings).text != UNITS[1]
    assert optsum.summarize(UNITS, embeddings=MODEL, **settings).text == UNITS[1]


def test_similarity_blends_with_cosine_and_ngd(encoder):
    def similarity(**settings):
        return Prepared(UNITS).terms(Settings(split=False, objective="mcmr", **settings)).redundancy

    vectors = encoder.encode(UNITS)
    expected = 0.75 * similarity() + 0.25 * vectors @ vectors.T
    assert similarity(embeddings=MODEL, embedding_share=0.25) == pytest.approx(expected, abs=1e-5)


def test_a_folder_serves_and_its_pooling_is_followed(files, encoder, tmp_path):
    for folder in (tmp_path / "mean", tmp_path / "first"):
        (folder / "1_Pooling").mkdir(parents=True)
        for file in files:
            (folder / Path(file).name).symlink_to(Path(file).resolve())
    (tmp_path / "first/1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    mean, first = (embeddings.load_encoder(tmp_path / name) for name in ("mean", "first"))
    assert mean.encode(UNITS) == pytest.approx(encoder.encode(UNITS))
    assert 0.2 < first.encode(UNITS)[0] @ mean.encode(UNITS)[0] < 0.99


def test_a_faulty_model_is_named(files, tmp_path):
    def fails(source, cause):
        with pytest.raises(InputError, match=f"cannot load the embedding model .*{cause}"):
            optsum.summarize(UNITS, embeddings=source)

    fails(str(tmp_path / "absent"), "neither a folder nor a model")
    fails(tmp_path / "absent", "not a folder")
    fails(tmp_path, "no tokenizer.json")
    shutil.copy(files[0], tmp_path)
    fails(tmp_path, "no onnx/model.onnx")
    (tmp_path / "model.onnx").write_text("not a model")
    fails(tmp_path, "ONNX")


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(UsageError, match=r"pip install 'optsum\[embeddings\]'"):
        optsum.summarize(UNITS, embeddings=MODEL)


def test_a_function_embeds_the_query_too():
    def encode(texts):
        return [["council" in text or text == "politics", 0.1] for text in texts]

    settings = {"split": False, "sentences": 1, "query": "politics", "relevance": "embedding"}
    assert optsum.summarize(UNITS, embeddings=encode, **settings).text == UNITS[0]
    with pytest.raises(InputError, match=r"5 texts came back with shape \(1, 2\)"):
        optsum.summarize(UNITS, embeddings=lambda texts: [[1, 2]], **settings)
    with pytest.raises(UsageError, match="a model to embed the query"):
        optsum.summarize(UNITS, embeddings=np.eye(4), **settings)


def test_weights_without_an_onnx_export_give_the_same_vectors(encoder):
    original = embeddings.load_encoder("sentence-transformers/all-MiniLM-L6-v2")
    assert original.encode(UNITS) == pytest.approx(encoder.encode(UNITS), abs=1e-4)
