"""From documents and settings to a problem, and from its result to a summary."""

from optsum.summary.prepared import Prepared, summarize
from optsum.summary.result import Sentence, Summary

__all__ = ["Prepared", "Sentence", "Summary", "summarize"]
