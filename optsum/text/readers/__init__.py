"""From files, folders and standard input to documents."""

from optsum.text.document import Document
from optsum.text.readers.options import Reading
from optsum.text.readers.paths import STANDARD_INPUT, read, read_each, read_paths, read_plain

__all__ = ["STANDARD_INPUT", "Document", "Reading", "read", "read_each", "read_paths", "read_plain"]
