import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pipsmith.store import trials
from pipsmith.store.scratch import Scratch
from pipsmith.store.trials import KEPT_EACH, KEPT_SECONDS, KeptTrials

pytestmark = pytest.mark.both_databases


@pytest.fixture
def scratch(database):
    return Scratch(database)


@pytest.fixture
def ada(scratch):
    return KeptTrials(scratch, 1, most=2)


def finish(kept, number):
    kept.end(trial := kept.start({"number": number}), finished=b"verdict")
    return trial


def numbers(kept):
    return [each.question["number"] for each in kept.all()]


def test_trials_started_at_once_leave_only_the_share_running(ada):
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(ada.start, [{"number": number} for number in range(8)]))
    assert len(ada.all()) == 2


def test_work_for_a_run_that_was_stopped_is_refused(ada):
    first = finish(ada, 1)
    ada.run_again(first.seed)
    assert ada.advance(first, b"late") is None
    ada.end(first, finished=b"late")
    (again,) = ada.all()
    assert (again.stage, again.finished) == (None, b"verdict")
    assert ada.advance(again, b"further")


def test_more_games_stop_the_oldest_that_is_running(ada):
    first = finish(ada, 1)
    ada.start({"number": 2})
    ada.start({"number": 3})
    ada.run_again(first.seed)
    assert [each.question["number"] for each in ada.all() if each.run] == [3, 1]


def test_only_the_latest_are_kept_and_only_for_a_day(scratch, ada, monkeypatch):
    monkeypatch.setattr(trials, "KEPT_IN_ALL", KEPT_EACH + 1)
    for number in range(KEPT_EACH + 1):
        finish(ada, number)
    assert numbers(ada) == [8, 7, 6, 5, 4, 3, 2, 1]
    ben = KeptTrials(scratch, 2, most=2)
    finish(ben, 0)
    finish(ben, 1)
    scratch.sweep()
    assert (numbers(ada), numbers(ben)) == ([8, 7, 6, 5, 4, 3, 2], [1, 0])
    later = time.time() + KEPT_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    scratch.sweep()
    assert ada.all() == []


def test_a_trial_is_only_its_visitors(scratch, ada):
    seed, ben = ada.start({"number": 1}).seed, KeptTrials(scratch, 2, most=2)
    ben.forget()
    assert (ben.watch(seed), ben.stop(seed), ada.watch("a\0b")) == (None, False, None)
    assert ada.watch(seed).run
    ada.forget()
    assert ada.all() == []
