"""Finding the command that the arguments name, running it, and reporting how it ended."""

import atexit
import gc
import os
import signal
import sys
import threading
from collections.abc import Sequence
from importlib import import_module

from optsum.cli.commands import COMMANDS
from optsum.cli.terminal import log, notices, prepare_streams
from optsum.errors import InputError, UsageError

_HELP = """Extractive summaries that are provably optimal under a hard length budget.

Example: optsum summarize instances/flood --words 60
"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status: 1 for unusable input, 2 for wrong usage."""
    if arguments is None:
        arguments = sys.argv[1:]
        prepare_streams()
        sys.unraisablehook = _interrupt_again
        # Imports make many objects and no garbage: collect seldom, and not at all on exit.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    with notices() as shown:
        try:
            _run(list(arguments))
            sys.stdout.flush()
        except KeyboardInterrupt:
            return 130
        except BrokenPipeError:
            # Python flushes once more as it exits, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        except UsageError as error:
            log.error("%s", error)
            return 2
        except InputError as error:
            log.error("%s", error)
        except OSError as error:
            log.error("%s", f"{error.filename}: {error.strerror}" if error.filename else error)
        except MemoryError:
            log.error("not enough memory for this input")
        return 1 if shown.errors else 0


def _interrupt_again(ignored: "sys.UnraisableHookArgs") -> None:
    """Python ignores a Ctrl-C that lands in a callback from C, as it can while compiling."""
    if ignored.exc_type is KeyboardInterrupt:
        threading.Timer(0.01, signal.raise_signal, [signal.SIGINT]).start()
    else:
        sys.__unraisablehook__(ignored)


def _run(arguments: list[str]) -> None:
    from cyclopts import App, CycloptsError, Parameter, UnusedCliTokensError

    from optsum.cli.options import with_shared_options

    app = App(
        name="optsum",
        help=_HELP,
        help_format="plaintext",
        version=_version,
        default_parameter=Parameter(negative_iterable=(), json_list=False),
    )
    wants_help = not {"--help", "-h"}.isdisjoint(arguments)
    named = [name for name in arguments[:1] if name in COMMANDS]
    for position, name in enumerate(named or COMMANDS):
        command = getattr(import_module(f"optsum.cli.commands.{name}"), name)
        app.command(with_shared_options(command, documented=wants_help), sort_key=position)
    try:
        command, bound, _ = app.parse_args(arguments, print_error=False, exit_on_error=False)
    except CycloptsError as error:
        if isinstance(error.__cause__, UsageError):  # In the words that Python and --config use.
            raise error.__cause__ from None
        cause = str(error).rstrip()
        if isinstance(error, UnusedCliTokensError):
            cause = f"too many arguments, from {(error.unused_tokens or [''])[0]!r} on"
        raise UsageError(f"{cause} (see {' '.join(['optsum', *named])} --help)") from None
    command(*bound.args, **bound.kwargs)


def _version() -> str:
    from importlib.metadata import version

    return f"optsum {version('optsum')}"
