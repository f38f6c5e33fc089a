"""What every reader is given."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from optsum.text.readers.options import Reading
from optsum.text.readers.plain import decode


@dataclass(frozen=True)
class Source:
    """The bytes of one file."""

    data: bytes
    name: str
    suffix: str
    """In lower case, with its dot. Of a compressed file, the suffix of what it holds."""
    reading: Reading

    @classmethod
    def named(cls, data: bytes, name: str, reading: Reading) -> "Source":
        unrotated = re.sub(r"(?<=\.log)[.-][\d-]+$", "", name.lower())  # As in app.log.2.
        return cls(data, name, PurePath(unrotated).suffix, reading)

    @cached_property
    def text(self) -> str:
        """For a format that is written as text."""
        return decode(self.data, self.reading.encoding)
