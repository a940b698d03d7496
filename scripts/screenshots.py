"""Takes the README's picture: each game's table in Chromium, a little way into a seeded game."""

import io
import os
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.web.browser.tab import SIZES, Tab, launch  # noqa: E402
from tests.web.served import match_path, serving  # noqa: E402

GAP = 12


def under_attack(view):
    return view["attack"] and view["seats"][0]["tool"] + view["seats"][0]["skill"] > 5


def on_a_chain(view):
    return view["job"] > 3 and (view["crack"] or {}).get("chain", 0) > 2


POSITIONS = {
    "lockin": ({"seed": 5}, lambda view: view["round"] > 3 and view["phase"] == "miss"),
    "lockwork": ({"seed": 5, "edition": 2}, on_a_chain),
    "lockdice": ({"seed": 5, "options": {"players": 4}}, under_attack),
}


def reach(client, game, plan, wanted):
    room = client.room(game, **plan)
    while not wanted((match := client.at_rest(room))["view"]):
        client.play(room, client.post(f"{match_path(room, match)}/hint")["moves"][0]["move"])
    return room


def pictures(served, tab):
    client = served.client()
    client.ask("PATCH", "/api/me", {"coach": "always"})
    rooms = [reach(client, game, *position) for game, position in POSITIONS.items()]
    rooms.append(client.room("crib"))
    roll = {"rank": 2, "target": 12, "dice": [10, 5, 3, 6, 4, 6, 9]}
    client.post(f"/api/rooms/{rooms[-1]['id']}/rolls", **roll)
    for room in rooms:
        tab.be(served, client).open(room["page"]).page.wait_for_timeout(1500)
        yield Image.open(io.BytesIO(tab.page.screenshot()))


if __name__ == "__main__":
    width, height = SIZES["desktop"]
    whole = Image.new("RGB", (2 * width + GAP, 2 * height + GAP), "#35475a")
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["PIPSMITH_HOME"] = home
        with serving() as served:
            for n, picture in enumerate(pictures(served, Tab(launch(playwright), served.url))):
                whole.paste(picture, (n % 2 * (width + GAP), n // 2 * (height + GAP)))
    whole.save(ROOT / "docs/pictures/tables.jpg", quality=85)
