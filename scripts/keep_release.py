"""Stores a database and records as this release writes them, for every later one to open.

    python scripts/keep_release.py 0.2

It writes tests/releases/0.2, with what the API said of each thing in it.
"""

import json
import os
import sys
import tempfile
from pathlib import Path
from random import Random

from pipsmith.store.houses import KeptHouses
from pipsmith.store.profiles import digest
from pipsmith.store.schema import OWNER, tokens

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.releases.test_releases import answer  # noqa: E402
from tests.web.gathering import gather, path_of, play_out  # noqa: E402
from tests.web.learning import caught_up, found  # noqa: E402
from tests.web.served import match_path, serving  # noqa: E402

PAIR = [{"name": "Ada"}, {"name": "Zoë"}]


def play(client, room, moves=10**6):
    random = Random(1)
    while (match := client.at_rest(room))["status"] == "live" and (moves := moves - 1) >= 0:
        client.play(room, random.choice(match["moves"]))


def fill(owner, guest):
    for game in ("lockin", "lockdice", "lockwork"):
        play(owner, owner.room(game, seed=1))
        play(owner, owner.room(game), moves=12)
    variants = dict.fromkeys(owner.room("lockdice")["match"]["options"], True) | {"players": 3}
    play(owner, owner.room("lockdice", options=variants, seed=2), moves=60)
    play(owner, owner.room("lockin", options={"house": {"dice": 6}}, seed=3))

    real = owner.room("lockin", seats=PAIR, real_dice=True)
    owner.play(real, "roll", "dice 4 ? ? ? ? ? ? ? ?", "lock 4")
    owner.post(f"{match_path(real)}/undo", after=owner.play(real, "stop")["number"])
    left = owner.room("lockwork", daily=True)
    owner.post(f"{match_path(left)}/abandon", after=left["match"]["number"])

    for start in (False, True):
        room = owner.room("lockin", seats=[PAIR[0], {"player": "open"}], coach=False, timer=600)
        guest.join(owner, room, "Ben")
        if start:
            owner.post(f"/api/rooms/{room['id']}/start")

    group = owner.room("crib", name="Ada")
    url = f"/api/rooms/{group['id']}"
    guest.join(owner, group, "Ben")
    ines = guest.post(f"{url}/characters", name="Ines", virtues={"Might": 2}, modifier=1)
    foe = owner.post(f"{url}/foes", name="Warden", defence=11)
    guest.post(f"{url}/rolls", character=ines["id"], virtue="Might", foe=foe["id"], label="Door")
    owner.post(f"{url}/rolls", target=9, secret=True)
    guest.ask("PATCH", "/api/me", {"coach": "always"})


def fill_with_comings_and_goings(served, owner, guest):
    erased, phone = served.client(), served.client()
    named = play_out(gather(owner, "Ada", {"Ben": guest, "Cy": erased}), owner, guest, erased)
    owner.ask("PATCH", path_of(named), {"name": "Fridays"})
    erased.ask("DELETE", "/api/me")
    guest.ask("DELETE", match_path(named))

    deleted = play_out(gather(owner, "Ada", {"Ben": guest}), owner, guest)
    owner.ask("DELETE", path_of(deleted))
    run = owner.room("lockwork", edition=2, seed=4)
    play(owner, run)
    owner.ask("DELETE", path_of(run))

    moved = gather(owner, "Ada", {"Di": phone, "Ed": served.client()})
    ticket = phone.post(f"{path_of(moved)}/seats/1/ticket")["ticket"]
    guest.post("/api/tickets/redeem", ticket=ticket)
    owner.post(f"{path_of(moved)}/seats/2/free")
    owner.post(f"{match_path(moved)}/hint")


def fill_with_study(served, owner):
    play(owner, owner.room("lockwork", edition=2, seed=5), moves=40)
    KeptHouses(served.site.database, OWNER, "lockin", 1).keep("Six dice", {"dice": 6})
    caught_up(owner)
    drill = owner.http.get("/drills/lockin").headers["location"]
    found(owner, drill)
    owner.post(f"/api{drill}", moves=["stop"])


def answers(client):
    paths = ["/api/me", "/api/me/data", "/api/rooms", "/api/lockwork/career"]
    paths.append("/api/lockwork/career?edition=2")
    for room in client.get("/api/rooms"):
        url = f"/api/rooms/{room['id']}"
        paths.append(url)
        if match := client.match(room):
            paths.append(f"{match_path(room, match)}/record")
        paths += [f"{url}/{p}" for p in ("rolls", "characters", "foes") if room["game"] == "crib"]
    return {path: answer(client, path) for path in paths}


def write(path, data):
    path.write_text(json.dumps(data, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    folder = ROOT / "tests/releases" / sys.argv[1]
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["PIPSMITH_HOME"] = home
        with serving() as served:
            owner, guest = served.owner(), served.client()
            owner.ask("PATCH", "/api/me", {"speed": "instant"})
            fill(owner, guest)
            fill_with_comings_and_goings(served, owner, guest)
            fill_with_study(served, owner)
            for room in owner.get("/api/rooms"):
                if room["game"] == "lockdice":
                    owner.at_rest(room)
            # Tokens that are plainly no secret.
            for name, profile in (("owner", OWNER), ("guest", guest.get("/api/me")["id"])):
                token = {"digest": digest(name), "profile": profile}
                served.site.database.execute(tokens.insert(), token)
            said = {"owner": answers(owner), "guest": answers(guest)}
            served.site.database.back_up(folder / "pipsmith.db")
    write(folder / "answers.json", said)
    for path, record in said["owner"].items():
        if path.endswith("/record"):
            write(folder / f"record-{path.split('/')[3]}.json", record)
