"""The problem that every selector solves, its result, and problems as files."""

from optsum.problem.needs import Needs
from optsum.problem.problem import Problem, TermValues
from optsum.problem.result import OPTIMAL_GAP, Improvement, Result, Status, relative_gap

__all__ = [
    "OPTIMAL_GAP",
    "Improvement",
    "Needs",
    "Problem",
    "Result",
    "Status",
    "TermValues",
    "relative_gap",
]
