"""A user's own selector or objective, typed as `module:name`.

Importing runs code, so only what is typed on the command line comes here: never a file's content.
"""

import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from optsum.config import parse_selector
from optsum.errors import UsageError
from optsum.settings import Settings

_NAMED = re.compile(r"((?!\d)\w+(?:\.\w+)*):(\w+)")


def with_plugins(typed: dict[str, Any]) -> dict[str, Any]:
    """Typed settings, with their selector and objective loaded."""
    loaders = {"solver": typed_selector, "objective": typed_objective}
    return typed | {name: load(typed[name]) for name, load in loaders.items() if name in typed}


def plugins_in(settings: Settings) -> list[str]:
    """The names of the settings that hold a user's own code."""
    values = {"solver": type(settings.solver), "objective": settings.objective}
    return [
        name
        for name, value in values.items()
        if not isinstance(getattr(settings, name), str)
        and value.__module__.partition(".")[0] != "optsum"
    ]


def typed_selector(text: str) -> Any:
    """One of the package's selectors with its settings, or a user's own."""
    return own_selector(text) or parse_selector(text)


def own_selector(text: str) -> Any:
    """The selector that `module:name` names, or None for any other text. A class is called."""
    if not (match := _NAMED.fullmatch(text)):
        return None
    from optsum.solvers.solving import SELECTORS, as_selector

    if match[1] in SELECTORS:
        return None
    found = _load(*match.groups())
    return as_selector(found() if isinstance(found, type) else found)


def typed_objective(text: str) -> Any:
    """An objective's name as it is, or the function that `module:name` names."""
    return own_function(text) or text


def own_function(text: str) -> Any:
    """The function that `module:name` names, or None for any other text."""
    if not (match := _NAMED.fullmatch(text)):
        return None
    if not callable(found := _load(*match.groups())):
        raise UsageError(f"{text} must be a function, not {type(found).__name__}")
    return found


def _load(module: str, name: str) -> Any:
    # Last, so that a file in the working folder can never stand in for a library.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        return getattr(import_module(module), name)
    except (ImportError, AttributeError, SyntaxError) as error:
        raise UsageError(f"cannot load {module}:{name}: {error}") from error
