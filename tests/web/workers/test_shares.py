import asyncio
from functools import partial

import pytest

from pipsmith.web.limits import JOBS, TooMany
from pipsmith.web.workers.shares import Share, Shares

ADA, BEN, CY = Share(1), Share(2), Share(3)


@pytest.fixture(autouse=True)
def loop():
    with asyncio.Runner() as runner:
        yield runner.get_loop()


def add(shares, share, *names):
    return [shares.add(share, partial(str, name), None) for name in names]


def start(shares):
    for share, job in shares.ready():
        shares.start(share, job)
        return job
    return None


def drain(shares):
    served = ""
    while job := start(shares):
        served += job.call()
        shares.finish(job)
    return served


def test_visitors_are_served_in_turn_however_much_each_has_asked():
    shares = Shares(1)
    add(shares, ADA, *"abcd")
    add(shares, BEN, *"12")
    add(shares, CY, "x")
    assert drain(shares) == "a1xb2cd"


def test_a_newcomer_goes_before_the_next_job_of_whoever_is_being_served():
    shares = Shares(1)
    add(shares, ADA, *"abc")
    running = start(shares)
    add(shares, BEN, "1")
    shares.finish(running)
    assert drain(shares) == "1bc"


def test_one_visitor_never_holds_every_worker():
    shares = Shares(1)
    add(shares, ADA, "a")
    add(shares, ADA._replace(urgent=True), *"bc")
    assert (start(shares).call(), start(shares)) == ("a", None)


def test_a_worker_is_left_for_urgent_jobs():
    shares = Shares(1)
    add(shares, ADA, "a")
    add(shares, BEN, "1")
    assert (start(shares).call(), start(shares)) == ("a", None)
    add(shares, CY._replace(urgent=True), "x")
    assert start(shares).call() == "x"


def test_a_full_queue_refuses_only_its_own_visitor():
    shares = Shares(1)
    first, *_ = add(shares, ADA, *range(JOBS))
    with pytest.raises(TooMany, match=f"{JOBS} of your requests"):
        add(shares, ADA, "one more")
    assert add(shares, ADA, 0) == [first]
    add(shares, BEN, "1")
    assert len(shares.jobs()) == JOBS + 1


def test_an_equal_job_runs_once_at_the_earlier_of_its_turns():
    shares = Shares(1)
    *_, last = add(shares, ADA, *"abcd")
    assert add(shares, BEN, "d") == [last]
    assert drain(shares) == "adbc"
