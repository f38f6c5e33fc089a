"""Relevance by name. A scorer is a function from `Features` to one number a sentence."""

from optsum.objectives.scorers.registry import SCORERS, rescale, score, scorer

__all__ = ["SCORERS", "rescale", "score", "scorer"]
