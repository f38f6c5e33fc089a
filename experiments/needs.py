"""Importing the other libraries that an experiment runs, which optsum does not install."""

import sys
from contextlib import contextmanager


@contextmanager
def needs(packages):
    """Around imports: if one fails, stop and say what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        sys.exit(f"This experiment needs {error.name}: pip install {packages}")
