"""The review, the replay, practice, and the lists of games."""

import html
import json
import re

import pytest

import pipsmith
from pipsmith.coach import story
from pipsmith.coach.review import LONGEST, Review, Reviewed, review
from pipsmith.core.evaluation import Estimate
from pipsmith.core.move import Move
from pipsmith.core.record import Record
from pipsmith.web.pages.graph import tallies
from tests.web.served import match_path

pytestmark = pytest.mark.both_databases

OPENS = ["roll", "dice 2 2 1 1 3 4 5 6 6", "lock 2"]
BOTH_STOP_EARLY = {
    "format": 1,
    "game": "lockin",
    "options": {"players": 2, "rounds": 1},
    "names": ["Brass", "You"],
    "bots": ["casual", None],
    "real_dice": False,
    "moves": [*OPENS, "stop"] * 2,
}
BOTS_STOP, OWN_STOP = 3, 7


def text(client, path):
    answer = client.http.get(path)
    assert answer.is_success, answer.text
    return html.unescape(answer.text)


def review_of(client, room):
    client.http.get(f"{match_path(room)}/review")
    return text(client, f"{match_path(room)[4:]}/review")


def abandon(client, room):
    client.post(f"{match_path(room)}/abandon", after=client.match(room)["number"])


@pytest.fixture
def ended(client):
    return client.ask("POST", "/api/records", BOTH_STOP_EARLY)


def test_an_old_game_keeps_its_score_sheet_and_does_not_offer_the_new_one_as_its_table(
    client, ended
):
    assert ">Table<" in review_of(client, ended)
    client.post(f"/api/rooms/{ended['id']}/rematch")
    page = review_of(client, ended)
    assert ">Table<" not in page
    assert re.search(r"(?<!hidden)>There is a next game", page)
    assert "Winner" in text(client, re.search(r'href="([^"]*)">Score sheet', page)[1])


def test_the_replay_says_whose_seat_a_second_try_takes(client, ended):
    review_of(client, ended)
    replay = f"{match_path(ended)[4:]}/replay?at="
    theirs, own = (text(client, f"{replay}{at}") for at in (BOTS_STOP, OWN_STOP))
    assert "Try in their seat" in theirs
    assert "Try again" in own


@pytest.mark.parametrize(
    ("names", "bots", "who"),
    [
        (["Ada", "Brass"], [None, "casual"], "They"),
        (["Ada", "Ben"], [None, None], "They"),
        (["Brass", "Ada"], ["casual", None], "You"),
        (["Ada", "You"], [None, None], "You"),
    ],
)
def test_only_ones_own_move_is_explained_as_you(client, names, bots, who):
    miss = "dice" + " 1" * 7
    leads = [*OPENS, "stop", *OPENS, "roll", "dice 2" + " 1" * 7]
    gambles_a_win = [*leads, "roll", miss, "spend", miss, "stop"]
    record = BOTH_STOP_EARLY | {"names": names, "bots": bots, "moves": gambles_a_win}
    room = client.ask("POST", "/api/records", record)
    for page in (review_of(client, room), text(client, f"{match_path(room)[4:]}/replay?at=11")):
        assert set(re.findall(r"(\w+) bank \d points and win", page)) == {who}
    told = review(Record.decode(json.dumps(record).encode()))
    in_the_terminal = story.decision(told.moves[11], told)
    assert f"{'You' if names[1] == 'You' else 'They'} bank" in in_the_terminal


def test_trying_a_bots_move_again_takes_its_seat_and_leaves_ones_own_to_a_bot(client, ended):
    again = client.post(f"{match_path(ended)}/retry", at=BOTS_STOP)
    assert [seat["bot"] for seat in again["seats"]] == [None, "casual"]
    notice = "Practice, in Brass's seat against bots. Last time, Brass chose “Stop with 1”."
    assert notice in text(client, again["page"])
    own = client.post(f"{match_path(ended)}/retry", at=OWN_STOP)
    assert [seat["bot"] for seat in own["seats"]] == ["casual", None]
    assert "Practice. Last time, you chose “Stop with 1”." in text(client, own["page"])


def test_a_players_second_try_at_a_groups_roll_stays_practice(served, client):
    group, player = client.room("crib", name="Ada"), served.client()
    player.join(client, group, "Ben")
    player.post(f"/api/rooms/{group['id']}/rolls", rank=2)
    again = player.post(f"{match_path(group, player.play(group, 'keep'))}/retry", at=2)
    assert re.search(r"Practice.*Ben chose “Keep \d+”", text(player, again["page"]))
    player.post(f"/api/rooms/{again['id']}/rolls", rank=1)
    assert "Practice, apart from" in text(player, again["page"])
    assert f'href="{again["page"]}"' not in text(player, "/")


@pytest.mark.parametrize("game", ["lockin", "lockdice"])
def test_a_game_abandoned_before_play_offers_no_review_and_its_line_says_why(client, game):
    room = client.room(game, real_dice=True)
    if game == "lockdice":
        client.play(room, f"dice {' 3' * room['match']['chance']['count']}")
    abandon(client, room)
    assert "/review" not in text(client, room["page"])
    assert "nothing to review" in review_of(client, room)
    assert "not ready" not in text(client, f"{match_path(room)[4:]}/replay")


def missing(state):
    """A roll of Lock Dice that sets no pin."""
    return "dice " + " ".join(str(pin % 6 + 1) for pin in state.attack.wanted)


@pytest.mark.slow
def test_a_game_too_long_to_review_can_still_be_replayed(client):
    match = pipsmith.Match("lockdice", seed=1, players=2)
    while match.state.setting_up:
        match.play(match.state.legal_moves()[0])
    state, moves = match.state, list(map(str, match.moves))
    while len(moves) <= LONGEST:
        move = state.legal_moves()[0] if state.actor != "chance" else missing(state)
        state, moves = state.play(move), [*moves, str(move)]
    record = {"format": 1, "game": "lockdice", "options": {"players": 2}, "moves": moves}
    room = client.ask("POST", "/api/records", record)
    abandon(client, room)
    page = review_of(client, room)
    assert f"at most {LONGEST} moves" in page
    assert f'href="{match_path(room)[4:]}/replay"' in page


@pytest.mark.parametrize(("luck", "share"), [(1e-12, 0), (0.04, 0), (0.2, 0.2), (-7, -1)])
def test_a_bar_is_as_long_as_its_figure_is_large(luck, share):
    roll = Reviewed(1, Move("dice"), 0, (), (Estimate(10 + luck),), luck)
    (tally,) = tallies(Review("points", ("You",), (Estimate(10),), (roll,)), ["You"])
    assert [bar for _, _, bar in tally.parts] == [share, 0]


def test_home_has_a_lobby_after_a_game_and_the_history_of_an_abandoned_one(served, client):
    room = client.room("lockin", seats=[{"name": "Dora"}, {"name": "You"}])
    abandon(client, room)
    assert 'href="/games"' in text(client, "/")
    assert "You and Dora" in text(client, "/games")
    assert f'href="{room["page"]}"' not in text(client, "/")
    client.post(f"/api/rooms/{room['id']}/gather")
    assert re.search(rf'Gathering players.*href="{room["page"]}"', text(client, "/"), re.S)
    started = client.post(f"/api/rooms/{room['id']}/start")
    abandon(client, started)
    assert "Gathering" not in text(client, "/")
