"""`batch()`: summarize a whole collection, as a stream of JSON Lines."""

from optsum.studies.batch.study import BatchReport, batch

__all__ = ["BatchReport", "batch"]
