"""Zipped and compressed files, which may unpack to far more than they seem."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any

from optsum.errors import InputError
from optsum.text.readers import limits
from optsum.text.readers.source import Source

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, NotImplementedError)
_COMPRESSIONS: dict[bytes | tuple[bytes, ...], Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    tuple(b"BZh%d1AY&SY" % level for level in range(1, 10)): bz2.open,
    b"\xfd7zXZ\0": lzma.open,
}


@contextmanager
def open_zip(data: bytes, what: str) -> Iterator[zipfile.ZipFile]:
    """Damage, or a missing member, becomes an error that says it is not `what`: "an EPUB book"."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if any(member.flag_bits & 1 for member in members):
                raise InputError("the file is encrypted; save a copy without the password")
            size = sum(member.file_size for member in members)
            limits.check(size, limits.FILE_BYTES, "bytes, unpacked")
            yield archive
    except InputError:
        raise
    except (*_DAMAGE, KeyError, ValueError):
        raise InputError(f"not {what}, or a damaged one") from None


def uncompressed(source: Source) -> Source:
    """What a gzip, bzip2 or xz file holds. Any other file is returned as it is."""
    for signature, opened in _COMPRESSIONS.items():
        if source.data.startswith(signature):
            try:
                with opened(io.BytesIO(source.data)) as file:
                    data = file.read(limits.FILE_BYTES + 1)
            except _DAMAGE:
                raise InputError("a damaged compressed file") from None
            limits.check(len(data), limits.FILE_BYTES, "bytes, unpacked")
            inner = Source.named(data, PurePath(source.name).stem, source.reading).suffix
            suffix = inner if source.suffix in (".gz", ".gzip", ".bz2", ".xz") else source.suffix
            return Source(data, source.name, suffix, source.reading)
    return source
