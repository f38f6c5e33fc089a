"""Fixtures that several of the solvers' test files use."""

import gc
import signal

import pytest


@pytest.fixture
def interruptible():
    """Let a Ctrl-C reach the code under test.

    A shell starts background jobs with it ignored. And Python drops one that is raised during a
    garbage collection, in a finalizer or in the callback that Hypothesis leaves installed.
    """
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    gc.disable()
    yield
    gc.enable()
    signal.signal(signal.SIGINT, before)
