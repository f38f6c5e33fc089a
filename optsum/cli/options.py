"""The options that commands share, made from the fields of `Settings`, `Reading` and `Ranges`.

A command asks for them with a keyword-only parameter of such a type, and is called with the object.
"""

import dataclasses
import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from cyclopts import Group, Parameter, Token

from optsum.cli.plugins import with_plugins
from optsum.cli.ranges import Ranges
from optsum.config import parse, read_config, written_types
from optsum.pack_settings import PackSettings
from optsum.settings import Settings
from optsum.support.options import Role
from optsum.text.readers import Reading

SEARCH = Settings.named(Role.SEARCH)

Flag = Annotated[bool, Parameter(negative=(), show_default=False)]

_GROUPS = {
    Ranges: Group("Ranges: START:STOP:STEP, a list with commas, or one value", sort_key=0),
    Reading: Group("Input", sort_key=1),
    Settings: Group("Settings", sort_key=2),
    PackSettings: Group("Settings", sort_key=2),
}
_CONFIG_HELP = "A TOML file of these settings. Options on the command line override it."


def only(*names: str) -> Callable[[str], bool]:
    """In `Annotated[Settings, only(...)]`, offers just these settings as options."""
    return lambda name: name in names


def without(*names: str) -> Callable[[str], bool]:
    """In `Annotated[Settings, without(...)]`, offers all the other settings as options."""
    return lambda name: name not in names


def with_shared_options(command: Callable[..., None], *, documented: bool) -> Callable[..., None]:
    """Wrap a command so that cyclopts sees one option for each field of its shared objects.

    A parameter of the command's own hides the field of that name. Help is read from the source,
    which takes time, so only when `documented`.
    """
    hints = get_type_hints(command, include_extras=True)
    own = inspect.signature(command).parameters
    parameters, shared = [], {}
    for name, parameter in own.items():
        annotated = get_origin(hints[name]) is Annotated
        kind, offered = get_args(hints[name])[:2] if annotated else (hints[name], without())
        if kind in _GROUPS:
            names = [each for each in written_types(kind) if offered(each) and each not in own]
            shared[name] = kind, names
            parameters += _options(kind, names, documented)
        else:
            parameters.append(parameter.replace(annotation=hints[name]))

    def run(*arguments: Any, **given: Any) -> None:
        config = given.pop("config", None)
        for name, (kind, names) in shared.items():
            values = {each: given.pop(each) for each in names if each in given}
            values = with_plugins(values)
            if kind is Settings and config is not None:
                values = read_config(config) | values
            given[name] = kind(**values)
        command(*arguments, **given)

    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def _options(kind: type, names: list[str], documented: bool) -> list[inspect.Parameter]:
    kinds, group = written_types(kind), _GROUPS[kind]
    helps = _field_docs(Settings if kind is Ranges else kind) if documented else {}
    defaults = {each.name: each.default for each in dataclasses.fields(kind)}
    options = [
        _option(name, kinds[name], defaults[name], group, helps.get(name, "")) for name in names
    ]
    if kind is Settings:
        options.append(_option("config", Path, None, group, _CONFIG_HELP))
    return options


def _option(name: str, kind: Any, default: Any, group: Group, text: str) -> inspect.Parameter:
    def convert(_: Any, tokens: Sequence[Token]) -> Any:
        if get_origin(kind) is not list:
            return parse(name, kind, tokens[0].value)
        items = (item.strip() for token in tokens for item in token.value.split(","))
        return [parse(name, get_args(kind)[0], item) for item in items]

    details = Parameter(
        help=text,
        group=group,
        show_default=default not in (None, ()),
        converter=None if kind is bool else convert,
    )
    # Where pydantic has been imported, cyclopts checks defaults against their types too.
    hint = Annotated[kind | None if default is None else kind, details]  # type: ignore[valid-type]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=hint)


def _field_docs(kind: type) -> dict[str, str]:
    from docstring_parser import parse_from_object

    return {each.arg_name: each.description or "" for each in parse_from_object(kind).params}
