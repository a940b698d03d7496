import pytest

from pipsmith.web.limits import Limiter, Rate, Rates, TooMany


def test_a_rate_is_given_in_words():
    usual = Rates()
    assert [str(rate) for rate in (usual.moves, usual.links, usual.tables)] == [
        "2000 per 20 seconds",
        "60 per minute",
        "300 per hour",
    ]


def test_a_count_starts_again_when_its_window_ends(monkeypatch):
    limiter = Limiter(Rates(moves=Rate(1, seconds=20)))
    monkeypatch.setattr("pipsmith.web.limits.time.monotonic", lambda: now)
    now = 100
    limiter.spend("moves", "Ada")
    now = 119
    with pytest.raises(TooMany, match="Too many moves: the limit is 1 per 20 seconds") as it:
        limiter.spend("moves", "Ada")
    assert it.value.retry_after == 1
    now = 120
    limiter.spend("moves", "Ada")
