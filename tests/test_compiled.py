"""Kernels in new processes: compiled once, again when anything changes, and read-only."""

import os
import pickle
import subprocess
import sys

import numba
import pytest

from optsum import Problem, solve

SETTINGS = """
from typing import NamedTuple

STEP = {}
Pair = NamedTuple("Pair", [(name, int) for name in "{}"])
"""
CALLEE = """
from settings import STEP
from optsum.solvers.compiled import subroutine

@subroutine
def step(number, pair):
    return max(number, 0) + STEP * pair.a {}
"""
CALLER = """
import logging, sys
from callee import step
from settings import Pair
from optsum.solvers.compiled import kernel

@kernel
def twice(number, pair):
    return step(step(number, pair), pair)

logging.basicConfig(level="INFO", stream=sys.stdout)
print(twice(1, Pair(1, 2)))
"""
# Permissions do not bind root, so writing is made to fail instead.
READ_ONLY = """
import tempfile
from numba.core import caching

def refuse(*arguments, **keywords):
    raise PermissionError

tempfile.TemporaryFile = caching.IndexDataCacheFile._open_for_write = refuse
"""


def python(code, folder=None):
    environment = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
    command = [sys.executable, "-B", "-c", code]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True)


@pytest.fixture
def run(tmp_path):
    def run(step, prelude="", fields="ab", more=""):
        (tmp_path / "settings.py").write_text(SETTINGS.format(step, fields))
        (tmp_path / "callee.py").write_text(CALLEE.format(more))
        (tmp_path / "caller.py").write_text(CALLER)
        output = python(f"{prelude}\nimport caller", tmp_path)
        return int(output.split()[-1]), "compiling twice" in output

    return run


def test_a_kernel_is_compiled_once_and_again_when_what_it_depends_on_changes(run):
    assert [run(1), run(1), run(10)] == [(3, True), (3, False), (21, True)]
    assert run(10, fields="ba") == (41, True)
    assert run(10, fields="ba", more="+ 1") == (43, True)


def test_an_index_that_names_a_class_now_gone_is_passed_over(run, tmp_path):
    run(1)
    (index,) = tmp_path.rglob("*.nbi")
    index.write_bytes(pickle.dumps(numba.__version__) + b"csettings\nGone\n.")
    assert [run(1), run(1)] == [(3, True), (3, False)]


def test_an_untested_numba_gets_plain_njit(run):
    untested = "import numba, sys; numba.__version__ = '9.0.0'"
    assert run(1, f"{untested}; sys.modules['optsum.solvers.jit'] = None") == (3, False)


def test_a_read_only_install_compiles_or_uses_what_was_warmed(run):
    assert [run(1, READ_ONLY), run(1), run(1, READ_ONLY)] == [(3, True), (3, True), (3, False)]


@pytest.mark.parametrize("term", ["coverage", "redundancy"])
def test_a_second_process_searches_with_the_stored_kernels(term):
    problem = (
        f"Problem([2, 3, 4], 7, relevance=[3, 4, 6], {term}=[[0, 1, 1], [1, 0, 1], [1, 1, 0]])"
    )
    here = solve(eval(problem, {"Problem": Problem}))
    there = python(f"from optsum import Problem, solve; print(solve({problem}).selected)")
    assert there.strip() == str(here.selected) == "(1, 2)"
