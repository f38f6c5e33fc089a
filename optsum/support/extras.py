"""The optional libraries, and the models and tokenizers that they load."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

from optsum.errors import LoadError, UsageError


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module, or say which of optsum's extras installs it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise UsageError(
            f"{module} is needed for {extra}: pip install 'optsum[{extra}]'"
        ) from error


@contextmanager
def loading(what: str) -> Iterator[None]:
    """Turn a failure to load into a `LoadError` of one line."""
    try:
        yield
    except UsageError:
        raise
    except Exception as error:  # onnxruntime and tokenizers raise plain Exception.
        cause = str(error).strip().partition("\n")[0]
        raise LoadError(f"cannot load {what}: {cause}") from error
