"""Hints, bots and reviews run on workers, in a share for each visitor."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import pytest

from pipsmith import Match
from pipsmith.coach.review import review
from pipsmith.core.record import Record
from pipsmith.store.reviews import ReviewKey
from pipsmith.tables.saved_match import SavedMatch
from pipsmith.tables.timeline import Timeline
from pipsmith.web import reviews, thinker
from pipsmith.web.limits import REVIEWS
from pipsmith.web.workers.shares import Share
from tests.web.served import SHARED_WORKERS, match_path
from tests.web.workers.jobs import hold


@pytest.fixture
def busy(served, tmp_path):
    """Within it, a client's share of the workers is taken."""

    @contextmanager
    def holding(client, coach=None):
        share, gate = Share(client.get("/api/me")["id"], urgent=True), tmp_path / "gate"
        work = served.site.pool.run(share, hold(gate), coach=coach)
        job = asyncio.run_coroutine_threadsafe(work, served.loop)
        try:
            yield
        finally:
            gate.touch()
            job.result()

    return holding


def finished(client, seed, rounds=1):
    match, random = Match("lockin", seed=seed, rounds=rounds), Random(seed)
    while match.state.actor is not None:
        match.play(random.choice(match.state.legal_moves()))
    record = {"format": 1, "game": "lockin", "options": {"rounds": rounds}}
    record["moves"] = list(map(str, match.moves))
    return match_path(client.ask("POST", "/api/records", record)), Record.read(record)


def notices(page):
    while True:
        if "notice" in (regions := json.loads(page.recv(60)).get("regions", {})):
            yield regions["notice"]


def test_a_slow_hint_is_told_of_and_holds_up_neither_its_table_nor_another(served, client, busy):
    room, other = client.room("lockin"), served.client()
    with ThreadPoolExecutor(1) as threads, client.follow(room) as page:
        shown = notices(page)
        next(shown)
        with busy(client):
            assert other.post(f"{match_path(other.room('lockin'))}/hint")["moves"]
            hint = threads.submit(client.post, f"{match_path(room)}/hint")
            assert "The coach is thinking" in next(shown)
            assert client.play(room, "roll")["number"] == 2
        assert hint.result()["moves"]
        assert not next(shown).strip()


def test_cheap_bots_and_forced_moves_need_no_worker(client, busy):
    with busy(client):
        client.ask("PATCH", "/api/me", {"speed": "instant"})
        seats = [{"player": "casual"}, {"player": "random"}, {}]
        assert client.at_rest(client.room("lockin", seats=seats))["actor"] == 2
        room = client.room("lockin", seats=[{"player": "best"}, {}])
        assert client.get(f"{match_path(room)}?after=0")["number"] == 2


def test_whoever_waits_for_a_cold_coach_is_told_so(client, busy, monkeypatch):
    monkeypatch.setattr(thinker, "PATIENCE", 0.05)
    path, _ = finished(client, 1)
    client.ask("PATCH", "/api/me", {"speed": "instant"})
    for worker in SHARED_WORKERS:
        worker.warm.discard("lockin")
    with busy(client, coach="lockin"):
        room = client.room("lockin", seats=[{"player": "best"}, {}])
        with client.follow(room) as page:
            assert any("The bot is warming up" in notice for notice in notices(page))
        assert "The coach is warming up" in client.http.get(f"{path[4:]}/review").text
    assert client.at_rest(room)["yours"]


def test_a_visitor_past_their_reviews_is_refused_and_another_is_served(served, client, busy):
    *paths, extra = (finished(client, seed)[0] for seed in range(REVIEWS + 1))
    other = served.client()
    with busy(client):
        for path in paths:
            assert client.http.get(f"{path[4:]}/replay").is_success
        answer = client.http.get(f"{extra}/review")
        assert (answer.status_code, f"{REVIEWS} of your games" in answer.text) == (429, True)
        assert ">Try again</a>" in client.http.get(f"{extra[4:]}/review").text
        assert other.get(f"{finished(other, 99)[0]}/review")["moves"]
    assert all(client.get(f"{path}/review")["moves"] for path in (*paths, extra))


def test_a_review_in_many_jobs_is_the_same_review_and_shows_its_progress(
    served, client, monkeypatch
):
    monkeypatch.setattr(reviews, "JOB_SECONDS", 0)
    path, record = finished(client, 3)
    key = ReviewKey(int(path.rpartition("/")[2]), len(record.moves), "this coach")

    async def follow():
        reviewing, seen = await served.site.reviews.of(record, 0, key), set()
        while not await reviewing.result(0):
            seen.add(reviewing.done)
        return seen

    seen = asyncio.run_coroutine_threadsafe(follow(), served.loop).result()
    assert seen >= set(range(len(record.moves)))
    assert client.get(f"{path}/review") == json.loads(json.dumps(review(record).report()))


def test_a_review_page_goes_over_the_game_once_and_builds_its_record_once(client, monkeypatch):
    path, record = finished(client, 3, rounds=4)
    assert len([each for each in client.get(f"{path}/review")["moves"] if each["error"]]) > 2
    taken, take = [], Timeline.take
    monkeypatch.setattr(Timeline, "take", lambda *step: taken.append(step) or take(*step))
    monkeypatch.delattr(SavedMatch, "record")
    assert client.http.get(f"{path[4:]}/review").text.count("Better was") > 2
    assert 0 < len(taken) < len(record.moves)


def test_the_same_game_at_another_table_is_not_reviewed_again(served, client, busy):
    other = served.client()
    (first, _), (second, _) = finished(client, 5), finished(other, 5)
    report = client.get(f"{first}/review")
    with busy(other):
        assert other.get(f"{second}/review") == report


def test_a_review_page_goes_on_waiting_while_the_server_stops(served, client):
    path, _ = finished(client, 7)
    asyncio.run_coroutine_threadsafe(served.site.pool.close(), served.loop).result()
    assert 'id="progress"' in client.http.get(f"{path[4:]}/review").text
    assert client.http.get(f"{path}/review").status_code == 503
