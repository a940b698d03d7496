"""The progress page, and the work in the background that fills it."""

import re
from functools import partial

import pytest

from pipsmith.learning import saved_games
from pipsmith.store.schema import reviews
from pipsmith.web import backlog
from pipsmith.web import reviews as web_reviews
from tests.learning.simulated import save_game
from tests.web.learning import caught_up, matches_of
from tests.web.markup import words
from tests.web.served import match_path
from tests.web.workers.jobs import hold

pytestmark = pytest.mark.both_databases


def test_a_first_visit_is_an_invitation_and_makes_no_visitor(served, client):
    answer = client.http.get("/progress", headers={"authorization": ""}, follow_redirects=True)
    assert "It starts with one game" in answer.text
    assert 'class="graph"' not in answer.text
    assert 'href="/learn/lockin"' in answer.text
    assert not answer.cookies
    assert client.http.get("/progress/chess").status_code == 404


def test_old_games_are_gone_over_unasked_and_add_up_to_their_reviews(served, client):
    matches = matches_of(served, client)
    saved = [save_game(matches, "lockin", seed, "random", rounds=2) for seed in range(3)]
    page = words(caught_up(client))
    seats = [client.get(f"/api/rooms/{it}/matches/{it}/review")["seats"][0] for it in saved]
    costs = [float(each) for each in re.findall(r"for ([\d.]+) points of win chance in all", page)]
    assert abs(sum(costs) - 100 * sum(each["error"] for each in seats)) < 1
    assert f"You won {sum(each['end'] for each in seats):g} of 3 games" in page
    assert "Too early to see a trend" in page
    assert "Passing up a free roll" in page
    assert "Drills: 5 due" in words(client.http.get("/").text)
    assert "It starts with one game" in served.client().http.get("/progress/lockin").text


def test_a_review_is_made_once_whoever_wants_it_and_outlasts_a_restart(served, client, monkeypatch):
    match = save_game(matches_of(served, client), "lockin", 1, "random", rounds=2)
    first = client.get(f"/api/rooms/{match}/matches/{match}/review")
    served.restart()
    monkeypatch.setattr(web_reviews, "begin_review", None)
    assert "in 1 game" in words(caught_up(client))
    assert client.get(f"/api/rooms/{match}/matches/{match}/review") == first
    assert len(served.site.database.rows(reviews.select())) == 1


def test_a_move_after_a_hint_at_the_table_is_left_out(client):
    room = client.room("lockin", seed=1, options={"players": 1, "rounds": 2})
    for hinted in (True, False):
        match = client.play(room, client.play(room, "roll")["moves"][0])
        if hinted:
            client.post(f"{match_path(room, match)}/hint")
        client.play(room, "stop")
    assert "over 1 decision in 1 game" in words(caught_up(client))


def test_visitors_backlogs_take_turns(served, client, monkeypatch, tmp_path):
    other, order, gate = served.client(), [], tmp_path / "gate"
    many = [save_game(matches_of(served, client), "lockin", seed, rounds=1) for seed in range(4)]
    lone = save_game(matches_of(served, other), "lockin", 9, rounds=1)

    def fetch(database, match):
        order.append(match)
        hold(gate)()
        return saved_games.fetch(database, match)

    monkeypatch.setattr(backlog, "fetch", fetch)
    assert "4 games to go over" in words(client.http.get("/progress/lockin").text)
    other.http.get("/")
    gate.touch()
    caught_up(client)
    assert order == [many[3], lone, many[2], many[1], many[0]]


def test_a_game_that_meets_a_bug_is_not_waited_for(served, client, monkeypatch, caplog):
    whole, broken = (save_game(matches_of(served, client), "lockin", n, rounds=1) for n in (1, 2))

    def fetch(database, match):
        return partial(int, "x") if match == broken else saved_games.fetch(database, match)

    monkeypatch.setattr(backlog, "fetch", fetch)
    assert "in 1 game" in words(caught_up(client))
    assert caplog.text.count("cannot be reviewed") == 1
    assert f"Saved game {whole} " not in caplog.text


def test_a_name_at_a_shared_screen_stays_text_and_has_its_own_page(served, client):
    name = "<b>Zoë</b> & co"
    save_game(matches_of(served, client), "lockin", 1, "random", seats=["You", name], rounds=2)
    page = caught_up(client)
    assert name not in page
    link = re.search(r'href="(\?player=[^"]*Zo[^"]*)"', page)[1]
    assert words(client.http.get(f"/progress/lockin{link}").text).count(name) == 2
    assert client.http.get("/progress/lockin?player=Kit").status_code == 404


def test_a_game_in_which_nothing_counts_is_not_passed_over_in_silence(served, client):
    matches = matches_of(served, client)
    matches.note_hint(save_game(matches, "lockin", 1, rounds=1))
    page = words(caught_up(client))
    assert "Nothing counts yet" in page
    assert "Left out: 1 game in which no move counts." in page


def test_a_restart_in_the_middle_of_the_backlog_loses_no_game(served, client):
    for seed in range(30):
        save_game(matches_of(served, client), "lockin", seed, rounds=2)
    client.http.get("/")
    served.restart()
    assert "in 30 games" in words(caught_up(client))
