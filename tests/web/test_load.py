"""An overloaded server refuses new tables, and nothing else."""

import time
from contextlib import ExitStack

import httpx
import pytest

from pipsmith.web import load
from pipsmith.web.limits import HOUR, Rate, Rates
from pipsmith.web.load import Strain
from tests.web.gathering import counts, gather, path_of, play_out, status
from tests.web.served import DIRECT, eventually, match_path, serving


@pytest.mark.parametrize(
    ("strain", "too_much"),
    [
        (Strain(cpu=0.6, delay=0.01, playing=5000), False),
        (Strain(cpu=0.8, playing=64), True),
        (Strain(delay=0.06, playing=64), True),
        (Strain(cpu=1.0, delay=1.0, playing=63), False),
        (Strain(cpu=1.0, starting=199), False),
        (Strain(starting=200), True),
        (Strain(cpu=0.4, playing=100, starting=100), True),
    ],
)
def test_what_is_felt_and_what_is_to_come_add_up(strain, too_much):
    assert strain.too_much == too_much


def test_new_tables_are_told_when_to_come_back_and_games_in_play_go_on(monkeypatch):
    with serving(Rates(tables=Rate(3, HOUR))) as served:
        ada, ben = served.client(), served.client()
        lobby = gather(ada, "Ada", {}, start=False)
        with monkeypatch.context() as patch:
            patch.setattr(Strain, "too_much", True)
            ended = play_out(lobby, ada)
            record = ada.get(f"{match_path(ended)}/record")
            for path, body in [
                ("/api/rooms", {"game": "lockin"}),
                ("/api/rooms", {"game": "crib"}),
                ("/api/records", record),
                (f"{match_path(ended)}/retry", {"at": 0}),
            ]:
                answer = ada.http.post(path, json=body)
                assert answer.status_code == 503
                assert 15 <= int(answer.headers["retry-after"]) <= 30
                assert "Games in play go on" in answer.json()["error"]
            ben.join(ada, ended, "Ben", sit=False)
            ada.post(f"{path_of(ended)}/rematch")
            assert status(ada, "GET", "/") == 200
        ada.room("lockin")  # The refusals cost none of the allowance.


def test_a_browser_that_is_turned_away_is_not_made_a_visitor(served, monkeypatch):
    monkeypatch.setattr(Strain, "too_much", True)
    for path in ("/api/rooms", "/api/records"):
        asking = {"json": {"game": "lockin"}, "headers": {"origin": served.url}}
        assert httpx.post(served.url + path, **asking, **DIRECT).status_code == 503
    assert counts(served) == {"profiles": 1}


def test_a_table_counts_from_when_its_page_opens_until_it_has_gone_quiet(served, client):
    def counted(later=0):
        gauge.look(time.monotonic() + later, 0, 0)
        return gauge.strain.starting, gauge.strain.playing

    gauge = load.Load(served.site.live_rooms.rooms)
    room = client.room("lockin", options={"players": 1})
    assert (counted(), counted(later=2)) == ((1, 0), (0, 0))
    with client.follow(room) as page:
        page.recv(20)
        assert (counted(), counted(later=121)) == ((1, 0), (0, 0))
        for _ in range(5):
            client.play(room, client.match(room)["moves"][0])
        assert (counted(), counted(later=11)) == ((0, 1), (0, 0))


def test_a_server_fills_up_and_has_room_again(served, client, monkeypatch):
    monkeypatch.setattr(load, "MOST_STARTING", 2)
    with ExitStack() as pages:
        for room in [client.room("lockin") for _ in range(2)]:
            pages.enter_context(client.follow(room))
        eventually(lambda: served.site.load.strain.starting == 2)
        assert client.http.post("/api/rooms", json={"game": "lockin"}).status_code == 503
    eventually(lambda: client.http.post("/api/rooms", json={"game": "lockin"}).is_success)
