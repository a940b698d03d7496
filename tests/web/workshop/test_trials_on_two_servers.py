"""A trial whose requests go to each of two processes in turn."""

import pickle
from functools import partial

import pytest

from pipsmith.core.errors import BadOption
from pipsmith.store import scratch
from pipsmith.web.workers.worker import WorkLost
from pipsmith.web.workshop import trial_jobs
from tests.web.markup import words
from tests.web.served import eventually
from tests.web.workers.jobs import count_call
from tests.web.workshop.test_trials import finish, start

pytestmark = pytest.mark.slow


@pytest.fixture
def both(two_servers):
    token = two_servers[0].client().token
    return [each.client(token) for each in two_servers]


def jobs_of(served, monkeypatch, failure=None):
    calls, run = [], served.site.pool.run

    async def noting(share, call, **how):
        calls.append(call.func)
        if failure:
            raise failure
        return await run(share, call, **how)

    monkeypatch.setattr(served.site.pool, "run", noting)
    return calls


def test_a_trial_is_played_once_and_seen_from_either(two_servers, both, monkeypatch):
    jobs = [jobs_of(each, monkeypatch) for each in two_servers]
    trial, turn = start(both[0]).json()["trial"], 0
    assert start(both[1]).json()["trial"] == trial
    while not (answer := both[turn % 2].post(f"/api/trials/{trial}"))["done"]:
        turn += 1
    assert [] in jobs
    assert [each.post(f"/api/trials/{trial}") for each in both] == [answer, answer]
    assert "data:image/svg+xml" in both[1].http.get(f"/trials/{trial}").text
    assert (
        "Fifteen: 9" in words(both[1].http.get("/workshop/crib").text).partition("Your trials")[2]
    )

    assert not both[1].post(f"/api/trials/{trial}/more")["done"]
    both[0].ask("DELETE", f"/api/trials/{trial}")
    eventually(lambda: not two_servers[1].site.trials._runs)
    assert both[1].post(f"/api/trials/{trial}") == answer


def test_a_third_trial_stops_the_first_wherever_it_runs(two_servers, both):
    first = start(both[0]).json()["trial"]
    for pair in "56":
        start(both[1], pair=pair)
    eventually(lambda: not two_servers[0].site.trials._runs)
    assert [each.http.post(f"/api/trials/{first}").status_code for each in both] == [404, 404]


def test_a_trial_goes_on_from_where_a_stopped_process_left_it(two_servers, both, monkeypatch):
    jobs, trial = jobs_of(two_servers[1], monkeypatch), start(both[0]).json()["trial"]
    visitor = both[0].get("/api/me")["id"]
    eventually(lambda: two_servers[0].site.trials.of(visitor)[0].stage, 120)
    two_servers[0].restart()
    assert "Fifteen: 9" in finish(both[1], trial)
    assert trial_jobs.go_on in jobs
    assert trial_jobs.begin not in jobs


@pytest.mark.parametrize(
    ("failure", "status", "said"),
    [
        (BadOption("No bot plays it."), 400, "No bot plays it."),
        (WorkLost("It is too large."), 503, "It is too large."),
        (KeyError("private"), 503, "That trial has met a bug"),
    ],
)
def test_a_failure_is_told_by_either(two_servers, both, monkeypatch, failure, status, said):
    jobs_of(two_servers[0], monkeypatch, failure)
    trial = start(both[0]).json()["trial"]
    eventually(lambda: not two_servers[0].site.trials._runs)
    answer = both[1].http.post(f"/api/trials/{trial}")
    assert (answer.status_code, said in answer.text) == (status, True)


def test_an_erased_visitors_trial_ends_quietly(two_servers, both, caplog):
    start(both[0])
    both[1].ask("DELETE", "/api/me")
    eventually(lambda: not two_servers[0].site.trials._runs, 120)
    assert two_servers[0].site.database.rows(scratch.trials.select()) == []
    assert not caplog.text


def test_a_verdict_that_this_release_did_not_write_is_played_again(two_servers, both, tmp_path):
    class Noting:
        def __reduce__(self):
            return partial(count_call, tmp_path / "read"), ()

    trial = start(both[0]).json()["trial"]
    foreign = {"run": None, "finished": b"0" * 32 + b" " + pickle.dumps(Noting())}
    two_servers[0].site.database.execute(scratch.trials.update().values(foreign))
    assert both[1].http.post(f"/api/trials/{trial}").status_code == 404
    assert "Fifteen: 9" in finish(both[1], start(both[1]).json()["trial"])
    assert not (tmp_path / "read").exists()
