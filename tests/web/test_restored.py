"""Links, once a backup has been put back."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from pipsmith.store.restore import restore
from pipsmith.web.keys import signed
from tests.web.served import serving

RELEASE = Path(__file__).parent.parent / "releases" / "0.1" / "pipsmith.db"


def invitation(host, room):
    return host.get(f"/api/rooms/{room['id']}/invitation")["code"]


def arrival(served, room, code):
    body = {"code": code, "name": "Dora", "sit": False}
    return served.client().http.post(f"/api/rooms/{room['id']}/members", json=body).status_code


def test_an_old_invitation_opens_its_own_room_and_no_strangers(served, client, tmp_path):
    kept, database = client.room("lockin"), served.site.database.path
    with (
        closing(sqlite3.connect(database)) as live,
        closing(sqlite3.connect(tmp_path / "b")) as copy,
    ):
        live.backup(copy)
    lost = client.room("lockin")
    codes = invitation(client, kept), invitation(client, lost)
    served.stop()
    restore(tmp_path / "b", database)
    served.start()
    assert served.client().room("lockin")["id"] == lost["id"]
    assert (arrival(served, kept, codes[0]), arrival(served, lost, codes[1])) == (200, 404)


def test_a_link_that_the_first_release_sent_opens_its_room_and_no_new_one(home):
    home.mkdir()
    shutil.copy(RELEASE, home)
    with serving() as served:
        new = served.client().room("lockin")
        for room, status in (({"id": 13}, 200), (new, 404)):
            code = signed(served.site.key, "invite", room["id"], 0)
            assert arrival(served, room, code) == status
