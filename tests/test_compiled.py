"""Kernels in new processes: compiled once, again when a callee changes, and read-only."""

import os
import subprocess
import sys

import pytest

from optsum import Problem, solve

CALLEE = """
from optsum.solvers.compiled import subroutine

@subroutine
def step(number):
    return number + {}
"""
CALLER = """
import logging, sys
from callee import step
from optsum.solvers.compiled import kernel

@kernel
def twice(number):
    return step(step(number))

logging.basicConfig(level="INFO", stream=sys.stdout)
print(twice(1))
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
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True)


@pytest.fixture
def run(tmp_path):
    def run(step, prelude=""):
        (tmp_path / "callee.py").write_text(CALLEE.format(step))
        (tmp_path / "caller.py").write_text(CALLER)
        output = python(f"{prelude}\nimport caller", tmp_path)
        return int(output.split()[-1]), "compiling twice" in output

    return run


def test_a_kernel_is_compiled_once_and_again_when_its_callee_changes(run):
    assert [run(1), run(1), run(10)] == [(3, True), (3, False), (21, True)]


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
