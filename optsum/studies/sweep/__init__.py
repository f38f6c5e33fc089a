"""`sweep()`: the best summary at every budget, alpha or weight."""

from optsum.studies.sweep.study import sweep

__all__ = ["sweep"]
