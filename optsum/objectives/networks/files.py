"""A model's files, in a folder or on the Hugging Face hub."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from optsum.errors import InputError
from optsum.support.extras import import_extra, loading

Model = TypeVar("Model")


@dataclass(frozen=True)
class Files:
    """A folder, or a model's name on the hub."""

    source: Path | str

    def find(self, name: str) -> Path | None:
        """One of the files, or None if it is certain that the model has no such file."""
        if isinstance(self.source, Path):
            return self.source / name if (self.source / name).is_file() else None
        from huggingface_hub import errors, hf_hub_download, try_to_load_from_cache

        try:
            return Path(hf_hub_download(self.source, name))
        except errors.LocalEntryNotFoundError as error:
            reply = getattr(error.__cause__, "response", None)  # A mirror's 404 ends up here.
            is_absent = getattr(reply, "status_code", None) == 404
            if is_absent or try_to_load_from_cache(self.source, name):  # Absence is cached too.
                return None
            raise InputError(
                f"it is not a folder, and the hub cannot be reached to look for its {name}"
            ) from None
        except errors.EntryNotFoundError:
            return None
        except (errors.HFValidationError, errors.RepositoryNotFoundError):
            raise InputError("it is neither a folder nor a model that the hub offers") from None

    def need(self, *names: str) -> Path:
        """The first of these files that the model has."""
        for name in names:
            if path := self.find(name):
                return path
        raise InputError(f"it has no {' or '.join(names)}")

    def settings(self, name: str) -> Any:
        """What a JSON file holds; nothing if there is no such file."""
        return json.loads(path.read_bytes()) if (path := self.find(name)) else {}


def load(kind: Callable[[Files], Model], source: str | os.PathLike[str], what: str) -> Model:
    """The model in a folder, or of that name on the hub. The last three are kept."""
    # onnxruntime reads this as it is imported; its call to disable telemetry comes too late.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    for module in ("onnxruntime", "safetensors", "tokenizers", "huggingface_hub"):
        import_extra(module, "embeddings")
    local = not isinstance(source, str) or os.path.exists(source)  # noqa: PTH110  # Not "".
    with loading(f"the {what} '{source}'"):
        if local and not Path(source).is_dir():
            raise InputError("it is not a folder")
        return _kept(kind, Files(Path(source).resolve() if local else str(source)))


@lru_cache(3)
def _kept(kind: Callable[[Files], Any], files: Files) -> Any:
    return kind(files)
