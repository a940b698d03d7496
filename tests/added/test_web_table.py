"""The plain table's markup, and what a real browser makes of it."""

import html
import json
import re

import pytest

from pipsmith.coach.advice import Advice
from pipsmith.core.evaluation import Appraisal
from pipsmith.core.move import Move
from pipsmith.core.registry import find
from pipsmith.tables.rooms import open_room
from pipsmith.web.boards.plain import board_of
from pipsmith.web.boards.plain_moves import keys_for
from pipsmith.web.frames import draw_scene, scene_of
from tests.web.markup import words

pytestmark = pytest.mark.usefixtures("added")

TWO = [{"name": "Ada"}, {"name": "<i>Ben</i>"}]


def board(client, path):
    answer = client.http.get(path)
    assert answer.status_code == 200
    return answer.text[answer.text.index("<main") : answer.text.index("</footer>")]


def offered(markup):
    return [json.loads(html.unescape(each)) for each in re.findall(r'data-moves="(.*?)"', markup)]


def test_pig_is_dice_and_figures_with_names_kept_as_text(client):
    room = client.room("pig", seats=TWO, real_dice=True)
    client.play(room, "roll", "dice 1", "roll", "dice 6")
    markup = board(client, room["page"])
    assert "<i>" not in markup
    assert re.findall(r'aria-label="(\d) on a d6"', markup) == ["6", "1"]
    assert "<i>Ben</i> rolled Ada rolled At risk 6 Ada Score 0 <i>Ben</i> To play" in words(markup)
    assert offered(markup) == [*(["roll", f"dice {n}"] for n in range(1, 7)), ["hold"]]


def test_a_nested_view_is_no_json_and_every_move_has_a_button(client):
    room = client.room("bazaar", seats=TWO, seed=7)
    markup = board(client, room["page"])
    assert not re.search(r'[][{}"_]|True|False|None|null', words(markup))
    assert "Market prices Salt 1 Silk 4 Saffron 9" in words(markup)
    assert len(re.findall(r'aria-label="\w+ of \w+s"', markup)) == 5 + 5 + 6
    assert len({move for (move,) in offered(markup)}) == 2 + 5 * 6


def test_listed_moves_show_their_worth_and_the_best_is_in_the_dock(served, client):
    made = client.room("bazaar", seats=TWO, seed=7)
    room = open_room(served.site.database, made["id"])
    table = room.table(room.host, made["match"]["id"])
    moves = table.state.legal_moves()[::-1]
    appraisals = tuple(Appraisal(move, 0.5 - n / 100, 0, "") for n, move in enumerate(moves))
    regions, _ = draw_scene(
        scene_of(room, table, room.host, "always", Advice("win", 0, appraisals))
    )
    assert regions["board"].count("% to win</small>") == 30
    assert offered(regions["actions"][regions["actions"].index("primary") :]) == [[str(moves[0])]]


@pytest.mark.parametrize("game", ["lockin", "lockdice", "lockwork"])
def test_our_own_games_could_be_played_at_it(client, monkeypatch, game):
    monkeypatch.setattr("pipsmith.web.frames.board_for", lambda game: board_of(find(game)))
    room = client.room(game, seed=7)
    for _ in range(6):
        client.at_rest(room)
        markup = board(client, room["page"])
        assert not re.search(r'[][{}"_]|True|False|None|null', words(markup))
        client.play(room, *offered(markup)[0])


def test_a_key_stays_with_its_move_and_is_never_one_of_the_page_s():
    verbs = frozenset({"pass", "add", "undo", "bid", "dice"})
    bids = [Move("bid", (3,)), Move("bid", (4,))]
    keys = keys_for(verbs, [Move("pass"), Move("add"), Move("undo"), *bids])
    assert list(keys.values()) == ["S", "A", "D", "3", "4"]
    assert keys_for(verbs, [Move("pass")]) == {Move("pass"): "S"}


def test_a_finished_game_has_its_scores_a_replay_and_a_line_at_home(client):
    room = client.room("pig", seats=TWO, real_dice=True, options={"house": {"goal": 5}})
    client.play(room, "roll", "dice 6", "hold")
    assert "Final scores Ada Winner 6 <i>Ben</i> 0" in words(board(client, room["page"]))
    replay = f"{room['page']}/matches/{room['match']['id']}/replay?at=2"
    assert "At risk 6" in words(board(client, replay))
    home = words(client.http.get("/").text)
    assert "2–6 players Pig" in home
    assert "Ada wins with 6." in home


def test_pig_is_played_from_its_set_up_to_the_end(served, client, tabs):
    client.ask("PATCH", "/api/me", {"speed": "instant"})
    tab = tabs().be(served, client).open("/")
    assert tab.control("Play Pig").is_visible()
    tab.open("/new/pig?seed=7").press("Start").at_table().key("r").await_turn()
    tab.check()
    tab.play_on()
    tab.titles_to_the_end()
    assert re.search(r"wins? with 1\d\d", tab.text(".head"))
    assert tab.text(".seat.turn .tag") == "Winner"
    tab.check()


def test_a_real_d20_is_typed(served, client, tabs):
    room = client.room("pig", seats=TWO, real_dice=True, options={"house": {"sides": 20}})
    tab = tabs().be(served, client).open(room["page"])
    tab.page.get_by_label("1 to 20").fill("17")
    assert tab.key("Enter").reach(2).page.get_by_role("img", name="17 on a d20").is_visible()


def test_real_cards_are_typed_or_tapped(served, client, tabs):
    options = {"players": 1, "house": {"hand": 2, "stall": 1}}
    room = client.room("bazaar", seats=[{}], real_dice=True, options=options)
    tab = tabs().be(served, client).open(room["page"])
    tab.page.get_by_label("What was drawn").fill("kh 10s")
    tab.key("Enter").reach(1).press("Draw for me").reach(2).key("d").reach(3).key("2").reach(4)
    assert tab.page.get_by_role("img", name="king of hearts").is_visible()
    assert "silk" in tab.text(".seat")
