"""What a study's page says of how it was made, so that a reader can repeat it."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from optsum.studies.grid import written
from optsum.studies.table import plural
from optsum.text.document import Document

About = dict[str, str]

_MOST_NAMES = 6


def about(given: Any, count: str, settings: Mapping[str, Any], test: str) -> About:
    """`given` is the study's first argument, and `count` how much that held."""
    listed = "; ".join(f"{name}={written(value)}" for name, value in settings.items())
    return {
        "Input": f"{_names(given) or 'given in Python'}: {count}",
        "Settings": f"{listed}; the rest are defaults" if listed else "the defaults",
        "Test": test,
    }


def _names(given: Any) -> str:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    items = list(given) if several and hasattr(given, "__len__") else [given]
    names = list(dict.fromkeys(filter(None, map(_name, items))))
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES:] = [f"and {plural(len(names) - _MOST_NAMES, 'other')}"]
    return ", ".join(names)


def _name(item: Any) -> str:
    if isinstance(item, Document):
        return item.name
    if isinstance(item, os.PathLike) or (isinstance(item, str) and os.path.lexists(item)):
        return os.fspath(item)
    return "standard input" if isinstance(item, str) and item == "-" else ""
