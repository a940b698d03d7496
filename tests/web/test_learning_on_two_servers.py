"""Limits, reviews, progress and drills, with requests that go to each of two processes in turn."""

import asyncio
import time
from contextlib import contextmanager
from functools import partial
from itertools import cycle

import pytest

from pipsmith.learning import saved_games
from pipsmith.store import claims
from pipsmith.store.reviews import KeptReviews
from pipsmith.web import backlog, drills, reviews
from pipsmith.web.limits import HOUR, JOBS, REVIEWS, Rate, Rates, TooMany
from pipsmith.web.workers.shares import Share
from tests.learning.simulated import save_game
from tests.web.learning import caught_up, found, matches_of
from tests.web.markup import words
from tests.web.served import eventually, serving_twice
from tests.web.test_drills import board
from tests.web.workers.jobs import hold

pytestmark = pytest.mark.slow


class Balanced:
    """One visitor, behind a load balancer."""

    def __init__(self, servers):
        token = servers[0].client().token
        self.each = [server.client(token) for server in servers]
        self._turns = cycle(self.each)
        self.id = self.get("/api/me")["id"]
        self.matches = matches_of(servers[0], self)

    def __getattr__(self, name):
        return getattr(next(self._turns), name)

    def played(self, seed):
        match = save_game(self.matches, "lockin", seed, "random", rounds=2)
        return f"/rooms/{match}/matches/{match}"


@pytest.fixture
def ada(two_servers):
    return Balanced(two_servers)


@contextmanager
def busy(servers, visitor, gate):
    """Within it, none of a visitor's jobs can start."""
    share = Share(visitor.id, urgent=True)
    jobs = [on_loop(each, each.site.pool.run(share, hold(gate))) for each in servers]
    try:
        yield
    finally:
        gate.touch()
        for job in jobs:
            job.result()


def on_loop(served, work):
    return asyncio.run_coroutine_threadsafe(work, served.loop)


@pytest.fixture
def worked_out(monkeypatch):
    """The match of each review that either process has made."""
    matches, keep = [], KeptReviews.keep

    def noting(kept, key, content):
        matches.append(key.match)
        keep(kept, key, content)

    monkeypatch.setattr(KeptReviews, "keep", noting)
    return matches


def test_there_is_one_allowance_of_tables_and_of_reviews(postgresql):
    with serving_twice(Rates(tables=Rate(3, HOUR), reviews=Rate(1, HOUR))) as servers:
        ada = Balanced(servers)
        first, second = ada.played(1), ada.played(2)
        answers = [ada.http.post("/api/rooms", json={"game": "lockin"}) for _ in range(6)]
        assert [each.status_code for each in answers] == [201] * 3 + [429] * 3
        answers = [ada.http.get(f"/api{it}/review") for it in (first, first, second, second)]
        assert [each.status_code for each in answers] == [200, 200, 429, 429]


def test_the_processes_have_half_of_a_visitors_queue_each(two_servers, ada, tmp_path):
    served = two_servers[0]
    with busy([served], ada, tmp_path / "gate"):
        calls = [partial(str, number) for number in range(JOBS)]
        jobs = [on_loop(served, served.site.pool.run(Share(ada.id), call)) for call in calls]
        assert isinstance(jobs[-1].exception(), TooMany)
        assert served.site.pool.waiting == JOBS // 2


def test_reviews_under_way_are_counted_and_made_once(two_servers, ada, worked_out, tmp_path):
    *paths, extra = map(ada.played, range(REVIEWS + 1))
    with busy(two_servers, ada, tmp_path / "gate"):
        for path in paths:
            assert ada.http.get(f"{path}/replay").is_success
        for client in ada.each:
            assert f"{REVIEWS} of your games" in client.http.get(f"/api{extra}/review").text
            assert 'id="progress"' in client.http.get(f"{paths[0]}/review").text
    for path in (*paths, extra):
        assert ada.get(f"/api{path}/review") == ada.get(f"/api{path}/review")
    assert sorted(worked_out) == [1, 2, 3, 4, 5]


def test_a_review_shows_its_progress_elsewhere_and_outlasts_its_process(
    two_servers, ada, monkeypatch
):
    async def stuck(reviewing):
        reviewing.done = 3
        await asyncio.Event().wait()

    path, (first, second) = ada.played(1), ada.each
    with monkeypatch.context() as patch:
        patch.setattr(reviews.Reviewing, "_work", stuck)
        patch.setattr(claims.Claim, "release", lambda _: None)  # As when it is killed.
        patch.setattr(claims, "SILENT_SECONDS", 5)
        eventually(lambda: 'aria-valuenow="3"' in first.http.get(f"{path}/review").text)
        eventually(lambda: 'aria-valuenow="3"' in second.http.get(f"{path}/review").text)
        two_servers[0].restart()
    assert second.get(f"/api{path}/review")["moves"]


def test_old_games_are_gone_over_once_and_one_at_a_time(ada, monkeypatch):
    fetched, under_way = [], []

    def fetch(database, match):
        fetched.append((match, len(under_way)))
        under_way.append(match)
        time.sleep(0.2)
        return saved_games.fetch(database, under_way.pop())

    monkeypatch.setattr(backlog, "fetch", fetch)
    for seed in range(4):
        ada.played(seed)
    for client in ada.each:
        client.http.get("/drills")
    assert "in 4 games" in words(caught_up(ada))
    assert fetched == [(4, 0), (3, 0), (2, 0), (1, 0)]
    assert words(caught_up(ada)) == words(caught_up(ada))


@pytest.mark.parametrize("series", ["due", "daily", "more"])
def test_a_drill_is_the_same_on_each_and_its_answer_counts_once(ada, series):
    if series == "due":
        ada.played(1)
        caught_up(ada)
    place = ada.http.get(f"/drills/lockin?series={series}").headers["location"]
    assert len({board(found(client, place).text) for client in ada.each}) == 1
    first, second = (client.post(f"/api{place}", moves=["stop"]) for client in ada.each)
    assert first == second
    assert len({board(found(it, f"{place}&showing=1").text) for it in ada.each}) == 1
    assert ada.http.get(f"{place}&showing=2").status_code == 404


def test_a_search_that_found_nothing_is_not_made_again(served, client, monkeypatch):
    searches = []

    async def nothing(*asked):
        searches.append(asked)
        raise drills.NoneFound("None was found.")

    monkeypatch.setattr(drills, "_FAILURE_SECONDS", 0)
    monkeypatch.setattr(drills.Drills, "_work", nothing)
    for _ in range(2):
        assert "None was found" in client.http.get("/drills/lockin/fresh-0123456789ab").text
    assert len(searches) == 1


def test_a_lesson_and_an_uploads_question_are_answered_elsewhere(ada):
    assert ada.http.get("/learn/lockin").text == ada.http.get("/learn/lockin").text
    assert ada.post("/api/learn/lockin", moves=["roll"]) == ada.post(
        "/api/learn/lockin", moves=["roll"]
    )
    record = {"format": 1, "game": "lockin", "moves": []}
    question = ada.ask("POST", "/api/records?ask=true", record)["question"]
    room = ada.ask("POST", "/api/records", record | {"bots": [None, None], "real_dice": False})
    assert "Before play goes on" in question
    assert ada.match(room)["yours"]
