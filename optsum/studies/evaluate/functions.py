"""A caller's function as a system."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from optsum.summary import Summary


def call_system(function: Callable[..., Any], texts: list[str], offered: Mapping[str, Any]) -> str:
    """Its summary of the texts. It is given those of the offered keywords that it names."""
    others = list(inspect.signature(function).parameters.values())[1:]
    names = {each.name for each in others}
    takes_all = any(each.kind is each.VAR_KEYWORD for each in others)
    asked = {name: value for name, value in offered.items() if takes_all or name in names}
    made = function(texts, **asked)
    if isinstance(made, list | tuple):
        return "\n".join(map(str, made))
    if not isinstance(made, str | Summary):
        raise TypeError(f"a system returns text or a list of sentences, not {type(made).__name__}")
    return str(made)
