"""Patterns that few texts need are kept as strings: compiling them all would slow each start."""

import re
from collections.abc import Callable
from functools import cache

compiled: Callable[[str | re.Pattern[str]], re.Pattern[str]] = cache(re.compile)
