"""A sentence-embedding model, with the pooling and prompts that sentence-transformers saved."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from optsum.errors import InputError
from optsum.objectives.networks.files import Files
from optsum.objectives.networks.network import Network
from optsum.objectives.similarity import unit_rows

_MOST_TOKENS = 256  # A longer text is embedded in pieces.


def _weighted_mean(states: np.ndarray) -> np.ndarray:
    return np.average(states, axis=1, weights=np.arange(1, states.shape[1] + 1))


# By name: the older switch that also names it, and what it makes of texts by tokens by states.
_POOLINGS: dict[str, tuple[str, Callable[[np.ndarray], np.ndarray]]] = {
    "cls": ("cls_token", lambda states: states[:, 0]),
    "max": ("max_tokens", lambda states: states.max(axis=1)),
    "mean": ("mean_tokens", lambda states: states.mean(axis=1)),
    "mean_sqrt_len_tokens": ("mean_sqrt_len_tokens", lambda s: s.sum(axis=1) / s.shape[1] ** 0.5),
    "weightedmean": ("weightedmean_tokens", _weighted_mean),
    "lasttoken": ("lasttoken", lambda states: states[:, -1]),
}


class Encoder:
    """Gives a unit vector for each text. A model that it would get wrong is refused."""

    def __init__(self, files: Files) -> None:
        self._network = Network(files)
        listed = files.settings("modules.json")
        modules = {each["type"].rpartition(".")[2]: each["path"] for each in listed}
        if "Pooling" in modules:
            files.need(f"{modules['Pooling']}/config.json")
        pooling = files.settings(f"{modules.get('Pooling', '1_Pooling')}/config.json")
        self._modes = _modes(pooling)
        self._query_prompt, self._prompt = _prompts(files)
        self._lower = files.settings("sentence_bert_config.json").get("do_lower_case")
        if "Classification" in str(self._network.config.get("architectures")):
            raise InputError("it is a cross-encoder or a classifier, not an embedding model")
        trial = self._network.run([self._network.tokenize("A trial.")])
        if trial.ndim == 3:  # Or else the graph does all that follows by itself.
            if further := modules.keys() - {"Transformer", "Pooling", "Normalize"}:
                raise InputError(f"its {min(further)} module is not supported")
            if (self._prompt or self._query_prompt) and not pooling.get("include_prompt", True):
                raise InputError("it leaves its prompts out of its pooling, which is not supported")
        self._width = self._pool(trial).shape[1]

    def encode_query(self, texts: Sequence[str]) -> np.ndarray:
        """Vectors of queries."""
        return self._encode(texts, self._query_prompt)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Vectors of passages."""
        return self._encode(texts, self._prompt)

    def _encode(self, texts: Sequence[str], prompt: str) -> np.ndarray:
        network, rows = self._network, {text: row for row, text in enumerate(dict.fromkeys(texts))}
        pieces = [
            (encoding, row)
            for text, row in rows.items()
            for piece in network.pieces(text, _MOST_TOKENS, prompt)
            if (encoding := network.tokenize(piece.lower() if self._lower else piece)).ids
        ]
        vectors = np.zeros((len(rows), self._width))
        pooled = network.run([encoding for encoding, _ in pieces], self._pool)
        for (encoding, row), vector in zip(pieces, pooled, strict=True):
            vectors[row] += len(encoding.ids) * vector
        return unit_rows(vectors)[[rows[text] for text in texts]]

    def _pool(self, states: np.ndarray) -> np.ndarray:
        if states.ndim == 2:
            return states
        return np.hstack([_POOLINGS[mode][1](states) for mode in self._modes])


def _modes(pooling: Mapping[str, Any]) -> list[str]:
    switched = [mode for mode, (old, _) in _POOLINGS.items() if pooling.get(f"pooling_mode_{old}")]
    named = pooling.get("pooling_mode") or switched or "mean"
    modes = [named] if isinstance(named, str) else list(named)
    if unknown := [mode for mode in modes if mode not in _POOLINGS]:
        raise InputError(f"its pooling mode {unknown[0]!r} is not supported")
    return modes


def _prompts(files: Files) -> tuple[str, str]:
    """What goes before a query, and before a passage."""
    saved = files.settings("config_sentence_transformers.json")
    prompts = {name: prompt for name, prompt in (saved.get("prompts") or {}).items() if prompt}
    default = prompts.get(saved.get("default_prompt_name"), "")
    passage = (prompts[name] for name in ("document", "passage", "corpus") if name in prompts)
    found = prompts.get("query", default), next(passage, default)
    if prompts and not any(found):
        raise InputError(f"none of its prompts ({', '.join(prompts)}) is named query or document")
    return found
