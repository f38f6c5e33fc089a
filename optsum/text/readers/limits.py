"""Sizes past which input is refused at once. Each is far above real use."""

from optsum.errors import InputError

FILE_BYTES = 256_000_000
MARKUP_CHARACTERS = 32_000_000  # The tree of HTML or Markdown takes far more memory than its text.
SOURCE_CHARACTERS = 8_000_000  # Of LaTeX or reStructuredText, whose parsers are slower.
OFFICE_XML_BYTES = 128_000_000
SHEET_CELLS = 20_000_000  # With the empty ones between them.
PDF_PAGES = 20_000
TEXT_CHARACTERS = 100_000_000  # Of all the files that are summarized together.


def check(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InputError(f"too large: the limit is {limit:,} {unit}")
