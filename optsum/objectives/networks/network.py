"""A transformer with its tokenizer."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from optsum.errors import InputError
from optsum.objectives.networks.files import Files
from optsum.text.lengths import plain_encoder

_BATCH_TOKENS = 2048
_INPUTS = {"input_ids", "attention_mask", "token_type_ids", "position_ids"}
_COUNTS_AFTER_PADDING = ("roberta", "xlm-roberta", "camembert", "mpnet")


class Network:
    """Runs a model's ONNX export or, if it has none, its BERT weights."""

    def __init__(self, files: Files) -> None:
        from tokenizers import Tokenizer

        self._encode = plain_encoder(Tokenizer.from_file(str(files.need("tokenizer.json"))))
        self.config = files.settings("config.json")
        path = files.need("onnx/model.onnx", "model.onnx", "model.safetensors")
        self._forward: Callable[[np.ndarray, np.ndarray], np.ndarray]
        if path.suffix == ".onnx":
            for beside in ("model.onnx_data", "model.onnx.data"):  # Large graphs' weights.
                files.find(f"onnx/{beside}" if path.parent.name == "onnx" else beside)
            self._forward = _Graph(path, self.config)
        else:
            from optsum.objectives.networks.bert import Bert  # It imports scipy.special.

            self._forward = Bert(path, self.config)

    def tokenize(self, *texts: str) -> Any:
        """The encoding of a text, or of a pair."""
        return self._encode(*(text.encode(errors="replace").decode() for text in texts))

    def pieces(self, text: str, most: int, prompt: str = "") -> Iterator[str]:
        """The text, halved near a space until each part has at most so many tokens."""
        if len(text) < 2 or (
            len(text) < 20 * most and len(self.tokenize(prompt + text).ids) <= most
        ):
            yield prompt + text
            return
        middle = len(text) // 2
        middle = text.rfind(" ", middle // 2, middle) + 1 or middle
        yield from self.pieces(text[:middle], most, prompt)
        yield from self.pieces(text[middle:], most, prompt)

    def run(
        self, encodings: Sequence[Any], reduce: Callable[[np.ndarray], np.ndarray] = np.asarray
    ) -> np.ndarray:
        """A row of output for each encoding. Batches are of one length, so nothing is padded."""
        alike = defaultdict(list)
        rows: dict[int, np.ndarray] = {}
        for place, encoding in enumerate(encodings):
            alike[len(encoding.ids)].append(place)
        for length, places in alike.items():
            step = max(_BATCH_TOKENS // length, 1)
            for batch in (places[at : at + step] for at in range(0, len(places), step)):
                ids = np.array([encodings[place].ids for place in batch], dtype=np.int64)
                types = np.array([encodings[place].type_ids for place in batch], dtype=np.int64)
                rows.update(zip(batch, reduce(self._forward(ids, types)), strict=True))
        return np.array([rows[place] for place in range(len(encodings))], dtype=float)


class _Graph:
    def __init__(self, path: Path, config: Mapping[str, Any]) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # In case the caller imported it first.
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4  # Faults come back as exceptions.
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        if unknown := [name for name in self._inputs if name not in _INPUTS]:
            raise InputError(f"its ONNX graph needs the input {unknown[0]}, which is not supported")
        outputs = [each.name for each in self._session.get_outputs()]
        self._output = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]
        shifted = config.get("model_type") in _COUNTS_AFTER_PADDING
        self._first_position = config.get("pad_token_id", 1) + 1 if shifted else 0

    def __call__(self, ids: np.ndarray, types: np.ndarray) -> np.ndarray:
        ones = np.ones_like(ids)
        known = {
            "input_ids": ids,
            "attention_mask": ones,
            "token_type_ids": types,
            "position_ids": ones.cumsum(axis=1) - 1 + self._first_position,
        }
        return self._session.run([self._output], {name: known[name] for name in self._inputs})[0]
