"""The review on small screens."""

import pytest

from tests.web.served import match_path
from tests.web.test_looking_back import BOTH_STOP_EARLY, OPENS

pytestmark = pytest.mark.slow


def test_the_graph_of_eight_players_is_whole_above_the_dock(served, client, tabs):
    names = [f"{letter} Wolfeschlegelsteinhausen-Bergerdorff" for letter in "ABCDEFGH"]
    moves = [*OPENS, "stop"] * 7 + [*OPENS, "roll", "dice 2" + " 1" * 7, "stop"]
    eight = {"options": {"players": 8, "rounds": 1}, "names": names, "bots": [None] * 8}
    room = client.ask("POST", "/api/records", BOTH_STOP_EARLY | eight | {"moves": moves})
    client.get(f"{match_path(room)}/review")
    tab = tabs().be(served, client).open(f"{match_path(room)[4:]}/review")
    for width, height in ((360, 640), (844, 390), (1366, 650)):
        tab.page.set_viewport_size({"width": width, "height": height})
        graph, dock = (tab.page.locator(each).bounding_box() for each in (".graph", ".dock"))
        assert graph["y"] + graph["height"] <= dock["y"]
        tab.check()
