"""`compare()`: selectors by problems by seeds, at equal time or equal evaluations."""

from optsum.studies.compare.study import compare

__all__ = ["compare"]
