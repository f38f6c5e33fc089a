"""Sentence embeddings: from an ONNX model, from the caller's function, or the caller's vectors."""

import json
import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np

from optsum.errors import InputError
from optsum.objectives.features import Features
from optsum.objectives.similarity import unit_rows
from optsum.problem.matrices import as_floats
from optsum.support.extras import import_extra, loading
from optsum.text.lengths import plain_encoder

MOST_TOKENS = 256  # A longer text is embedded in pieces.
_BATCH_TOKENS = 2048


def embed(features: Features) -> tuple[np.ndarray, np.ndarray | None]:
    """Unit vectors of the sentences, and of the query if there is a model to make one."""
    source = features.embeddings
    if isinstance(source, str | os.PathLike):
        source = load_encoder(source)
    encode = getattr(source, "encode", source)
    if not callable(encode):
        return unit_rows(features.per_sentence(source, "embeddings", dimensions=2)), None
    texts = [*features.text.texts, *filter(None, [features.query])]
    vectors = as_floats(encode(texts), "embeddings")
    if vectors.ndim != 2 or len(vectors) != len(texts):
        raise InputError(f"embeddings of {len(texts)} texts came back with shape {vectors.shape}")
    vectors = unit_rows(vectors)
    return (vectors[:-1], vectors[-1]) if features.query else (vectors, None)


class Encoder:
    """A sentence-embedding model, from its ONNX graph, tokenizer and pooling settings."""

    def __init__(self, graph: Path, tokenizer: Path, pooling: Path | None = None) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4  # Faults come back as exceptions.
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._tokenize = plain_encoder(Tokenizer.from_file(str(tokenizer)))
        modes = json.loads(pooling.read_bytes()) if pooling else {}
        self._first_token = bool(modes.get("pooling_mode_cls_token"))
        outputs = [output.name for output in self._session.get_outputs()]
        self._output = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]
        self._width = self._run(list(self._pieces("A trial."))).shape[1]

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """One unit vector for each text."""
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        pieces = [(ids, row) for text, row in rows.items() for ids in self._pieces(text)]
        pieces.sort(key=lambda piece: len(piece[0]))
        vectors = np.zeros((len(rows), self._width))
        # Pieces of one length need no padding, so no vector depends on its neighbours.
        for length, alike in groupby(pieces, key=lambda piece: len(piece[0])):
            ids, owners = zip(*alike, strict=True)
            step = _BATCH_TOKENS // length
            for first in range(0, len(ids), step):
                batch = slice(first, first + step)
                np.add.at(vectors, list(owners[batch]), length * self._run(ids[batch]))
        return unit_rows(vectors)[[rows[text] for text in texts]]

    def _pieces(self, text: str) -> Iterator[list[int]]:
        """The text's tokens, halved near a space until each part is short enough."""
        if len(text) < 20 * MOST_TOKENS:
            ids = self._tokenize(text.encode(errors="replace").decode()).ids
            if len(ids) <= MOST_TOKENS:
                yield from filter(None, [ids])
                return
        middle = len(text) // 2
        middle = text.rfind(" ", middle // 2, middle) + 1 or middle
        yield from self._pieces(text[:middle])
        yield from self._pieces(text[middle:])

    def _run(self, batch: Sequence[list[int]]) -> np.ndarray:
        ids = np.array(batch, dtype=np.int64)
        known = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        feed = {each.name: known[each.name] for each in self._session.get_inputs()}
        (states,) = self._session.run([self._output], feed)
        if states.ndim == 2:
            return states
        return states[:, 0] if self._first_token else states.mean(axis=1)


def load_encoder(source: str | os.PathLike[str]) -> Encoder:
    """The model in a folder, or of that name on the Hugging Face hub. The last two are kept."""
    for module in ("onnxruntime", "tokenizers", "huggingface_hub"):
        import_extra(module, "embeddings")
    local = not isinstance(source, str) or os.path.exists(source)  # noqa: PTH110  # Not "".
    with loading(f"the embedding model '{source}'"):
        return _load(Path(source).resolve() if local else str(source))


@lru_cache(2)
def _load(source: Path | str) -> Encoder:
    if isinstance(source, Path) and not source.is_dir():
        raise InputError("it is not a folder")
    if (tokenizer := _find(source, "tokenizer.json")) is None:
        raise InputError(_lacks(source, "tokenizer.json"))
    if (graph := _find(source, "onnx/model.onnx") or _find(source, "model.onnx")) is None:
        raise InputError(_lacks(source, "onnx/model.onnx or model.onnx"))
    return Encoder(graph, tokenizer, _find(source, "1_Pooling/config.json"))


def _find(source: Path | str, name: str) -> Path | None:
    """One of a model's files, if it has that file."""
    if isinstance(source, Path):
        return source / name if (source / name).is_file() else None
    from huggingface_hub import errors, hf_hub_download

    try:
        return Path(hf_hub_download(source, name))
    except errors.EntryNotFoundError:
        return None
    except (errors.HFValidationError, errors.RepositoryNotFoundError):
        raise InputError("it is neither a folder nor a model that the hub offers") from None


def _lacks(source: Path | str, name: str) -> str:
    if isinstance(source, Path):
        return f"the folder holds no {name}"
    return f"it is not a folder, and the hub has no {name} for it or cannot be reached"
