import threading

import pytest

from xword_cp import Status
from xword_cp.control import Deadline, Stopped


def test_a_pause_does_not_count_against_the_time_limit(clock_of_steps):
    deadline = Deadline(2)
    clock_of_steps.advance(1)
    with deadline.paused():
        clock_of_steps.advance(10)
        deadline.check()
    clock_of_steps.advance(0.9)
    deadline.check()
    clock_of_steps.advance(0.2)
    with pytest.raises(Stopped) as stop:
        deadline.check()
    assert stop.value.status == Status.TIMEOUT


def test_work_that_never_returns_is_left_behind(clock_of_steps):
    def hang():
        clock_of_steps.advance(1)
        release.wait()

    release = threading.Event()
    with pytest.raises(Stopped):
        Deadline(1).wait_for(hang)
    release.set()
