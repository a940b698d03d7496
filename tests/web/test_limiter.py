import asyncio
import time

import pytest

from pipsmith.store import counts, scratch
from pipsmith.store.errors import StoreError
from pipsmith.web.limiter import STEPS, Limiter
from pipsmith.web.limits import Rate, Rates, TooMany

pytestmark = pytest.mark.both_databases

RATES = Rates(moves=Rate(200, seconds=20), links=Rate(5, seconds=20))
STEP = RATES.moves.most // STEPS


@pytest.fixture
def shared(database):
    return scratch.Scratch(database)


@pytest.fixture
def limiters(shared):
    """Those of three processes."""
    return [Limiter(RATES, shared, "a key") for _ in range(3)]


@pytest.fixture
def clock(monkeypatch):
    now = [1_000_000.0]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


def rows(shared):
    with shared.backend.transaction("statement") as connection:
        return connection.execute(scratch.counts.select()).all()


def links(limiters, who="Ada"):
    """How many are allowed, of one asked of each at once."""

    async def ask():
        asked = (each.spend_exactly("links", who) for each in limiters)
        return await asyncio.gather(*asked, return_exceptions=True)

    answers = asyncio.run(ask())
    assert all(isinstance(each, TooMany | None) for each in answers)
    return answers.count(None)


def moves(limiters):
    async def ask(limiter):
        try:
            limiter.spend("moves", "Ada")
        except TooMany:
            return 0
        await limiter.settle()
        return 1

    with asyncio.Runner() as runner:
        return sum(runner.run(ask(each)) for each in limiters)


def test_what_is_rare_is_allowed_exactly_as_often_as_stated(limiters):
    assert links(limiters * 4) == 5
    assert links(limiters, "Ben") == 3


def test_a_count_starts_again_everywhere_when_its_window_ends(limiters, clock):
    first, second, _ = limiters
    assert links([first] * 5) == 5
    clock[0] += 17.5
    with pytest.raises(TooMany, match="Too many links: the limit is 5 per 20 seconds") as refusal:
        asyncio.run(second.spend_exactly("links", "Ada"))
    assert refusal.value.retry_after == 3
    clock[0] += 2.5
    assert links([second, first] * 4) == 5


def test_moves_are_exact_in_one_process(limiters, clock):
    assert moves(limiters[:1] * 300) == 200
    clock[0] += 20
    assert moves(limiters[:1]) == 1


def test_moves_are_out_by_at_most_a_step_for_each_process(limiters, clock):
    assert 200 <= moves(limiters * 300) <= 200 + 3 * STEP


def test_usual_play_asks_nothing_of_the_database_and_nor_does_a_refusal(limiters, shared, clock):
    assert moves(limiters * (STEP - 1)) == 3 * (STEP - 1)
    assert rows(shared) == []
    links(limiters[:1] * 50)
    assert [each.spent for each in rows(shared)] == [5]


def test_each_process_counts_by_itself_while_the_database_is_away(limiters, monkeypatch):
    def away(*_):
        raise StoreError("here", "it is away")

    monkeypatch.setattr(counts, "add", away)
    assert links(limiters * 9) == 15


def test_an_address_is_kept_only_as_a_keyed_digest_and_only_for_its_window(shared, clock):
    limiters = [Limiter(RATES, shared, key) for key in ("one key", "another")]
    links(limiters, "192.0.2.7")
    shared.sweep()
    assert len(rows(shared)) == 2
    assert "192.0.2.7" not in str(rows(shared))
    clock[0] += 61
    shared.sweep()
    assert rows(shared) == []
    links(limiters, "Ben")
    assert list(limiters[0]._windows) == [("links", "Ben")]
