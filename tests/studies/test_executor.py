import os
import time
from itertools import count, islice

import pytest

from optsum.errors import InputError, UsageError
from optsum.studies.parallel import map_ordered


def test_small_jobs_start_no_helpers(monkeypatch):
    monkeypatch.setattr(time, "perf_counter", count(step=0.001).__next__)
    warmed = []
    outputs = map_ordered(abs, range(1000), workers=2, warm_up=lambda: warmed.append(True))
    assert list(outputs) == list(range(1000))
    assert not warmed


def test_long_jobs_are_shared_in_order_from_a_bounded_window(tmp_path):
    parent = os.getpid()

    def slow(item):
        time.sleep(0.02)
        assert (tmp_path / "warm").exists() or os.getpid() == parent
        return item, os.getpid()

    items, from_helpers = count(), 0
    outputs = map_ordered(slow, items, workers=2, warm_up=(tmp_path / "warm").touch)
    for position, (item, process) in enumerate(islice(outputs, 5000)):
        assert item == position
        from_helpers += process != os.getpid()
        if from_helpers == 30:
            break
    outputs.close()
    assert from_helpers == 30
    assert next(items) - position < 250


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
