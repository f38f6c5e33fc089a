"""A problem's function behind a C pointer, so that the same kernels serve arrays and functions.

A kernel writes a selection into one array, the line, and calls the address at its head. The line
holds the header below; then each open item's number in the problem; then the selection, forced
items first; then whatever a compiled function keeps. Without a function it is empty.
"""

import ctypes
from collections.abc import Generator
from functools import lru_cache, partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from optsum.problem import Problem
from optsum.problem.functions import LogDeterminant, Saturated, SetFunction, evaluate, unwrapped
from optsum.problem.matrices import Floats, Indices
from optsum.solvers.compiled import subroutine
from optsum.solvers.functions.line import ADDRESS, BASE, COUNT, FORCED, HEADER, SELECTION, WORK

PYTHON_WORK = 5000  # Of a call, in units of about a nanosecond.
REMEMBERED = 200_000  # Values of a Python function.
_Pointer = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_void_p)


class Oracle:
    """Owns a line and the code that it points to. `work` is roughly the nanoseconds of a call."""

    def __init__(self, problem: Problem, forced: Indices, items: Indices) -> None:
        self.line, self.work, self.may_rise = np.zeros(0), 0, problem.gains_may_rise
        self._errors: list[BaseException] = []
        if (function := problem.function) is None:
            return
        line: Floats = np.concatenate([np.zeros(HEADER), items, forced, items], dtype=float)
        line[BASE], line[FORCED] = evaluate(function, forced.tolist()), len(forced)
        line[SELECTION] = HEADER + len(items)
        if isinstance(inner := unwrapped(function), Saturated | LogDeterminant):
            from optsum.solvers.functions.native import compiled_line

            self.line = compiled_line(inner, line)
        else:
            answers = _answers(function, line, self._errors)
            next(answers)
            self._pointer = _Pointer(answers.send)
            line[ADDRESS] = ctypes.cast(self._pointer, ctypes.c_void_p).value or 0
            self.line, line[WORK] = line, PYTHON_WORK
        self.work = int(self.line[WORK])

    def check(self) -> None:
        """Raise what the function raised inside a kernel, whose results are then worthless."""
        if self._errors:
            raise self._errors[0]


def _answers(
    function: SetFunction, line: Floats, errors: list[BaseException]
) -> Generator[float, Any, None]:
    """Yield the value of the line's selection at each call.

    No exception may leave a C callback. A generator is resumed inside its `try`, so unlike a plain
    function it also catches a Ctrl-C that came while the kernel ran.
    """
    value = lru_cache(REMEMBERED)(partial(evaluate, function))
    numbers, first = line.data, int(line[SELECTION])
    try:
        yield 0.0
        while True:
            yield value(tuple(sorted(map(int, numbers[first : first + int(numbers[COUNT])]))))
    except GeneratorExit:
        raise
    except BaseException as error:
        errors.append(error)
    while True:
        yield 0.0


@subroutine
def worth(line: Floats, members: Indices, count: int, extra: int) -> float:
    """Return what the first `count` members, and `extra` unless it is -1, add to the function."""
    first = int(line[SELECTION] + line[FORCED])
    for place in range(count):
        line[first + place] = line[HEADER + members[place]]
    if extra >= 0:
        line[first + count] = line[HEADER + extra]
    line[COUNT] = line[FORCED] + count + (extra >= 0)
    return _call(int(line[ADDRESS]), line) - line[BASE]  # type: ignore[call-arg]


@intrinsic
def _call(_: Any, address: Any, line: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[1])(context, builder, arguments[1]).data
        kind = ir.FunctionType(ir.DoubleType(), [data.type])
        return builder.call(builder.inttoptr(arguments[0], kind.as_pointer()), [data])

    return types.float64(types.intp, line), generate
