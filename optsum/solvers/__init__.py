"""The selectors, one a module, and `solve()`, the one door to them. Nothing here knows text."""

from optsum.solvers.solving import solve

__all__ = ["solve"]
