"""Branch-and-bound: exact for every mix of terms and constraints."""

from optsum.solvers.bnb.selector import BranchAndBound, certify

__all__ = ["BranchAndBound", "certify"]
