"""Dates by the viewer's clock."""

import json
import re
import zoneinfo
from datetime import UTC, datetime, timedelta, timezone

import pytest

from pipsmith.core.text import dated
from pipsmith.web import zones
from tests.web.markup import words
from tests.web.served import match_path

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC).timestamp()
EAST, WEST = "Pacific/Kiritimati:840", "Pacific/Pago_Pago:-660"
"""They are 25 hours apart, so they never share a date."""


def cookie(zone):
    return {"cookie": f"{zones.COOKIE}={zone}"}


def read(client, path, zone):
    answer = client.http.get(path, headers=cookie(zone))
    assert answer.is_success
    return answer.text


def at_noon(served):
    """Move all that was played to NOON."""
    with served.site.database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE matches SET played_at = {NOON}")
        stamp = f"UPDATE matches SET note = json_set(note, '$.at', {NOON}) WHERE game = 'crib'"
        connection.exec_driver_sql(stamp)
    served.restart()


def rolled_at_noon(served, client):
    room = client.room("crib", name="Ada")
    client.post(f"/api/rooms/{room['id']}/rolls", rank=0)
    at_noon(served)
    return room


@pytest.mark.slow
def test_lists_are_dated_for_each_viewer(served, client):
    room = client.room("lockwork")
    client.post(f"{match_path(room)}/abandon", after=room["match"]["number"])
    client.room("crib", name="Ada")
    at_noon(served)
    for path in ("/games", "/lockwork/records"):
        assert ">2 Mar 2026</time>" in read(client, path, EAST)
        assert ">1 Mar 2026</time>" in read(client, path, WEST)
    assert (
        json.loads(read(client, "/api/lockwork/career", EAST))["latest"][0]["day"] == "2026-03-02"
    )


def test_the_daily_run_is_that_of_the_viewers_day(client):
    def start(zone):
        plan = {"game": "lockwork", "daily": True}
        return client.http.post("/api/rooms", json=plan, headers=cookie(zone)).json()

    clock = timezone(timedelta(hours=14))
    before, east, after = datetime.now(clock), start(EAST), datetime.now(clock)
    assert start(WEST)["id"] != east["id"]
    for path in (east["page"], "/lockwork/records", "/games"):
        page = words(read(client, path, WEST))
        assert any(f" of {dated(moment.date())}" in page for moment in (before, after))


def test_two_devices_of_one_visitor_are_each_sent_their_own_times(served, client):
    room = rolled_at_noon(served, client)
    with (
        client.follow(room, headers=cookie(EAST)) as east,
        client.follow(room, headers=cookie(WEST)) as west,
    ):
        boards = [json.loads(each.recv(10))["regions"]["board"] for each in (east, west)]
    boards += [read(client, f"{room['page']}{page}", EAST) for page in ("", "/rolls")]
    seen = [re.search(r'day"[^>]*>([^<]*).*?<time>([^<]*)', each, re.S).groups() for each in boards]
    monday, sunday = ("Monday 2 March 2026", "02:00"), ("Sunday 1 March 2026", "01:00")
    assert seen == [monday, sunday, monday, monday]


@pytest.mark.slow
def test_an_export_says_its_offset(served, client):
    room = rolled_at_noon(served, client)
    times = {
        EAST: "2026-03-02 02:00:00 UTC+14:00",
        # The name knows that it was winter then. The offset serves only for an unknown name.
        "America/New_York:-240": "2026-03-01 07:00:00 UTC-05:00",
        "Mars/Olympus:345": "2026-03-01 17:45:00 UTC+05:45",
        ":-60": "2026-03-01 11:00:00 UTC-01:00",
    }
    for nonsense in ("", "Asia", "/etc/passwd", "../UTC", "Mars:9999", "a b", "x" * 500, "tzdata"):
        times[nonsense] = "2026-03-01 12:00:00 UTC"
    for zone, time in times.items():
        assert read(client, f"/api/rooms/{room['id']}/rolls.txt", zone).startswith(f"{time}  Ada")
    assert f'"{times[EAST]}",' in read(client, f"/api/rooms/{room['id']}/rolls.csv", EAST)


@pytest.fixture
def no_system_zones():
    zoneinfo.reset_tzpath([])
    yield
    zoneinfo.reset_tzpath()


def test_a_machine_with_no_zones_of_its_own_knows_them(served, client, no_system_zones):
    room = rolled_at_noon(served, client)
    assert "<time>21:30<" in read(client, room["page"], "Australia/Darwin")
    assert "<time>" in read(client, room["page"], "Australia")
