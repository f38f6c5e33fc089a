"""`optsum warm`."""

import time

from optsum.cli.terminal import progress, status


def warm() -> None:
    """Compile every solver now, for container images and benchmarks.

    Example: optsum warm
    """
    from optsum.solvers import solving
    from optsum.summary import summarize

    started = time.perf_counter()
    with progress("compiling"):
        solving.warm()
        summarize("The river rose at night. The river fell by noon. The town stayed dry.", words=12)
    status(f"ready after {time.perf_counter() - started:.1f} s")
