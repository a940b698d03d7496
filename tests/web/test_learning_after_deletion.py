"""What the server remembers of a game must not outlast the game, or a name in it."""

from contextlib import suppress

import pytest
from sqlalchemy import event

from pipsmith.learning import saved_games
from pipsmith.store import schema
from pipsmith.store.deleting import delete_matches
from pipsmith.store.errors import StoreError
from pipsmith.store.reviews import KeptReviews, ReviewKey
from pipsmith.web import backlog
from tests.learning.simulated import save_game
from tests.web.learning import caught_up, found, matches_of
from tests.web.markup import words
from tests.web.served import eventually

pytestmark = [pytest.mark.slow, pytest.mark.both_databases]


def delete(database, match):
    with database.writing() as connection:
        delete_matches(connection, schema.matches.c.id == match)


def test_a_review_in_memory_holds_no_name(served, client):
    names = ["Ada", "Benedikt"]
    match = save_game(matches_of(served, client), "lockin", 1, "random", seats=names, rounds=2)
    path = f"/rooms/{match}/matches/{match}"
    assert [each["name"] for each in client.get(f"/api{path}/review")["seats"]] == names
    assert "Benedikt" in client.http.get(f"{path}/review").text
    ((key, reviewing),) = served.site.reviews._known.items()
    assert "Benedikt" not in repr((key, vars(reviewing), reviewing.outcome.result()))


def test_a_review_that_is_kept_meanwhile_does_not_stop_a_deletion(served, client, saved_in):
    if saved_in == "sqlite":
        pytest.skip("SQLite has one writer at a time.")
    database = served.site.database
    match = save_game(matches_of(served, client), "lockin", 1, rounds=1)
    with database.writing() as connection:

        @event.listens_for(connection, "before_cursor_execute")
        def keep(_connection, _cursor, statement, *_):
            if statement.startswith("DELETE FROM matches"):
                with suppress(StoreError):
                    KeptReviews(database).keep(ReviewKey(match, 1, "coach"), b"late")

        delete_matches(connection, schema.matches.c.id == match)
    assert database.rows(schema.reviews.select()) == []


def test_a_drill_that_was_shown_goes_with_its_game(served, client):
    match = save_game(matches_of(served, client), "lockin", 1, "random", rounds=2)
    caught_up(client)
    place = client.http.get("/drills/lockin").headers["location"]
    assert "From one of your games" in found(client, place).text
    delete(served.site.database, match)
    assert client.http.get(place).status_code == 404
    assert client.http.post(f"/api{place}", json={"moves": ["stop"]}).status_code == 404


@pytest.mark.parametrize("when", ["before it is read", "before its review is kept"])
def test_the_backlog_passes_quietly_over_a_game_deleted_meanwhile(
    served, client, monkeypatch, caplog, when
):
    matches, keep = matches_of(served, client), KeptReviews.keep
    other, doomed = (save_game(matches, "lockin", seed, rounds=2) for seed in (1, 2))

    def fetch(database, match):
        delete(database, doomed)
        return saved_games.fetch(database, match)

    def keep_late(kept, key, content):
        delete(served.site.database, doomed)
        keep(kept, key, content)

    if when == "before it is read":
        monkeypatch.setattr(backlog, "fetch", fetch)
    else:
        monkeypatch.setattr(KeptReviews, "keep", keep_late)
    client.http.get("/drills")
    assessed = schema.assessments.select()
    assert [it.match for it in eventually(lambda: matches.database.rows(assessed))] == [other]
    assert "in 1 game" in words(caught_up(client))
    assert not caplog.text
