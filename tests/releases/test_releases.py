"""What each release stored must open, whole. The folders here are never changed."""

import json
import shutil
from pathlib import Path

import pytest

import pipsmith
from tests.web.gathering import downloaded
from tests.web.served import serving

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/pipsmith.db"))
# A later release may word things better.
WORDING = {"events", "line", "words", "text", "triggers"}

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def answers(release):
    return json.loads((release / "answers.json").read_bytes())


def answer(client, path):
    """The download says what no other route does, such as houses and drills."""
    if path == "/api/me/data":
        return json.loads(downloaded(client)["about.json"])
    return client.get(path)


def as_then(now, then):
    """An answer without the keys that it has gained since, and with its wording as it was."""
    if isinstance(then, dict):
        return {key: then[key] if key in WORDING else as_then(now[key], then[key]) for key in then}
    if isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def test_its_database_gives_the_same_answers_and_its_games_go_on(release, home):
    home.mkdir()
    shutil.copy(release / "pipsmith.db", home)
    with serving() as served:
        for token, said in answers(release).items():
            client = served.client(token)
            for path, then in said.items():
                assert as_then(answer(client, path), then) == then, path
        owner, moved = served.client("owner"), 0
        for room in owner.get("/api/rooms"):
            assert owner.http.get(f"/rooms/{room['id']}").status_code == 200
            if (match := owner.match(room)) and match["yours"] and match["moves"]:
                moved += owner.play(room, match["moves"][0])["number"] > match["number"]
        assert moved >= 5


def test_its_records_replay_to_the_same_positions(release):
    said, records = answers(release)["owner"], sorted(release.glob("record-*.json"))
    views = {path: said[f"/api/rooms/{path.stem[7:]}"]["match"] for path in records}
    assert {match["game"] for match in views.values()} == {"lockin", "lockdice", "lockwork", "crib"}
    for path, match in views.items():
        assert as_then(pipsmith.load(path).state.view(), match["view"]) == match["view"]
