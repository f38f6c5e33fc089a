"""What a reader is told."""

from dataclasses import dataclass

from optsum.errors import UsageError


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How to read files."""

    encoding: str | None = None
    """The encoding of text files, such as cp1252. Detected if not given."""
    field: str | None = None
    """The JSON field or CSV column that holds the text. Default: text, or JSON's documents."""

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise UsageError(f"unknown encoding {self.encoding!r}") from None
