import threading
import time

import pytest

from xword_cp import Status
from xword_cp.control import Deadline, Stopped


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    return now


def test_a_pause_does_not_count_against_the_time_limit(clock):
    deadline = Deadline(2)
    clock[0] = 1
    with deadline.paused():
        clock[0] = 11
        deadline.check()
    clock[0] = 11.9
    deadline.check()
    clock[0] = 12.1
    with pytest.raises(Stopped) as stop:
        deadline.check()
    assert stop.value.status == Status.TIMEOUT


def test_work_that_never_returns_is_left_behind():
    release = threading.Event()
    with pytest.raises(Stopped):
        Deadline(0.05).wait_for(release.wait)
    release.set()
