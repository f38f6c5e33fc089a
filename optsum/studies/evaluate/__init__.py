"""`evaluate()`: score configurations, other tools and two yardsticks on a corpus."""

from optsum.studies.evaluate.study import evaluate

__all__ = ["evaluate"]
