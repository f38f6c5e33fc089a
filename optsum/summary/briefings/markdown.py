"""Writing users' text into Markdown so that it stays text, with no more escapes than that takes."""

import re

_INLINE = re.compile(
    r"""[`] | \\(?![\w ]) | \\(?=_) | <(?=[A-Za-z/!?]|\S{0,64}@) | &(?=\#?\w+;) | (?<=\])[(\[:]
    | (?<!\ )\* | \*(?!\ ) | (?<![^\W_])_ | _(?![^\W_]) | (?<=\S)~ | ~(?=~)""",
    re.VERBOSE,
)
_OPENS_BLOCK = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[#>]|[-+] |[-=|: ]+$))")


def as_text(string: str) -> str:
    """One line that may start a paragraph."""
    return _OPENS_BLOCK.sub(r"\1\\", _inline(string), count=1)


def as_heading(string: str, level: int) -> str:
    return f"{'#' * level} " + re.sub(r"(?<= )(?=#+$)", r"\\", _inline(string))


def as_code(string: str, language: str) -> str:
    """Between fences that are longer than any inside it."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", string))])
    return f"{fence}{language}\n{string}\n{fence}"


def _inline(string: str) -> str:
    return _INLINE.sub(r"\\\g<0>", " ".join(string.split()))
