"""`front()`: the selections that trade benefit against redundancy, and length, best."""

from optsum.studies.front.rows import Front
from optsum.studies.front.study import front

__all__ = ["Front", "front"]
