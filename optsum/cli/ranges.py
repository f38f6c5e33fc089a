"""The settings that `sweep` and `tune` take several values of, as in `--words 50:400:25`."""

from dataclasses import make_dataclass
from decimal import Decimal
from typing import Any

from optsum.config import parse, written_types
from optsum.errors import UsageError
from optsum.settings import Settings
from optsum.support.options import Role

RANGED = Settings.named(Role.AXIS)

_Typed: Any = make_dataclass(
    "_Typed", [(name, str | None, None) for name in RANGED], frozen=True, kw_only=True
)


class Ranges(_Typed):
    """Each field is what the user typed."""

    def keywords(self) -> dict[str, Any]:
        """A list for each range, and a number for each single value."""
        typed = {name: text for name, text in vars(self).items() if text is not None}
        return {name: _values(name, text) for name, text in typed.items()}


def _values(name: str, text: str) -> Any:
    kind = written_types(Settings)[name]
    if ":" not in text and "," not in text:
        return parse(name, kind, text)
    return (value for part in text.split(",") for value in _steps(name, kind, part))


def _steps(name: str, kind: Any, text: str) -> Any:
    """One value, or START:STOP:STEP with both ends included, in exact decimal steps."""
    numbers = [Decimal(str(parse(name, kind, each))) for each in text.split(":")]
    if len(numbers) == 1:
        return map(kind, numbers)
    if len(numbers) == 2 and kind is int:
        numbers.append(Decimal(1))
    if len(numbers) == 3 and all(number.is_finite() for number in numbers):
        start, stop, step = numbers
        if start <= stop and step > 0:
            return (kind(start + step * count) for count in range(int((stop - start) / step) + 1))
    raise UsageError(f"{name} must be START:STOP:STEP, rising in steps above 0, not {text!r}")
