"""The two ways a call can be wrong. The command turns them into exit statuses 1 and 2."""

from collections.abc import Collection
from numbers import Integral


class InputError(ValueError):
    """Documents, arrays or files that cannot be used."""


class UsageError(ValueError):
    """A setting that is unknown, out of range, or at odds with another."""


class MismatchError(UsageError):
    """A setting that does not suit these documents, though it may suit others."""


class LoadError(InputError):
    """A model, tokenizer or other file that a setting names, and that cannot be loaded."""


def spoils_every_input(error: Exception) -> bool:
    """Whether the settings are at fault, so that a run over many inputs should stop."""
    return isinstance(error, UsageError | LoadError) and not isinstance(error, MismatchError)


def check_count(value: object, name: str, *, least: int) -> None:
    """Raise unless a setting is a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise UsageError(f"{name} must be a whole number of at least {least}, not {value!r}")


def check_choice(value: object, name: str, choices: Collection[str]) -> None:
    """Raise unless a setting's value is one of the choices."""
    if not isinstance(value, str) or value not in choices:
        raise UsageError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
