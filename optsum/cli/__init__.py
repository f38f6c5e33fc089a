"""The `optsum` command: arguments in, text out, no logic."""

from optsum.cli.running import main

__all__ = ["main"]
