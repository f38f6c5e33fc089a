"""`tune()`: search budget, alpha and weights against references, and check on unseen folds."""

from optsum.studies.tune.study import tune

__all__ = ["tune"]
