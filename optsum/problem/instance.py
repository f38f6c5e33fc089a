"""Problems as JSON files. docs/instance-format.md describes the format."""

import json
import os
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from optsum.errors import InputError, UsageError
from optsum.problem import Problem
from optsum.problem.matrices import Factors, Floats, Matrix, as_floats
from optsum.support.escapes import json_text
from optsum.support.files import write_atomically

FORMAT = "optsum-instance"
VERSIONS = (1, 2)  # The second adds requires_any, and is written only for a problem that has it.
MAX_BYTES = 256 * 2**20
MAX_DIMENSION = 10_000_000  # A sparse shape costs memory that the file's size does not show.

_MATRICES = ("redundancy", "coverage")
_INDICES = ("include", "exclude", "conflicts", "requires")
_REQUIRED = ("format", "version", "lengths", "budget")
_OPTIONAL = (
    *("about", "optimum", "minimum", "pairwise_relevance", *_INDICES, "requires_any"),
    *("relevance", *_MATRICES, "sentences"),
)


@dataclass(frozen=True)
class Instance:
    """A problem, with what else its file holds.

    Attributes:
        sentences: One text an item.
        optimum: The problem's optimal value, if it has been proved.
        about: Anything that JSON can hold, such as the problem's origin. No selector reads it.
    """

    problem: Problem
    sentences: Sequence[str] | None = None
    optimum: float | None = None
    about: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        size, sentences = self.problem.size, self.sentences
        if sentences is not None and not (
            isinstance(sentences, list | tuple)
            and len(sentences) == size
            and all(isinstance(sentence, str) for sentence in sentences)
        ):
            raise InputError(f"sentences must be a list of {size} texts, one an item")
        if self.optimum is not None and as_floats(self.optimum, "optimum").ndim:
            raise InputError("optimum must be one number")
        if not isinstance(self.about, Mapping):
            raise InputError("about must be an object of names and values")


def write_instance(instance: Instance | Problem, path: str | os.PathLike[str]) -> None:
    """Write an instance file, whole or not at all."""
    fields = _fields(Instance(instance) if isinstance(instance, Problem) else instance)
    lines = []
    for name, value in fields.items():
        try:
            text = json_text(value, allow_nan=False, separators=(",", ":"))
        except (TypeError, ValueError) as error:
            raise InputError(f"{name} cannot be written as JSON: {error}") from None
        lines.append(f' "{name}": {text}')
    content = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
    _check_size(len(content))
    with write_atomically(path) as temporary:
        temporary.write_bytes(content)


def read_instance(path: str | os.PathLike[str]) -> Instance:
    """Read an instance file. A damaged one raises an `InputError` that names the field."""
    try:
        with Path(path).open("rb") as file:
            _check_size(os.fstat(file.fileno()).st_size)
            content = file.read(MAX_BYTES + 1)  # A pipe has no size to check beforehand.
        _check_size(len(content))
        return _instance(_parse(content))
    except OSError as error:
        raise InputError(f"{os.fspath(path)}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{os.fspath(path)}: {error}") from None


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"an instance file holds at most {MAX_BYTES / 2**20:g} MB; "
            "keep large matrices sparse or as factors"
        )


def _fields(instance: Instance) -> dict[str, Any]:
    problem = instance.problem
    if problem.function is not None:
        raise UsageError(
            "an instance file holds only arrays, not an objective given as a function "
            "(saturated, dpp or your own)"
        )
    relevance = problem.relevance
    fields = {
        "format": FORMAT,
        "version": 2 if len(problem.requires_any) else 1,
        "about": dict(instance.about) or None,
        "optimum": None if instance.optimum is None else float(instance.optimum),
        "lengths": _listed(problem.lengths),
        "budget": [_listed(cap) if np.isfinite(cap) else None for cap in problem.budget],
        "minimum": _listed(problem.minimum) if problem.minimum.any() else None,
        **{name: getattr(problem, name).tolist() or None for name in _INDICES},
        "requires_any": list(problem.requires_any) or None,
        "pairwise_relevance": bool(problem.pairwise_relevance) or None,
        "relevance": _listed(relevance) if relevance.any() else None,
        **{name: _stored(getattr(problem, name), name) for name in _MATRICES},
        "sentences": instance.sentences,
    }
    return {name: value for name, value in fields.items() if value is not None}


def _listed(array: Floats) -> Any:
    whole = (np.abs(array) < 2**53).all() and (array == np.round(array)).all()
    return (array.astype(np.int64) if whole else array).tolist()


def _stored(matrix: Matrix, name: str) -> Any:
    if matrix is None:
        return None
    if isinstance(matrix, Factors):
        right = None if matrix.right is matrix.left else matrix.right
        parts = {"left": matrix.left, "middle": matrix.middle, "right": right}
        return {key: _stored(part, name) for key, part in parts.items() if part is not None}
    if not sparse.issparse(matrix) and matrix.size:
        return _listed(matrix)
    entries = sparse.coo_array(matrix)  # Nested lists would lose an empty matrix's shape.
    return {
        "shape": _shape(list(entries.shape), name),
        "rows": entries.row.tolist(),
        "columns": entries.col.tolist(),
        "values": _listed(entries.data),
    }


