"""The crib's table, drawn without a browser."""

import json
import re
from contextlib import closing
from html.parser import HTMLParser
from itertools import product
from random import Random

import pytest

from pipsmith.coach.advice import advise
from pipsmith.games.crib import GAME
from pipsmith.games.crib.coach.arrangements import highest
from pipsmith.games.crib.coach.counting import cribs
from pipsmith.games.crib.web.choices import ways_from
from pipsmith.games.crib.web.hand import highlights_of
from pipsmith.games.crib.web.pegboard import pegboard
from pipsmith.store.database import Database
from pipsmith.store.matches import Matches, Seat
from pipsmith.store.schema import OWNER
from pipsmith.tables.rooms import make_roll_room, open_room
from pipsmith.tables.table import Table
from pipsmith.web.frames import draw_scene, scene_of
from tests.games import rule_keys

RICH = {"knob": 0, "pair": 100, "run_of_three": 37}


class Controls(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if tag in ("button", "form", "input"):
            self.found.append(dict(attributes))

    def each(self, attribute):
        return [control[attribute] for control in self.found if attribute in control]


@pytest.fixture
def database(home):
    with closing(Database()) as database:
        yield database


def start(database, options, **how):
    room = make_roll_room(database, OWNER, "W" * 40, GAME)
    match = Table.start(Matches(database), GAME.set_up(options), [Seat("")], room=room, **how).id
    room = open_room(database, room)
    return room, room.table(OWNER, match)


def drawn(room, table, viewer=OWNER, **coaching):
    return "".join(draw_scene(scene_of(room, table, viewer, **coaching))[0].values())


def rolled(*dice, **options):
    state = GAME.set_up({"rank": len(dice) - 5, **options}).first_state
    return state.play("roll").play(f"dice {' '.join(map(str, dice))}")


@pytest.mark.slow
@pytest.mark.parametrize("real_dice", [False, True])
def test_every_move_can_be_made_and_none_is_marked_best(database, real_dice):
    random = Random(4)
    for seed, (rank, target, house) in enumerate(product(range(5), (None, 12, -900), ({}, RICH))):
        options = {"rank": rank, "target": target, "house": house, "double_runs": seed % 3 == 0}
        options["modifier"] = random.choice([0, -7, 1000])
        room, table = start(database, options, seed=seed, real_dice=real_dice)
        while True:
            state, html = table.state, drawn(room, table)
            controls = Controls(html)
            offered = {json.loads(each)[0] for each in controls.each("data-moves")}
            offered |= {move for each in controls.each("data-lead") for move in json.loads(each)}
            assert offered == set(map(str, state.legal_moves()))
            assert not Controls(drawn(room, table, viewer=99)).each("data-moves")
            assert all(0 <= float(at) <= 100 for at in re.findall(r"left:([-\d.]+)%", html))
            if state.phase == "swapping":
                assert not re.search(r"primary|[Bb]est|Highest|More ", html)
            if state.actor is None:
                break
            if state.phase == "rolling":
                assert re.findall(r'"retype"[^>]* data-dice="(\d)"', html) == [str(5 + rank)]
            moves = state.legal_moves() or [state.chance().sample(random)]
            table.play(random.choice(moves), after=table.number)


def test_the_arrangements_reach_the_highest_but_stand_in_no_order_of_worth():
    random, places = Random(1), set()
    for _ in range(60):
        state = rolled(*(random.randint(1, 10) for _ in range(8)))
        totals = [way.state.total for way in ways_from(state)]
        assert max(totals) == highest(state).total
        if len(totals) == 4:
            places.add(totals.index(max(totals)))
    assert places >= {1, 2, 3}


def test_with_advice_the_board_shows_it(database):
    opening = ["roll", "dice 10 5 3 6 4 6 9"]
    room, table = start(database, {"rank": 2}, real_dice=True, opening=opening)
    advice = advise(GAME, table.state)
    html = drawn(room, table, coach="ask", advice=advice)
    marked = [c for c in Controls(html).found if re.search("best|primary", c.get("class", ""))]
    assert [json.loads(each["data-moves"]) for each in marked] == [[str(advice.moves[0].move)]]
    assert "7 below the best" in html
    assert re.findall(r"</kbd>([\w ]+)</span><span class=\"unseen", html) == [
        *("As rolled", "More fifteens", "Highest")
    ]


def test_an_abandoned_roll_offers_only_a_new_one(database):
    room, table = start(database, {"rank": 2}, opening=["roll"])
    table.abandon(after=table.number)
    controls = Controls(drawn(room, table))
    assert not controls.each("data-moves")
    assert '{"rank": 2}' in controls.each("data-roll")


@pytest.mark.parametrize("double_runs", [False, True])
def test_the_highlights_on_every_crib_add_up_to_its_points(double_runs):
    for crib in cribs():
        state = rolled(*Random(sum(crib)).sample(crib, 4), 1, double_runs=double_runs)
        arcs, run, knob = highlights_of(state)
        labels = [each.label for each in (*arcs, run) if each]
        points = sum(int(label.partition("+")[2]) for label in labels) + (knob is not None)
        assert points == state.total - 1
        for arc in arcs:
            one, other = state.faces[arc.left], state.faces[arc.right]
            assert one == other if arc.kind == "pair" else one + other == 15


def test_the_peg_passes_the_flag_exactly_when_the_roll_succeeds():
    state = rolled(10, 5, 3, 6, 4, modifier=-3)
    for target in (-1000, -2, 3, 4, 5, 22, 1000):
        pegs = pegboard(state, state, target)
        assert pegs.peg == pegs.holes[6]
        assert (pegs.peg > pegs.flag) == (target <= 4)


def test_a_record_on_a_changed_house_replays_and_can_be_tried_again(client, database):
    opening = ["roll", "dice 6 6 6 2 5 6", "swap 1 virtue", "keep"]
    _, table = start(database, {"rank": 1, "house": RICH}, real_dice=True, opening=opening)
    room = client.http.post("/api/records", content=table.record().encode()).json()
    match = f"{room['page']}/matches/{room['match']['id']}"
    assert "House rules" in client.http.get(room["page"]).text
    for at, result in ((0, "?"), (2, "305"), (4, "306")):
        html = client.http.get(f"{match}/replay?at={at}").text
        assert re.search(r"Result</span>\s*<b[^>]*>([^<]*)", html)[1] == result
        assert not Controls(html).each("data-moves") + Controls(html).each("data-roll")
    again = client.post(f"/api{match}/retry", at=2)
    assert '["swap 1 4"]' in Controls(client.http.get(again["page"]).text).each("data-moves")


@pytest.mark.parametrize("where", ["options", "house"])
def test_a_new_rule_is_shown_with_no_odds_or_arrangements(database, where):
    with rule_keys.new_rule("crib", where) as novel:
        for options in ({}, novel):
            room, table = start(database, {"rank": 2} | options)
            if table.state.phase == "ready":
                table.play("roll", after=table.number)
            html = drawn(room, table)
            assert "Keep" in html
            assert ("The odds" in html) == ("Arrangements" in html) == (not options)
