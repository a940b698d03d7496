"""What a page may say on its socket."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from pipsmith.web.limits import HOUR, Rate, Rates
from tests.web.served import serving

pytestmark = pytest.mark.both_databases


@pytest.mark.parametrize("other", ["roll", b"?"])
def test_a_check_is_answered_and_anything_else_closes_the_socket(client, other):
    with client.follow(client.room("lockin")) as socket:
        socket.recv()
        socket.send("?")
        assert json.loads(socket.recv()) == {"here": True}
        socket.send(other)
        with pytest.raises(ConnectionClosed):
            socket.recv()


def test_checks_count_against_the_limit_on_moves(home):
    with serving(Rates(moves=Rate(2, HOUR))) as served:
        client = served.client()
        with client.follow(client.room("lockin")) as socket:
            socket.recv()
            for _ in range(2):
                socket.send("?")
                assert json.loads(socket.recv()) == {"here": True}
            socket.send("?")
            with pytest.raises(ConnectionClosed):
                socket.recv()
