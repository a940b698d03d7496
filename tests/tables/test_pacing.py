import time
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import pytest

from pipsmith.tables import pacing
from pipsmith.tables.pacing import paced_map


@pytest.fixture(autouse=True)
def every_loop_is_long(monkeypatch):
    monkeypatch.setattr(pacing, "_SHORT_SECONDS", -1)


def test_long_loops_take_turns_and_never_run_together():
    begun, log = set(), []

    def loop(name):
        def step(number):
            if not number:
                begun.add(name)
                while len(begun) < 2:
                    time.sleep(0.001)
                return number
            log.append(name)
            time.sleep(0.002)
            log.append(name)
            return number

        return paced_map(step, range(30))

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(loop, "ab")) == [list(range(30))] * 2
    assert log[::2] == log[1::2]
    assert len(list(groupby(log))) > 2


def test_a_loop_that_fails_gives_up_its_turn():
    with ThreadPoolExecutor(1) as thread:
        with pytest.raises(ZeroDivisionError):
            thread.submit(paced_map, lambda number: 1 / number, [2, 1, 0]).result()
        assert thread.submit(paced_map, str, [1, 2]).result(60) == ["1", "2"]
