"""Writing a file so that a crash never leaves half of it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def write_atomically(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a temporary path with the same suffix, and move it to `path` once it is written."""
    if Path(path).exists() and not Path(path).is_file():
        yield Path(path)  # A device or a pipe must not be replaced.
        return
    target = Path(path).resolve()
    temporary = target.with_name(f".{os.urandom(6).hex()}{target.suffix}")
    try:
        temporary.touch()  # Not every library that writes it would raise OSError.
        yield temporary
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        if error.filename == str(temporary):
            error.filename = os.fspath(path)
        raise
    finally:
        temporary.unlink(missing_ok=True)
