"""A ticket that moves a seat, when a process dies or another has the room in memory."""

import pytest

from pipsmith.tables.game_room import GameRoom
from tests.web.test_process_faults import failing
from tests.web.test_two_servers import Table, move

ATTEMPT = "the page's own secret"


class Moving:
    """Ada's seat is to go to a phone, which is watching her table."""

    def __init__(self, servers):
        self.table = table = Table(servers)
        token = servers[0].client().token
        self.phone = [each.client(token) for each in servers]
        self.phone[0].join(table.ada[0], table.room, "Cy", sit=False)
        self.ticket = table.ada[0].post(f"{table.path}/seats/0/ticket")["ticket"]

    def redeem(self, client, attempt=ATTEMPT):
        body = {"ticket": self.ticket, "attempt": attempt}
        return client.http.post("/api/tickets/redeem", json=body).status_code


@pytest.fixture
def moving(two_servers):
    return Moving(two_servers)


def test_a_process_that_dies_holding_a_ticket_leaves_it_good(moving, monkeypatch):
    with monkeypatch.context() as patch:
        # As after a kill, nothing gives the ticket back.
        patch.setattr(GameRoom, "move_to_device", lambda *_: 1 / 0)
        assert moving.redeem(moving.phone[0]) == 500
    assert moving.redeem(moving.phone[1]) == 200
    assert moving.phone[1].match(moving.table.room)["yours"]


def test_a_ticket_whose_commit_was_in_doubt_works_for_nobody_else(moving, two_servers):
    with failing(two_servers[0].site.database, "commit", afterwards=True):
        assert moving.redeem(moving.phone[0]) == 503
    assert moving.redeem(two_servers[1].client(), "someone else's secret") == 404
    assert moving.redeem(moving.phone[1]) == 200
    assert moving.phone[1].match(moving.table.room)["yours"]


def test_the_new_device_can_move_on_a_process_that_knew_it_as_a_watcher(moving):
    match = moving.phone[1].match(moving.table.room)
    assert moving.redeem(moving.phone[0]) == 200
    assert move(moving.phone[1], moving.table.room, match).status_code == 200
