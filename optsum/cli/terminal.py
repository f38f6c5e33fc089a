"""Results go to standard output, all else to standard error, and neither carries escapes."""

import io
import logging
import os
import shutil
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from time import monotonic
from typing import Any

from optsum.support.escapes import json_text, printable

log = logging.getLogger("optsum")

QUIET_SECONDS = 1.0  # A run that ends sooner shows no progress.
TERMINAL_SECONDS = 0.1
LOG_FILE_SECONDS = 10.0

_CLEAR_LINE = "\r\x1b[K"


def prepare_streams() -> None:
    """Write UTF-8 to files and pipes, whatever the locale; a terminal keeps its own encoding."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def one_line(text: str) -> str:
    return printable(" ".join(text.splitlines()))


def show(text: str) -> None:
    """Print a result."""
    print(printable(text))


def show_json(value: Any, *, indent: int | None = 2) -> None:
    """Print a result as JSON, in which control characters survive as JSON's own escapes."""
    print(json_text(value, indent=indent))


def status(text: str) -> None:
    """Print one line on standard error, after any results so far."""
    sys.stdout.flush()
    _overwrite(one_line(text) + "\n")


class Notices(logging.Handler):
    """Shows the package's log, and counts its errors: any of them makes the exit status 1."""

    errors = 0
    _told_of_compiling = False

    def emit(self, record: logging.LogRecord) -> None:
        self.errors += record.levelno >= logging.ERROR
        if record.module != "compiled":
            status(f"optsum: {record.getMessage()}")
        elif not self._told_of_compiling:  # The log names every kernel, which tells a user nothing.
            self._told_of_compiling = True
            status("optsum: compiling the solver for this machine, which a first run has to do")


@contextmanager
def notices() -> Iterator[Notices]:
    handler, level, propagate = Notices(), log.level, log.propagate
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        yield handler
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
        log.propagate = propagate


@contextmanager
def progress(first: str = "working") -> Iterator[Callable[[str], None]]:
    """Yield a function to call with a line of progress, as often as is convenient.

    A terminal gets one line that changes and then goes, with a clock that runs even through a step
    that reports nothing. A log file gets a line now and then.
    """
    with _live_line(first) if sys.stderr.isatty() else nullcontext(_logged_lines()) as report:
        yield report


def _logged_lines() -> Callable[[str], None]:
    due = monotonic() + LOG_FILE_SECONDS

    def report(text: str) -> None:
        nonlocal due
        if (now := monotonic()) >= due:
            due = now + LOG_FILE_SECONDS
            status(text)

    return report


@contextmanager
def _live_line(first: str) -> Iterator[Callable[[str], None]]:
    latest, started, done = deque([first], maxlen=1), monotonic(), threading.Event()

    def draw() -> None:
        done.wait(QUIET_SECONDS)
        while not done.wait(TERMINAL_SECONDS):
            line = one_line(f"[{monotonic() - started:.0f} s] {latest[0]}")
            _overwrite(line[: shutil.get_terminal_size().columns - 1])

    drawer = threading.Thread(target=draw, daemon=True)
    drawer.start()
    try:
        yield latest.append
    finally:
        done.set()
        drawer.join()
        _overwrite("")


def _overwrite(line: str) -> None:
    # One write, so that lines from two threads do not mix.
    sys.stderr.write(_CLEAR_LINE * sys.stderr.isatty() + line)
    sys.stderr.flush()
