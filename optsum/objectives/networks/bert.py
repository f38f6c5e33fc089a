"""BERT's forward pass (Devlin et al. 2019), for the many small models without an ONNX export."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import ndtr, softmax

from optsum.errors import InputError

_SUPPORTED = {"model_type": "bert", "hidden_act": "gelu", "position_embedding_type": "absolute"}


class Bert:
    """Gives the logits of a classifier, or else the last state of each token."""

    def __init__(self, weights: Path, config: Mapping[str, Any]) -> None:
        from safetensors.numpy import load_file

        described = {"position_embedding_type": "absolute", **config}
        if config.get("is_decoder") or any(described.get(k) != v for k, v in _SUPPORTED.items()):
            raise InputError("it has no ONNX export, and only a plain BERT runs without one")
        self._config = config
        self._weights = {
            name.removeprefix("bert."): array.astype(np.float32, copy=False)
            for name, array in load_file(weights).items()
        }

    def __call__(self, ids: np.ndarray, types: np.ndarray) -> np.ndarray:
        word, position, kind = (
            self._weights[f"embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        states = self._norm("embeddings", word[ids] + position[: ids.shape[1]] + kind[types])
        for layer in range(self._config["num_hidden_layers"]):
            states = self._layer(f"encoder.layer.{layer}", states)
        if "classifier.weight" not in self._weights:
            return states
        return self._linear("classifier", np.tanh(self._linear("pooler.dense", states[:, 0])))

    def _layer(self, name: str, states: np.ndarray) -> np.ndarray:
        by_head = (*states.shape[:2], self._config["num_attention_heads"], -1)
        query, key, value = (
            self._linear(f"{name}.attention.self.{part}", states).reshape(by_head).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        attention = softmax(query @ key.swapaxes(2, 3) / query.shape[3] ** 0.5, axis=-1)
        mixed = (attention @ value).swapaxes(1, 2).reshape(states.shape)
        states = self._added(f"{name}.attention.output", mixed, states)
        inner = self._linear(f"{name}.intermediate.dense", states)
        return self._added(f"{name}.output", inner * ndtr(inner), states)

    def _added(self, name: str, change: np.ndarray, states: np.ndarray) -> np.ndarray:
        return self._norm(name, states + self._linear(f"{name}.dense", change))

    def _linear(self, name: str, states: np.ndarray) -> np.ndarray:
        flat = states.reshape(-1, states.shape[-1]) @ self._weights[f"{name}.weight"].T
        return flat.reshape(*states.shape[:-1], -1) + self._weights[f"{name}.bias"]

    def _norm(self, name: str, states: np.ndarray) -> np.ndarray:
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        spread = np.sqrt(states.var(axis=-1, keepdims=True) + self._config["layer_norm_eps"])
        return (states - states.mean(axis=-1, keepdims=True)) / spread * scale + shift
