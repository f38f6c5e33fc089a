"""Checks on the parts of a model, which may come from anyone's file."""

from collections.abc import Container, Mapping
from typing import Any

import numpy as np

from optsum.errors import InputError

LARGEST = 1e6


def check_numbers(numbers: Any, part: str, known: Container[str] | None = None) -> None:
    """Raise unless this is a number for each name, and every name is known."""
    if not isinstance(numbers, Mapping):
        raise InputError(f"{part} must give a number for each name")
    for name, value in numbers.items():
        if known is not None and name not in known:
            raise InputError(f"this optsum has no input named {name!r}; train the model again")
        check_number(value, name)


def check_number(value: Any, name: str) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < LARGEST:
        raise InputError(f"{name} must be a number within ±{LARGEST:g}, not {value!r:.40}")


def check_array(values: Any, name: str, *shape: int | None) -> np.ndarray:
    """Lists of numbers as an array of this shape, in which None stands for any size but 0."""
    array = np.array(values, dtype=object)
    sizes = zip(shape, array.shape, strict=False)
    if array.ndim != len(shape) or not array.size or any(a not in (None, b) for a, b in sizes):
        wanted = " by ".join(str(size or "some") for size in shape)
        raise InputError(f"{name} must be {wanted} numbers")
    for value in array.flat:
        check_number(value, f"each of {name}")
    return array.astype(float)


def check_fields(part: Any, name: str, *fields: str) -> None:
    if not isinstance(part, Mapping) or part.keys() != set(fields):
        raise InputError(f"{name} holds {', '.join(fields[:-1])} and {fields[-1]}")
