"""Declaring an option once: its default, its check and its role, for Python and the command."""

from __future__ import annotations

import dataclasses
import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Flag, auto
from numbers import Real
from typing import Any, ParamSpec, Protocol, Self, TypeVar

from optsum.errors import UsageError, check_count

Check = Callable[[Any, str], None]


class Role(Flag):
    """What a setting bears on. `Prepared`, the studies and the commands ask for names by role."""

    TEXT = auto()
    FEATURES = auto()
    TERMS = auto()
    PROBLEM = auto()
    """The constraints, or how the result is shown."""
    SEARCH = auto()
    CAP = auto()
    WEIGHT = auto()
    AXIS = auto()
    """`sweep` and `tune` take a list of values."""
    FILE = auto()
    """May name a file or folder, whose content then counts as part of the settings."""
    PER_INPUT = auto()
    """Counts or names the sentences or documents of one input."""


def setting(default: Any, role: Role, check: Check | None = None, *, written_as: Any = None) -> Any:
    """A field. One that takes objects in Python is `written_as` another type in commands."""
    metadata = {"role": role, "check": check, "written_as": written_as}
    return dataclasses.field(default=default, metadata=metadata)


def _check(kind: type, wanted: str, holds: Callable[[Any], bool] = lambda _: True) -> Check:
    def check(value: Any, name: str) -> None:
        is_kind = isinstance(value, kind) and not (kind is Real and isinstance(value, bool))
        if not (is_kind and holds(value)):
            raise UsageError(f"{name} must be {wanted}, not {value!r}")

    return check


COUNT: Check = functools.partial(check_count, least=1)
WHOLE: Check = functools.partial(check_count, least=0)
PART = _check(Real, "above 0 and at most 1", lambda x: 0 < x <= 1)
SHARE = _check(Real, "from 0 to 1", lambda x: 0 <= x <= 1)
AMOUNT = _check(Real, "a number of at least 0", lambda x: 0 <= x < math.inf)
STRING = _check(str, "text")
SWITCH = _check(object, "true or false", lambda x: x in (None, True, False))


@dataclass(frozen=True, kw_only=True)
class Options:
    """Fields that are each declared with `setting()`."""

    def __post_init__(self) -> None:
        for name, (default, check) in self._checks().items():
            if (value := getattr(self, name)) is not default:
                check(value, name)

    @classmethod
    @functools.cache
    def named(cls, role: Role) -> tuple[str, ...]:
        """The fields that have any of these roles."""
        return tuple(each.name for each in dataclasses.fields(cls) if each.metadata["role"] & role)

    @classmethod
    @functools.cache
    def _checks(cls) -> dict[str, tuple[Any, Check]]:
        checked = (each for each in dataclasses.fields(cls) if each.metadata["check"])
        return {each.name: (each.default, each.metadata["check"]) for each in checked}

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed. An unknown name is a `UsageError`."""
        names = self.__dataclass_fields__
        for name in changes.keys() - names.keys():
            close = get_close_matches(name, names, n=1)
            hint = f"; did you mean {close[0]!r}?" if close else ""
            raise UsageError(f"unknown setting {name!r}{hint}")
        return dataclasses.replace(self, **changes)

    def changed(self) -> dict[str, Any]:
        """The fields that differ from their defaults."""
        pairs = ((each, getattr(self, each.name)) for each in dataclasses.fields(self))
        return {
            each.name: value
            for each, value in pairs
            if type(value) is not type(each.default) or value != each.default
        }


Keywords = ParamSpec("Keywords")
Given = TypeVar("Given", contravariant=True)
Made = TypeVar("Made", covariant=True)
Chosen = TypeVar("Chosen", bound=Options)


class TakesKeywords(Protocol[Given, Keywords, Made]):
    def __call__(
        self, documents: Given, *_: Keywords.args, **settings: Keywords.kwargs
    ) -> Made: ...


def keywords_of(
    kind: Callable[Keywords, Chosen],
) -> Callable[[Callable[[Given, Chosen], Made]], TakesKeywords[Given, Keywords, Made]]:
    """Let `function(documents, options)` take the options' fields as keywords, type-checked."""

    def decorate(function: Callable[[Given, Chosen], Made]) -> Any:
        defaults = kind()  # type: ignore[call-arg]

        @functools.wraps(function)
        def call(documents: Given, **settings: Any) -> Made:
            return function(documents, defaults.replace(**settings))

        del call.__wrapped__  # So that help() shows the keywords.
        return call

    return decorate
