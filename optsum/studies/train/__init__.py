"""Learn from a corpus's references, and test the result on unseen documents."""

from optsum.studies.train.study import train

__all__ = ["train"]
