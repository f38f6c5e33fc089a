"""The header of the array through which a kernel calls a function. See `oracle`."""

ADDRESS = 0  # Of a C function that takes the line, and returns the value of its selection.
BASE = 1  # The value of the forced items alone.
WORK = 2  # Of one call, in units of about a nanosecond.
SELECTION = 3  # Where the selection starts.
FORCED = 4  # How many of its items never change.
COUNT = 5  # How many it has.
OWN = 6  # Where a compiled function's own numbers start.
LENGTH = 7  # Of the whole line.
HEADER = 8