def _parse(content: bytes) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for name, count in Counter(name for name, _ in pairs).items():
            if count > 1:
                raise InputError(f"the field {name!r} appears twice")
        return dict(pairs)

    try:
        return json.loads(content, object_pairs_hook=without_repeats)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        starts = {
            name: error.doc.rfind(f'"{name}"', 0, error.pos) for name in _REQUIRED + _OPTIONAL
        }
        last = max(starts, key=starts.__getitem__)
        where = f" in or after {last}" if starts[last] >= 0 else ""
        raise InputError(f"not valid JSON{where}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from None


def _instance(fields: Any) -> Instance:
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise InputError(f'not an instance file: format must be "{FORMAT}"')
    if (version := fields.get("version")) not in VERSIONS or isinstance(version, bool):
        raise InputError(f"version must be 1 or 2 for this optsum, not {version!r:.40}")
    _check_names(fields, "", _REQUIRED, _OPTIONAL)
    given = {name: value for name, value in fields.items() if value is not None}
    if not isinstance(given.get("pairwise_relevance", False), bool):
        raise InputError("pairwise_relevance must be true or false")
    caps = fields["budget"]
    caps = [np.inf if cap is None else cap for cap in caps] if isinstance(caps, list) else caps
    numeric = ("minimum", "relevance", *_INDICES)
    problem = Problem(
        _numbers(fields["lengths"], "lengths"),
        _numbers(np.inf if caps is None else caps, "budget"),
        requires_any=_needs(given.get("requires_any", [])),
        pairwise_relevance=given.get("pairwise_relevance", False),
        **{name: _numbers(given[name], name) for name in numeric if name in given},
        **{name: _matrix_or_factors(given[name], name) for name in _MATRICES if name in given},
    )
    optimum = _numbers(given["optimum"], "optimum") if "optimum" in given else None
    return Instance(problem, given.get("sentences"), optimum, given.get("about", {}))


def _check_names(
    fields: dict[str, Any], prefix: str, required: Collection[str], optional: Collection[str] = ()
) -> None:
    for name in fields:
        if name not in required and name not in optional:
            known = ", ".join([*required, *optional])
            raise InputError(f"unknown field {prefix + name!r:.60}; the fields are {known}")
    for name in required:
        if name not in fields:
            raise InputError(f"{prefix}{name} is missing")


def _numbers(value: Any, name: str) -> Any:
    """Return a number, a list of them or a list of lists; numpy would also take "1" and true."""
    rows = value if isinstance(value, list) else [value]
    nested = bool(rows) and isinstance(rows[0], list)
    if nested and any(not isinstance(row, list) or len(row) != len(rows[0]) for row in rows):
        raise InputError(f"{name} must have rows of equal size")
    if not set(map(type, chain.from_iterable(rows) if nested else rows)) <= {int, float}:
        raise InputError(f"{name} must hold only numbers")
    return value


def _needs(rows: Any) -> Any:
    if not isinstance(rows, list) or any(
        not (isinstance(row, list) and len(row) == 2 and isinstance(row[1], list)) for row in rows
    ):
        raise InputError("requires_any must be a list of [i, [j, k, ...]] pairs")
    _numbers([index for item, options in rows for index in (item, *options)], "requires_any")
    return rows


def _matrix_or_factors(value: Any, name: str) -> Matrix:
    if not (isinstance(value, dict) and value.keys() & {"left", "middle", "right"}):
        return _matrix(value, name)
    _check_names(value, f"{name}.", ["left"], ["middle", "right"])
    parts = {
        key: _matrix(part, f"{name}.{key}")
        for key, part in value.items()
        if key == "left" or part is not None
    }
    try:
        return Factors(**parts)
    except InputError as error:
        raise InputError(f"{name}.{error}") from None


def _matrix(value: Any, name: str) -> Matrix:
    if not isinstance(value, dict):
        return as_floats(_numbers(value, name), name)
    _check_names(value, f"{name}.", ["shape", "rows", "columns", "values"])
    shape = _shape(value["shape"], name)
    values = as_floats(_numbers(value["values"], f"{name}.values"), f"{name}.values")
    if values.ndim != 1:
        raise InputError(f"{name}.values must be a flat list of numbers")
    for key, size in zip(("rows", "columns"), shape, strict=True):
        if not _are_indices(value[key], len(values), size - 1):
            raise InputError(
                f"{name}.{key} must hold an index from 0 to {size - 1} "
                f"for each of the {len(values)} values"
            )
    places = tuple(np.array(value[key], dtype=np.intp) for key in ("rows", "columns"))
    matrix = sparse.csc_array((values, places), shape=tuple(shape))
    if matrix.nnz < len(values):
        raise InputError(f"{name} lists the same row and column twice")
    return matrix


def _shape(shape: Any, name: str) -> list[int]:
    if not _are_indices(shape, 2, MAX_DIMENSION):
        raise InputError(f"{name}.shape must be two whole numbers from 0 to {MAX_DIMENSION:,}")
    return shape


def _are_indices(value: Any, count: int, most: int) -> bool:
    if not isinstance(value, list) or len(value) != count or set(map(type, value)) - {int}:
        return False
    return not value or 0 <= min(value) <= max(value) <= most
