"""A visitor's preferences."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pipsmith.store.profiles import Profiles

pytestmark = pytest.mark.both_databases

WISHES = {"name": "Ada", "coach": "off", "speed": "fast"}


@pytest.mark.parametrize("just_restarted", [False, True])
def test_preferences_changed_at_once_are_all_kept(served, client, monkeypatch, just_restarted):
    revise = Profiles.revise

    def slowly(*arguments):
        time.sleep(0.1)
        return revise(*arguments)

    monkeypatch.setattr(Profiles, "revise", slowly)
    client.get("/api/me")
    if just_restarted:
        served.restart()
    with ThreadPoolExecutor(len(WISHES)) as pool:
        list(pool.map(lambda name: client.ask("PATCH", "/api/me", {name: WISHES[name]}), WISHES))
    assert client.get("/api/me").items() >= WISHES.items()
    served.restart()
    assert client.get("/api/me").items() >= WISHES.items()
