"""Drills over HTTP: whose they are, what an answer changes, and what they never show."""

import re
from urllib.parse import urlsplit

import pytest

from pipsmith.store.schema import drills, matches, rooms
from tests.learning.simulated import save_game
from tests.web.learning import caught_up, found, matches_of
from tests.web.markup import words

pytestmark = pytest.mark.both_databases


def next_drill(client, game, query=""):
    """Its address and its page."""
    place = client.http.get(f"/drills/{game}?{query}").headers["location"]
    return place, found(client, place).text


def board(page):
    return re.search(r'<main id="board".*</main>', page, re.DOTALL)[0]


def test_an_answer_gives_the_values_and_the_reason_and_counts_once(served, client):
    save_game(matches_of(served, client), "lockin", 1, "random", rounds=2)
    caught_up(client)
    database = served.site.database
    before = [database.rows(table.select()) for table in (matches, rooms)]
    place, page = next_drill(client, "lockin")
    assert "From one of your games" in page
    assert not re.search('Hint|btn primary(?!" data-again)|loses nothing', page)

    frame = client.post(f"/api{place}", moves=["stop"])
    assert re.match(r"That gives up [\d.]+ points of win chance. Better was “Roll", frame["say"])
    assert len(re.findall(r"\d%", frame["regions"]["log"])) == 2
    assert "comes back tomorrow" in frame["regions"]["actions"]
    assert client.post(f"/api{place}", moves=["roll"])["say"].startswith("Right.")
    assert [(it.answers, it.right_first) for it in database.rows(drills.select())] == [(1, False)]
    assert "That gives up" in client.http.get(urlsplit(place).path + frame["url"]).text
    assert [database.rows(table.select()) for table in (matches, rooms)] == before

    assert served.client().http.get(place).status_code == 404
    assert client.http.get(place + "&showing=2").status_code == 404
    assert board(found(client, place + "&showing=1").text) != board(page)


def test_today_s_five_are_the_same_for_everyone_and_then_they_are_done(served, client):
    other, seen = served.client(), set()
    for _ in range(5):
        place, page = next_drill(client, "lockin", "series=daily")
        assert board(other.http.get(place).text) == board(page)
        seen.add(board(page))
        frame = client.post(f"/api{place}", moves=["stop"])
    assert len(seen) == 5
    assert "Done" in frame["regions"]["actions"]
    assert client.http.get("/drills/lockin?series=daily").headers["location"] == "/drills"
    assert re.search(r'aria-label="\d of 5 right"', client.http.get("/drills").text)


def test_a_crib_drill_shows_no_secret_roll_hidden_target_or_label(served, client):
    room, player = client.room("crib", name="Mo"), served.client()
    player.join(client, room, "Ada")
    rolls = f"/api/rooms/{room['id']}/rolls"
    foe = client.post(f"/api/rooms/{room['id']}/foes", name="Moriarty", defence=37, shown="verdict")
    dice = {"rank": 1, "dice": [1, 2, 3, 9, 1, 10]}
    secret = client.post(rolls, secret=True, modifier=41, **dice)
    client.play(room, "keep")
    for who in (client, player):
        shown = who.post(rolls, foe=foe["id"], label="Poison", **dice)
        who.play(room, "keep")
        assert "in 1 roll" in words(caught_up(who, "/progress/crib"))
        place, page = next_drill(who, "crib")
        assert f"/game-{shown['id']}-" in place
        page += str(who.post(f"/api{place}", moves=["keep"]))
        assert not re.search(r"\b37\b|Moriarty|Poison|[+]41", words(page))
        assert who.http.get(f"/drills/crib/game-{secret['id']}-2").status_code == 404


def test_a_crib_drill_does_not_list_the_best_arrangements_until_it_is_answered(client):
    place, page = next_drill(client, "crib", "series=daily")
    assert "Highest" not in page
    assert "Highest" in client.post(f"/api{place}", moves=["keep"])["regions"]["board"]


def test_a_kind_that_cannot_be_found_says_so(client):
    _, page = next_drill(client, "crib", "series=more&kind=%3Ci%3E")
    assert "no more clear positions" in page


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/drills/chess", 404),
        ("/drills/lockin?series=all", 400),
        ("/drills/lockin/nothing", 404),
        ("/drills/lockin/daily-2999-01-01-1", 404),
        ("/drills/lockin/daily-2026-01-01-1?move=fly", 400),
        ("/drills?player=Kit", 404),
    ],
)
def test_a_bad_address_is_refused(client, path, status):
    assert found(client, path).status_code == status
