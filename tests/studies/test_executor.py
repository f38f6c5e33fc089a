import os
import time
from itertools import count, islice

import pytest

from optsum.errors import InputError, UsageError
from optsum.studies.parallel import map_ordered


def test_small_jobs_stay_in_this_process(monkeypatch):
    monkeypatch.setattr(time, "perf_counter", count(step=0.001).__next__)
    assert set(map_ordered(lambda _: os.getpid(), range(1000), workers=2)) == {os.getpid()}


@pytest.mark.filterwarnings("error")
def test_long_jobs_are_shared_in_order_from_a_bounded_window(monkeypatch):
    monkeypatch.setattr("optsum.studies.parallel.WAVE_ITEMS", 20)

    def slow(item):
        time.sleep(0.02)
        return item, os.getpid()

    items = count()
    outputs = map_ordered(slow, items, workers=2, expected=1000)
    done, processes = zip(*islice(outputs, 130), strict=True)
    outputs.close()
    assert done == tuple(range(130))
    assert processes[0] == os.getpid() != processes[-1]
    assert next(items) <= 170


def test_an_exception_ends_the_map():
    outputs = map_ordered(lambda item: 1 / item, [1, 0, 2])
    assert next(outputs) == 1
    with pytest.raises(ZeroDivisionError):
        next(outputs)


def test_a_dead_helper_is_an_error():
    parent = os.getpid()
    outputs = map_ordered(
        lambda _: time.sleep(0.02) if os.getpid() == parent else os._exit(1), range(5000), workers=2
    )
    with pytest.raises(InputError, match="worker process died"):
        list(outputs)


@pytest.mark.parametrize(
    "placement", [{"workers": 0}, {"workers": 2, "scheduler": "tcp://127.0.0.1:1"}]
)
def test_wrong_placement(placement):
    with pytest.raises(UsageError, match="workers"):
        list(map_ordered(abs, [1], **placement))
