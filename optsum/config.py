"""Settings as text: TOML config files, and selectors written as `pso:particles=50`."""

import dataclasses
import os
import re
from collections.abc import Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from optsum.errors import InputError, UsageError
from optsum.settings import Settings
from optsum.support.files import write_atomically

VERSION = 1

_WANTED = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
}


def written_types(options: type) -> dict[str, Any]:
    """The type that each field of a dataclass has on a command line or in a file, None aside."""
    hints = get_type_hints(options)
    return {
        each.name: each.metadata.get("written_as") or _without_none(hints[each.name])
        for each in dataclasses.fields(options)
    }


def parse(name: str, kind: Any, text: str) -> Any:
    """Read a value of one of those types from what a user typed."""
    try:
        if get_origin(kind) is Literal:
            return {str(choice): choice for choice in get_args(kind)}[text]
        return {"true": True, "false": False}[text.lower()] if kind is bool else kind(text)
    except (KeyError, TypeError, ValueError):
        raise UsageError(f"{name} must be {_wanted(kind)}, not {text!r}") from None


def parse_selector(text: str) -> Any:
    """A selector's name as it is, or its settings object for `name:setting=value,...`."""
    name, _, listed = (part.strip() for part in text.partition(":"))
    if not listed:
        return name
    from optsum.solvers.solving import selector_class

    selector = selector_class(name)
    kinds, values = written_types(selector), {}
    for item in listed.split(","):
        key, _, value = (part.strip() for part in item.partition("="))
        key = key.replace("-", "_")
        if key not in kinds:
            raise UsageError(f"{name} has no setting {key!r}; it has {', '.join(kinds) or 'none'}")
        values[key] = parse(key, kinds[key], value)
    return selector(**values)


def read_config(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The settings in a TOML file, as keywords for `summarize()`."""
    import tomllib

    from optsum.text.readers import read_plain

    try:
        table = tomllib.loads(read_plain(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: not TOML: {error}") from None
    if (version := table.pop("version", VERSION)) != VERSION:
        raise InputError(f"{path}: version {version!r} is unknown; this optsum reads {VERSION}")
    values = {key.replace("-", "_"): value for key, value in table.items()}
    kinds = written_types(Settings)
    try:
        for name, value in values.items():
            if name not in kinds:
                Settings().replace(**{name: value})  # Raises, and suggests a name.
            values[name] = _checked(name, kinds[name], value)
            if name in ("solver", "objective") and re.fullmatch(r"[\w.]+:\w+", value):
                raise UsageError(
                    f"{name} {value!r} reads as module:name, which runs code: a file may not "
                    f"name it, only --{name}"
                )
        if "solver" in values:
            values["solver"] = parse_selector(values["solver"])
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None
    return values


def write_config(path: str | os.PathLike[str], settings: Settings) -> None:
    """Write the settings that differ from the defaults, for `--config` or `read_config`."""
    import tomli_w

    kinds = written_types(Settings)
    table = {
        name: _checked(name, kinds[name], _as_written(name, value))
        for name, value in settings.changed().items()
    }
    for name in (name for name in table if kinds[name] == list[Path]):
        if not all(isinstance(each, Path) for each in _listed(getattr(settings, name))):
            raise UsageError(f"a config file holds {name} as paths, not as text")
        table[name] = list(map(str, table[name]))
    with write_atomically(path) as temporary:
        temporary.write_text(tomli_w.dumps({"version": VERSION, **table}), encoding="utf-8")


def _as_written(name: str, value: Any) -> Any:
    if name == "solver" and dataclasses.is_dataclass(value):
        from optsum.solvers.solving import selector_name

        own = (f"{key}={item}" for key, item in vars(value).items() if item is not None)
        return f"{selector_name(value)}:{','.join(own)}"  # type: ignore[arg-type]
    if isinstance(value, Mapping):
        return ",".join(f"{scorer}:{weight}" for scorer, weight in value.items())
    if isinstance(value, Path):
        return str(value)
    return value.tolist() if hasattr(value, "tolist") else value


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _checked(name: str, kind: Any, value: Any) -> Any:
    if get_origin(kind) is list:
        return [_checked(name, get_args(kind)[0], item) for item in _listed(value)]
    if kind is str and hasattr(value, "isoformat"):
        return value.isoformat()  # TOML has dates of its own.
    if get_origin(kind) is Literal or (kind is Path and isinstance(value, str | Path)):
        return parse(name, kind, str(value))
    if type(value) is not kind and (kind, type(value)) != (float, int):
        raise UsageError(f"{name} must be {_wanted(kind)}, not {value!r}")
    return value


def _wanted(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return f"one of {', '.join(map(str, get_args(kind)))}"
    return _WANTED.get(kind, "set from Python")


def _without_none(hint: Any) -> Any:
    if get_origin(hint) in (Union, UnionType):
        return next(kind for kind in get_args(hint) if kind is not NoneType)
    return hint
