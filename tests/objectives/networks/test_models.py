"""Saved settings are honoured or refused, on a model whose token states are known."""

import json
import os
import subprocess
import sys

import huggingface_hub
import numpy as np
import onnx
import pytest
from huggingface_hub import errors
from onnx import helper, numpy_helper
from tokenizers import Tokenizer, models, pre_tokenizers

from optsum.errors import LoadError
from optsum.objectives.embeddings import load_encoder
from optsum.objectives.networks.cross_encoder import load_cross_encoder

WORDS = ["a", "b", "c", "ask", "read"]
STATES = np.random.default_rng(0).normal(size=(len(WORDS), 64)).astype(np.float32)
A, B, C, ASK, READ = STATES
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"


def save(folder, files=(), *, lookup="input_ids", external=False):
    """A model that gives each token the row of STATES that its `lookup` input names."""
    (folder / "onnx").mkdir(parents=True)
    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(WORDS)}, "a"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    graph = helper.make_graph(
        [helper.make_node("Gather", ["states", lookup], ["last_hidden_state"])],
        "lookup",
        [helper.make_tensor_value_info(lookup, onnx.TensorProto.INT64, ["texts", "tokens"])],
        [helper.make_tensor_value_info("last_hidden_state", onnx.TensorProto.FLOAT, None)],
        [numpy_helper.from_array(STATES, "states")],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 13)])
    path = str(folder / "onnx/model.onnx")
    onnx.save(model, path, save_as_external_data=external, location="model.onnx_data")
    for name, content in dict(files).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(json.dumps(content))
    return folder


def unit(vector):
    return pytest.approx(vector / np.linalg.norm(vector), abs=1e-6)


@pytest.mark.parametrize(
    ("pooling", "expected"),
    [
        ({}, A + B + C),
        ({"pooling_mode": "cls"}, A),
        ({"pooling_mode": "lasttoken", "pooling_mode_mean_tokens": True}, C),
        ({"pooling_mode_lasttoken": True}, C),
        ({"pooling_mode_max_tokens": True}, STATES[:3].max(axis=0)),
        ({"pooling_mode": "weightedmean"}, A + 2 * B + 3 * C),
        ({"pooling_mode": ["cls", "mean"]}, np.append(A, (A + B + C) / 3)),
    ],
)
def test_pooling(tmp_path, pooling, expected):
    encoder = load_encoder(save(tmp_path, {"1_Pooling/config.json": pooling}))
    assert encoder.encode(["a b c"])[0] == unit(expected)


def test_queries_and_passages_get_their_own_prompts(tmp_path):
    saved = {"prompts": {"query": "ask ", "document": "", "passage": "read "}}
    encoder = load_encoder(save(tmp_path, {"config_sentence_transformers.json": saved}))
    assert encoder.encode_query(["b"])[0] == unit(ASK + B)
    assert encoder.encode(["b"])[0] == unit(READ + B)


def test_positions_are_given(tmp_path):
    assert load_encoder(save(tmp_path, lookup="position_ids")).encode(["c c"])[0] == unit(A + B)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"1_Pooling/config.json": {"pooling_mode": "median"}}, "'median'"),
        ({"modules.json": [{"type": "models.Dense", "path": "2_Dense"}]}, "Dense"),
        ({"modules.json": [{"type": "models.Pooling", "path": "pool"}]}, "no pool/config.json"),
        ({"config_sentence_transformers.json": {"prompts": {"search": "ask "}}}, "search"),
    ],
)
def test_what_cannot_be_honoured_is_refused(tmp_path, files, cause):
    with pytest.raises(LoadError, match=cause):
        load_encoder(save(tmp_path, files))


def test_an_unknown_input_and_a_model_of_the_wrong_kind_are_refused(tmp_path):
    with pytest.raises(LoadError, match="task_id"):
        load_encoder(save(tmp_path / "task", lookup="task_id"))
    with pytest.raises(LoadError, match="not a cross-encoder"):
        load_cross_encoder(save(tmp_path / "plain"))


def serve(monkeypatch, remote, cache, failing=None):
    """Stand in for the hub, whose cache holds a link to each file that was asked for."""

    def download(_, name):
        if name == failing:
            raise errors.LocalEntryNotFoundError("no connection")
        if not (remote / name).exists():
            raise errors.EntryNotFoundError(name)
        (cache / name).parent.mkdir(parents=True, exist_ok=True)
        if not (cache / name).exists():
            (cache / name).symlink_to(remote / name)
        return cache / name

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)


def test_external_weights_are_fetched(tmp_path, monkeypatch):
    remote = save(tmp_path / "remote", external=True)
    assert (remote / "onnx/model.onnx_data").exists()
    serve(monkeypatch, remote, tmp_path / "cache")
    assert load_encoder("tests/external").encode(["b"])[0] == unit(B)


def test_a_failing_hub_is_not_taken_for_a_missing_pooling_file(tmp_path, monkeypatch):
    serve(monkeypatch, save(tmp_path / "remote"), tmp_path / "cache", "1_Pooling/config.json")
    with pytest.raises(LoadError, match=r"cannot be reached .* 1_Pooling/config\.json"):
        load_encoder("tests/failing")


def test_telemetry_is_off_before_onnxruntime_is_imported(tmp_path):
    program = f"""
import os, sys
from optsum.objectives.embeddings import load_encoder
def watch(event, arguments):
    if event == "import" and arguments[0].startswith("onnxruntime"):
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)
sys.addaudithook(watch)
load_encoder({str(tmp_path)!r})"""
    env = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    assert subprocess.check_output([sys.executable, "-c", program], env=env).strip() == b"1"


def test_a_real_cross_encoder_scores_as_transformers_does_and_reads_long_texts_to_the_end():
    try:
        huggingface_hub.hf_hub_download(RERANKER, "config.json")
    except OSError as error:
        pytest.skip(f"{RERANKER} cannot be fetched: {error}")
    texts = ["Berlin has 3.5 million inhabitants.", "Berlin is known for its museums."]
    long = "The shop sells tea. " * 105
    texts += [long + texts[0], long]
    scores = load_cross_encoder(RERANKER)("How many people live in Berlin?", texts)
    assert scores[:2] == pytest.approx([8.6423, -4.2954], abs=1e-3)
    assert scores[2] > scores[3]
